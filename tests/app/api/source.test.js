import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less', dtype: 'float16' };
const compare = (fields) => server.post('/compare', { ...KERNEL, ...fields });
const plan = (fields) => server.post('/plans', { ...KERNEL, shape: [4096], ...fields });

const PASTED = `
constexpr float SMALLEST = 5.9604644775390625e-8F;  // 最小的非规格化数
#define STEP (1 << 12)
template <typename TYPE_X1, typename TYPE_X2, typename TYPE_Y>
__aicore__ inline void KernelLess<TYPE_X1, TYPE_X2, TYPE_Y>::Compute(int32_t progress)
{
    AscendC::LocalTensor<TYPE_X1> left = inQueueX1.template DeQue<TYPE_X1>();
    auto right = this->inQueueX2.DeQue<TYPE_X2>();
    AscendC::LocalTensor<int8_t> result = outQueueY.AllocTensor<int8_t>();
    uint32_t n = progress == lastTile ? this->tailLength : this->tileLength;
    if constexpr (std::is_same_v<TYPE_X1, half>) {
        AscendC::Sub(right, right, left, n); AscendC::PipeBarrier<PIPE_V>();
        AscendC::Mins(right, right, static_cast<half>(SMALLEST), n);
        AscendC::Relu(right, right, n);
        AscendC::Muls(right, right, (half)STEP, n);
        AscendC::Muls(right, right, half(STEP), n);
        AscendC::Cast(result, right, AscendC::RoundMode::CAST_NONE, n);
    } else if constexpr (sizeof(TYPE_X1) == 4) {
        auto ones = scratch.Get<half>();
        Compare(result, left, right, CMPMODE::LT, (n + 63) / 64 * 64);
        Duplicate<half>(ones, 1, n);
        Select(ones, result, ones, (half)0,
               SELMODE::VSEL_TENSOR_SCALAR_MODE, n);
        Cast(result, ones, RoundMode::CAST_ROUND, n);
    } else {
        for (int i = 0; i < n; i++) result.SetValue(i, left.GetValue(i) < right.GetValue(i));
    }
    outQueueY.EnQue<int8_t>(result);
    inQueueX1.FreeTensor(left);
    inQueueX2.FreeTensor(right);
}`;

test('a pasted function runs, with the branch of its dtype', async () => {
  for (const dtype of ['float16', 'float32']) {
    const { json } = await compare({ dtype, source: PASTED, x1: [1, 2, 3], x2: 2 });
    assert.deepEqual([json.y, json.method], [[1, 0, 0], 'source']);
    assert.deepEqual(json.plan.names, { x1: 'left', x2: 'right', y: 'result' });
  }
  const loop = await plan({ dtype: 'int64', source: PASTED });
  assertError(loop, 400, 'source', /loop/);
  assert.deepEqual([loop.json.error.line, loop.json.error.column], [26, 9]);
});

test('writing into an input spoils neither other tiles nor the exact answer', async () => {
  for (const shape of [[37, 501], [501], [37, 1], []]) {
    const inputs = { x1: { shape: [37, 501], seed: 1 }, x2: { shape, seed: 2 } };
    for (const dtype of ['float16', 'float32']) {
      const { json } = await compare({ ...inputs, dtype, source: PASTED, tile_length: 256 });
      assert.equal(json.mismatches.count, 0);
      assert.deepEqual(json.y, (await compare({ ...inputs, dtype })).json.y);
    }
  }
});

test('names decides which input is which', async () => {
  const names = { x1: 'right', x2: 'left' };
  const { json } = await compare({ source: PASTED, names, x1: [1, 2, 3], x2: 2 });
  assert.deepEqual([json.y, json.mismatches.count], [[0, 0, 1], 2]);
  assert.deepEqual(json.plan.names, { ...names, y: 'result' });
});

test('a recipe runs as written, and only its used tensors take UB', async () => {
  const source = `LocalTensor<half> a, unused, b;
    Sub(a, x2, x1); Muls(a, a, 1); Relu(b, a); Cast(y, b, RoundMode::CAST_CEIL);`;
  const { json } = await plan({ source });
  assert.deepEqual(
    json.ub.items.map((item) => item.name),
    ['x1', 'x2', 'y', 'a', 'b'],
  );
  assert.match(json.recipe, /Muls\(a, a, \(half\)1\)/);
  assert.ok(!json.findings.some((finding) => finding.code === 'inexact_method'));
});

test("a plan's recipe can be edited and pasted back", async () => {
  const { recipe } = (await plan({ method: 'compare' })).json;
  const source = recipe.replace('CMPMODE::LT', 'CMPMODE::LE');
  const { json } = await compare({ source, x1: [1, 2, 3], x2: 2 });
  assert.deepEqual([json.y, json.mismatches.first.map(({ index }) => index)], [[1, 1, 0], [1]]);
});

test("a stored run's request can be posted again", async () => {
  const submit = async (request) => {
    const reply = await server.post('/runs', request);
    assert.equal(reply.status, 202);
    return (await server.get(`/runs/${reply.json.id}`)).json.request;
  };
  const names = { x1: 'right', x2: 'left', y: 'result' };
  const request = await submit({ ...KERNEL, source: PASTED, names, shape: [64], block_dims: [1] });
  assert.deepEqual([request.method, request.names], ['source', names]);
  assert.deepEqual(await submit(request), request);
});

test('what the chip lacks is a 422 that says what would work', async () => {
  const source = 'Abs(y, x1, n);';
  const reply = await plan({ op: 'add', dtype: 'int32', source });
  assertError(reply, 422, 'source', /^Line 1, column 1: .* no Abs for int32.*methods work here/);
  assertError(await plan({ chip: '310P3', dtype: 'bfloat16', source }), 422, 'dtype', /bfloat16/);
});

test('fields that do not fit together are refused', async () => {
  const source = PASTED;
  assert.equal((await plan({ source, method: 'auto' })).status, 200);
  assertError(await plan({ source, method: 'compare' }), 400, 'method', /place of method/);
  assertError(await plan({ method: 'source' }), 400, 'source', /source/);
  assertError(await plan({ names: { x1: 'a' } }), 400, 'names', /Add source/);
  assertError(await plan({ source: ['Abs(y, x1);'] }), 400, 'source', /source/);
  assertError(await plan({ source: '' }), 400, 'source', /Nothing writes the output/);
  assertError(await plan({ source: ' '.repeat(65537) }), 413, 'source', /64 KiB/);
  for (const names of ['left', { z: 'a' }, { x1: 1 }, { x1: 'a b' }, { x1: '' }, { y: 'reslut' }]) {
    assertError(await plan({ source, names }), 400, 'names', /names/);
  }
  assertError(await plan({ source, names: { x1: 'left', y: 'left' } }), 400, 'names', /both/);
});

const bySign = (call, scalar, mode) => `
  LocalTensor<uint8_t> mask; LocalTensor<half> ones; LocalTensor<T> gap;
  Sub(gap, x1, x2, n);
  AscendC::${call}(mask, gap, ${scalar}, AscendC::CMPMODE::${mode}, n);
  Duplicate(ones, (half)1, n);
  Select(ones, mask, ones, (half)0, SELMODE::VSEL_TENSOR_SCALAR_MODE, n);
  Cast(y, ones, RoundMode::CAST_ROUND, n);`;

test('CompareScalar runs under both its names, and its recipe can be pasted back', async () => {
  const x1 = Array.from({ length: 333 }, (_, i) => ((i * 7) % 23) - 11);
  const wanted = x1.map((value) => Number(value - 2 < -2.5));
  for (const call of ['CompareScalar', 'Compares', 'Compares<T, uint8_t>']) {
    for (const dtype of ['float16', 'float32']) {
      const source = bySign(call, '(T)-2.5', 'LT');
      const { json } = await compare({ dtype, source, x1, x2: 2, trace: 0 });
      assert.deepEqual(json.y, wanted);
      assert.deepEqual([json.trace[1].instruction, json.trace[1].value], ['CompareScalar', 1]);
      const again = await compare({ dtype, source: json.plan.source, x1, x2: 2 });
      assert.deepEqual(again.json.y, wanted);
    }
  }
  const source = bySign('Compares', '0', 'LT');
  const { json } = await plan({ dtype: 'float32', source, shape: [100], compare_count: 100 });
  assert.equal(json.findings.find(({ code }) => code === 'uncompared').elements, 36);
});

test('CompareScalar takes the types that each family documents for it', async () => {
  const run = (chip, dtype, mode) =>
    compare({ chip, dtype, source: bySign('Compares', '0', mode), x1: [1, 2, 3], x2: 2 });
  assert.deepEqual((await run('310B1', 'int32', 'LT')).json.y, [1, 0, 0]);
  assert.deepEqual((await run('950PR_9599', 'int64', 'GE')).json.y, [0, 1, 1]);
  assert.deepEqual((await run('910B1', 'int32', 'EQ')).json.y, [0, 1, 0]);
  assertError(await run('910B1', 'int32', 'LT'), 422, 'source', 'CompareScalar LT', 'only EQ');
  assertError(await run('310P3', 'int32', 'EQ'), 422, 'source', 'no CompareScalar for int32');
  assertError(await run('910A', 'float16', 'LT'), 422, 'source', 'no CompareScalar for float16');
  const short = await plan({ source: 'Compares(y, x1);' });
  assertError(short, 400, 'source', 'Compares(mask, a, scalar, ');
});

test('a mutex is skipped like any barrier', async () => {
  const source = `AscendC::Mutex::Lock<PIPE_V>(id); ${bySign('Compares', '0', 'LT')}
    Mutex::Unlock<PIPE_V>(id);`;
  assert.deepEqual((await compare({ source, x1: [1, 2, 3], x2: 2 })).json.y, [1, 0, 0]);
});

test('inputs that are only parameters lead to names', async () => {
  const source = `void Compute(LocalTensor<half>& xLocal, LocalTensor<half>& yLocal,
    LocalTensor<half>& zLocal) { Add(zLocal, xLocal, yLocal, n); }`;
  assertError(await plan({ op: 'add', source }), 400, 'source', 'xLocal', 'the field names');
  const bare = await plan({ op: 'add', source: 'Add(zLocal, xLocal, yLocal, n);' });
  assertError(bare, 400, 'source', '"y": "zLocal"');
  const names = { x1: 'xLocal', x2: 'yLocal', y: 'zLocal' };
  assert.deepEqual((await plan({ op: 'add', source, names })).json.names, names);
});
