import assert from 'node:assert/strict';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { assertError, sample, SANITIZED, scratchFolder, startServer, waitFor } from './server.js';

const MI = 2 ** 20;
const KERNEL = { chip: '910b1', op: 'le', dtype: 'float16' };
const LEASED = 'tilescope_work_memory_bytes';

const generated = (elements) => ({ ...KERNEL, x1: { shape: [elements], seed: 1 }, x2: 0 });
const listed = (count) => JSON.stringify({ ...KERNEL, x1: Array(count).fill(1), x2: 0 });

function uploaded(bytes) {
  const form = new FormData();
  Object.entries({ ...KERNEL, x2: '0' }).forEach(([name, value]) => form.append(name, value));
  form.append('x1', new Blob([new Uint8Array(bytes)]), 'x1.bin');
  return form;
}

/** Sends all but the last byte of a body, and so holds that much of the server's memory. */
async function holdMemory(server, bytes) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(`POST /api/v1/compare HTTP/1.1\r\nContent-Length: ${bytes + 1}\r\n\r\n`);
  socket.write(Buffer.alloc(bytes, ' '));
  await waitFor('the body to arrive', async () => (await server.metrics())[LEASED] > bytes - MI);
  return socket;
}

const small = await startServer({ args: ['--max-memory', '64Mi', '--threads', '2'] });
after(() => small.stop());

test('work that could never fit in memory gets a 413, however it is asked for', async () => {
  for (const [path, body] of [
    ['/compare', generated(32 * MI)],
    ['/compare', { ...KERNEL, x1: { shape: [9000, 1], seed: 1 }, x2: { shape: [9000], seed: 2 } }],
    ['/compare', listed(MI)],
    ['/compare', `{"x1": [${Array(200_000).fill('{"a":{"a":{"a":{}}}}')}]}`],
    ['/compare', uploaded(65 * MI)],
    ['/compare', uploaded(50 * MI)],
    ['/runs', { ...KERNEL, shape: [16 * MI] }],
  ]) {
    assertError(await small.post(path, body), 413, null, '64 MiB', '--max-memory');
  }
  assert.equal((await small.post('/compare', generated(16 * MI))).status, 200);
  assert.equal((await small.metrics())[LEASED], 0);
});

test('while memory is taken, large requests get a 503, runs wait, and the rest go on', async () => {
  const holder = await holdMemory(small, 63 * MI);
  for (const [path, body] of [
    ['/compare', generated(MI)],
    ['/compare', uploaded(2 * MI)],
    ['/proofs', { ...KERNEL, dtype: 'float32' }],
  ]) {
    const reply = await small.post(path, body);
    assertError(reply, 503, null, 'other work');
    assert.equal(reply.headers.get('Retry-After'), '1');
  }
  const { id } = (await small.post('/runs', { ...KERNEL, shape: [MI], block_dim: 8 })).json;
  assert.equal((await small.get('/chips')).status, 200);
  assert.equal((await small.post('/plans', { ...KERNEL, shape: [MI] })).status, 200);
  assert.equal((await small.get(`/runs/${id}`)).json.status, 'queued');
  holder.destroy();
  await waitFor('the run', async () => (await small.get(`/runs/${id}`)).json.status === 'done');
  assert.equal((await small.metrics())[LEASED], 0);
});

test('headers alone hold no memory', async () => {
  const socket = connect(Number(new URL(small.url).port), '127.0.0.1');
  const head = `POST /api/v1/compare HTTP/1.1\r\nContent-Length: ${60 * MI}`;
  socket.write(`${head}\r\nExpect: 100-continue\r\n\r\n`);
  assert.match(String(await new Promise((got) => socket.once('data', got))), /^HTTP\/1.1 100/);
  assert.equal((await small.post('/compare', generated(16 * MI))).status, 200);
  socket.destroy();
});

test('a form\'s names count as memory, and its files as temporary space', async () => {
  const server = await startServer({ args: ['--max-upload', '2Mi'] });
  const sockets = [];
  const stall = (type, bytes) => {
    sockets.push(connect(Number(new URL(server.url).port), '127.0.0.1'));
    sockets.at(-1).write(`POST /api/v1/runs/import HTTP/1.1\r\nContent-Type: ${type}\r\n`
      + `Content-Length: ${bytes.length + 1}\r\n\r\n${bytes}`);
  };
  const part = `--BB\r\nContent-Disposition: form-data; name="${'f'.repeat(8000)}"\r\n\r\nx\r\n`;
  stall('multipart/form-data; boundary=BB', part.repeat(200));
  await waitFor('the names', async () => (await server.metrics())[LEASED] > MI);

  const profile = 'x'.repeat(2 * MI - 1);
  [1, 2, 3, 4].forEach(() => stall('text/csv', profile));
  const send = () => server.post('/runs/import?chip=910b1', profile.slice(0, 600_000));
  await waitFor('files', async () => (await server.metrics()).tilescope_spool_bytes > 7.49 * MI);
  assertError(await server.post('/runs/import', profile), 503, null, '8 MiB of temporary files');
  sockets.forEach((socket) => socket.destroy());
  await waitFor('room', async () => (await send()).status === 400);
  await server.stop();
});

test('a kernel with a Block Dim on every row is refused', async () => {
  const rows = Array.from({ length: 1025 }, (_, i) => `a,Add,1.5,${i + 1}\n`);
  const header = 'Op Name,OP Type,Task Duration(us),Block Dim\n';
  const profile = (count) => header + rows.slice(0, count).join('');
  assertError(await small.post('/runs/import?chip=910b1', profile(1025)), 413, null, '1024');
  const { runs } = (await small.post('/runs/import?chip=910b1', profile(1024))).json;
  assert.deepEqual(runs[0].points.map((point) => point.block_dim - 1), [...Array(1024).keys()]);
});

test('under a cap on its memory, the server outlives a burst', { skip: SANITIZED }, async () => {
  const server = await startServer({ limits: [`--as=${512 * MI}`], args: ['--threads', '2'] });
  assert.equal((await server.metrics()).tilescope_work_memory_limit_bytes, 256 * MI);
  const kinds = [generated(40 * MI), listed(1.5 * MI), uploaded(40 * MI), generated(200 * MI)];
  const burst = Array.from({ length: 24 }, (_, i) => server.post('/compare', kinds[i % 4]));
  for (const [i, reply] of (await Promise.all(burst)).entries()) {
    assert.ok((i % 4 === 3 ? [413, 503] : [200, 503]).includes(reply.status), reply.text);
  }
  for (const body of kinds.slice(0, 3)) {
    assert.equal((await server.post('/compare', body)).status, 200);
  }
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  const [peak, now] = ['VmHWM', 'VmRSS'].map((key) => status.match(`${key}:\\s*(\\d+)`)[1] / 1024);
  assert.ok(peak < 256 + 48 && now < 48, `${peak} MiB at the peak, and ${now} MiB now`);
  await server.stop();
});

test('under a cap, work succeeds or gets a 413, and never a 503', { skip: SANITIZED }, async () => {
  for (const [cap, threads] of sample([[`--as=${256 * MI}`, 32], [`--as=${256 * MI}`, 2],
    [`--as=${128 * MI}`, 2], [`--data=${128 * MI}`, 2]], 4)) {
    const server = await startServer({ limits: [cap], args: ['--threads', String(threads)] });
    const budget = (await server.metrics()).tilescope_work_memory_limit_bytes;
    const elements = (share) => Math.floor(budget * share / 3);
    const padded = (share) =>
      JSON.stringify(generated(1)).padEnd(Math.min(64 * MI, budget * share));
    for (const [share, statuses] of [[0.3, [200]], [0.55, [200, 413]], [0.8, [200, 413]],
      [0.97, [200, 413]], [1.1, [413]]]) {
      for (const body of [generated(elements(share)), uploaded(2 * elements(share))]) {
        const { status, text } = await server.post('/compare', body);
        assert.ok(statuses.includes(status), `${share} of the budget under ${cap}: ${text}`);
      }
      const { status, text } = await server.post('/compare', padded(share));
      assert.ok([200, 413].includes(status), `JSON of ${share} of the budget under ${cap}: ${text}`);
    }
    await server.stop();
  }
});

test('proofs that fill their queue hold up nothing else', async () => {
  const solver = join(scratchFolder(), 'solver');
  writeFileSync(solver, '#!/bin/sh\nexec sleep 100\n');
  chmodSync(solver, 0o755);
  const server = await startServer({ args: ['--z3', solver] });
  const prove = () => server.post('/proofs', { ...KERNEL, dtype: 'float32' });
  const proofs = Array.from({ length: 66 }, prove);
  await waitFor('the queue to fill', async () =>
    (await server.metrics())['tilescope_lane_requests{lane="proof"}'] === proofs.length);

  assertError(await prove(), 503, null, 'busy with 66');
  assert.equal((await server.get('/health')).status, 200);
  assert.equal((await server.post('/compare', generated(100))).status, 200);
  assert.equal((await server.post('/runs', { ...KERNEL, shape: [64] })).status, 202);
  await server.stop();
  assert.deepEqual(new Set((await Promise.all(proofs)).map((each) => each.status)), new Set([503]));
});

test('a request that outlasts --request-seconds is told so', async () => {
  const server = await startServer({ args: ['--request-seconds', '1', '--threads', '1'] });
  const stalled = server.raw('POST /api/v1/plans HTTP/1.1\r\nContent-Length: 9', '{');
  const endless = { ...KERNEL, method: 'arithmetic' };
  assertError(await server.post('/proofs', endless), 503, null, '--request-seconds');
  assert.match(await stalled, /^HTTP\/1.1 408 [^]*\r\n\r\n\{"error":\{"code":"timeout",.*\}$/);
  await waitFor('the log', () => server.log().includes('/plans 408'));
  await server.stop();
});

test('the limit on connections gives way to the limit on open files', async () => {
  const raised = await startServer({ limits: ['--nofile=256:2048'] });
  const lowered = await startServer({ limits: ['--nofile=256'] });
  await waitFor('the warning', () => /at most 64 connections/.test(lowered.log()));
  assert.match(readFileSync(`/proc/${raised.pid}/limits`, 'utf8'), /open files +1792 /);
  await Promise.all([raised.stop(), lowered.stop()]);
});
