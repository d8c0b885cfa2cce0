// The dashboard's Chinese for the server's sentences: complete, current, and right on real replies.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { translateMessage } from '../../../www/lib/messages.js';
import { ASSEMBLED, FORMATS } from '../../../www/strings/messages/all.js';
import { serverStrings } from './sentences.js';
import { startServer } from './server.js';

const CONVERSION = /%[\d.*]*[jzL]?([a-zA-Z%])/g;
const PLACE = /\{(\d)\*?\}/g;
const ENGLISH = /\b(the|is|are|of|and|has|not|use|for|to|it|with|or)\b/i;
const SHOWN_MEMBERS = ['message', 'fix', 'reason', 'hint', 'scope', 'unvalidated_because'];

const strings = serverStrings();
const server = await startServer();

test('every sentence of the server has one translation', () => {
  const known = new Set(FORMATS.map(([format]) => format));
  const missing = strings.filter(({ shown, format }) => shown && !known.has(format));
  assert.deepEqual(missing, [], 'Add these to www/strings/messages.');
  assert.equal(known.size, FORMATS.length);
});

test('every translation is of a format that the server still has', () => {
  const current = new Set(strings.map(({ format }) => format));
  assert.deepEqual(FORMATS.filter(([format]) => !current.has(format)), []);
});

test('each format gives its own Chinese with every argument, alone and among others', () => {
  for (const [format, chinese] of [...FORMATS, ...ASSEMBLED]) {
    const values = [];
    const english = format.replace(CONVERSION, (_, kind) => {
      if (kind !== '%') {
        values.push(`${'sc'.includes(kind) ? 'w' : ''}${values.length + 11}`);
      }
      return kind === '%' ? kind : values.at(-1);
    });
    const places = [...chinese.matchAll(PLACE)].map(([, number]) => Number(number));
    assert.deepEqual(places.sort(), values.map((_, index) => index + 1), format);
    const expected = chinese.replace(PLACE, (_, number) => values[number - 1]);
    assert.equal(translateMessage(english), expected);
    if (/[.?]$/.test(format)) {
      assert.equal(
        translateMessage(`Line 3: The run was cancelled. ${english} It takes: a, b.`),
        `第 3 行：测试已取消。${expected}支持的类型：a, b。`,
      );
    }
  }
});

test('phrases within a sentence are translated too', () => {
  assert.equal(
    translateMessage('BLOCK_DIM 24 is quickest because these cores already keep the shared memory busy: an estimated 12.5 µs, 2.10 times as fast as BLOCK_DIM 8 and sound where all 48 cores is not.'),
    'BLOCK_DIM 取 24 最快，因为这些核已占满共享内存的带宽：估算耗时 12.5 µs，速度是取 BLOCK_DIM 8 时的 2.10 倍，方案正确（取 48 个核（全部）时则有错误）。',
  );
  assert.equal(
    translateMessage('The result should be -1.5e+20, but it overflows, giving -inf.'),
    '结果应为 -1.5e+20，但发生溢出，得到 -inf。',
  );
  assert.equal(
    translateMessage('File 2, a. b.csv: Line 4: The row has more than 9 cells. Remove some.'),
    '文件 2, a. b.csv：第 4 行：该行的单元格超过 9 个。请删除一些。',
  );
  assert.match(
    translateMessage('A scalar loop is exported only for integers that wrap, not for a saturating add of int64. Use a type and a method that the vector unit has.'),
    /不支持 int64 的 add（饱和模式）。/,
  );
});

test("unknown sentences and users' text stay as they are", () => {
  for (const text of ['', 'Quite new.  And so is this? Yes. ', '已是中文。']) {
    assert.equal(translateMessage(text), text);
  }
  assert.equal(translateMessage('Quite new. The run was cancelled.'), 'Quite new. 测试已取消。');
  for (const name of ['The run was cancelled. a tensor', '$& {1} %s', '<b>\n', 'x has no DataCopyPad. y']) {
    assert.equal(translateMessage(`Unknown chip "${name}".`), `未知芯片“${name}”。`);
  }
});

test('real replies keep no English sentence', async () => {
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
  const requests = [
    ...changes.map((change) => ['/plans', { ...add, ...change }]),
    ...[[64], [1 << 16], [1 << 26]].map((shape) => ['/sweeps', { ...add, shape }]),
    ...sources.map((source) => ['/plans', { ...less, source }]),
    ['/plans', '{"chip": }'], ['/plan', {}], ['/chips', 'x'], ['/runs/import?chip=910B1', 'a,b'],
    ['/proofs', { chip: '910B1', op: 'less', dtype: 'int8' }],
    ['/compare', form('x.txt', '1 2')], ['/compare', form('x.npy', 'version https://git-lfs')],
  ];
  const sentences = new Set();
  for (const [path, body] of requests) {
    JSON.parse((await server.post(path, body)).text, (key, value) => {
      if (SHOWN_MEMBERS.includes(key) && typeof value === 'string') {
        sentences.add(value);
      }
      return value;
    });
  }
  assert.ok(sentences.size > requests.length);
  const results = [...sentences].map(translateMessage);
  assert.deepEqual(results.filter((text) => ENGLISH.test(text) || !/[。？]$/.test(text)), []);
});
