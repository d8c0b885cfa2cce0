// The server's messages in both languages: the translations, and real replies.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

import { startServer } from './server.js';

const SERVER = new URL('../../../server/', import.meta.url);
const ENTRY = /^msgid (".+")\nmsgstr (".*")$/gm;
const MARKED_IN_SOURCE = /\{[A-Za-z%/-][^{}"]*\}/g;
const ENGLISH = /\b(the|is|are|of|and|has|not|use|for|to|it|with|or)\b/i;
const CHINESE = /\p{Script=Han}/u;
/** The members in which the dashboard looks for marked names. */
const PROSE = ['message', 'fix', 'reason', 'hint', 'scope', 'unvalidated_because', 'error'];

const server = await startServer();

/** Requests that between them draw most kinds of message. */
function requests() {
  const add = { chip: '910B1', op: 'add', dtype: 'float16', shape: [16384] };
  const less = { ...add, op: 'less' };
  const form = (name, content) => {
    const body = new FormData();
    Object.entries({ chip: '910B1', op: 'less' }).forEach((field) => body.append(...field));
    ['x1', 'x2'].forEach((part) => body.append(part, new Blob([content]), name));
    return body;
  };
  const changes = [
    { chip: '910B9' }, { chip: 'Ascend910B' }, { chip: '310P3', dtype: 'bfloat16' }, { op: 'ad' },
    { dtype: 7 }, { shape: [-1] }, { shape: [0] }, { shape2: [3] }, { shap: 1 }, { method: 'x' },
    { block_dim: 100 }, { block_dim: 100, kernel_type: 'mixed' }, { tile_length: 1 << 20 },
    { scheme: 'even', block_dim: 48 }, { scheme: 'even', shape: [7] }, { tiling: { x: 1 } },
    { scheme: 'former_tail', shape: [1000], block_dim: 5 }, { shape: [999, 3], shape2: [999, 1] },
    { scheme: 'big_small', shape: [2 ** 33] }, { dtype: 'int64' },
  ];
  const sources = [
    'for (;;) {}', 'Sub(y, x1);', 'Subb(y, x1, x2, n);', 'Add(y, x1, x2, n', 'Add（', 'int 3;',
    'DataCopy(y, x1, n);', 'Muls(x1, x1, K, n);', 'Add(q, r, s, n);', 'Abs(x1, x1, n);',
  ];
  return [
    ...changes.map((change) => ['/plans', { ...add, ...change }]),
    ...[[64], [1 << 16], [1 << 26]].map((shape) => ['/sweeps', { ...add, shape }]),
    ...sources.map((source) => ['/plans', { ...less, source }]),
    ['/plans', '{"chip": }'], ['/plan', {}], ['/chips', 'x'], ['/runs/import?chip=910B1', 'a,b'],
    ['/proofs', { chip: '910B1', op: 'less', dtype: 'int8' }],
    ['/compare', form('x.txt', '1 2')], ['/compare', form('x.npy', 'version https://git-lfs')],
  ];
}

/** Every string in the replies to those requests, with the name of its member. */
async function stringsIn(language) {
  const found = [];
  for (const [path, body] of requests()) {
    const reply = await fetch(`${server.url}/api/v1${path}`, {
      method: 'POST',
      headers: { 'Accept-Language': language },
      body: body.constructor === Object ? JSON.stringify(body) : body,
    });
    JSON.parse(await reply.text(), (key, value) => {
      if (typeof value === 'string') {
        found.push({ key, value });
      }
      return value;
    });
  }
  return found;
}

const isProse = ({ key }) => PROSE.includes(key);

test('each translation marks the same names as its original', () => {
  const entries = readdirSync(SERVER, { recursive: true }).filter((file) => file.endsWith('.po'))
    .flatMap((file) => [...readFileSync(new URL(file, SERVER), 'utf8').matchAll(ENTRY)]);
  const names = (text) => [...new Set(text.replace(/\d\$/g, '').match(MARKED_IN_SOURCE))].sort();
  assert.ok(entries.length > 400);
  for (const [, english, chinese] of entries) {
    assert.deepEqual(names(chinese), names(english), english);
  }
});

test('replies in Chinese keep no English sentence, and the same codes and names', async () => {
  const [english, chinese] = [await stringsIn('en'), await stringsIn('zh-CN')];
  const sentences = chinese.filter(isProse).map(({ value }) => value);
  assert.ok(new Set(sentences).size > requests().length);
  assert.deepEqual(sentences.filter((text) => ENGLISH.test(text) || !/[。？]$/.test(text)), []);
  assert.deepEqual(english.filter(({ value }) => CHINESE.test(value)), []);
  const others = (strings) => strings.filter((each) => !isProse(each));
  assert.deepEqual(others(chinese), others(english));
});

test('marks are all that a marked reply adds, and only its prose has them', async () => {
  for (const language of ['en', 'zh-CN']) {
    const [plain, marked] = [await stringsIn(language), await stringsIn(`${language}-x-marked`)];
    const withMarks = marked.filter(({ value }) => value.includes('⟦'));
    assert.ok(withMarks.length > 5 && withMarks.every(isProse));
    assert.deepEqual(marked.map(({ key, value }) => ({ key, value: value.replace(/[⟦⟧]/g, '') })), plain);
    assert.deepEqual(plain.filter(({ value }) => /\{[a-z_]+\}/.test(value)), []);
  }
});

test("users' text stays as it is", async () => {
  for (const chip of ['The run was cancelled.', '$& {chip} %s', '<b>\n']) {
    const reply = await fetch(`${server.url}/api/v1/plans`,
      { method: 'POST', headers: { 'Accept-Language': 'zh' }, body: JSON.stringify({ chip }) });
    assert.ok((await reply.json()).error.message.startsWith(`未知芯片“${chip}”。`));
  }
});

test('the server stops cleanly', () => server.stop());
