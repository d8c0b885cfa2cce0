import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';

import { SANITIZED, runTilescope } from '../app/api/server.js';
import { bytesOf, lineOf, rawFile, run, runText, scratchPath } from './command.js';

const HOST = 'op_host/scale.cpp';
const KERNEL = 'op_kernel/scale.cpp';
const x = Float32Array.from({ length: 64 }, (_, index) => index - 20);
const input = ['--input', `x=${rawFile(x)}`];

/** @param {string[]} args */
const scale = (...args) => run('scale', ...input, ...args);

/** @param {any} report */
function onlyFinding(report) {
  assert.equal(report.findings.length, 1, JSON.stringify(report.findings));
  return report.findings[0];
}

test('an operator runs from its own sources, and the report describes the launch', async () => {
  const [y, visits, filled] = ['y.bin', 'visits.bin', 'filled.bin'].map(scratchPath);
  const report = await scale(
    ...['--attr', 'factor=0.5', '--input', `visits=${rawFile(new Int32Array(64).fill(5))}`],
    ...['--output', `y=${y}`, '--output', `visits=${visits}`, '--output', `filled=${filled}`],
  );
  assert.deepEqual(report.findings, []);
  assert.equal(report.verdict, 'pass');
  assert.equal(report.cases, 1);
  assert.equal(report.block_dim, 4);
  assert.equal(report.auto_sync, true);
  assert.deepEqual(report.tiling, { perBlock: 16, factor: 0.5, fault: 0, pair: [-1, 2] });
  assert.deepEqual(report.case.shapes, [[64], [64], null]);
  assert.deepEqual(report.outputs[2], { name: 'filled', dtype: 'int32', shape: [3] });
  assert.equal(report.core_utilization, 4 / 48);
  const { cores } = report.simulated;
  assert.deepEqual([cores[3].bytes_read, cores[3].bytes_written, cores[3].share], [68, 68, 0.25]);
  assert.deepEqual([cores.length, cores[4].blocks], [48, 0]);
  assert.match(report.unchecked.join(), /values of y, visits, filled were not checked/);

  assert.deepEqual(new Float32Array(bytesOf(y)), x.map((value) => value / 2));
  const visited = Int32Array.from(x, (_, index) => (index % 16 === 0 ? 6 : 5));
  assert.deepEqual(new Int32Array(bytesOf(visits)), visited);
  assert.deepEqual(new Int32Array(bytesOf(filled)), Int32Array.of(7, 7, 7));
});

test('an optional input is there only when it is named', async () => {
  const golden = rawFile(x.map((value) => 2 * value + 3));
  const bias = ['--input', `bias=${rawFile(Float32Array.of(3))}`];
  assert.equal((await scale(...bias, '--golden', `y=${golden}`)).verdict, 'pass');
  const finding = onlyFinding(await scale('--golden', `y=${golden}`));
  assert.equal(finding.code, 'wrong_result');
  assert.match(finding.message, /in 64 of 64 elements\. Element 0 is -40, and should be -37\./);
});

test('floats are compared within a tolerance, and integers exactly', async () => {
  /** @param {number} last */
  const endingIn = (last) => rawFile(x.map((value, index) => (index < 63 ? 2 * value : last)));
  assert.equal((await scale('--golden', `y=${endingIn(86.005)}`)).verdict, 'pass');
  assert.equal((await scale('--golden', `y=${endingIn(86.02)}`)).verdict, 'fail');
  assert.equal((await scale('--golden', `y=${endingIn(NaN)}`)).verdict, 'fail');
  const filled = rawFile(Int32Array.of(7, 8, 7));
  assert.match(onlyFinding(await scale('--golden', `filled=${filled}`)).message, /1 of 3/);
});

test('a seed gives the same inputs again, and a .npy file gives its type and shape', async () => {
  const y = scratchPath('y.npy');
  const half = ['--dtype', 'float16', '--shape', '2,64'];
  const first = await run('scale', ...half, '--seed', '3', '--output', `y=${y}`);
  assert.match(first.unchecked.join(), /generated values were tried for x, visits.*seed 3/);
  assert.equal((await run('scale', ...half, '--seed', '3', '--golden', `y=${y}`)).verdict, 'pass');
  assert.equal((await run('scale', ...half, '--seed', '4', '--golden', `y=${y}`)).verdict, 'fail');
  const { outputs } = await run('scale', '--input', `x=${y}`);
  assert.deepEqual(outputs[0], { name: 'y', dtype: 'float16', shape: [2, 64] });
});

test('a crash of the host code is reported at its line', async () => {
  /** @type {[string, RegExp][]} */
  const faults = [
    ['divide', /by zero/],
    ['null', /not its own/],
    ['abort', /called abort/],
    ['exit', /called exit/],
    ['print', /printed more/],
    ['allocate', /allocated more/],
  ];
  // A sanitized build has no limit on its address space.
  for (const [fault, cause] of SANITIZED ? faults.slice(0, -1) : faults) {
    const { code, file, line, message } = onlyFinding(await scale('--attr', `fault=${fault}`));
    assert.deepEqual([code, file, line], ['tiling_crash', HOST, lineOf('scale', HOST, `// host ${fault}`)]);
    assert.match(message, cause);
  }
  const overflow = onlyFinding(await scale('--attr', 'fault=recurse'));
  assert.equal(overflow.file, HOST);
  assert.match(overflow.message, /out of stack/);
});

test('a crash of the kernel is reported at its line and block, and saves no output', async () => {
  const y = scratchPath('y.bin');
  /** @type {[number, string, number, RegExp][]} */
  const faults = [
    [1, 'divide', 2, /by zero/],
    [2, 'null', 0, /not its own/],
    [3, 'loop', 0, /loop for ever/],
  ];
  for (const [fault, name, inBlock, cause] of faults) {
    const report = await scale('--attr', `fault=${fault}`, '--time-limit=1', '--output', `y=${y}`);
    const { code, file, line, block, message } = onlyFinding(report);
    assert.deepEqual([code, file, block], ['kernel_crash', KERNEL, inBlock]);
    assert.equal(line, lineOf('scale', KERNEL, `// kernel ${name}`));
    assert.match(message, cause);
  }
  assert.equal(existsSync(y), false);
});

test('a kernel whose blocks keep finishing is slow, and has not crashed', async () => {
  const report = await run('scale', '--attr', 'fault=10', '--attr', 'blocks=4096', '--shape', '65536', '--time-limit=1');
  const { code, message } = onlyFinding(report);
  assert.deepEqual([report.verdict, code], ['unknown', 'not_modelled']);
  assert.match(message, /still finishing/);
});

test('garbage in the bound of a loop is found without waiting for the time limit', async () => {
  const { code, line } = onlyFinding(await scale('--attr', 'fault=11', '--time-limit=3600'));
  assert.deepEqual([code, line], ['uninitialised', lineOf('scale', KERNEL, '// kernel garbage')]);
});

test('a float is shown as it was written', async () => {
  assert.equal((await scale('--attr', 'factor=1e-5')).tiling.factor, 1e-5);
});

test('a raw pointer works, and is listed as unchecked', async () => {
  const report = await scale('--attr', 'fault=4');
  assert.equal(report.verdict, 'pass');
  assert.match(report.unchecked.join(), /reads x through a raw pointer/);
});

test('garbage from GetValue is an error only if it changes the result', async () => {
  const { code, line } = onlyFinding(await scale('--attr', 'fault=5'));
  assert.deepEqual([code, line], ['uninitialised', lineOf('scale', KERNEL, '// kernel garbage')]);
  assert.deepEqual((await scale('--attr', 'fault=6')).findings, []);
});

test("the report has the kernel's printf output", async () => {
  const { printed } = await scale('--attr', 'fault=7', '--attr', 'blocks=2');
  assert.match(printed, /block 0\n[^]*block 1\n/);
});

test("a workspace that holds only the system's part still ends in padding", async () => {
  for (const [fault, expected] of [[8, 'warning'], [9, 'error']]) {
    const { code, severity } = onlyFinding(await scale('--attr', `fault=${fault}`));
    assert.deepEqual([code, severity], ['gm_out_of_bounds', expected]);
  }
});

test('a BLOCK_DIM that cannot be launched is an error', async () => {
  for (const blocks of [0, 65536]) {
    const report = await scale('--attr', `blocks=${blocks}`);
    assert.deepEqual([onlyFinding(report).code, report.block_dim], ['block_dim_illegal', blocks]);
  }
});

test('empty outputs skip the launch', async () => {
  const report = await run('scale', '--shape', '0,8', '--shape', 'filled=0', '--attr', 'blocks=0');
  assert.deepEqual([report.verdict, report.simulated], ['pass', null]);
  assert.match(report.unchecked.join(), /empty/);
});

test('a launch that is skipped is no pass if values were expected of it', async () => {
  const empty = ['--shape', '0,8', '--shape', 'filled=0'];
  assert.equal((await run('scale', ...empty, '--golden', `y=${rawFile(x)}`)).verdict, 'unknown');
  const report = await run(
    'lone_shift',
    ...['--block-dim', '1', '--arg', 'amount=1', '--input', `source=${rawFile(Int32Array.of(1))}`],
    ...['--golden', `shifted=${rawFile(new Int32Array(0))}`],
  );
  assert.deepEqual([report.verdict, report.simulated], ['unknown', null]);
});

test('an operator is not blamed when the system kills its process', async () => {
  const { code, stdout, stderr } = await runText('scale', [...input, '--attr', 'fault=killed']);
  assert.deepEqual([code, stdout], [2, '']);
  assert.match(stderr, /system killed the process/);
});

test("an operator that is past one of Tilescope's limits is not modelled", async () => {
  const report = await run('long_name');
  assert.deepEqual([report.verdict, onlyFinding(report).code], ['unknown', 'not_modelled']);
  assert.match(onlyFinding(report).message, /Tilescope's limit of 63/);
});

test("a declined case is unknown, and shows the host's log without control characters", async () => {
  const report = await run('scale', '--shape', '33');
  assert.deepEqual([report.verdict, report.findings], ['unknown', []]);
  assert.match(report.unchecked.join(), /tiling function declined/);
  assert.match(report.host_printed, /be a multiple of 32/);
  const { stdout } = await runText('scale', ['--shape', '33']);
  assert.ok(stdout.includes('  > The length [31mmust[0m be a multiple of 32.\n'), stdout);
});

test('a chip that the operator does not declare gets a note', async () => {
  const { severity, message } = onlyFinding(await run('scale', '--chip', '310P3', '--shape', '33'));
  assert.equal(severity, 'note');
  assert.match(message, /does not declare Ascend310P3.*ascend910b/);
});

test("the terminal shows a finding as a compiler does, in the locale's language", async () => {
  const args = [...input, '--attr', 'fault=1'];
  const line = lineOf('scale', KERNEL, '// kernel divide');
  const english = await runText('scale', args);
  assert.equal(english.code, 1);
  assert.match(english.stdout, new RegExp(`^${KERNEL}:${line}: error: .*\n +${line} \\| +return 8`, 'm'));
  const chinese = await runText('scale', args, { LANG: 'zh_CN.UTF-8' });
  assert.ok(chinese.stdout.includes(`${KERNEL}:${line}: 错误: 核函数崩溃了`), chinese.stdout);
});

test('a wrong call lists the right names', async () => {
  /** @type {[string[], RegExp][]} */
  const calls = [
    [['--input', `y=${rawFile(x)}`], /no input "y".*x, visits, bias/],
    [['--output', 'x=x.bin'], /no output "x".*y, visits, filled/],
    [['--attr', 'facter=1'], /Did you mean "factor"/],
    [['--attr', 'blocks=1.5'], /one whole number/],
    [['--dtype', 'int8'], /No variant.*\(float16, int32, float16/],
    [[...input, '--shape', '32'], /256 bytes.*take 128/],
    [['--chip', 'Ascend1'], /no chip "Ascend1".*Ascend910B1/],
    [['--shap', '8'], /Did you mean "--shape"/],
    [['--seed'], /--seed needs a value/],
    [['--block-dim', '2'], /tiling function chooses it/],
  ];
  for (const [args, message] of calls) {
    const { code, stdout, stderr } = await runText('scale', args);
    assert.deepEqual([code, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('the help of the server names the verb, which has its own', async () => {
  assert.match((await runTilescope({ args: ['--help'] })).stdout, /own --help:[^]*tilescope run DIR/);
  const { code, stdout } = await runTilescope({ args: ['run', '--help'] });
  assert.equal(code, 0);
  assert.match(stdout, /--golden NAME=FILE/);
});

test('a lone kernel takes its BLOCK_DIM, its arguments and its outputs from the user', async () => {
  const files = [
    ...['--input', `source=${rawFile(Int32Array.of(10))}`],
    ...['--golden', `shifted=${rawFile(Int32Array.of(7))}`],
  ];
  const report = await run('lone_shift', ...files, '--block-dim', '1', '--arg', 'amount=-3');
  assert.deepEqual([report.verdict, report.findings, report.block_dim], ['pass', [], 1]);
  assert.deepEqual(report.outputs, [{ name: 'shifted', dtype: 'int32', shape: [1] }]);
  assert.match((await runText('lone_shift', files)).stderr, /no default: amount/);
  assert.match((await runText('lone_shift', [...files, '--arg', 'amount=1'])).stderr, /give block/);
});

test('a lone kernel needs the bytes of a tiling pointer, and dstOffset is an input', async () => {
  const given = [
    ...['--block-dim', '1', '--shape', 'dst=2'],
    ...['--input', `src=${rawFile(Int32Array.of(10, 20))}`],
    ...['--input', `dstOffset=${rawFile(Int32Array.of(1, 0))}`],
    ...['--golden', `dst=${rawFile(Int32Array.of(20, 10))}`],
  ];
  assert.match((await runText('lone_place', given)).stderr, /struct as the input tiling/);
  const report = await run('lone_place', ...given, '--input', `tiling=${rawFile(Int32Array.of(2))}`);
  assert.deepEqual([report.verdict, report.findings], ['pass', []]);
  assert.deepEqual(report.outputs, [{ name: 'dst', dtype: 'int32', shape: [2] }]);
});
