// The server is killed while it builds uploaded operators and checks them.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { probeFiles } from './probe_operator.js';
import { OPERATOR_CACHE, scratchFolder, startServer, waitFor } from './server.js';

const KILLS = Number(process.env.OPERATOR_KILLS ?? 6);
const CACHE = ['--cache-dir', OPERATOR_CACHE];
const QUICK = { chip: '910B1', shape: [8], cases: 4 };
const ENDLESS = { ...QUICK, attributes: { kernel: 'loop' } };

// Each of these lines keeps a compiler busy, and says nothing, for about a tenth of a second.
const SLOW_TO_COMPILE = 'constexpr long spin(long n) { for (int i = 0; i < 50000; i++) n += i; return n; }\n'
  + Array.from({ length: 5000 }, (_, i) => `static_assert(spin(${i}));`).join('\n');

/** Null once the process has ended. Its start time tells it from a later one with the same id. */
function statusOf(pid) {
  try {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    const fields = rest.split(' ');
    const [parent, ticks, started] = [1, 11, 19].map((index) => Number(fields[index]));
    return 'ZX'.includes(fields[0]) ? null : { pid, name, parent, ticks, started };
  } catch {
    return null;
  }
}

function descendantsOf(pid) {
  const all = readdirSync('/proc').map(Number).filter(Boolean).map(statusOf).filter(Boolean);
  const below = (id) => all.filter(({ parent }) => parent === id)
    .flatMap((child) => [child, ...below(child.pid)]);
  return below(pid);
}

/** Gives the processes that the server had. It is stopped first, so that it starts no more. */
async function kill(server) {
  process.kill(server.pid, 'SIGSTOP');
  const had = descendantsOf(server.pid);
  await server.stop('SIGKILL');
  await waitFor('the children to end', () => had.every(({ pid, name, started, ticks }) => {
    const now = statusOf(pid);
    const lives = now?.started === started;
    if (lives && now.ticks > ticks + 200) {
      process.kill(pid, 'SIGKILL');
      assert.fail(`${name} works on after the server's death`);
    }
    return !lives;
  }));
  return had;
}

const ended = (server, id) => waitFor(`run ${id}`, async () => {
  const { json } = await server.get(`/runs/${id}`);
  return !['queued', 'running'].includes(json.status) && json;
});

/** They upload and check until the server is gone, and remember what was acknowledged. */
class Clients {
  operators = new Map();
  runs = new Map();

  async upload(server, files) {
    for (let reply; (reply = await server.post('/operators', { files }).catch(() => null));) {
      assert.equal(reply.status, 201, reply.text);
      assert.ok(!this.operators.has(reply.json.id), `Operator ${reply.json.id} came twice`);
      this.operators.set(reply.json.id, files);
      await sleep(20);
    }
  }

  async check(server, body) {
    for (let reply; (reply = await server.post('/operators/1/checks', body).catch(() => null));) {
      assert.equal(reply.status, 202, reply.text);
      const { id } = reply.json;
      assert.ok(!this.runs.has(id), `Run ${id} came twice`);
      this.runs.set(id, { body });
      this.runs.set(id, { body, end: await ended(server, id).catch(() => null) });
    }
  }

  /** This one is for a server that stays alive. */
  async assertPasses(server, files) {
    const { status, json, text } = await server.post('/operators', { files });
    assert.equal(status, 201, text);
    const { id } = (await server.post(`/operators/${json.id}/checks`, QUICK)).json;
    const end = await ended(server, id);
    assert.equal(end.verdict, 'pass');
    this.operators.set(json.id, files);
    this.runs.set(id, { body: QUICK, end });
  }

  /** Gives the number of interrupted runs. */
  async assertKept(server) {
    for (const [id, files] of this.operators) {
      const { json } = await server.get(`/operators/${id}?files=true`);
      assert.deepEqual(json.files.map(({ path, text }) => ({ path, text })), files);
    }
    let interrupted = 0;
    for (const [id, { body, end }] of this.runs) {
      const { json: run } = await server.get(`/runs/${id}`);
      assert.deepEqual(run.request, body);
      assert.deepEqual(run, end ?? run);
      const mayEnd = body === QUICK && run.status === 'done';
      assert.deepEqual([run.status, run.verdict], mayEnd ? ['done', 'pass'] : ['interrupted', null]);
      interrupted += !mayEnd;
    }
    return interrupted;
  }
}

test(`${KILLS} kills during uploads and checks lose nothing, and spoil no build`, async (context) => {
  const db = join(scratchFolder(), 'killed.db');
  const clients = new Clients();
  const names = new Set();
  let server = await startServer({ db, args: CACHE });
  await clients.assertPasses(server, probeFiles());
  let unbuilt;
  for (let kills = 0; kills < KILLS; kills++) {
    // One new operator is cut short several times, and must then be built from what is left.
    unbuilt = kills % 6 === 0 ? probeFiles(`// ${Math.random()}`) : unbuilt;
    const before = clients.runs.size;
    const work = Promise.all([clients.upload(server, probeFiles()), clients.upload(server, unbuilt),
      clients.check(server, kills % 3 === 2 ? ENDLESS : QUICK)]);
    await waitFor('a check to start', () => clients.runs.size > before);
    await sleep(Math.random() ** 2 * 1200);
    (await kill(server)).forEach(({ name }) => names.add(name));
    await work;
    server = await startServer({ db, args: CACHE });
    if (kills % 6 === 5 || kills === KILLS - 1) {
      await clients.assertPasses(server, unbuilt);
    }
  }
  const interrupted = await clients.assertKept(server);
  assert.ok(interrupted > 0);
  await server.stop();
  context.diagnostic(`${clients.operators.size} operators and ${clients.runs.size} runs acknowledged, `
    + `${interrupted} interrupted; children: ${[...names].join(' ')}`);
});

test('the programs that a compiler starts die with the server too', async () => {
  const server = await startServer({ args: CACHE });
  const upload = server.post('/operators', { files: probeFiles(SLOW_TO_COMPILE) }).catch(() => null);
  await waitFor('the compiler to be at work', () => descendantsOf(server.pid).some(({ ticks }) => ticks > 50));
  await kill(server);
  assert.equal(await upload, null);
});
