// A vector kernel that synchronises across cores.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'add', dtype: 'float16', shape: [1 << 24], kernel_type: 'vector_sync' };
const post = (path, fields) => server.post(path, { ...KERNEL, ...fields });

test('it may use every Vector core, and hangs with one more block', async () => {
  for (const [chip, cores] of [['910B1', 48], ['310P3', 8], ['910A', 32], ['950PR_9599', 72]]) {
    const errors = async (fields) => (await post('/plans', { chip, ...fields })).json.findings
      .filter(({ severity }) => severity === 'error').map(({ code }) => code);
    assert.deepEqual(await errors({ block_dim: cores }), []);
    assert.deepEqual(await errors({ block_dim: cores + 1 }), ['block_dim_illegal']);
    assert.deepEqual(await errors({}), []);
    const sweep = (await post('/sweeps', { chip, block_dims: [1, 2 * cores] })).json;
    assert.ok(sweep.recommended_block_dim <= cores);
  }
});

test('it is stored under its own name, and is not exported', async () => {
  const fields = { kernel_type: 'KERNEL_TYPE_MIX_AIV_1_0', shape: [4096] };
  const { id } = (await post('/runs', { ...fields, block_dims: [1] })).json;
  assert.equal((await server.get(`/runs/${id}`)).json.request.kernel_type, 'vector_sync');
  assertError(await post('/exports', fields), 422, 'kernel_type');
});
