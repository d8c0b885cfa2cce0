// The planner's findings, advice and refusals in Chinese, and with marked field names.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [4096] };

async function post(language, path, fields) {
  const reply = await fetch(`${server.url}/api/v1${path}`, {
    method: 'POST',
    headers: { 'Accept-Language': language, 'Content-Type': 'application/json' },
    body: JSON.stringify({ ...KERNEL, ...fields }),
  });
  return reply.json();
}

/** A message that was cut short, or that has an English sentence in it, fails. */
function assertChinese(message) {
  assert.match(message, /。$/);
  assert.doesNotMatch(message, /\b(the|is|of|not)\b/i);
}

test('findings and their fixes are whole in Chinese, even with the largest numbers', async () => {
  const codes = new Set();
  for (const scheme of ['balanced', 'even', 'former_tail', 'big_small', 'elewise']) {
    for (const fields of [
      { shape: [1001], block_dim: 60 },
      { shape: [2 ** 52 + 1], tile_length: 2 ** 40 + 1, buffers: 8, compare_count: 130 },
      { shape: [100000, 3], shape2: [3], tile_length: 90000 },
    ]) {
      for (const { code, message, fix } of (await post('zh', '/plans', { scheme, ...fields })).findings) {
        codes.add(code);
        assertChinese(message);
        assertChinese(fix);
      }
    }
  }
  for (const code of ['uncovered', 'uncompared', 'ub_overflow', 'field_overflow', 'narrow_rows']) {
    assert.ok(codes.has(code), code);
  }
});

test('the advice and the reason for an unvalidated estimate are translated', async () => {
  for (const fields of [{}, { shape: [1 << 26] }, { scheme: 'even', shape: [512 * 7] }, { shape: [0] }]) {
    assertChinese((await post('zh', '/sweeps', fields)).reason);
  }
  assertChinese((await post('zh', '/plans', { block_dim: 60 })).estimate.unvalidated_because);
  const { reason } = await post('en', '/sweeps', { scheme: 'even', shape: [512 * 7] });
  assert.match(reason, /µs\. BLOCK_DIM 8 gives no sound plan\. BLOCK_DIM 48 gives no sound plan\.$/);
});

test('the errors of pasted source are translated', async () => {
  for (const source of [
    'Add(1, x1, x2);', 'int 1;', 'Max(y, x1, x2)', 'constexpr int n = 1 / 0;', 'x1.GetValue(0);',
    'Max(y, x1, other);', 'Adds(y, x1, alpha);',
  ]) {
    assertChinese((await post('zh', '/plans', { source })).error.message);
  }
});

test('a refusal marks the fields that it names only for a reader who asks', async () => {
  const refusal = async (language) => (await post(language, '/exports', { kernel_type: 'mix' })).error.message;
  assert.equal(await refusal('en'), 'Only a vector kernel can be exported. Leave out kernel_type.');
  assert.match(await refusal('en-x-marked'), /Leave out ⟦kernel_type⟧\.$/);
  assert.match(await refusal('zh-x-marked'), /请去掉 ⟦kernel_type⟧。$/);
});

test('exported code has comments in the reader\'s language, and is otherwise the same', async () => {
  const sources = async (language, fields) => (await post(language, '/exports', fields)).files
    .filter(({ path }) => path.startsWith('op_')).map(({ text }) => text);
  const code = (text) => text.replace(/ *\/\/.*/g, '').replace(/\n+/g, '\n');
  for (const fields of [{ chip: 'all', dtype: 'all' }, { broadcast: false, block_dim: 3, tile_length: 64 }]) {
    const [english, chinese] = [await sources('en', fields), await sources('zh-x-marked', fields)];
    assert.equal(english.length, 5);
    assert.ok(chinese.every((text) => /\p{Script=Han}/u.test(text) && !text.includes('⟦')));
    assert.doesNotMatch(english.join(), /[^\0-~]/);
    assert.deepEqual(chinese.map(code), english.map(code));
    assert.deepEqual(await sources('zh', { ...fields, language: 'en' }), english);
  }
});
