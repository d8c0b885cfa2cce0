// The emulator reads an input in place, and fills a scalar once, unless the recipe writes to it.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', block_dim: 3, tile_length: 256 };
const ending = (difference) => `
  LocalTensor<uint8_t> mask;
  LocalTensor<half> t;
  Duplicate(t, 0);
  Compare(mask, ${difference}, t, CMPMODE::LE);
  Duplicate(t, 1);
  Select(t, mask, t, 0, SELMODE::VSEL_TENSOR_SCALAR_MODE);
  Cast(y, t, RoundMode::CAST_ROUND);`;

test('every tile sees the true inputs, whichever of them the recipe overwrites', async () => {
  const shapes = [[], [700], [9, 1], [9, 700]];
  for (const written of ['x1', 'x2']) {
    const source = `Sub(${written}, x1, x2); ${ending(written)}`;
    for (const [shape1, shape2] of shapes.flatMap((a) => shapes.map((b) => [a, b]))) {
      const inputs = { x1: { shape: shape1, seed: 1 }, x2: { shape: shape2, seed: 2 } };
      const { json, text } = await server.post('/compare', { ...KERNEL, ...inputs, source });
      assert.equal(json.mismatches?.count, 0, text);
      assert.deepEqual(json.y, (await server.post('/compare', { ...KERNEL, ...inputs })).json.y);
    }
  }
});
