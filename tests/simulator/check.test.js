// The options and the report of `tilescope check`. faults.test.js has the faults that it must find.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { OPERATOR_CACHE, runTilescope } from '../app/api/server.js';
import { rawFile, scratchPath } from './command.js';

const QUICK = ['--chip', 'Ascend910B1', '--dtype', 'float32', '--cases', '60'];
const folderOf = (name) => fileURLToPath(new URL(`operators/${name}`, import.meta.url));
const MAXIMUM = folderOf('maximum');

const checkText = (folder, args, env = {}) =>
  runTilescope({ args: ['check', folder, '--cache-dir', OPERATOR_CACHE, ...args], env });

async function check(folder, ...args) {
  const { code, stdout, stderr } = await checkText(folder, [...args, '--json']);
  assert.ok(stdout, stderr);
  const report = JSON.parse(stdout);
  assert.equal(code, ['pass', 'fail', 'unknown'].indexOf(report.verdict));
  return report;
}

/** A copy of Maximum with one text replaced. */
function edited(side, from, to) {
  const folder = scratchPath('maximum');
  cpSync(MAXIMUM, folder, { recursive: true });
  const path = join(folder, `op_${side}/maximum.cpp`);
  const text = readFileSync(path, 'utf8');
  assert.ok(text.includes(from), from);
  writeFileSync(path, text.replace(from, to));
  return folder;
}

const withoutTail = () => edited('kernel', 'offset < end;', 'offset + 16 <= end;');

test('every type is searched on each distinct core count', async () => {
  const report = await check(MAXIMUM, '--cases', '400');
  assert.deepEqual(report.findings, []);
  assert.equal(report.verdict, 'pass');
  assert.deepEqual(
    report.coverage.map(({ cores, dtype }) => `${cores} ${dtype}`),
    [48, 40].flatMap((cores) => ['float16', 'float32', 'int16', 'int32'].map((t) => `${cores} ${t}`)),
  );
  assert.equal(report.cases, report.coverage.reduce((sum, { cases }) => sum + cases, 0));
  assert.ok(report.cases >= 400);
  assert.ok(report.coverage[0].most_elements_by_address > 2 ** 32);
  assert.match(report.covered.join(), /exact answer/);
});

test('a lost tail is told at each type\'s own line, and not once more without a line', async () => {
  const copy = 'DataCopy(resultGm[offset], result, exact.blockLen / sizeof(DTYPE_Y));';
  const folder = edited('kernel', 'DataCopyPad(resultGm[offset], result, exact);',
    `if (sizeof(DTYPE_Y) == 2) ${copy}\nelse ${copy}`);
  const { findings } = await check(folder, ...QUICK, '--dtype', 'float16');
  assert.deepEqual(findings.map(({ code, line }) => `${code} ${line}`).sort(), ['uncovered 45', 'uncovered 46']);
});

test('a seed gives the same report again, and another seed other cases', async () => {
  const folder = withoutTail();
  const [first, again, other] = await Promise.all(
    ['1', '1', '2'].map(async (seed) => ({ ...(await check(folder, ...QUICK, '--seed', seed)), host: null })),
  );
  assert.equal(first.verdict, 'fail');
  assert.deepEqual(again, first);
  assert.notDeepEqual({ ...other, seed: 1, findings: [] }, { ...first, findings: [] });
  assert.match(first.findings[0].repeat, /--seed 1/);
});

test('the terminal shows the line, the case and the command, in both languages', async () => {
  const folder = edited('kernel', 'results, 2, data.tileLength * sizeof(T)', 'results, 2, 64');
  const english = await checkText(folder, QUICK);
  assert.match(english.stdout, /^op_kernel\/maximum\.cpp:\d+: error: .*\[ub_out_of_bounds\]\n +\d+ \| +\S/m);
  assert.match(english.stdout, /Tiling: BLOCK_DIM = \d+, totalLength = \d+/);
  assert.match(english.stdout, /To repeat it: tilescope run .* --dtype float32 --shape \d+\n/);
  assert.match(english.stdout, /\nfail: \d+ of \d+ cases failed/);
  const chinese = await checkText(folder, QUICK, { LC_ALL: 'zh_CN.UTF-8' });
  assert.match(chinese.stdout, /复现命令.*tilescope run/);
});

test('given shapes are the only ones, and may be beyond 2^32 elements', async () => {
  const report = await check(MAXIMUM, ...QUICK, '--shape', '3,5', '--shape', '4400000000');
  assert.equal(report.verdict, 'pass');
  assert.equal(report.coverage[0].most_elements, 15);
  assert.equal(report.coverage[0].most_elements_by_address, 4400000000);
  assert.match(report.unchecked.join(), /Only the shapes that you gave/);
  const failed = await check(withoutTail(), ...QUICK, '--shape', '3,5');
  assert.deepEqual(failed.findings[0].case.shapes, [[3, 5], [3, 5]]);
});

test('a host that declines every case is unknown, with what it printed', async () => {
  const folder = edited('host', 'uint64_t ubSize = 0;', 'printf("no way\\n"); return ge::GRAPH_FAILED; uint64_t ubSize;');
  const report = await check(folder, ...QUICK);
  assert.equal(report.verdict, 'unknown');
  assert.equal(report.cases, 0);
  assert.match(report.unchecked.join(), /No case ran for float32 on Ascend910B1.*declined.*no way/);
});

test('a type that is not modelled keeps the others from being a pass', async () => {
  const folder = edited('host', 'ge::DT_INT32};', 'ge::DT_DOUBLE}; Attr("exact").AttrType(OPTIONAL).Bool(false);');
  writeFileSync(join(folder, 'tilescope.json'), JSON.stringify({ shapes: [['N']], lengths: { N: { most: 999 } } }));
  const report = await check(folder, '--chip', '910B1', '--cases', '60');
  assert.equal(report.verdict, 'unknown');
  assert.ok(report.findings.some(({ code }) => code === 'not_modelled'));
  assert.ok(report.cases > 0);
});

test('a value that is kept from one call to the next is named as such', async () => {
  const report = await check(edited('host', 'const uint64_t total', 'static const uint64_t total'), ...QUICK);
  assert.equal(report.verdict, 'unknown');
  assert.ok(report.findings.some(({ message }) => /static or global/.test(message)));
});

test('buffers past the end of UB are one error, at a size that touches them', async () => {
  const { findings } = await check(edited('host', 'BUFFERS = 6', 'BUFFERS = 5'), ...QUICK);
  assert.deepEqual(findings.map(({ code, severity }) => [code, severity]), [['ub_overflow', 'error']]);
  const { blockLength, tileLength } = findings[0].tiling;
  assert.ok(blockLength > tileLength, 'only the second buffer of the last queue lies past the end');
});

test('a rank at which the host reads a missing axis is a guess, and no error', async () => {
  const folder = edited(
    'host',
    'context->GetInputShape(0)->GetStorageShape().GetShapeSize()',
    'context->GetInputShape(0)->GetStorageShape().GetDim(0) * context->GetInputShape(0)->GetStorageShape().GetDim(1)',
  );
  const report = await check(folder, ...QUICK);
  assert.equal(report.verdict, 'pass');
  assert.ok(report.findings.some(({ message }) => /rank \d, whose shapes Tilescope guessed/.test(message)));
  assert.equal((await check(folder, ...QUICK, '--shape', '2,3,64')).verdict, 'fail');
});

test('an integer input that holds axes gets a short list, whatever the size of the data', async () => {
  const folder = edited('host', 'Output("y")', `Input("axes").ParamType(REQUIRED).DataType({ge::DT_INT32, ge::DT_INT32, ge::DT_INT32, ge::DT_INT32}).Format(formats);
    Output("y")`);
  const kernel = join(folder, 'op_kernel/maximum.cpp');
  writeFileSync(kernel, readFileSync(kernel, 'utf8').replace('GM_ADDR y,', 'GM_ADDR axes, GM_ADDR y,'));
  const report = await check(folder, ...QUICK);
  assert.equal(report.verdict, 'pass');
  assert.match(report.covered.join(), /axes=0/);
});

test('GET_TILING_DATA reads the default struct, even where the key has its own', async () => {
  const folder = scratchPath('add');
  cpSync(new URL('faults/add', import.meta.url), folder, { recursive: true });
  appendFileSync(join(folder, 'op_host/add_tiling.h'), `namespace optiling {
    BEGIN_TILING_DATA_DEF(OtherTiling)
    TILING_DATA_FIELD_DEF(uint32_t, other);
    END_TILING_DATA_DEF;
    REGISTER_TILING_DATA_CLASS(Add_0, OtherTiling)
  }`);
  assert.equal((await check(folder, '--chip', '910B1', '--shape', '1000')).verdict, 'pass');
});

test('a kernel that tests the implementation mode gets the default one', async () => {
  const max = 'Max(result, first, second, count);';
  const folder = edited('kernel', max, `\n#if defined(HIGH_PERFORMANCE)\n${max}\n#endif\n`);
  assert.equal((await check(folder, ...QUICK, '--shape', '100')).verdict, 'pass');
});

test('a length that loses bits below 2 GiB is an error', async () => {
  const { findings } = await check(edited('host', 'totalLength = total;', 'totalLength = total & 0x3ffffff;'), ...QUICK);
  assert.deepEqual(findings.map(({ code, severity }) => [code, severity]), [['uncovered', 'error']]);
  assert.deepEqual(findings[0].case.shapes[0].map((length) => length >= 2 ** 26), [true]);
});

test('what breaks only with an optional input is told', async () => {
  const folder = edited('host', 'Output("y")', 'Input("bias").ParamType(OPTIONAL).DataType(types).Format(formats); Output("y")');
  const kernel = join(folder, 'op_kernel/maximum.cpp');
  writeFileSync(kernel, readFileSync(kernel, 'utf8')
    .replace('GM_ADDR y,', 'GM_ADDR bias, GM_ADDR y,').replace('*)y)', '*)y + (bias ? 4096 : 0))'));
  const report = await check(folder, ...QUICK);
  assert.ok(report.findings.some(({ code, repeat }) => code === 'gm_out_of_bounds' && /bias=/.test(repeat)));
  assert.match(report.unchecked.join(), /optional inputs/);
});

test('a stated length may be 0, and a stated shape that is declined is named', async () => {
  const folder = edited('host', 'total == 0 ? 1 : (total - 1) / tiling->blockLength + 1', '(total - 1) / tiling->blockLength + total / total');
  writeFileSync(join(folder, 'tilescope.json'), JSON.stringify({ shapes: [['N']], lengths: { N: { least: 0, most: 999 } } }));
  const { findings } = await check(folder, ...QUICK);
  assert.deepEqual(findings.map(({ code, severity }) => [code, severity]), [['tiling_crash', 'warning']]);
  const picky = edited('host', 'tiling->totalLength =', 'if (total == 15) return ge::GRAPH_FAILED; tiling->totalLength =');
  const report = await check(picky, ...QUICK, '--shape', '64', '--shape', '3,5');
  assert.match(report.unchecked.join(), /could be run, such as the one with shape \[3, 5\]/);
});

test('files make the only case, which is held against its golden file', async () => {
  const file = (...values) => rawFile(new Float32Array(values));
  const inputs = ['--dtype', 'float32', '--input', `x1=${file(1, 5)}`, '--input', `x2=${file(2, 3)}`];
  const right = await check(MAXIMUM, ...inputs, '--golden', `y=${file(2, 5)}`);
  assert.deepEqual([right.verdict, right.cases], ['pass', 2]);
  const wrong = await check(MAXIMUM, ...inputs, '--golden', `y=${file(2, 4)}`);
  assert.deepEqual(wrong.findings.map(({ code, cases }) => [code, cases]), [['wrong_result', 2]]);
  assert.match(wrong.findings[0].repeat, /--input x1=.* --golden y=/);
});

test('a wrong call names its cause', async () => {
  for (const [args, cause] of [
    [['--dtype', 'int8'], /first input may be: float16, float32, int16, int32/],
    [['--shape', 'x3=4'], /no input or output "x3"/],
    [['--attr', 'axis=1'], /no attribute or argument "axis"/],
    [['--range', '2,1'], /LOW,HIGH/],
    [['--range', '0.2,0.4', '--dtype', 'int32'], /No int32 value of x1/],
    [['--cases', '0'], /from 1 to/],
    [['--output', 'y=y.bin'], /`tilescope check` has no option --output/],
  ]) {
    const { code, stdout, stderr } = await checkText(MAXIMUM, args);
    assert.deepEqual([code, stdout], [2, '']);
    assert.match(stderr, cause);
  }
});
