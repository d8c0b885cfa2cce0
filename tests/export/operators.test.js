// Exported operators, run on the simulator, against the emulator's bytes and the planner's numbers.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { assertError, sample, scratchFolder, startServer } from '../app/api/server.js';
import { execute, exportOperator, needsTools } from './operator.js';

const server = await startServer();
const LE = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [60001] };
const FORCED_BLOCK_DIMS = { 33: 7, 70001: 2 }; // by length
const ARITHMETIC = ['add', 'sub', 'mul', 'maximum', 'minimum'];

const PASTED = `
  auto count = inQueueX1.DeQue<half>(); auto Max_ = inQueueX2.DeQue<half>();
  auto linux = outQueueY.AllocTensor<int8_t>();
  LocalTensor<uint8_t> x1;
  Sub(Max_, Max_, count); Relu(Max_, Max_); Mins(Max_, Max_, (half)INFINITY);
  CompareScalar(x1, Max_, (half)0, CMPMODE::GT); Duplicate(count, (half)1); Duplicate(Max_, (half)0);
  Select(count, x1, count, Max_, SELMODE::VSEL_TENSOR_TENSOR_MODE);
  Cast(linux, count, RoundMode::CAST_NONE); outQueueY.EnQue(linux);`;

const KERNELS = [
  {},
  { method: 'arithmetic', shape: [1 << 26], inexact: true },
  { op: 'ge', dtype: 'float32', method: 'arithmetic', shape2: [], inexact: true },
  { op: 'lt', dtype: 'int32', shape: [1], shape2: [1 << 20] },
  { op: 'ne', dtype: 'bfloat16', chip: '910_9362', shape: [300] },
  { op: 'gt', dtype: 'int8', shape2: [1, 1], block_dim: 50, tile_length: 1001, buffers: 1 },
  { op: 'eq', dtype: 'bool', copy: 'plain' },
  { op: 'ge', dtype: 'uint64', shape2: [1] },
  { op: 'lt', source: PASTED, shape2: [1], name: 'My2DLess', refillsScalar: true },
  { chip: '910A' },
  { chip: '910A', op: 'ne', dtype: 'int32', shape: [1], shape2: [1 << 22] },
  { chip: '910A', op: 'lt', dtype: 'int16' },
  { chip: '310P3', op: 'gt', dtype: 'float32' },
  { chip: '310B1', dtype: 'int16' },
  { chip: '310B1', dtype: 'int64' },
  { chip: '950PR_9589', op: 'lt', dtype: 'int64', shape: [1 << 30] },
  { chip: '950PR_9589', op: 'ge', dtype: 'uint8', shape2: [1] },
  { op: 'add', shape: [1 << 20], cache: 'warm' },
  { op: 'mul', dtype: 'int8' },
  { op: 'sub', dtype: 'bfloat16', shape2: [1] },
  { op: 'mul', dtype: 'int64' },
  { op: 'maximum', dtype: 'float32', chip: '310B1' },
  { op: 'add', dtype: 'bool' },
  { op: 'add', chip: '310P3' },
  { op: 'le', dtype: 'int32', chip: '310B4' },
  { op: 'sub', dtype: 'int32', chip: '310P3' },
];

const isScalar = (shape) => shape.every((length) => length === 1);
const PLANNED = ['totalLength', 'blockNum', 'formerNum', 'formerLength', 'tailLength', 'lastLength', 'tileLength'];
const numbers = ({ tiling }) => Object.fromEntries(PLANNED.map((name) => [name, tiling[name]]));

async function emulate(request, operator, shape, shape2) {
  const form = new FormData();
  const { chip, op, dtype, method, source } = request;
  const fields = { chip, op, dtype, method, source, shape: `[${shape}]`, shape2: `[${shape2}]` };
  Object.entries(fields).forEach(([key, value]) => value && form.set(key, value));
  ['x1', 'x2'].forEach((key) => form.set(key, new Blob([operator.read(`${key}.bin`)]), `${key}.bin`));
  const reply = await server.post('/compare?format=bin', form);
  assert.equal(reply.status, 200, reply.text);
  return reply.bytes;
}

const problems = ({ findings }) => findings.map(({ code, message }) => `${code}: ${message}`);

async function assertRunsRightly(request, operator, shapesFor, inexact) {
  for (const length of [1, 33, 4099, 70001]) {
    const [shape, shape2] = shapesFor(length);
    operator.data('make', length);
    const launched = await operator.launch(shape, shape2);
    // The run knows the exact answer, so it may catch a method that is known to be inexact.
    const isInexact = ({ code }) => inexact && code === 'wrong_result';
    assert.equal(launched.verdict, launched.findings.some(isInexact) ? 'fail' : 'pass', problems(launched).join('\n'));
    assert.deepEqual(launched.findings.filter((each) => !isInexact(each)), []);
    assert.equal(launched.block_dim, FORCED_BLOCK_DIMS[length] ?? launched.block_dim);
    if (!ARITHMETIC.includes(request.op)) {
      assert.ok(operator.read('y.bin').equals(await emulate(request, operator, shape, shape2)));
    }
    if (!inexact) {
      assert.match(operator.data('check'), new RegExp(`^0 of ${length} `, 'm'));
    }
  }
}

for (const { inexact, refillsScalar, ...fields } of sample(KERNELS, 6)) {
  const request = { ...LE, ...fields };
  test(JSON.stringify({ ...fields, source: fields.source && 'pasted' }), needsTools, async () => {
    const operator = await exportOperator(server, request, { blockDims: FORCED_BLOCK_DIMS });
    const { plan } = operator;
    const exported = await operator.tile(plan.shape, plan.shape2);
    assert.deepEqual(
      [exported.block_dim, exported.outputs[0].shape, numbers(exported)],
      [plan.block_dim, plan.output_shape, numbers(plan)],
    );
    const shapesFor = (length) =>
      [plan.shape, plan.shape2].map((shape) => (isScalar(shape) ? [1] : [length]));
    await assertRunsRightly(request, operator, shapesFor, inexact);

    for (const length of [999, 3000017, 2 ** 40 + 5]) {
      const [shape, shape2] = shapesFor(length);
      const tiled = await operator.tile(shape, shape2);
      const same = { shape, shape2, block_dim: tiled.block_dim, buffers: plan.buffers };
      const { json } = await server.post('/plans', { ...request, ...same, name: undefined });
      // The planner gives a queue to a scalar that the recipe overwrites. The export needs none.
      const isLonger = refillsScalar && length > 2 ** 40;
      assert.ok(!isLonger || tiled.tiling.tileLength > json.tile_length);
      const cut = (length < 2 ** 40 && !request.tile_length) || isLonger ? { tileLength: 0 } : {};
      assert.deepEqual({ ...numbers(tiled), ...cut }, { ...numbers(json), ...cut });
      assert.ok(length < 2 ** 40 || request.block_dim || tiled.block_dim === plan.cores);
    }
    const empty = await operator.launchEmpty(...shapesFor(0));
    assert.deepEqual([empty.tiling.blockNum, problems(empty)], [0, []]);
  });
}

test('the rule gives the planner\'s BLOCK_DIM and tile at any exported length', needsTools, async () => {
  for (const length of sample([1, 5000, 200003, 1 << 22, 1 << 24], 5)) {
    const { plan, tile } = await exportOperator(server, { ...LE, shape: [length] });
    const tiled = await tile([length], [length]);
    assert.deepEqual([tiled.block_dim, numbers(tiled)], [plan.block_dim, numbers(plan)]);
  }
});

test('the simulator finds the faults that are put into an export', needsTools, async () => {
  const found = [];
  for (const [fields, from, to, code, autoSync = true] of sample([
    [{}, 'RoundUp(count, 128)', 'count', 'illegal_on_chip'],
    [{}, /PipeBarrier<PIPE_V>\(\);\n(?= *Select)/, '\n', 'race', false],
    [{}, 'variant.spareBytes', 'uint64_t{0}', 'ub_overflow'],
    [{ op: 'add' }, 'bytes += copies * ', 'bytes += ', 'ub_overflow'],
    [{ chip: '910A' }, /WriteEnd\(from.*/, '', 'uncovered'],
    [{}, 'end = start + (', 'end = start + 32 + (', 'overlap'],
    [{}, 'tiling.lastLength', 'tiling.lastLength + 1', 'gm_out_of_bounds'],
    [{ dtype: 'int64' }, /PipeBarrier<PIPE_ALL>.*queues.*/, '', 'race', false],
  ], 4)) {
    const operator = await exportOperator(server, { ...LE, shape: [1 << 28], ...fields },
      { blockDims: { 60100: 3 }, edit: (text) => text.replace(from, to) });
    writeFileSync(join(operator.folder, 'CMakeLists.txt'),
      `add_ops_compile_options(ALL OPTIONS --cce-auto-sync=${autoSync ? 'on' : 'off'})`);
    operator.data('make', 60100);
    const report = await operator.launch([60100], [60100]);
    found.push(report.findings.some((finding) => finding.code === code) || `${from}: ${problems(report)}`);
  }
  assert.deepEqual(found.filter((result) => result !== true), []);
});

test('the script notices wrong elements, and the host declines other shapes', needsTools, async () => {
  const operator = await exportOperator(server, { ...LE, broadcast: false },
    { blockDims: FORCED_BLOCK_DIMS });
  operator.data('make', 100);
  writeFileSync(join(operator.folder, 'y.bin'), operator.read('golden.bin').fill(7, 98));
  assert.throws(() => operator.data('check'), /2 of 100 elements are wrong/);
  assert.match((await operator.tile([4, 8], [8])).unchecked.join(), /Shape inference declined/);
});

test('the archive holds the same files, laid out as msopgen\'s project', async () => {
  const { files } = (await server.post('/exports', LE)).json;
  const { bytes, headers } = await server.post('/exports?format=tar', LE);
  assert.match(headers.get('Content-Disposition'), /less_equal_custom\.tar/);
  const folder = scratchFolder();
  writeFileSync(join(folder, 'op.tar'), bytes);
  for (const { path, text } of files) {
    assert.equal(execute('tar', ['-xOf', 'op.tar', `LessEqualCustom/${path}`], folder), text);
  }
  const text = (wanted) => files.find(({ path }) => path === wanted).text;
  assert.equal(JSON.parse(text('less_equal_custom.json'))[0].output_desc[0].type[0], 'bool');
  assert.match(text('README.md'), /has not run on a device/);
});

test('what cannot be emitted is refused by name', async () => {
  const post = (fields) => server.post('/exports', { ...LE, ...fields });
  for (const name of ['', 'less', 'A B', 'Op"); system("x', 'Ünï', 'NULL', 'A'.padEnd(31, 'b')]) {
    assertError(await post({ name }), 400, 'name', 'upper camel case');
  }
  assertError(await post({ name: 'Int' }), 400, 'name', 'IntCustom');
  assertError(await post({ name: 'Output' }), 400, 'name', 'OutputCustom');
  assertError(await post({ shape: [0] }), 400, 'shape', 'empty');
  assertError(await post({ shape: [8, 64], shape2: [64], broadcast: false }), 400, 'shape2', 'code for broadcasts');
  assertError(await post({ scheme: 'even' }), 422, 'scheme', 'balanced');
  assertError(await post({ saturate: true }), 422, 'saturate');
  assertError(await post({ kernel_type: 'mix' }), 422, 'kernel_type');
  assertError(await post({ method: 'scalar' }), 422, 'method', 'scalar loop');
  assertError(await post({ tile_length: 1 << 20 }), 422, undefined, 'ub_overflow');
});

test('add of int32 on a 310B passes its check whether integers wrap or clamp', needsTools, async () => {
  const operator = await exportOperator(server, { ...LE, chip: '310B4', op: 'add', dtype: 'int32' });
  operator.data('make', 4099);
  await operator.launch([4099], [4099]);
  assert.match(operator.data('check'), /^0 of 4099 /);

  const [x1, x2] = ['x1.bin', 'x2.bin']
    .map((name) => new Int32Array(new Uint8Array(operator.read(name)).buffer));
  writeFileSync(join(operator.folder, 'y.bin'),
    x1.map((value, i) => Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value + x2[i]))));
  assert.match(operator.data('check'), /^this chip clamps .*\n0 of 4099 /);
});

test('the server stops cleanly', () => server.stop());
