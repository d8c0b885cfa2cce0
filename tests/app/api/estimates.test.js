import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [1 << 26] };
const plan = async (fields) => (await server.post('/plans', { ...KERNEL, ...fields })).json;
const sweep = async (fields) => (await server.post('/sweeps', { ...KERNEL, ...fields })).json;
const near = (got, expected) => assert.ok(Math.abs(got / expected - 1) < 2e-3, `${got} ${expected}`);

test('a large tensor gets every core, and the reason gives the gain over 8', async () => {
  const json = await sweep({});
  const time = (blockDim) => json.points[blockDim - 1].estimate.time_us;
  assert.equal(json.recommended_block_dim, 48);
  near(json.estimated_gain.over_block_dim_8, time(8) / time(48));
  assert.match(json.reason, /^BLOCK_DIM 48 .* estimated .* times as fast as BLOCK_DIM 8\.$/);
  const chosen = await plan({});
  assert.deepEqual([chosen.block_dim, chosen.estimate.time_us], [48, time(48)]);
  assert.equal(chosen.reason, json.reason);
});

test('a small tensor gets few cores, and the reason gives the gain over all', async () => {
  const json = await sweep({ shape: [4096] });
  assert.ok(json.recommended_block_dim <= 2 && json.estimated_gain.over_all_cores > 2);
  assert.match(json.reason, /so small.*BLOCK_DIM 8 and .* all 48 cores/);
  assert.equal((await sweep({ shape: [4096], block_dims: [40, 20] })).recommended_block_dim, 20);
});

test('only a sound plan is recommended', async () => {
  const even = await sweep({ scheme: 'even', shape: [512 * 7] });
  assert.deepEqual([even.recommended_block_dim, even.estimated_gain.over_block_dim_8], [1, null]);
  assert.equal((await sweep({ scheme: 'even', shape: [1001] })).recommended_block_dim, null);
  assert.ok((await sweep({ kernel_type: 'mix' })).recommended_block_dim <= 24);
  const lowered = (await sweep({ scheme: 'elewise', shape: [5000], block_dims: [48] })).points[0];
  assert.deepEqual([lowered.block_dim, lowered.launched_block_dim], [48, 2]);
});

test('the cores and the timeline account for the estimate', async () => {
  const { estimate, elements } = await plan({ shape: [3000001], block_dim: 50 });
  assert.equal(estimate.cores.reduce((sum, { count }) => sum + count, 0), 48);
  assert.equal(estimate.cores.reduce((sum, core) => sum + core.count * core.elements, 0), elements);
  near(estimate.launch_us + estimate.cores[0].time_us, estimate.time_us);

  const single = (await plan({ shape: [1 << 19], block_dim: 8, buffers: 2 })).estimate;
  const { tiles } = single.timeline;
  assert.equal(tiles.length, single.timeline.tile_count);
  assert.ok(tiles[1].copy_in[0] < tiles[0].vector[1], 'the second copy overlaps the first compute');
  assert.ok(tiles.every((it) => it.copy_in[1] <= it.vector[0] && it.vector[1] <= it.copy_out[0]));
  near(tiles.at(-1).copy_out[1], single.time_us);
  assert.equal(single.cores.at(-1).time_us, 0);
});

test('an estimate with no measurement behind it says so', async () => {
  assert.equal((await plan({})).estimate.validated, true);
  for (const fields of [{ chip: '310P3' }, { chip: '310B1' }, { block_dim: 49 }, { dtype: 'int64' }]) {
    const { estimate } = await plan(fields);
    assert.deepEqual([estimate.validated, typeof estimate.unvalidated_because], [false, 'string']);
  }
  assert.equal((await plan({ shape: [0] })).estimate, null);
  assert.ok((await plan({ scheme: 'even', shape: [3] })).estimate.time_us > 0);
});

test('the planner gives up double buffering where the chip has too few buffers', async () => {
  const operands = ['input', 'input', 'input', 'output'].map((role) => ({ role }));
  const json = await plan({ chip: '910A', op: undefined, operands });
  assert.deepEqual([json.buffers, json.findings.filter((it) => it.severity === 'error')], [1, []]);
});

test('the server stops cleanly', () => server.stop());
