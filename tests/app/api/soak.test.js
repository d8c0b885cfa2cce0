// SOAK_ROUNDS=1000 makes it a long soak.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { test } from 'node:test';

import { SANITIZED, startServer, waitFor } from './server.js';

const ROUNDS = Number(process.env.SOAK_ROUNDS ?? (SANITIZED ? 3 : 25));
const CLIENTS = 4;
const KERNEL = { chip: '910b1', op: 'le', dtype: 'float16' };
const SHAPED = { ...KERNEL, shape: [100, 1000] };
const PROFILE = 'Op Name,OP Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types\n';

const server = await startServer();
const statuses = new Map();

async function expect(status, request) {
  const reply = await request;
  assert.equal(reply.status, status, reply.text.slice(0, 300));
  statuses.set(status, (statuses.get(status) ?? 0) + 1);
  return reply.json;
}

function hangUpAfter(bytes) {
  return new Promise((closed) => {
    connect(Number(new URL(server.url).port), '127.0.0.1').on('close', closed).resume().end(bytes);
  });
}

async function compute() {
  const form = new FormData();
  Object.entries({ ...KERNEL, x2: '[0]' }).forEach(([name, value]) => form.append(name, value));
  form.append('x1', new Blob([new Uint8Array(200_000)]), 'x1.bin');
  await expect(200, server.post('/compare?format=npy', form));
  await expect(200, server.post('/compare', { ...KERNEL, x1: [1, 2], x2: 'inf', trace: 0 }));
  await expect(200, server.post('/proofs', { ...KERNEL, dtype: 'int8' }));
  for (const path of ['/plans', '/sweeps', '/exports']) {
    await expect(200, server.post(path, SHAPED));
  }
}

async function keepAndRemove(name) {
  const chip = `[version]\nSoC_version=${name}\nShort_SoC_version=Ascend910B\n`
    + '[SoCInfo]\nai_core_cnt=4\nvector_core_cnt=8\n[AICoreSpec]\nub_size=196608\n';
  await expect(201, server.post('/chips', chip));
  const run = await expect(202, server.post('/runs', { ...SHAPED, block_dim: 8, repeats: 1 }));
  const row = `${name},LessEqual,3.5,8,"""64;64""",FLOAT16;FLOAT16\n`;
  const imported = await expect(201, server.post(`/runs/import?chip=${name}`, PROFILE + row));
  await expect(200, server.get('/runs/export?format=csv'));
  await expect(200, server.get('/backup'));
  for (const { id } of [run, imported.runs[0]]) {
    await expect(200, server.patch(`/runs/${id}`, { note: name }));
    await expect(200, server.delete(`/runs/${id}?keep=1`));
    await expect(200, server.delete(`/runs/${id}`));
  }
  await expect(200, server.delete(`/chips/${name}`));
}

async function makeMistakes() {
  await expect(400, server.post('/plans', '{"chip": ['));
  await expect(400, server.post('/compare', { ...KERNEL, source: 'Abs(', x1: 1, x2: 1 }));
  await expect(400, server.post('/runs/import?chip=910b1', 'not a profile'));
  await expect(404, server.get('/chips/none'));
  await hangUpAfter('GET /api/v1/backup HTTP/1.1\r\n\r\n');
  await hangUpAfter(`GET /?${'a&'.repeat(20_000)} HTTP/1.1\r\n\r\n`);
  await hangUpAfter('nonsense\r\n\r\n');
}

/** Runs the rounds, lets the server settle, and gives what it then holds. */
async function soak(rounds) {
  await Promise.all(Array.from({ length: CLIENTS }, async (_, client) => {
    for (let round = 0; round < rounds; round++) {
      await Promise.all(['/health', '/chips', '/ops', '/runs'].map((path) =>
        expect(200, server.get(path))));
      await compute();
      await keepAndRemove(`Soak${client}`);
      await makeMistakes();
    }
  }));
  let metrics;
  await waitFor('the work to end', async () => {
    metrics = await server.metrics();
    return metrics.tilescope_runs_pending + metrics.tilescope_work_memory_bytes === 0;
  });
  return {
    files: metrics.process_open_fds - metrics.tilescope_http_connections,
    mib: metrics.process_resident_memory_bytes / 2 ** 20,
  };
}

test('memory and descriptors do not grow with use', async (context) => {
  const warm = await soak(ROUNDS);
  const later = await soak(ROUNDS);
  context.diagnostic(JSON.stringify({ warm, later, replies: Object.fromEntries(statuses) }));
  // SQLite keeps a closed backup's descriptor for the next one, so each worker may leave one.
  assert.ok(later.files <= warm.files + CLIENTS, `${warm.files} files, then ${later.files}`);
  assert.ok(SANITIZED || later.mib < warm.mib + 4, `${warm.mib} MiB, then ${later.mib}`);
  await server.stop();
});
