import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { assertError, runTilescope, startServer, waitFor } from './server.js';

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

const QUICK = { chip: '910b1', op: 'le', dtype: 'half', shape: '8x2048', block_dims: [8, 1, 49] };
/** Far longer than any test, which cancels or interrupts it. */
const ENDLESS = {
  ...QUICK,
  shape: [65536],
  block_dims: [8, ...Array(999).fill(65535)],
  repeats: 9,
};

/** @param {Server} server @param {object} body @returns {Promise<number>} */
async function submit(server, body) {
  const reply = await server.post('/runs', body);
  assert.equal(reply.status, 202, reply.text);
  assert.equal(reply.headers.get('Location'), `/api/v1/runs/${reply.json.id}`);
  return reply.json.id;
}

/** @param {Server} server @param {number} id @param {(run: any) => boolean} wanted */
function runWhen(server, id, wanted) {
  return waitFor(`run ${id}`, async () => {
    const { json: run } = await server.get(`/runs/${id}`);
    assert.notEqual(run.status, 'failed', run.error);
    return wanted(run) && run;
  });
}

/** @param {Server} server @param {object} body */
async function finish(server, body) {
  return runWhen(server, await submit(server, body), (run) => run.status === 'done');
}

/** @param {Server} server @param {string} query */
async function listedIds(server, query) {
  const reply = await server.get(`/runs?${query}`);
  assert.equal(reply.status, 200, reply.text);
  return reply.json.runs.map((/** @type {any} */ run) => run.id);
}

test('a run records its measurements, and what it takes to repeat them', async () => {
  const server = await startServer({ args: ['--threads', '2'] });
  const label = '基线 "\'); DROP TABLE runs; --';
  const seed = '18446744073709551615';
  const run = await finish(server, { ...QUICK, shape2: [2048], label, seed, repeats: 3 });

  assert.deepEqual(
    [run.kind, run.progress, run.error, run.label, run.seed, run.repeats, run.host.threads],
    ['host', 1, null, label, seed, 3, 2],
  );
  assert.deepEqual(
    [run.chip, run.op, run.dtype, run.shape, run.shape2, run.scheme, run.cores],
    ['Ascend910B1', 'less_equal', 'float16', [8, 2048], [2048], 'balanced', 48],
  );
  assert.equal(new Date(run.created_at).toISOString(), run.created_at);
  assert.equal(run.version, (await server.get('/health')).json.version);
  assert.deepEqual(run.chip_figures, (await server.get('/chips/910b1')).json);

  const sweep = (await server.post('/sweeps', { ...QUICK, shape2: [2048] })).json;
  assert.equal(run.points.length, 3);
  for (const [i, point] of run.points.entries()) {
    assert.equal(point.block_dim, QUICK.block_dims[i]);
    assert.equal(point.core_utilization, sweep.points[i].core_utilization);
    assert.equal(point.mismatches, 0);
    assert.equal(point.block_ms.length, point.block_dim);
    assert.ok(point.host_min_ms <= point.host_ms && point.host_ms <= point.host_max_ms);
  }
  /** @type {number[]} */
  const times = run.points[0].block_ms;
  const utilization = times.reduce((a, b) => a + b) / (48 * Math.max(...times));
  assert.ok(Math.abs(run.points[0].host_core_utilization - utilization) < 1e-3);

  assert.deepEqual((await finish(server, run.request)).request, run.request);
  await server.stop();
});

test('a lone block_dim is the whole sweep', async () => {
  const server = await startServer();
  const run = await finish(server, { ...QUICK, block_dims: undefined, block_dim: 5 });
  assert.deepEqual([run.request.block_dims, run.points.length], [[5], 1]);
  await server.stop();
});

test('a point that cannot launch is kept with its reason', async () => {
  const server = await startServer();
  const [point] = (await finish(server, { ...QUICK, tile_length: 1 << 20 })).points;
  assert.match(point.error, /ub_overflow/);
  assert.deepEqual([point.host_ms, point.mismatches, point.block_ms], [null, null, []]);
  await server.stop();
});

for (const signal of /** @type {const} */ (['SIGKILL', 'SIGTERM'])) {
  test(`runs survive ${signal} with the points they had`, async () => {
    const first = await startServer();
    const done = await finish(first, QUICK);
    const running = await submit(first, ENDLESS);
    const { points } = await runWhen(first, running, (run) => run.points.length > 0);
    const queued = await submit(first, QUICK);
    await first.stop(signal);

    const second = await startServer({ db: first.db });
    assert.deepEqual((await second.get(`/runs/${done.id}`)).json, done);
    assert.deepEqual(await listedIds(second, 'status=interrupted'), [queued, running]);
    const { json: interrupted } = await second.get(`/runs/${running}`);
    assert.deepEqual(interrupted.points.slice(0, points.length), points);
    assert.ok(interrupted.progress > 0 && interrupted.progress < 1);
    await second.stop();
  });
}

test('DELETE cancels a live run, and removes a finished one', async () => {
  const server = await startServer();
  const running = await submit(server, ENDLESS);
  const queued = await submit(server, ENDLESS);
  await runWhen(server, running, (run) => run.points.length > 0);
  assert.deepEqual(await listedIds(server, 'status=queued'), [queued]);

  assert.equal((await server.delete(`/runs/${queued}`)).json.status, 'cancelled');
  const { json: cancelled } = await server.delete(`/runs/${running}`);
  assert.equal(cancelled.status, 'cancelled');
  const done = await finish(server, QUICK);
  assert.deepEqual((await server.get(`/runs/${running}`)).json, cancelled);

  assert.deepEqual((await server.delete(`/runs/${done.id}?keep=true`)).json, done);
  assert.deepEqual((await server.delete(`/runs/${done.id}`)).json, { id: done.id, deleted: true });
  assertError(await server.get(`/runs/${done.id}`), 404, 'id');
  assertError(await server.delete(`/runs/${done.id}`), 404, 'id');
  assert.ok((await submit(server, QUICK)) > done.id);
  await server.stop();
});

test('the list is filtered in any spelling, and paged', async () => {
  const server = await startServer();
  const a = await submit(server, { ...QUICK, label: '基线 1' });
  const b = await submit(server, { ...QUICK, op: 'ge', dtype: 'float32' });
  const { id: c } = await finish(server, { ...QUICK, chip: '910b4' });

  assert.deepEqual(await listedIds(server, 'kind=HOST&status=Done'), [c, b, a]);
  assert.deepEqual(await listedIds(server, 'chip=910b1&dtype=fp16'), [a]);
  assert.deepEqual(await listedIds(server, 'op=GreaterEqual'), [b]);
  assert.deepEqual(await listedIds(server, `label=${encodeURIComponent('基线 1')}`), [a]);
  assert.deepEqual(await listedIds(server, 'kind=device'), []);

  const { json: page } = await server.get('/runs?limit=2');
  assert.ok(!('points' in page.runs[0]));
  await submit(server, QUICK);
  assert.deepEqual(await listedIds(server, `limit=2&cursor=${page.next}`), [a]);
  assert.equal((await server.get('/runs?limit=4')).json.next, null);
  await server.stop();
});

test('bad input names its field, and stores nothing', async () => {
  const server = await startServer();
  /** @type {[object, string, string][]} */
  const bodies = [
    [{ shape: [4, 0] }, 'shape', 'empty'],
    [{ shape: [1], shape2: [0] }, 'shape2', 'empty'],
    [{ repeats: 0 }, 'repeats', '1'],
    [{ repeats: 1001 }, 'repeats', '1000'],
    [{ repeat: 3 }, 'repeat', 'repeats'],
    [{ seed: -1 }, 'seed', 'seed'],
    [{ label: '长'.repeat(201) }, 'label', '201 characters'],
    [{ shape: [1 << 27], repeats: 1000 }, 'repeats', 'too much work'],
    [{ block_dims: Array(100).fill(65535), repeats: 1000 }, 'repeats', 'too much work'],
  ];
  for (const [change, field, part] of bodies) {
    assertError(await server.post('/runs', { ...QUICK, ...change }), 400, field, part);
  }
  for (const [query, field, part] of [
    ['stauts=done', 'stauts', 'status'],
    ['status=dnoe', 'status', '"done"'],
    ['chip=910b11', 'chip', 'Ascend910B1'],
    ['limit=0', 'limit', '1000'],
    ['cursor=x', 'cursor', '"next"'],
  ]) {
    assertError(await server.get(`/runs?${query}`), 400, field, part);
  }
  for (const id of ['0', '1', '-1', '1x', '9'.repeat(30)]) {
    assertError(await server.get(`/runs/${id}`), 404, 'id');
  }
  assert.deepEqual(await listedIds(server, ''), []);
  await server.stop();
});

test('a second server leaves the first one and its runs alone', async () => {
  const server = await startServer();
  const id = await submit(server, ENDLESS);
  await runWhen(server, id, (run) => run.status === 'running');
  const second = await runTilescope({ args: ['--port', '0', '--db', server.db] });
  assert.equal(second.code, 1);
  assert.match(second.stderr, /Another Tilescope server/);
  assert.deepEqual(await listedIds(server, 'status=running'), [id]);
  await server.stop();
});

test('a database from a newer version is refused untouched', async () => {
  const server = await startServer();
  await server.stop();
  const bytes = readFileSync(server.db);
  const userVersionOffset = 60;
  bytes.writeUInt32BE(9999, userVersionOffset);
  writeFileSync(server.db, bytes);

  const { code, stderr } = await runTilescope({ args: ['--port', '0', '--db', server.db] });
  assert.equal(code, 1);
  assert.match(stderr, /newer version/);
  assert.deepEqual(readFileSync(server.db), bytes);
});
