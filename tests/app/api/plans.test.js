import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [8, 2048] };
const plan = (fields) => server.post('/plans', { ...KERNEL, ...fields });
const sweep = (fields) => server.post('/sweeps', { ...KERNEL, ...fields });

test('the samples\' tensor on 8 blocks uses a sixth of a 910B1', async () => {
  const { json } = await plan({ block_dim: 8, buffers: 2 });
  assert.deepEqual(
    [json.elements, json.cores, json.rounds, json.tile_length, json.balance, json.tsch_block_dim],
    [16384, 48, 1, 2048, 1, 4],
  );
  assert.deepEqual(json.blocks, [
    { first: 0, count: 8, offset: 0, length: 2048, full_tiles: 1, last_tile: 0 },
  ]);
  assert.ok(Math.abs(json.core_utilization - 1 / 6) < 1e-9);
  assert.deepEqual(json.ub.items[0], { name: 'x1', dtype: 'float16', use: 'streamed', bytes: 4096, copies: 2 });
  const used = json.ub.items.reduce((sum, item) => sum + item.bytes * item.copies, 0);
  assert.equal(json.ub.used, used);
});

test('a sweep peaks at the core count and halves just after it', async () => {
  const { json } = await sweep({ shape: [1 << 24] });
  const at = (blockDim) => json.points[blockDim - 1].core_utilization.toFixed(2);
  assert.deepEqual([json.points.length, at(8), at(48), at(49), at(96)], [96, '0.17', '1.00', '0.51', '1.00']);
  assert.equal((await sweep({ chip: '310B1' })).json.points.length, 16);
  const chosen = (await sweep({ block_dims: [65535, 3] })).json.points;
  assert.deepEqual(chosen.map((point) => point.block_dim), [65535, 3]);
});

test('an empty tensor skips the launch', async () => {
  const { json } = await plan({ shape: [4, 0], block_dim: 8 });
  assert.deepEqual([json.block_dim, json.blocks, json.core_utilization], [null, [], 0]);
  assert.match(json.findings.find(({ code }) => code === 'empty').message, /skip the launch/);
  const empty = (await sweep({ shape: [0] })).json;
  assert.deepEqual([empty.recommended_block_dim, empty.points], [null, []]);
});

test('fewer elements than cores leave blocks idle', async () => {
  const { json } = await plan({ shape: [5], block_dim: 48 });
  assert.deepEqual(json.blocks.map(({ count, length }) => [count, length]), [[1, 5]]);
  assert.equal(json.findings.find(({ code }) => code === 'idle_cores').severity, 'warning');
});

test('sizes beyond 2^53 stay exact, with or without quotes', async () => {
  const body = '{"chip":"910B1","op":"le","dtype":"int8","shape":[9007199254740993],"block_dim":1}';
  for (const text of [body, body.replace(/(\d{16})/, '"$1"')]) {
    assert.equal((await server.post('/plans', text)).json.blocks[0].length, '9007199254740993');
  }
  assertError(await plan({ shape: [2 ** 32, 2 ** 32] }), 400, 'shape', '2^56');
});

test('names and shapes take their usual spellings', async () => {
  const canonical = (await plan({})).json;
  for (const fields of [
    { chip: 'ascend910b1', op: 'LessEqual', dtype: 'half', shape: '(8, 2048)' },
    { op: 'LE', dtype: 'DT_FLOAT16', shape: '8x2048', scheme: 'Balanced', block_dim: null },
  ]) {
    assert.deepEqual((await plan(fields)).json, canonical);
  }
  const marked = `\ufeff${JSON.stringify(KERNEL, null, 2).replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) {
    assert.deepEqual((await server.post('/plans', Buffer.from(marked, encoding))).json, canonical);
  }
});

test('a bad field is named, with its fix', async () => {
  for (const [fields, field, ...parts] of [
    [{ blockdim: 8 }, 'blockdim', 'Did you mean "block_dim"'],
    [{ chip: undefined }, 'chip', 'missing'],
    [{ chip: 910 }, 'chip', 'text'],
    [{ chip: '910B9' }, 'chip', 'Did you mean'],
    [{ op: 'less_eqaul' }, 'op', '"less_equal"'],
    [{ dtype: 'flaot16' }, 'dtype', '"float16"'],
    [{ method: 'aritmetic' }, 'method', '"arithmetic"'],
    [{ block_dim: 65536 }, 'block_dim', '1 to 65535'],
    [{ block_dim: 0 }, 'block_dim', '1 to 65535'],
    [{ block_dim: 1.5 }, 'block_dim', '1.5'],
    [{ block_dim: true }, 'block_dim', 'true'],
    [{ shape: [8, -1] }, 'shape', 'Axis 1', '-1'],
    [{ shape: Array(9).fill(1) }, 'shape', '8 axes'],
    [{ shape: [64], shape2: [32] }, 'shape2', 'axis 0'],
    [{ saturate: 'maybe' }, 'saturate', 'true or false'],
  ]) {
    assertError(await plan(fields), 400, field, ...parts);
  }
  assertError(await sweep({ block_dims: [] }), 400, 'block_dims');
  assertError(await plan({ chip: '310P3', saturate: false }), 422, 'saturate');
});

test('what cJSON would misread is refused', async () => {
  for (const [body, part] of [
    ['', 'empty'],
    ['[]', 'object'],
    ['{"chip":"910B1"} x', 'not valid JSON'],
    ['{"chip":"910B1",\n}', 'line 2'],
    ['{"chip":"a","chip":"b"}', 'twice'],
    ['{"chip":"910B1\\u0000x"}', '\\u0000'],
    ['{"chip":"910B1\\users"}', 'four hexadecimal digits'],
    ['{"chip":"芯片\\q"}', 'near `片\\q'],
    [Buffer.from('{"chip":"\xff"}', 'latin1'), 'UTF-8'],
    ['['.repeat(5000), 'levels'],
  ]) {
    assertError(await server.post('/plans', body), 400, undefined, part);
  }
});

test("a family's nickname leads to a chip of that family", async () => {
  const chips = {
    '910C': 'Ascend910_93',
    'Ascend 910C': 'Ascend910_93',
    'Atlas A2': 'Ascend910B1',
    'Ascend950PR': 'Ascend950',
    '910_95': 'Ascend950',
  };
  for (const [chip, example] of Object.entries(chips)) {
    const reply = await server.post('/plans', { chip, op: 'add', dtype: 'half', shape: [8] });
    assertError(reply, 400, 'chip', 'is a family', `such as "${example}`);
  }
});

test('the server stops cleanly', () => server.stop());
