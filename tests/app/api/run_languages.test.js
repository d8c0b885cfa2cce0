// What is stored about runs and imports, in the reader's language.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startServer, waitFor } from './server.js';

const server = await startServer();
const HAN = /\p{Script=Han}/u;

/** @param {string} path @param {string} body */
async function postInChinese(path, body) {
  const headers = { 'Accept-Language': 'zh-CN' };
  return (await fetch(`${server.url}/api/v1${path}`, { method: 'POST', headers, body })).json();
}

/** @param {number} id */
const firstError = (id) => waitFor('a point',
  async () => (await server.get(`/runs/${id}`)).json.points[0]?.error);

test('a run writes its errors in the language of the request that started it', async () => {
  const request = { chip: '910B1', op: 'add', dtype: 'int32', shape: [1 << 20], block_dim: 1,
    tile_length: 1 << 20 };
  const chinese = await postInChinese('/runs', JSON.stringify(request));
  const english = (await server.post('/runs', request)).json;
  assert.match(await firstError(chinese.id), HAN);
  assert.doesNotMatch(await firstError(english.id), HAN);
});

test('the reasons for skipping rows are translated', async () => {
  const profile = 'Name,Type,Duration(us)\na,Abs,1\nb,MatMul,2\nc,Abs,0\n';
  const { rows_skipped: skipped } = await postInChinese('/runs/import?chip=910B1', profile);
  assert.deepEqual(skipped.map((/** @type {any} */ rows) => rows.reason),
    ['不是逐元素算子；如需导入，请在 ops 或 map 中指定', '耗时为零、为负或超出范围']);
});
