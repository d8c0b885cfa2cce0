import assert from 'node:assert/strict';
import { request } from 'node:http';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer({ args: ['--max-upload', '1Mi'] });
const KERNEL = { chip: '910B1', op: 'less_equal' };
const BOUNDARY = 'Content-Type: multipart/form-data; boundary=cut';

const bytesOf = (array) => Buffer.from(array.buffer);
const file = (bytes, name = 'data.bin') => ({ blob: new Blob([bytes]), name });
const floats = (...values) => bytesOf(Float32Array.from(values));

function npy(descr, shape, data, order = 'False') {
  const header = `{'descr': '${descr}', 'fortran_order': ${order}, 'shape': (${shape}), }`;
  const start = Buffer.from(`\x93NUMPY\x01\0\x76\0${header.padEnd(117)}\n`, 'latin1');
  return Buffer.concat([start, Buffer.from(data)]);
}
const npyFile = (...parts) => file(npy(...parts), 'data.npy');

function toForm(entries) {
  const form = new FormData();
  for (const [name, value] of entries) {
    form.append(name, ...(value.blob ? [value.blob, value.name] : [String(value)]));
  }
  return form;
}
const compare = (fields, query = '') =>
  server.post(`/compare${query}`, toForm(Object.entries({ ...KERNEL, ...fields })));

async function assertOutput(fields, shape, y) {
  const { json, text } = await compare(fields);
  assert.deepEqual([json.shape, json.y], [shape, y], text);
}

/** Sends these headers, then the pieces one by one, in chunks unless a length is among them. */
function send(headerLines, pieces) {
  const headers = Object.fromEntries(headerLines.map((line) => line.split(': ')));
  return new Promise((resolve, reject) => {
    const sent = request(`${server.url}/api/v1/compare`, { method: 'POST', headers, agent: false });
    sent.on('error', reject).on('continue', () => reject(new Error('Asked for the body')));
    sent.on('response', async (reply) => {
      const text = Buffer.concat(await reply.toArray()).toString();
      resolve({ status: reply.statusCode, text, json: JSON.parse(text) });
    });
    pieces.forEach((piece) => sent.write(piece));
    sent.end();
  });
}
const part = (name, value) =>
  `--cut\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
const WHOLE_FORM = Object.entries({ ...KERNEL, dtype: 'half', x1: '[1, 3]', x2: 2 })
  .map(([name, value]) => part(name, value))
  .join('') + '--cut--\r\n';

test('.npy files give their own type, shape and orders, whatever they are called', async () => {
  const x1 = file(npy('>f4', '2, 3', floats(1, 4, 2, 5, 3, 6).swap32(), 'True'), 'x1.bin');
  await assertOutput({ x1, x2: npyFile('<f4', '3,', floats(1, 5, 2)) }, [2, 3], [1, 1, 0, 0, 1, 0]);
  await assertOutput({ x1, x2: npyFile('<f4', '', floats(2)) }, [2, 3], [1, 1, 0, 0, 0, 0]);
  await assertOutput({ x1: npyFile('<f2', '0, 3', []), x2: 'inf' }, [0, 3], []);
});

test('bfloat16 comes as opaque pairs of bytes, or as bits with a dtype', async () => {
  const bits = bytesOf(Uint16Array.of(0x3f80, 0xc000, 0x4040)); // 1, -2, 3
  for (const [descr, dtype] of [['<V2', ''], ['|V2', ''], ['<u2', 'bf16'], ['<i2', 'bfloat16']]) {
    await assertOutput({ x1: npyFile(descr, '3,', bits), x2: 1, dtype }, [3], [1, 1, 0]);
  }
  assertError(await compare({ x1: npyFile('<u2', '3,', bits), x2: 1 }), 400, 'x1', 'bfloat16');
});

test('every bool byte but 0 is true', () =>
  assertOutput({ op: 'eq', x1: npyFile('|b1', '3,', [0, 1, 7]), x2: true }, [3], [0, 1, 1]));

test('raw files take their shapes from the fields, and x2 follows x1', async () => {
  const [dtype, x1] = ['float32', file(floats(1, 2, 3, 4))];
  await assertOutput({ dtype, x1, x2: file(floats(4, 3, 2, 1)) }, [4], [1, 1, 0, 0]);
  await assertOutput({ dtype, x1, x2: x1, shape: '2x2' }, [2, 2], [1, 1, 1, 1]);
  await assertOutput({ dtype, x1, x2: file(floats(1)), shape: '[2, 2]' }, [2, 2], [1, 0, 0, 0]);
  await assertOutput({ dtype, x1: 3, x2: x1 }, [4], [0, 0, 1, 1]);
  const x2 = file(floats(1, 3));
  await assertOutput({ dtype, x1, x2, shape: '2,2', shape2: '(2, 1)' }, [2, 2], [1, 0, 1, 0]);
  await assertOutput({ dtype, x1: file([]), x2: 0 }, [0], []);
});

test('raw bytes that resemble another format are still raw', async () => {
  for (const text of ['12', '[]', '\x80\x02', 'PK\x03\x04', '\r\n--']) {
    const bytes = Buffer.from(text, 'latin1');
    const fields = { op: 'eq', dtype: 'uint8', x1: file(bytes), x2: JSON.stringify([...bytes]) };
    assert.equal((await compare(fields)).json.true_count, bytes.length);
  }
});

test('a tensor may be a JSON file, even as PowerShell saves it', async () => {
  const x1 = file(Buffer.from('\ufeff[[1], [NaN]]\r\n', 'utf16le'), 'x1.json');
  await assertOutput({ dtype: 'half', x1, x2: ' 1\n', block_dim: '' }, [2, 1], [1, 0]);
});

test('a recipe may be text, or a file in any encoding, with its names in JSON', async () => {
  const names = JSON.stringify({ x1: 'a', x2: 'b', y: 'out' });
  const text = 'LocalTensor<half> t;\r\nSub(t, b, a, n); Cast(out, t, RoundMode::CAST_ROUND, n);';
  for (const source of [
    text,
    file(Buffer.from(`\ufeff${text}`, 'utf16le'), 'kernel.cpp'),
    file(Buffer.from(`// \xb1\xc8\xbd\xcf\r\n${text}`, 'latin1'), 'gbk.cpp'),
  ]) {
    await assertOutput({ dtype: 'half', source, names, x1: '[1, 2]', x2: 2 }, [2], [1, 0]);
  }
});

test('a file that does not fit is refused with the cause', async () => {
  const [dtype, four] = ['float32', floats(1, 2, 3, 4)];
  const good = npyFile('<f4', '4,', four);
  for (const [fields, field, ...parts] of [
    [{ dtype, x1: file(four), shape: 5 }, 'x1', '16 bytes', 'needs 20'],
    [{ dtype, x1: file(four.subarray(1)) }, 'x1', '15 bytes', 'the 4'],
    [{ x1: good, x2: file(floats(1, 2)) }, 'x2', '8 bytes', 'needs 16', 'shape2'],
    [{ x1: file(four) }, 'dtype', 'raw'],
    [{ x1: npyFile('<f4', '5,', four) }, 'x1', '16 bytes', 'needs 20', 'truncated'],
    [{ x1: npyFile('<f8', '2,', four) }, 'x1', 'float64', 'astype'],
    [{ x1: npyFile('|O', '2,', four) }, 'x1', 'pickled'],
    [{ x1: good, dtype: 'int32' }, 'x1', 'float32', 'int32'],
    [{ x1: good, x2: npyFile('<i4', '4,', four) }, 'x2', 'float32', 'int32'],
    [{ x1: good, shape: '2,2' }, 'shape', '[4]', '[2, 2]'],
    [{ dtype, x1: file(four, 'x1.npy') }, 'x1', 'header'],
    [{ dtype, x1: file('PK\x03\x04...arr_0.npy') }, 'x1', '.npz'],
    [{ dtype, x1: file(Buffer.from('\x80\x04..numpy.core', 'latin1')) }, 'x1', 'pickle'],
    [{ dtype, x1: file(Buffer.from('80049502000000000000005d942e', 'hex')) }, 'x1', 'pickle'],
    [{ dtype, x1: file('1,2\n', 'x1.csv') }, 'x1', 'text'],
    [{ dtype, x1: '[1, 2' }, 'x1', 'JSON'],
    [{ x: good }, 'x', 'x1, x2, y'],
    [{ dtype }, 'x1', 'missing'],
  ]) {
    assertError(await compare({ x2: 0, ...fields }), 400, field, ...parts);
  }
});

test('the output comes back as a file, and golden gives the exact one', async () => {
  const fields = { dtype: 'half', method: 'arithmetic', x1: '[[1, 2, 3]]', x2: '["inf", 2, 2]' };
  const { bytes, headers } = await compare(fields, '?format=bin');
  assert.deepEqual([...bytes], [0, 1, 0]);
  assert.equal(headers.get('Tilescope-Mismatches'), '1');
  assert.equal(headers.get('Content-Disposition'), 'attachment; filename="y.bin"');
  const golden = await compare(fields, '?format=npy&golden=1');
  assert.deepEqual(golden.bytes, npy('|u1', '1, 3', [1, 1, 0]));
  const { json } = await compare(fields, '?golden=1');
  assert.deepEqual([json.y, json.true_count, json.mismatches.count], [[1, 1, 0], 2, 1]);
  const empty = await compare({ ...fields, x1: '[]', x2: 0 }, '?format=bin');
  assert.deepEqual([empty.status, empty.bytes.length], [200, 0]);
  assertError(await compare({ ...fields, trace: 0 }, '?format=npy'), 400, 'trace');
});

test('files of just the upload limit pass whole', async () => {
  const x1 = Uint8Array.from({ length: 2 ** 20 }, (_, i) => (i * i + (i >> 9)) % 251);
  const fields = { dtype: 'uint8', x1: file(x1), x2: 100 };
  const expected = Buffer.from(x1.map((value) => Number(value <= 100)));
  assert.ok((await compare(fields, '?format=bin')).bytes.equals(expected));
  assert.equal((await compare(fields)).json.true_count, expected.reduce((a, b) => a + b));
});

test("a device's wrong elements are placed in their blocks and tiles", async () => {
  const x1 = file(Uint8Array.from({ length: 1000 }, (_, i) => i % 2));
  const fields = { dtype: 'uint8', x1, x2: 0, block_dim: 2, tile_length: 256 };
  const right = (await compare(fields, '?format=bin&golden=1')).bytes;
  assert.equal((await compare({ ...fields, y: file(right) })).json.device.count, 0);

  const y = Buffer.alloc(1024); // padded, and with a lost tail
  right.copy(y, 0, 0, 992);
  y[300] = 0xff;
  for (const sent of [file(y), npyFile('|b1', '1024,', y), JSON.stringify([...y])]) {
    const { device } = (await compare({ ...fields, y: sent })).json;
    assert.deepEqual([device.count, device.block_count, device.padding], [5, 2, 24]);
    assert.deepEqual(device.first[0], {
      index: 300, x1: 0, x2: 0, got: 255, expected: 1, block: 0, tile: 1, position: 44,
    });
    const tail = { count: 4, first_index: 992, last_index: 998, first_tile: 1, last_tile: 1 };
    assert.deepEqual(device.blocks[1], { block: 1, ...tail });
    assert.deepEqual(device.ranges[1], { first_block: 1, last_block: 1, ...tail });
  }
  for (const size of [992, 1001, 2048]) {
    const reply = await compare({ ...fields, y: file(Buffer.alloc(size)) });
    assertError(reply, 400, 'y', `${size} bytes`, '1000');
  }
  assertError(await compare({ ...fields, y: npyFile('<f2', '512,', y) }), 400, 'y', 'float16');
});

test('a form may arrive a byte at a time, and is refused wherever it is cut', async () => {
  assert.deepEqual((await send([BOUNDARY], [...WHOLE_FORM])).json.y, [1, 0]);
  for (let length = 0; length < WHOLE_FORM.length - 2; length++) {
    assertError(await send([BOUNDARY], [WHOLE_FORM.slice(0, length)]), 400, null, 'cut off');
  }
});

test('parts that repeat, have no name or are too many are refused', async () => {
  assertError(await send([BOUNDARY], [part('x2', 1), WHOLE_FORM]), 400, 'x2', 'two parts');
  assertError(await send([BOUNDARY], ['--cut\r\n\r\n1\r\n', WHOLE_FORM]), 400, null, 'no name');
  const many = Array.from({ length: 257 }, (_, i) => part(`p${i}`, i));
  assertError(await send([BOUNDARY], [...many, WHOLE_FORM]), 413, null, '256 parts');
});

test('too large a form is refused before it is sent, or as it arrives', async () => {
  const asking = [BOUNDARY, 'Content-Length: 2000000', 'Expect: 100-continue'];
  assertError(await send(asking, []), 413, null, '2000000', '1048576', '--max-upload');
  assertError(await send([BOUNDARY], [part('x1', '0'.repeat(2e6))]), 413, null, '--max-upload');
});

test('a body with no boundary is JSON, whatever it is called', async () => {
  const body = JSON.stringify({ ...KERNEL, dtype: 'half', x1: 1, x2: 2 });
  for (const type of ['application/x-www-form-urlencoded', 'multipart/form-data']) {
    assert.deepEqual((await send([`Content-Type: ${type}`], [body])).json.y, [1]);
  }
});

test('the server stops cleanly', () => server.stop());

test('the part `encoding` names the encoding of a form\'s text files', async () => {
  const own = await startServer();
  const wide = (text) => Uint32Array.from(text, (letter) => letter.codePointAt(0));
  const send = (encoding) => {
    const parts = new FormData();
    const fields = { chip: '910B1', op: 'le', dtype: 'float16', x2: '2', encoding };
    Object.entries(fields).forEach(([name, value]) => parts.append(name, value));
    parts.append('x1', new Blob([wide('[1, 2, 3]')]), 'x1.json');
    return own.post('/compare', parts);
  };
  assert.deepEqual((await send('UTF-32LE')).json.y, [1, 1, 0]);
  assertError(await send(''), 400, 'x1');
  assertError(await send('UTF-8'), 400, 'encoding', 'UTF-8');
  assertError(await send('Klingon'), 400, 'encoding', 'Klingon');
  await own.stop();
});
