// Imported measurements beside the estimate, and the calibration that they give.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { assertError, referenceData, startServer, waitFor } from './server.js';

const KERNEL = { chip: '910B3', op: 'add', dtype: 'float16', shape: [4096, 1024] };
const CALIBRATION = '/chips/910b3/calibration';

/** Imports one capture of Add, whose rows are [shape, BLOCK_DIM, microseconds]. */
async function capture(server, ...rows) {
  const lines = rows.map(([shape, blockDim, us]) =>
    `Add1,Add,AI_VECTOR_CORE,${us},${blockDim},"""${shape};${shape}""",FLOAT16;FLOAT16,"""${shape}""",FLOAT16`);
  const heading = 'Op Name,OP Type,Task Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types,Output Shapes,Output Data Types';
  const reply = await server.post('/runs/import?chip=910B3', [heading, ...lines, ''].join('\n'));
  assert.equal(reply.status, 201, reply.text);
  return reply.json.runs;
}

const estimate = async (server, fields) =>
  (await server.post('/plans', { ...KERNEL, block_dim: 20, ...fields })).json.estimate;

test('separate captures form one curve beside the estimate', async () => {
  const server = await startServer();
  const [run] = await capture(server, ['4096,1024', 40, 30]);
  await capture(server, ['4096,1024', 8, 55], ['64', 1, 2]);
  const { json } = await server.post('/sweeps', KERNEL);
  const curve = json.device_points.map((it) => [it.block_dim, it.device_us]);
  assert.deepEqual(curve, [[8, 55], [40, 30]]);

  const { time_us: time } = json.points[39].estimate;
  for (const point of [json.device_points[1], run.points[0]]) {
    assert.equal(point.estimate.time_us, time);
    assert.ok(Math.abs(point.estimate_error - (time / 30 - 1)) < 1e-3);
  }
  assert.deepEqual((await server.post('/sweeps', { ...KERNEL, op: 'mul' })).json.device_points, []);
  await server.stop();
});

test('a sweep has the host points of its own kernel', async () => {
  const server = await startServer();
  const small = { ...KERNEL, op: 'le', shape: [4096] };
  const { id } = (await server.post('/runs', { ...small, block_dims: [8, 2], repeats: 1 })).json;
  await waitFor('the run', async () => (await server.get(`/runs/${id}`)).json.status === 'done');
  const points = async (fields) => (await server.post('/sweeps', { ...small, ...fields })).json.host_points;
  assert.deepEqual((await points({})).map((it) => [it.block_dim, it.run]), [[2, id], [8, id]]);
  assert.deepEqual(await points({ method: 'arithmetic' }), []);
  await server.stop();
});

test('a calibration adjusts one chip, survives a restart and can be undone', async () => {
  let server = await startServer();
  assertError(await server.post(CALIBRATION), 422, 'name', 'needs 3');
  const shipped = await estimate(server);
  const other = await estimate(server, { chip: '910B1' });
  for (const length of [64, 4096, 1 << 18, 1 << 22, 1 << 24, 1 << 26]) {
    const twice = 2 * (await estimate(server, { shape: [length] })).time_us;
    await capture(server, [length, 20, twice.toFixed(3)]);
  }
  const { json: preview } = await server.post(`${CALIBRATION}?dry_run=1`);
  const { before, after, points } = preview.left_out_error;
  assert.ok(points === 6 && Math.abs(before.median - 0.5) < 0.01 && after.median < 0.1);
  assertError(await server.get(CALIBRATION), 404, 'name', 'not calibrated');

  await server.post(CALIBRATION);
  const { json: applied } = await server.post(CALIBRATION);
  assert.deepEqual([applied.applied, applied.factors], [true, preview.factors]);
  await server.stop();

  server = await startServer({ db: server.db });
  assert.deepEqual((await server.get(CALIBRATION)).json, applied);
  const adjusted = await estimate(server);
  assert.ok(adjusted.calibrated && Math.abs(adjusted.time_us / shipped.time_us - 2) < 0.2);
  assert.deepEqual(await estimate(server, { chip: '910B1' }), other);
  assert.equal((await server.delete(CALIBRATION)).status, 200);
  assert.deepEqual(await estimate(server), shipped);
  await server.stop();
});

test('a calibration that does not help is applied only by force', async () => {
  const server = await startServer();
  for (const [length, factor] of [[64, 1], [128, 1], [256, 1], [512, 1.2], [1024, 1.2]]) {
    const { time_us: time } = await estimate(server, { shape: [length] });
    await capture(server, [length, 20, (factor * time).toFixed(4)]);
  }
  const { json } = await server.post(CALIBRATION);
  assert.deepEqual([json.applied, json.left_out_error.improves], [false, false]);
  assert.equal((await estimate(server)).calibrated, false);
  assert.equal((await server.post(CALIBRATION, { force: true })).json.applied, true);
  await server.stop();
});

const profile = referenceData('msprof/kernel_details_910gen1.csv');
test('a real profile is calibrated on every built-in kernel that has a recipe', { skip: !profile }, async () => {
  const server = await startServer();
  const { runs } = (await server.post('/runs/import?chip=910A', readFileSync(profile))).json;
  const errors = runs.filter((run) => run.request?.op && run.origin === 'built_in')
    .flatMap(({ points }) => points).filter((point) => point.estimate)
    .map((point) => Math.abs(point.estimate_error)).sort((a, b) => a - b);
  const { json } = await server.post('/chips/910A/calibration?dry_run=1');
  assert.equal(json.left_out_error.points, errors.length);
  assert.ok(Math.abs(json.left_out_error.before.median - errors[errors.length >> 1]) < 0.01);
  await server.stop();
});
