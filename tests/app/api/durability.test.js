import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { assertError, LONG, runTilescope, scratchFolder, startServer, waitFor } from './server.js';

const SWEEP = { chip: '910b1', op: 'le', dtype: 'float16', shape: [64], block_dims: [1, 2] };
const RUN = { ...SWEEP, repeats: 1 };

const chipFile = (name) => `[version]\nSoC_version=${name}\nShort_SoC_version=Ascend910B\n`
  + '[SoCInfo]\nai_core_cnt=4\nvector_core_cnt=8\n[AICoreSpec]\nub_size=196608\n';

/** Adds runs and chips from several clients at once, and remembers what was acknowledged. */
class Writers {
  runs = new Map();
  chips = [];
  serial = 0;

  async write(server) {
    const name = `Written${this.serial++}`;
    const isChip = this.serial % 8 === 0;
    const request = isChip
      ? server.post('/chips', chipFile(name))
      : server.post('/runs', { ...RUN, label: name });
    const reply = await request.catch(() => null);
    assert.ok(!reply || [201, 202, 503].includes(reply.status), reply?.text);
    if (reply?.status === 201) {
      this.chips.push(name);
    } else if (reply?.status === 202) {
      assert.ok(!this.runs.has(reply.json.id), `Run ${reply.json.id} was acknowledged twice`);
      this.runs.set(reply.json.id, name);
    }
    return reply;
  }

  /** Goes on until the server is gone. */
  flood(server) {
    return Promise.all(Array.from({ length: 3 }, async () => {
      for (let alive = true; alive;) {
        alive = await this.write(server);
      }
    }));
  }

  acknowledged() {
    return { runs: new Map(this.runs), chips: [...this.chips] };
  }
}

async function assertHolds(server, { runs, chips }) {
  const stored = new Map();
  for (let cursor = ''; cursor !== null;) {
    const page = (await server.get(`/runs?limit=1000${cursor && `&cursor=${cursor}`}`)).json;
    page.runs.forEach((run) => stored.set(run.id, run));
    cursor = page.next;
  }
  for (const [id, label] of runs) {
    assert.equal(stored.get(id)?.label, label);
    assert.match(stored.get(id).status, /^(done|interrupted)$/);
  }
  const names = new Set((await server.get('/chips')).json.chips.map((chip) => chip.name));
  assert.deepEqual(chips.filter((name) => !names.has(name)), []);
}

function assertSound(db) {
  const checks = 'PRAGMA integrity_check; PRAGMA foreign_key_check; SELECT id FROM runs WHERE '
    + 'status = \'done\' AND (SELECT count(*) FROM points WHERE run_id = runs.id) != 2';
  assert.equal(String(execFileSync('sqlite3', ['-readonly', db, checks])), 'ok\n');
}

const KILLS = LONG ? 200 : 20;

test(`${KILLS} kills during writes lose no acknowledged run or chip`, async (context) => {
  const db = join(scratchFolder(), 'killed.db');
  const writers = new Writers();
  for (let kills = 0; kills < KILLS; kills++) {
    const server = await startServer({ db });
    const before = writers.runs.size;
    const flood = writers.flood(server);
    await waitFor('the writes to start', () => writers.runs.size > before);
    await sleep(Math.random() * 15);
    await server.stop('SIGKILL');
    await flood;
  }
  const server = await startServer({ db });
  await assertHolds(server, writers);
  await server.stop();
  assertSound(db);
  context.diagnostic(`${writers.runs.size} runs and ${writers.chips.length} chips acknowledged`);
});

test('a backup taken during writes is whole, and restores as the manual says', async () => {
  const temporary = scratchFolder();
  const server = await startServer({ env: { TMPDIR: temporary } });
  const writers = new Writers();
  const flood = writers.flood(server);
  await waitFor('some writes', () => writers.chips.length > 5);
  const earlier = writers.acknowledged();
  const { status, headers, bytes } = await server.get('/backup');
  assert.equal(status, 200);
  assert.match(headers.get('Content-Disposition'), /^attachment; filename="tilescope-\w+Z\.db"$/);
  assert.deepEqual(readdirSync(temporary), []);
  await server.stop('SIGKILL');
  await flood;

  const backup = join(scratchFolder(), 'backup.db');
  writeFileSync(backup, bytes);
  assertSound(backup);
  copyFileSync(backup, server.db);
  const refused = await runTilescope({ args: ['--port', '0', '--db', server.db] });
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /It is a backup, and \S+-wal was left/);

  rmSync(`${server.db}-wal`);
  const restored = await startServer({ db: server.db });
  await assertHolds(restored, earlier);
  assert.equal((await restored.post('/runs', RUN)).status, 202);
  await restored.stop();
});

test('with no room to write, writes get a 507, reads go on, and nothing is lost', async () => {
  const server = await startServer();
  const allowFiles = (size) => execFileSync('prlimit', [`-p${server.pid}`, `--fsize=${size}:`]);
  const writers = new Writers();
  while (writers.chips.length === 0) {
    await writers.write(server);
  }
  const slow = (await server.post('/runs', { ...RUN, shape: [1 << 20], repeats: 100 })).json.id;

  allowFiles(1024);
  for (const reply of [
    await server.post('/runs', RUN),
    await server.post('/chips', chipFile('Refused')),
    await server.patch('/runs/1', { label: 'refused' }),
    await server.delete('/chips/Written7'),
    await server.post('/runs/import?chip=910b1', 'Op Name\n'.repeat(1000)),
    await server.get('/backup'),
  ]) {
    assertError(reply, 507, null, 'Free some');
    assert.equal(reply.json.error.code, 'storage_full');
  }
  assert.equal((await server.get('/chips/Refused')).status, 404);
  for (const path of ['/health', '/chips/Written7', '/runs', '/runs/1', '/runs/export']) {
    assert.equal((await server.get(path)).status, 200, path);
  }
  assert.equal((await server.post('/sweeps', SWEEP)).status, 200);

  allowFiles('unlimited');
  assert.equal((await writers.write(server)).status, 202);
  await waitFor('the runs to end', async () => !(await server.metrics()).tilescope_runs_pending);
  assert.match((await server.get(`/runs/${slow}`)).json.status, /^(done|failed)$/);
  assert.equal((await server.get('/runs/1')).json.label, 'Written0');
  await server.stop();
  assertSound(server.db);
});

test('a server that crashed starts with no room to write, and catches up later', async () => {
  const crashed = await startServer();
  const { id } = (await crashed.post('/runs', { ...RUN, shape: [1 << 24], repeats: 1000 })).json;
  await crashed.stop('SIGKILL');
  // The log's index takes all of this, and the log is longer already.
  const server = await startServer({ db: crashed.db, limits: ['--fsize=32768:'] });
  assert.match((await server.get(`/runs/${id}`)).json.status, /^(queued|running)$/);
  execFileSync('prlimit', [`-p${server.pid}`, '--fsize=unlimited:']);
  const next = (await server.post('/runs', RUN)).json.id;
  assert.equal((await server.get(`/runs/${id}`)).json.status, 'interrupted');
  await waitFor('a run', async () => (await server.get(`/runs/${next}`)).json.status === 'done');
  await server.stop();
});
