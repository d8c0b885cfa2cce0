// `tilescope prove` on the right and wrong ways of operators/at_most.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { OPERATOR_CACHE, runTilescope } from '../app/api/server.js';
import { lineOf } from './command.js';

const KERNEL = 'op_kernel/at_most.cpp';
const STATUSES = { pass: 0, fail: 1, unknown: 2 };
const WAYS = [
  'PLAIN', 'WRONG_TAIL', 'NEIGHBOUR', 'GARBAGE', 'SCALAR_TAIL', 'SCALAR_TAIL_SLIP', 'OVERRUN',
  'DIVIDED', 'RARE_SLIP', 'SWAPPED_BROADCAST', 'NO_BARRIER', 'LOW_HALVES', 'RAW_POINTERS',
  'KEPT_ELEMENT', 'REGISTER', 'RELAYED', 'RELAYED_STRICTLY', 'RELAYED_UNSIGNED', 'CLAMPED', 'NARROWED',
  'THROUGH_FLOAT', 'IN_A_VARIABLE', 'IN_A_CONDITION', 'IN_AN_INDEX', 'TWO_ON_A_LINE', 'BY_A_MACRO',
  'BY_A_WRAPPER', 'FILLED', 'GATHERED', 'GATHERED_BY_VALUE',
];
const needsZ3 = { skip: spawnSync('z3', ['-version']).status !== 0 && !process.env.CI };

const folder = (name) => fileURLToPath(new URL(name, import.meta.url));
const line = (text) => lineOf('at_most', KERNEL, text);

function proveText(name, args, env = {}) {
  const common = ['--chip', 'Ascend910B1', '--cache-dir', OPERATOR_CACHE];
  return runTilescope({ args: ['prove', folder(name), ...common, ...args], env });
}

/** Gives the report, and the proof of its one variant. */
async function prove(dtype, way, { op = 'less_equal', more = [] } = {}) {
  const engine = dtype === 'int8' ? 'auto' : 'solver';
  const { code, stdout, stderr } = await proveText('operators/at_most', [
    '--json', '--op', op, '--dtype', dtype, '--attr', `way=${WAYS.indexOf(way)}`, '--engine', engine,
    ...more,
  ]);
  assert.ok(stdout, stderr);
  const report = JSON.parse(stdout);
  assert.equal(code, STATUSES[report.verdict]);
  assert.deepEqual(report.proofs.map((proof) => proof.dtype), [dtype]);
  return { report, proof: report.proofs[0] };
}

function counterexample(proof) {
  assert.equal(proof.verdict, 'wrong', proof.reason);
  return proof.classes.finite.counterexample;
}

const verdicts = (proof) => new Set(proof.paths.map(({ kind, verdict }) => `${kind} ${verdict}`));

test('swapped operands, logic on masks and broadcasts are proved as they are', needsZ3, async () => {
  const { report, proof } = await prove('float16', 'PLAIN');
  assert.deepEqual([report.verdict, report.findings, proof.verdict], ['pass', [], 'exact']);
  assert.deepEqual(proof.paths.map((path) => path.broadcasts), [false, true]);
  assert.match(proof.recipe, /Compare\(t\d+, x2, x1, CMPMODE::GT\)/);
});

test('a mask is followed through the compare register', needsZ3, async () => {
  assert.deepEqual(verdicts((await prove('float16', 'REGISTER')).proof), new Set(['program exact']));
});

test('a path that only a tail or a broadcast takes is proved too', needsZ3, async () => {
  const tail = (await prove('float16', 'WRONG_TAIL')).proof;
  const { x1, x2, shapes, element } = counterexample(tail);
  assert.deepEqual([x1, x2, shapes[0], element], [0, 0, [257], 256]);
  assert.deepEqual(verdicts(tail), new Set(['program exact', 'program wrong']));

  const swapped = (await prove('float16', 'SWAPPED_BROADCAST')).proof;
  assert.deepEqual(counterexample(swapped).shapes, [[1], [1000]]);
});

test('a counterexample is ordinary, names its line, and has a command', async () => {
  const { report, proof } = await prove('int32', 'PLAIN');
  const { x1, x2, got, astray, trace, repeat } = counterexample(proof);
  assert.deepEqual([x1, x2, got], [16777217, 16777216, 1]);
  assert.deepEqual([astray.file, astray.line], [KERNEL, line('Cast(left, x')]);
  assert.equal(trace[astray.step].value, 16777216);
  assert.deepEqual(report.findings.map(({ code, line }) => [code, line]), [['wrong_result', astray.line]]);
  assert.match(repeat, / --elements x=16777217 .* --elements y=16777216 .* --expect 'x <= y'$/);
});

test('the solver finds a pair that no sample would', needsZ3, async () => {
  assert.equal(counterexample((await prove('int32', 'RARE_SLIP')).proof).x1, 123456789);
});

test('ReinterpretCast is followed, also between sizes', needsZ3, async () => {
  const { astray } = counterexample((await prove('bfloat16', 'PLAIN')).proof);
  assert.equal(astray.line, line('x.ReinterpretCast<half>()'));
  assert.match(astray.reason, /its bits are read as float16/);

  assert.equal((await prove('int64', 'PLAIN', { op: 'equal' })).proof.verdict, 'exact');
  const { x1, x2 } = counterexample((await prove('int64', 'LOW_HALVES', { op: 'equal' })).proof);
  assert.deepEqual([x1, x2].sort(), [0, 2 ** 32]);
});

test('an element that uses more than its pair is never exact, though each answer is right', async () => {
  const reasons = {
    NEIGHBOUR: /other elements than its own pair/,
    GARBAGE: /never written/,
    KEPT_ELEMENT: new RegExp(`reads values at ${KERNEL}:${line('auto kept')}`),
    DIVIDED: new RegExp(`through Div at ${KERNEL}:${line('Div(x')}`),
  };
  for (const [way, reason] of Object.entries(reasons)) {
    const { proof } = await prove('float16', way);
    assert.equal(proof.verdict, 'unknown', way);
    assert.match(proof.reason, reason);
  }
});

test('scalar code has every pair of an 8-bit type run through it', async () => {
  const { proof } = await prove('int8', 'SCALAR_TAIL');
  assert.deepEqual(proof.classes.finite, { verdict: 'exact', pairs: 65536, wrong_pairs: 0 });
  assert.deepEqual(verdicts(proof), new Set(['program exact', 'scalar exact']));
  assert.deepEqual(verdicts((await prove('int8', 'RAW_POINTERS')).proof), new Set(['scalar exact']));

  const { x1, x2, element, astray } = counterexample((await prove('int8', 'SCALAR_TAIL_SLIP')).proof);
  assert.deepEqual([x1, x2, element, astray.cause], [77, -93, 256, 'scalar']);
});

test('scalar code on a wider type is unknown, and the reason has its line', needsZ3, async () => {
  const { report, proof } = await prove('float16', 'SCALAR_TAIL');
  assert.equal(report.verdict, 'unknown');
  assert.ok(proof.reason.includes(`${KERNEL}:${line('x.GetValue(i)')}`), proof.reason);
});

test('a value that goes straight from GetValue into a call is followed, as is a gather', needsZ3, async () => {
  for (const way of ['RELAYED', 'FILLED', 'GATHERED']) {
    const { proof } = await prove('int32', way);
    assert.deepEqual(verdicts(proof), new Set(['program exact']), way);
    assert.equal(proof.recipe.trim().split('\n').length, 1, proof.recipe);
  }
  const { x1, x2, astray } = counterexample((await prove('int32', 'RELAYED_STRICTLY')).proof);
  assert.deepEqual([x1, astray.line], [x2, line('moved.GetValue(i) < y')]);
});

test('a value that the kernel could change, or be steered by, is not followed', async () => {
  const firstReads = {
    RELAYED_UNSIGNED: 'moved.GetValue(i) <= y',
    CLAMPED: 'kept.GetValue(i) == RARE ?',
    NARROWED: 'narrow.SetValue',
    THROUGH_FLOAT: 'rounded.SetValue',
    IN_A_VARIABLE: 'const int32_t value = kept',
    IN_A_CONDITION: 'kept.GetValue(i) != RARE',
    IN_AN_INDEX: 'return x.GetValue(i) == RARE',
    TWO_ON_A_LINE: '; to.SetValue',
    BY_A_MACRO: 'i + AND_MORE',
    BY_A_WRAPPER: 'nudging.SetValue',
    GATHERED_BY_VALUE: 'Gather(to',
  };
  for (const [way, text] of Object.entries(firstReads)) {
    const { proof } = await prove('int32', way);
    assert.notEqual(proof.verdict, 'exact', way);
    assert.deepEqual(proof.paths.map((path) => [path.kind, path.line]), [['scalar', line(text)]], way);
  }
});

test('sizes with a memory fault are avoided, and a race leaves nothing exact', async () => {
  const { report, proof } = await prove('int8', 'OVERRUN');
  assert.equal(proof.verdict, 'exact');
  assert.match(report.unchecked.join(), new RegExp(`${proof.avoided_cases} sizes were avoided`));
  assert.deepEqual(report.findings.map((it) => [it.code, it.severity]), [['gm_out_of_bounds', 'warning']]);

  const racing = await prove('int8', 'NO_BARRIER');
  assert.deepEqual([racing.report.verdict, racing.proof.verdict], ['fail', 'unknown']);
  assert.match(racing.proof.reason, /such as race/);
});

test('a missing solver leaves a right operator unknown', async () => {
  const { proof } = await prove('int64', 'PLAIN', { op: 'equal', more: ['--z3', '/nonexistent/z3'] });
  assert.equal(proof.verdict, 'unknown');
  assert.match(proof.reason, /Install Z3/);
});

test('the terminal shows the pair at its line, in either language', async () => {
  const args = ['--op', 'less_equal', '--dtype', 'int32'];
  const { stdout } = await proveText('operators/at_most', args);
  assert.ok(stdout.includes(`${KERNEL}:${line('Cast(left, x')}: error: In int32, with x = 16777217`), stdout);
  assert.match(stdout, /^fail: Variants: 0 exact, 1 wrong, 0 unknown\.$/m);
  const chinese = await proveText('operators/at_most', args, { LANGUAGE: 'zh_CN', LC_ALL: 'zh_CN.UTF-8' });
  assert.match(chinese.stdout, /正确答案是 0/);
});

test('a wrong call says what is wrong', async () => {
  const calls = [
    ['operators/at_most', [], /does not know AtMost as a comparison/],
    ['operators/at_most', ['--op', 'add'], /add is not one/],
    ['operators/at_most', ['--op', 'less', '--dtype', 'uint8'], /does not take uint8/],
    ['operators/at_most', ['--chip', 'Ascend310P3'], /Name one chip/],
    ['operators/scale', [], /two inputs and one output/],
  ];
  for (const [name, args, complaint] of calls) {
    const { code, stderr } = await proveText(name, args);
    assert.equal(code, 2);
    assert.match(stderr, complaint);
  }
});
