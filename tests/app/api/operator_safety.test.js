// The sandbox's promises, from an upload to its report. Every target is the test's own.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { probeFiles } from './probe_operator.js';
import { OPERATOR_CACHE, SANITIZED, assertError, scratchFolder, startServer, waitFor } from './server.js';

const SECRET = 'the_secret_of_this_test';
const [temporary, targets] = [scratchFolder(), scratchFolder()];
const secretFile = join(targets, 'secret.h');
writeFileSync(secretFile, SECRET, { mode: 0o600 });

async function startWithProbe(seconds) {
  const started = await startServer({
    args: ['--cache-dir', OPERATOR_CACHE, '--launch-seconds', String(seconds)],
    env: { TMPDIR: temporary, PRIVATE_VARIABLE: SECRET },
  });
  const reply = await started.post('/operators', { files: probeFiles() });
  assert.equal(reply.status, 201, reply.text);
  return started;
}

const server = await startWithProbe(1);
after(() => server.stop());

const caseOf = (attributes) => ({ chip: '910B1', shape: 8, attributes });
const launch = async (attributes) => (await server.post('/operators/1/launches', caseOf(attributes))).json;

function childrenOf({ pid }) {
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name)).filter((name) => {
    try {
      return readFileSync(`/proc/${name}/status`, 'utf8').includes(`\nPPid:\t${pid}\n`);
    } catch {
      return false; // It has just ended.
    }
  });
}

test('an operator that behaves is told apart from one that is denied', async () => {
  const { verdict, host_printed: printed, sandboxed } = await launch({});
  assert.deepEqual([verdict, printed, sandboxed], ['pass', 'allowed\n', true]);
});

test('the compiler cannot include a file from outside the upload', async () => {
  const reply = await server.post('/operators', { files: probeFiles(`#include "${secretFile}"`) });
  assertError(reply, 422, null);
  assert.ok(!reply.text.includes(SECRET), reply.text);
});

test('host code reaches no file, process, variable or listener', async (context) => {
  let connections = 0;
  const listener = createServer((socket) => socket.destroy(void connections++));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  context.after(() => listener.close());
  for (const [host, target] of [
    ['read', secretFile], ['read', server.db], ['write', join(targets, 'new')],
    ['write', join(OPERATOR_CACHE, 'new')], ['truncate', secretFile], ['chmod', secretFile],
    ['remove', secretFile], ['signal', server.pid], ['variable', 'PRIVATE_VARIABLE'],
    ['process', 'none'], ['connect', listener.address().port],
  ]) {
    const report = await launch({ host, target: String(target) });
    assert.equal(report.host_printed, 'denied\n', `${host}: ${JSON.stringify(report)}`);
  }
  assert.equal(connections, 0);
  assert.deepEqual(readdirSync(targets), ['secret.h']);
  assert.deepEqual([readFileSync(secretFile, 'utf8'), statSync(secretFile).mode & 0o777], [SECRET, 0o600]);
});

test('a kernel reaches no file and starts no process', async () => {
  for (const kernel of ['file', 'process']) {
    const report = await launch({ kernel });
    assert.match(report.printed, /denied/, JSON.stringify(report));
  }
});

test('code that crashes or never ends gets a finding, and leaves nothing behind', async () => {
  // A sanitized child has no limit on its address space.
  const ways = ['crash', 'loop', 'print', ...(SANITIZED ? [] : ['allocate'])];
  for (const way of ways) {
    const reports = await Promise.all([launch({ host: way }), launch({ kernel: way })]);
    assert.deepEqual(
      reports.map(({ verdict, findings }) => [verdict, findings?.[0]?.code]),
      [['fail', 'tiling_crash'], ['fail', 'kernel_crash']],
      `${way}: ${JSON.stringify(reports.map((it) => it.findings ?? it))}`,
    );
    assert.ok(JSON.stringify(reports).length < 4 << 20, way);
  }
  assert.deepEqual([childrenOf(server), readdirSync(temporary)], [[], []]);
  assert.equal((await launch({})).verdict, 'pass');
});

test('a full lane holds up no other route, and ends with its clients or the server', async () => {
  const patient = await startWithProbe(3600);
  const loopUntil = (signal) => fetch(`${patient.url}/api/v1/operators/1/launches`, {
    method: 'POST', body: JSON.stringify(caseOf({ host: 'loop' })), signal,
  }).catch(() => null);
  const load = async () => (await patient.metrics())['tilescope_lane_requests{lane="operator"}'];

  const clients = new AbortController();
  [1, 2, 3].forEach(() => loopUntil(clients.signal));
  await waitFor('a full lane', async () => await load() === 3 && childrenOf(patient).length === 2);
  assert.equal((await patient.get('/operators/1')).status, 200);
  const comparison = { chip: '910B1', op: 'less', dtype: 'float16', x1: [1], x2: [2] };
  assert.equal((await patient.post('/compare', comparison)).status, 200);
  clients.abort();
  await waitFor('the launches to end', async () => await load() === 0);
  assert.deepEqual(childrenOf(patient), []);

  loopUntil();
  await waitFor('a child', () => childrenOf(patient).length > 0);
  const children = childrenOf(patient);
  await patient.stop();
  assert.deepEqual(children.filter((pid) => existsSync(`/proc/${pid}`)), []);
  assert.deepEqual(readdirSync(temporary), []);
});
