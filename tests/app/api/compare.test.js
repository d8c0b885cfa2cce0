import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', method: 'arithmetic' };
const compare = (fields) => server.post('/compare', { ...KERNEL, ...fields });

test('both published recipes are right on ordinary values, on every family', async () => {
  for (const chip of ['910A', '310P3', '310B1', '910B1', '910_9362', '950PR_9589']) {
    for (const dtype of ['float16', 'float32', 'int8', 'int32']) {
      const inputs = { chip, dtype, x1: [[-3, 2], [5, 0]], x2: [2, 0] };
      assert.deepEqual((await compare(inputs)).json.y, [1, 0, 0, 1]);
      const { json } = await compare({ ...inputs, op: 'greater_equal' });
      assert.deepEqual([json.shape, json.y, json.true_count], [[2, 2], [0, 1, 1, 1], 3]);

      const [x1, x2] = [1, 2].map((seed) => ({ shape: [50021], seed }));
      const tiled = await compare({ chip, dtype, x1, x2, block_dim: 7, tile_length: 1024 });
      assert.equal(tiled.json.mismatches.count, 0, `${chip} ${dtype}`);
    }
  }
});

test('the published faults show as mismatches', async () => {
  const { json } = await compare({ x1: 1, x2: 'inf' });
  assert.deepEqual([json.shape, json.y], [[], [0]]);
  assert.deepEqual(json.mismatches, {
    count: 1,
    first: [{ index: 0, x1: 1, x2: 'inf', got: 0, expected: 1, block: 0, tile: 0, position: 0 }],
  });
  const wrapped = await compare({ op: 'ge', dtype: 'int32', x1: [-2e9], x2: [2e9] });
  assert.deepEqual([wrapped.json.y, wrapped.json.mismatches.count], [[1], 1]);

  assert.deepEqual((await compare({ x1: ['nan'], x2: [0] })).json.y, [0]);
  assert.deepEqual((await compare({ x1: ['nan'], x2: [0], saturate: true })).json.y, [1]);
});

test('neighbouring subnormals are told apart', async () => {
  for (const [dtype, tiny] of [['float16', 2 ** -24], ['float32', 2 ** -149]]) {
    const { json } = await compare({ dtype, x1: [tiny, 0, 2 * tiny], x2: [0, tiny, tiny] });
    assert.deepEqual(json.y, [0, 1, 0]);
  }
});

test('an empty tensor gives an empty result, and a long one leaves y out', async () => {
  assert.deepEqual((await compare({ x1: [], x2: 1 })).json.y, []);
  const { json } = await compare({ x1: { shape: [65537], seed: 1 }, x2: 1000 });
  assert.deepEqual([json.y, json.true_count], [undefined, 65537]);
});

test('no value is changed silently', async () => {
  for (const [fields, ...parts] of [
    [{ dtype: 'int8', x1: [1, 128] }, 'Element 1', '-128 to 127'],
    [{ dtype: 'int32', x1: [1.5] }, '1.5'],
    [{ dtype: 'int32', x1: ['nan'] }, 'whole numbers'],
    [{ x1: [70000] }, '65504'],
    [{ x1: [null] }, 'null'],
    [{ x1: ['one'] }, 'not a number'],
    [{ x1: [[1, 2], [3]] }, 'ragged'],
    [{ x1: [1, [2]] }, 'ragged'],
    [{ x1: { shape: [3], data: [1, 2] } }, '2 values', 'needs 3'],
    [{ x1: { shape: [3] } }, 'seed'],
    [{ x1: { shape: [3], sead: 1 } }, '"seed"'],
  ]) {
    assertError(await compare({ x2: 0, ...fields }), 400, 'x1', ...parts);
  }
});

test('too large a tensor and a plan that cannot launch are refused', async () => {
  const huge = { shape: [2 ** 40], seed: 1 };
  assertError(await compare({ x1: huge, x2: 0 }), 413, 'x1', 'max-elements');
  assertError(await compare({ x1: [1], x2: 0, tile_length: 1e6 }), 422, undefined, 'largest tile');
});

test('shape and shape2 reshape flat data, and must agree with any other', async () => {
  const x1 = [1, 2, 3, 4, 5, 6];
  for (const [fields, y] of [
    [{ x2: [6, 5, 4, 3, 2, 1] }, [1, 1, 1, 0, 0, 0]],
    [{ x2: [1, 5, 2] }, [1, 1, 0, 0, 1, 0]],
    [{ x2: [1, 5], shape2: '2x1' }, [1, 0, 0, 1, 1, 0]],
    [{ x2: 2 }, [1, 1, 0, 0, 0, 0]],
  ]) {
    const { json } = await compare({ x1, shape: [2, 3], ...fields });
    assert.deepEqual([json.shape, json.y], [[2, 3], y]);
  }
  assertError(await compare({ x1, x2: 0, shape: [7] }), 400, 'shape', '6 values', '[7]');
  assertError(await compare({ x1: 0, x2: [x1], shape2: [2, 3] }), 400, 'shape2', '[1, 6]');
});

test('a trace follows one element of the broadcast output', async () => {
  const inputs = { x1: [[1], [9]], x2: [4, 5, 6] };
  const firstStep = async (trace) => (await compare({ ...inputs, trace })).json.trace[0];
  assert.deepEqual([(await firstStep(2)).value, (await firstStep(3)).value], [6, 9]);
  assert.equal((await firstStep(0)).instruction, 'Max');
  assertError(await compare({ ...inputs, trace: 6 }), 400, 'trace', '0 to 5');
  assertError(await compare({ x1: [], x2: 0, trace: 0 }), 400, 'trace', 'empty');
});

test('an arithmetic operator and an unknown query key are refused', async () => {
  assertError(await compare({ op: 'add', x1: 1, x2: 1 }), 400, 'op', '/runs');
  const body = { ...KERNEL, x1: 1, x2: 1 };
  assertError(await server.post('/compare?fromat=npy', body), 400, 'fromat', '"format"');
  assertError(await server.post('/compare?format=npz', body), 400, 'format', 'npy');
  assertError(await compare({ ...body, format: 'npy' }), 400, 'format', 'URL');
});

test('the server stops cleanly', () => server.stop());
