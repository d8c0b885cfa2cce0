// Forms in place of JSON, and files that are not what they claim to be.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const SOURCE = 'LocalTensor<uint8_t> m; LocalTensor<half> t;'
  + 'Compare(m, x1, x2, CMPMODE::LE); Duplicate(t, (half)1);'
  + 'Select(t, m, t, (half)0, SELMODE::VSEL_TENSOR_SCALAR_MODE); Cast(y, t, RoundMode::CAST_NONE);';
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16' };

function post(path, fields, part, bytes, filename) {
  const form = new FormData();
  Object.entries({ ...KERNEL, ...fields }).forEach(([name, value]) => form.append(name, value));
  form.append(part, new Blob([bytes]), filename);
  return server.post(path, form);
}

test('every route that takes a source takes it as a file, up to its own limit', async () => {
  const shape = '[4096]', big5 = Buffer.from(`// \xa4\xa4\xa4\xe5\n${SOURCE}`, 'latin1');
  for (const [path, fields, status] of [
    ['/plans', { shape, block_dim: '2' }, 200],
    ['/sweeps', { shape, block_dims: '[1, 2]' }, 200],
    ['/scans', { to: '64' }, 200],
    ['/proofs?format=smt', {}, 200],
    ['/exports', { shape }, 200],
    ['/runs', { shape, block_dims: '[1]' }, 202],
  ]) {
    const send = (bytes, more) => post(path, { ...fields, ...more }, 'source', bytes, 'a.cpp');
    const reply = await send(big5, { encoding: 'Big5' });
    assert.equal(reply.status, status, `${path}: ${reply.text}`);
    assertError(await send(big5, { encoding: 'UTF-8' }), 400, undefined);
    assertError(await send('Nonsense('), 400, 'source');
    assertError(await send(' '.repeat(2 ** 20)), 413, null, 'limit is 1048576');
  }
});

test('a form and JSON give the same plan', async () => {
  const form = await post('/plans', { shape: '4096' }, 'source', SOURCE, 'a.cpp');
  const json = await server.post('/plans', { ...KERNEL, shape: [4096], source: SOURCE });
  assert.deepEqual(form.json, json.json);
});

const compare = (bytes, name) => post('/compare', { dtype: 'uint8', x2: '0' }, 'x1', bytes, name);

test('numbers in text are refused as a tensor, unless the file is named .bin', async () => {
  const wide = (text) => Buffer.from(text, 'utf16le');
  for (const bytes of [
    '1.0\n2.0\n', '1.0\r\n2.0\r\n', '\ufeff1.0\n', '1,2,3', 'x1\n-1e-3\nnan\n', '1.25',
    'True False', '0.5\n'.repeat(5000), wide('\ufeff1\r\n2\r\n'), wide('\ufeff1\n2\n').swap16(),
    wide('1.0\n2.0\n'),
  ]) {
    for (const name of ['x1.dat', 'x1', 'x1.raw']) {
      assertError(await compare(bytes, name), 400, 'x1', 'text that lists numbers', '.bin');
    }
    assert.equal((await compare(bytes, 'x1.bin')).status, 200);
  }
});

test('raw elements that happen to be printable are read', async () => {
  for (const bytes of ['1234', '<<<<', '    ', 'ff\nB A', '\n\n', '1\0\n\0', '1\n2\n\x01']) {
    assert.equal((await compare(bytes, 'x1.dat')).status, 200, JSON.stringify(bytes));
  }
});
