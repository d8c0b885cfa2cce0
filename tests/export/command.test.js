// `tilescope export`: its flags, the folder that it writes, and replacements.
import assert from 'node:assert/strict';
import {
  cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { OPERATOR_CACHE, runTilescope, scratchFolder, startServer } from '../app/api/server.js';

const SIMULATOR = fileURLToPath(new URL('../simulator', import.meta.url));
const LESS_EQUAL = join(SIMULATOR, 'faults/less_equal');
const TARGET = ['--chip', '910B1', '--dtype', 'float16'];
const ADD = ['--op', 'add', ...TARGET];
const GENERAL = ['--input', 'a', '--output', 'b', ...TARGET];
const NO_COMPILER = ['--compiler', '/nonexistent/g++'];

const newPath = (name = 'out') => join(scratchFolder(), name);
const read = (...path) => readFileSync(join(...path), 'utf8');
const tilescope = (args, env = {}) => runTilescope({ args: [...args, '--cache-dir', OPERATOR_CACHE], env });
const kernelOf = ({ files }) => files.find(({ path }) => /^op_kernel\/.*\.cpp$/.test(path)).text;

async function json(...args) {
  const { code, stdout, stderr } = await tilescope([...args, '--json']);
  assert.equal(code, 0, stderr + stdout);
  return JSON.parse(stdout);
}

const exported = (...args) => json('export', newPath(), ...args);

async function refusal(args, message, out = newPath()) {
  const existed = existsSync(out);
  const { code, stdout, stderr } = await tilescope(['export', out, ...args]);
  assert.deepEqual([code, stdout, existsSync(out)], [2, '', existed], stderr);
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /⟦/);
}

/** A copy of LessEqual. Each edit is a folder, a text, its replacement, and maybe a file. */
function edited(...edits) {
  const folder = newPath('mine');
  cpSync(LESS_EQUAL, folder, { recursive: true });
  for (const [side, from, to, name = 'less_equal.cpp'] of edits) {
    const text = read(folder, side, name);
    assert.notEqual(text.replaceAll(from, to), text, `${side} has no ${from}`);
    writeFileSync(join(folder, side, name), text.replaceAll(from, to));
  }
  return folder;
}

const renamed = (name, kernel) => [
  ['op_host', /\bLessEqual\b/g, name],
  ['op_host', 'CLASS(LessEqual,', `CLASS(${name},`, 'less_equal_tiling.h'],
  ['op_kernel', 'void less_equal', `void ${kernel}`],
];

test('it writes the files that it reports, with no compiler', async () => {
  const args = [
    '--op', 'less_equal', '--chip', '910B1', '--chip', '310P3', '--dtype', 'float16', '--dtype', 'float32',
    '--name', 'AtMost', '--shape', '64,1', '--shape2', '64,100', ...NO_COMPILER,
  ];
  const { folder, files } = await exported(...args);
  files.forEach(({ path, text }) => assert.equal(read(folder, path), text));
  assert.match(read(folder, 'op_host/at_most.cpp'), /ascend910b[^]*ascend310p/);

  const out = newPath('my operator');
  mkdirSync(out);
  const { stdout } = await tilescope(['export', '--out', out, ...args]);
  assert.match(stdout, /Ascend910B\n +float16 +\w+\n +float32 +\w+\n +Ascend310P\n +float16 /);
  assert.ok(stdout.endsWith(`on simulated chips:\n  tilescope check '${out}'\n`), stdout);
  assert.match(stdout, /Nothing has run on a device/);
  assert.equal((await json('export', ...args)).folder, 'AtMost');
});

test('comments follow the locale, unless a language is named', async () => {
  const isChinese = async (...args) => {
    const { stdout } = await tilescope(['export', newPath(), ...ADD, '--json', ...args], { LC_ALL: 'zh_CN.UTF-8' });
    return /\p{Script=Han}/u.test(kernelOf(JSON.parse(stdout)));
  };
  assert.deepEqual([await isChinese(), await isChinese('--language', 'en')], [true, false]);
});

test('a source file gives the same operator however it was saved', async () => {
  const text = '// 绝对值\nAscendC::Abs(b, a, count);\n';
  const gbk = Buffer.from([0xBE, 0xF8, 0xB6, 0xD4, 0xD6, 0xB5]);
  const [before, after] = text.split('绝对值').map((part) => Buffer.from(part));
  const kernels = new Set();
  for (const bytes of [
    text, `\uFEFF${text.replaceAll('\n', '\r\n')}`, Buffer.from(`\uFEFF${text}`, 'utf16le'),
    Buffer.concat([before, gbk, after]),
  ]) {
    const path = newPath('compute.cpp');
    writeFileSync(path, bytes);
    kernels.add(kernelOf(await exported(...GENERAL, '--source', path)));
  }
  assert.equal(kernels.size, 1);
  assert.match([...kernels][0], /绝对值\n *AscendC::Abs\(b, a, count\);/);
});

test('an operator along an axis gets a sweep, or a note where there is no compiler', async () => {
  const args = ['--op', 'sum', '--shape', '64,16,8', '--axis', '1,2', '--keep-dims', '--chip', '310P3', '--dtype', 'float32'];
  const { sweep } = await exported(...args);
  assert.deepEqual([sweep.verdict, sweep.points.length], ['pass', 8]);
  assert.deepEqual(sweep.case.shapes, [[64, 16, 8]]);
  assert.deepEqual(sweep.case.attributes, { axes: [1, 2], keep_dims: true });
  assert.match((await tilescope(['export', newPath(), ...args])).stdout, /#.*<- recommended/);

  const without = await exported(...args, ...NO_COMPILER);
  assert.deepEqual([without.sweep, existsSync(join(without.folder, 'README.md'))], [null, true]);
  assert.match(without.sweep_note, /was not simulated.*nonexistent/);
});

test('a wrong call names the flag, and writes nothing', async () => {
  for (const [args, message] of [
    [[], /with --op, with --input and --output, or with --like/],
    [['--op', 'add', '--dtype', 'float16'], /Name a chip with --chip/],
    [['--op', 'add', '--chip', '910B1'], /Name a type with --dtype/],
    [[...ADD, '--op', 'sub'], /--op is given twice/],
    [[...ADD, '--block-dim', 'many'], /--block-dim/],
    [[...ADD, '--tile-length', '0'], /--tile-length/],
    [[...ADD, '--temp', 't'], /For the general template, leave out --op/],
    [[...ADD, '--chip', '910Z'], /no chip "910Z".* use --cann-dir/],
    [[...GENERAL, '--temp', 't:real'], /In --temp t:real: Unknown TYPE "real"/],
    [['--input', 'a', '--output', 'b:bool', '--chip', '910B1'], /--input a has no type/],
    [[...GENERAL, '--source', '/nonexistent.cpp'], /nonexistent\.cpp/],
    [['--like', LESS_EQUAL, '--name', 'Other'], /Leave out --name/],
    [['--like', LESS_EQUAL, '--chip', '310P3'], /does not declare Ascend310P3\. Name a --chip of: Ascend910B/],
    [['--like', LESS_EQUAL, '--dtype', 'int8'], /does not take int8\. Name a --dtype of: float16/],
    [['--like', LESS_EQUAL, '--op', 'less'], /means less_equal, but --op is less/],
    [['--like', LESS_EQUAL, '--op', 'sum'], /along an axis cannot be replaced/],
  ]) {
    await refusal(args, message);
  }
});

test('it never changes the user\'s files', async () => {
  const mine = edited();
  const link = newPath('link');
  symlinkSync(mine, link);
  await refusal(ADD, /is not empty: it holds op_/, mine);
  await refusal(ADD, /Not a directory/, join(mine, 'op_host/less_equal.cpp'));
  await refusal(ADD, /No such file or directory/, join(mine, 'no/such'));
  await refusal(['--like', mine], /would change your own operator's folder/, join(link, 'new'));
  assert.deepEqual(readdirSync(mine).sort(), ['op_host', 'op_kernel']);
});

test('a write that fails part of the way leaves nothing', async () => {
  // The README's path fits within PATH_MAX, and a source's path does not.
  const LENGTH = 4096 - '/op_host/add_custom'.length;
  let parent = scratchFolder();
  while (parent.length < LENGTH - 250) {
    mkdirSync(parent = join(parent, 'p'.repeat(200)));
  }
  await refusal(ADD, /Cannot write/, join(parent, 'o'.repeat(LENGTH - parent.length - 1)));
});

test('a replacement has the same signature, and is timed beside the original', async () => {
  const { folder, files, comparison } = await exported('--like', LESS_EQUAL, '--shape', '96,1024');
  const [{ dtype, original, replacement, estimated_speedup: speedup }] = comparison.cases;
  assert.deepEqual([comparison.chip, comparison.shape, dtype], ['Ascend910B1', [96, 1024], 'float16']);
  assert.ok(Math.abs(speedup - original.estimate.time_us / replacement.estimate.time_us) < 0.01);
  assert.match(comparison.note, /not NPU time/);
  for (const [path, side] of [[LESS_EQUAL, original], [folder, replacement]]) {
    const { estimate } = await json('run', path, ...TARGET, '--shape', '96,1024');
    assert.deepEqual([side.verdict, side.estimate.time_us], ['pass', estimate.time_us]);
  }

  const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
  const upload = async (list) => (await server.post('/operators', { files: list })).json;
  const mine = await upload(
    ['op_host/less_equal.cpp', 'op_host/less_equal_tiling.h', 'op_kernel/less_equal.cpp']
      .map((path) => ({ path, text: read(LESS_EQUAL, path) })),
  );
  assert.equal(mine.signature.name, 'LessEqual');
  assert.deepEqual((await upload(files)).signature, mine.signature);
  const { json: reply } = await server.post(`/operators/${mine.id}/replacements`, { shape: [96, 1024] });
  assert.deepEqual([reply.files, reply.comparison], [files, comparison]);
  await server.stop();
});

test('a kernel that does not build is replaced too', async () => {
  const mine = edited(['op_kernel', 'TPipe', 'NoSuchPipe']);
  const { code, stdout } = await tilescope(['export', newPath(), '--like', mine, '--shape', '96,1024']);
  assert.equal(code, 0);
  assert.match(stdout, /float16 +(fail|unknown) +\d+ +- +- +original\n +float16 +pass +\d+ +[\d.]+% +[\d.]+ \(/);
  assert.match(stdout, /so the times are not compared\..*NoSuchPipe/);
});

test('an unknown name needs --op, and an unknown chip is left out with a warning', async () => {
  const mine = edited(
    ...renamed('NoMore', 'no_more'),
    ['op_host', 'AddConfig("ascend910b")', 'AddConfig("ascend910b").AddConfig("ascend001")'],
    ['op_host', 'ge::FORMAT_ND', 'ge::FORMAT_NCHW'], ['op_host', 'ge::DT_BOOL', 'ge::DT_INT8'],
    ['op_host', 'Input("x")', 'Input("self")'], ['op_host', 'Input("y")', 'Input("X2")'],
    ['op_host', 'Output("z")', 'Output("out")'],
  );
  await refusal(['--like', mine], /Say so with --op\. These can be replaced: less_equal, .* --input/);
  const { folder, warnings, comparison } = await exported('--like', mine, '--op', 'less_equal', '--shape', '4096');
  assert.match(read(folder, 'op_host/no_more.cpp'), /"self"[^]*"X2"[^]*"out"[^]*DT_INT8[^]*FORMAT_NCHW/);
  assert.match(warnings.find(({ code }) => code === 'chip_left_out').message, /ascend001/);
  const { verdict, values_compared: compared } = comparison.cases[0].replacement;
  assert.deepEqual([verdict, compared], ['pass', false]);
  assert.match(comparison.note, /No values were compared/);
});

test('equality of uint32 is replaced, though no recipe has that type', async () => {
  const UINT32 = ['op_host', 'ge::DT_FLOAT16', 'ge::DT_UINT32'];
  const mine = edited(UINT32, ...renamed('Equal', 'equal'));
  const { methods, comparison } = await exported('--like', mine, '--shape', '4099');
  const { verdict, values_compared: compared } = comparison.cases[0].replacement;
  assert.deepEqual([methods[0].dtype, verdict, compared], ['uint32', 'pass', true]);
  await refusal(['--like', edited(UINT32)], /no recipe for less_equal of uint32\. A replacement has every type/);
});

test('what cannot be replaced is refused', async () => {
  await refusal(['--like', join(SIMULATOR, 'operators/at_most'), '--op', 'less_equal'], /and no attribute/);
  await refusal(['--like', join(SIMULATOR, 'operators/lone_shift')], /no host code/);
  await refusal(['--like', edited(['op_host', 'ge::DT_FLOAT16', 'ge::DT_DOUBLE'])], /DT_DOUBLE, which/);
});
