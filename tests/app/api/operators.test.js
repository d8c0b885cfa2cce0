// Uploading, keeping and launching whole operators, and who may do so.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { probeFiles } from './probe_operator.js';
import { OPERATOR_CACHE, assertError, startServer } from './server.js';

const CACHE = ['--cache-dir', OPERATOR_CACHE];
const server = await startServer({ args: CACHE });
after(() => server.stop());

const files = probeFiles();
const uploaded = await server.post('/operators', { files });
const launch = (body, query = '') => server.post(`/operators/1/launches${query}`, body);
const chip = '910B1';
const int32s = (...values) => Buffer.from(Int32Array.from(values).buffer);

/** @param {[name: string, value: string | Buffer, filename?: string][]} parts */
function formOf(...parts) {
  const form = new FormData();
  for (const [name, value, filename] of parts) {
    form.append(name, ...(filename ? [new Blob([value]), filename] : [value]));
  }
  return form;
}

test('an upload answers with its id and its signature', async () => {
  assert.equal(uploaded.status, 201, uploaded.text);
  assert.equal(uploaded.headers.get('Location'), '/api/v1/operators/1');
  const { inputs, attributes } = uploaded.json.signature;
  assert.deepEqual([inputs[0].name, inputs[0].dtypes, attributes[0].default], ['x', ['int32'], 1]);
  assert.deepEqual((await server.get('/operators/1')).json, uploaded.json);
  assert.deepEqual((await server.get('/operators/1?files=1')).json.files, files);
});

test('a form gives paths as file names or as part names, among many other files', async () => {
  const clutter = Array.from({ length: 300 }, (_, i) => ['f', 'x', `算子/build_out/${i}.o`]);
  for (const form of [
    formOf(...files.map(({ path, text }) => ['f', text, `算子/${path}`]), ...clutter),
    formOf(...files.map(({ path, text }) => [path, text, path.split('/')[1]])),
  ]) {
    const { json, text } = await server.post('/operators', form);
    assert.deepEqual((await server.get(`/operators/${json.id}?files=1`)).json.files, files, text);
  }
});

test('an export is taken whole, and as an archive in the body or in a part', async () => {
  const kernel = { chip, op: 'add', dtype: 'float16', shape: [4096], name: 'MyAdd' };
  const tar = (await server.post('/exports?format=tar', kernel)).bytes;
  const whole = (await server.post('/exports', kernel)).json;
  for (const body of [whole, tar, formOf(['file', gzipSync(tar), 'my_add.tgz'])]) {
    const reply = await server.post('/operators', body);
    assert.equal(reply.json.name, 'MyAdd', reply.text);
  }
});

test('a wrong upload says what is wrong, and stores nothing', async () => {
  const before = (await server.get('/operators')).json;
  const send = (body) => server.post('/operators', body);
  assertError(await send('hello'), 400, null, 'zip or tar');
  assertError(await send({ files: [{ path: 'a.cpp' }] }), 400, 'files');
  assertError(await send({ files: [] }), 400, null, 'op_host and op_kernel');
  assertError(await send({ files: [...files, { path: '../a.h', text: '' }] }), 400, null, '../a.h');
  assertError(await send(formOf(['file', 'Rar!', 'add.rar'])), 400, null, 'not a whole zip or tar');

  const broken = await send({ files: probeFiles('int broken = ;') });
  assertError(broken, 422, null, 'not stored');
  const [{ code, file, line }] = broken.json.findings;
  assert.deepEqual([broken.json.verdict, code, file, line], ['fail', 'build_failed', 'op_host/probe.cpp', 1]);
  assert.deepEqual((await server.get('/operators')).json, before);
});

test('a launch takes tensors, goldens and attributes in JSON', async () => {
  const body = { chip, inputs: { x: [[1, 2], [3, 4]] }, attributes: { step: -2 } };
  const { json, text } = await launch({ ...body, goldens: { y: [[-1, 0], [1, 2]] } });
  assert.equal(json.verdict, 'pass', text);
  assert.deepEqual(json.tiling, { count: 4, step: -2, mode: 0 });
  assert.deepEqual(json.outputs, [{ name: 'y', dtype: 'int32', shape: [2, 2], data: [-1, 0, 1, 2] }]);
  const wrong = (await launch({ ...body, goldens: { y: [[-1, 0], [1, 3]] } })).json;
  assert.deepEqual([wrong.verdict, wrong.findings[0].code], ['fail', 'wrong_result']);
});

test('a launch takes files, and gives an output as a file', async () => {
  const parts = [['chip', chip], ['shape', '3'], ['x', int32s(5, 6, 7), 'x.bin']];
  const raw = await launch(formOf(...parts, ['y', int32s(6, 7, 8), 'y.bin']), '?format=bin');
  assert.deepEqual([raw.bytes, raw.headers.get('Tilescope-Verdict')], [int32s(6, 7, 8), 'pass']);
  const npy = await launch(formOf(...parts, ['golden.y', int32s(6, 7, 9), 'y.bin']), '?format=npy&output=y');
  assert.equal(npy.headers.get('Tilescope-Verdict'), 'fail');
  const again = await launch(formOf(['chip', chip], ['x', npy.bytes, 'y.npy']));
  assert.deepEqual(again.json.outputs[0].data, [7, 8, 9]);
});

test('generated inputs follow the seed, and a large output is left out', async () => {
  const output = async (fields) => (await launch({ chip, shape: 64, ...fields })).json.outputs[0];
  assert.deepEqual(await output({ seed: 1 }), await output({ seed: 1 }));
  assert.notDeepEqual(await output({ seed: 1 }), await output({ seed: 2 }));
  assert.deepEqual(await output({ shapes: { x: 4097 } }), { name: 'y', dtype: 'int32', shape: [4097] });
});

test('a lone kernel takes its BLOCK_DIM and its arguments', async () => {
  const source = `#include "kernel_operator.h"
    __global__ __aicore__ void scale(GM_ADDR product, GM_ADDR x, int32_t factor) {
      AscendC::GlobalTensor<int32_t> from, to;
      from.SetGlobalBuffer((__gm__ int32_t *)x);
      to.SetGlobalBuffer((__gm__ int32_t *)product);
      to.SetValue(0, from.GetValue(0) * factor);
    }`;
  const stored = await server.post('/operators', formOf(['file', source, 'scale.asc']));
  assert.equal(stored.json.style, 'lone_kernel', stored.text);
  const { json, text } = await server.post(`/operators/${stored.json.id}/launches`, {
    chip, dtype: 'int32', block_dim: 1, inputs: { x: [7] }, outputs: ['product'], attributes: { factor: 6 },
  });
  assert.deepEqual(json.outputs?.map(({ name, data }) => [name, data]), [['product', [42]]], text);
});

test('a wrong launch names its cause', async () => {
  const body = { chip, shape: 8 };
  assertError(await launch({ shape: 8 }), 400, 'chip');
  assertError(await launch({ ...body, inputs: [1] }), 400, 'inputs');
  assertError(await launch({ ...body, inputs: { nothing: [1] } }), 400, undefined, 'nothing');
  assertError(await launch({ ...body, attributes: { stop: 1 } }), 400, undefined, 'stop');
  assertError(await launch({ chip, inputs: { x: { shape: [2 ** 40], seed: 1 } } }), 413, 'x');
  assertError(await launch(body, '?format=npy&output=z'), 400, 'output', ': y.');
  assertError(await server.post('/operators/999/launches', body), 404, 'id');
  assertError(await server.get('/operators/one'), 404, 'id');
});

test('operators survive a restart, and an id is never used again', async () => {
  const first = await startServer({ args: CACHE });
  await first.post('/operators', { files });
  await first.post('/operators', { files });
  assert.deepEqual((await first.delete('/operators/2')).json, { id: 2, deleted: true });
  assertError(await first.delete('/operators/2'), 404, 'id');
  await first.stop('SIGKILL');

  const second = await startServer({ args: CACHE, db: first.db });
  assert.equal((await second.post('/operators', { files })).json.id, 3);
  assert.deepEqual((await second.get('/operators')).json.operators.map(({ id }) => id), [3, 1]);
  const { json } = await second.post('/operators/1/launches', { chip, inputs: { x: [1] } });
  assert.deepEqual(json.outputs[0].data, [2]);
  await second.stop();
});

test('the setting, the token and the names decide whether operators run', async () => {
  const named = ['--allowed-hosts', 'lab.example'];
  for (const [args, env, status, reason] of [
    [[], {}],
    [['--no-auth', '--allowed-hosts', 'localhost:8080'], {}],
    [named, { TILESCOPE_TOKEN: 'a-token-for-the-operators-test' }],
    [[...named, '--operators', 'on'], {}],
    [[...named, '--operators', 'trusted'], {}],
    [named, {}, 403, '--operators on'],
    [['--operators', 'off'], {}, 403, '--operators off'],
    [['--compiler', '/nonexistent/g++'], {}, 422, 'apt install g++'],
  ]) {
    const other = await startServer({ args, env });
    const { json } = await other.get('/operators');
    assert.deepEqual([json.can_run, json.sandboxed], [!status, !status], args.join(' '));
    if (status) {
      assertError(await other.post('/operators', { files }), status, null, reason, json.reason);
      assertError(await other.post('/operators/1/launches', { chip }), status, null, reason);
      assert.equal((await other.get('/chips')).status, 200);
    }
    await other.stop();
  }
});
