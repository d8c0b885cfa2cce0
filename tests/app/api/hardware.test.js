// Answers that depend on how each family really behaves.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

import { startServer } from './server.js';

const server = await startServer({ args: ['--proof-seconds', '900'] });
const needsZ3 = { skip: spawnSync('z3', ['-version']).status !== 0 && !process.env.CI };

async function post(route, fields) {
  const reply = await server.post(route, fields);
  assert.equal(reply.status, 200, reply.text);
  return reply.json;
}
const plan = (fields) => post('/plans', { op: 'less', dtype: 'float16', shape: [4096], ...fields });
const finding = ({ findings }, code) => findings.find((each) => each.code === code);

const byCompare = (mode, rounding) => `LocalTensor<uint8_t> mask; LocalTensor<half> t;
  Compare(mask, x1, x2, CMPMODE::${mode}); Duplicate(t, 1);
  Select(t, mask, t, 0, SELMODE::VSEL_TENSOR_SCALAR_MODE); Cast(y, t, RoundMode::${rounding});`;

/** An int32 x1 < x2, from a t that is 0 just when it is false, and positive otherwise. */
const int32Less = (steps, rounding = 'CAST_RINT') => ({
  op: 'less',
  dtype: 'int32',
  source: `LocalTensor<int32_t> t; LocalTensor<half> h; ${steps} Mins(t, t, 1);
    Cast(h, t, RoundMode::${rounding}); Cast(y, h, RoundMode::CAST_ROUND);`,
});
const EITHER_WAY = 'Max(t, x1, x2); Sub(t, t, x1); Mins(t, t, 1); Maxs(t, t, -1); Mul(t, t, t);';

test('an export for a 310B casts int32 to half in a mode that it has', async () => {
  const { files } = await post('/exports', { chip: '310B4', op: 'less_equal', dtype: 'int32', shape: [4096] });
  const kernel = files.find(({ path }) => path.startsWith('op_kernel/')).text;
  assert.match(kernel, /Cast\(as_half, .*CAST_RINT/);
  assert.doesNotMatch(kernel, /CAST_NONE/);
});

test('a cast that only the reference lists is accepted, but is never exact', needsZ3, async () => {
  const lacking = { chip: '310B4', ...int32Less(EITHER_WAY, 'CAST_NONE') };
  const warning = finding(await plan(lacking), 'instruction_unavailable');
  assert.equal(warning.severity, 'warning');
  assert.match(warning.message, /^Line 2 .* int32 to float16 with CAST_NONE/);
  const proof = await post('/proofs', lacking);
  assert.equal(proof.verdict, 'unknown');
  assert.match(proof.reason, /cannot run line 2/);
  assert.ok(finding(proof, 'instruction_unavailable'));
  const { files } = await post('/exports', { ...lacking, shape: [64] });
  assert.match(files.find(({ path }) => path === 'README.md').text, /Line 2 does not work/);
  for (const [route, fields] of [['/exports', { shape: [64] }], ['/compare', { x1: [1], x2: [2] }]]) {
    assert.match(JSON.stringify(await post(route, { ...lacking, ...fields })), /"instruction_unavailable"/);
  }
  assert.equal((await post('/proofs', { chip: '310B4', ...int32Less(EITHER_WAY) })).verdict, 'exact');
});

test('a 310P casts float32 to int32', async () => {
  const source = `LocalTensor<int32_t> whole; Cast(whole, x1, RoundMode::CAST_FLOOR);
    Cast(x1, whole, RoundMode::CAST_NONE); ${byCompare('EQ', 'CAST_NONE')}`;
  const fields = { chip: '310P3', op: 'equal', dtype: 'float32', source };
  assert.deepEqual((await post('/compare', { ...fields, x1: [1.5, 2.5], x2: [1, 1] })).y, [1, 0]);
});

test('a 950 casts half to uint8 with CAST_NONE', async () => {
  const planned = await plan({ chip: '950PR_9589', source: byCompare('LT', 'CAST_NONE') });
  assert.equal(finding(planned, 'instruction_unavailable'), undefined);
});

test('the 910 and the 310B only saturate, and the 950 never does', async () => {
  const equal = { op: 'equal', dtype: 'float16', method: 'arithmetic', x1: [0, 'inf'], x2: ['nan', 'inf'] };
  for (const [chip, saturate, y] of [['310B4', false, [1, 1]], ['910A', false, [1, 1]], ['950PR_9589', true, [0, 0]]]) {
    assert.deepEqual((await post('/compare', { ...equal, chip })).y, y);
    assert.deepEqual((await post('/compare', { ...equal, chip, saturate })).y, y);
    const planned = await plan({ chip, saturate });
    assert.equal(planned.saturate, !saturate);
    assert.equal(finding(planned, 'mode_unavailable').severity, 'warning');
    assert.equal(finding(await plan({ chip, saturate: !saturate }), 'mode_unavailable'), undefined);
  }
});

test('auto does not rely on integers that clamp where that is not documented', async () => {
  for (const chip of ['310P3', '310B4', '910A']) {
    const auto = await plan({ chip, dtype: 'int32' });
    assert.equal(auto.method, 'safe');
    assert.equal(finding(auto, 'overflow_undocumented'), undefined);
    assert.ok(finding(await plan({ chip, dtype: 'int32', method: 'arithmetic' }), 'inexact_method'));
    assert.ok(finding(await plan({ chip, op: 'add', dtype: 'int32' }), 'overflow_undocumented'));
  }
  const documented = await plan({ chip: '910B1', dtype: 'int32', method: 'arithmetic', saturate: true });
  assert.equal(finding(documented, 'inexact_method'), undefined);
});

test('a proof is exact only if integers may both wrap and clamp', needsZ3, async () => {
  const needsClamp = int32Less('Sub(t, x2, x1); Maxs(t, t, 0);');
  assert.equal((await post('/proofs', { chip: '310B4', ...needsClamp })).verdict, 'wrong');

  const needsWrap = int32Less(`LocalTensor<int32_t> u; Adds(u, x1, 1); Adds(u, u, -1); ${EITHER_WAY.replaceAll('x1', 'u')}`);
  const proof = await post('/proofs', { chip: '310B4', ...needsWrap });
  assert.equal(proof.verdict, 'unknown');
  assert.match(proof.reason, /exact if integers wrap, but wrong for x1 = 2147483647 /);
});

test('NE is true on NaN on a 950, and false on A2', needsZ3, async () => {
  const fields = { op: 'not_equal', dtype: 'float16', source: byCompare('NE', 'CAST_RINT'), engine: 'solver' };
  assert.equal((await post('/proofs', { ...fields, chip: '950PR_9589' })).verdict, 'exact');
  assert.equal((await post('/proofs', { ...fields, chip: '910B1' })).classes.nan.verdict, 'wrong');
});

test('the 310B and the 950 compare every element of the count', async () => {
  const fields = { method: 'compare', shape: [100], block_dim: 1, compare_count: 100 };
  for (const chip of ['310B4', '950PR_9589']) {
    const { findings } = await plan({ ...fields, chip });
    assert.deepEqual(findings.filter(({ severity }) => severity === 'error'), []);
    const tooShort = await plan({ ...fields, chip, shape: [128], tile_length: 128 });
    assert.match(finding(tooShort, 'uncompared').message, / 28 elements go uncompared/);
  }
  assert.equal(finding(await plan({ ...fields, chip: '910B1' }), 'uncompared').severity, 'error');

  const inputs = { x1: Array(128).fill(0), x2: Array(128).fill(1), shape: undefined };
  const kernel = { chip: '310B4', op: 'less', dtype: 'float16', tile_length: 128 };
  const { y } = await post('/compare', { ...fields, ...inputs, ...kernel });
  assert.deepEqual(y, [...Array(100).fill(1), ...Array(28).fill(0)]);
});

test('the server stops cleanly', () => server.stop());
