// The files that go with every export: test/data.py, test/run.cpp and the README's commands.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { OPERATOR_CACHE, runTilescope, startServer } from '../app/api/server.js';
import { execute, exportOperator, needsTools } from './operator.js';

const server = await startServer();
const RUNTIME = join(import.meta.dirname, 'runtime');

const ADD = { chips: ['910B1', '310P3'], op: 'add', dtypes: ['float16', 'bfloat16'], shape: [40, 33], shape2: [33] };
const GENERAL = {
  chip: '910B1',
  dtypes: ['float32', 'float16'],
  shape: [5, 70],
  shape2: [5, 1],
  operands: [
    ...['a', 'b', 'lambda'].map((name) => ({ name, role: 'input' })),
    ...['sum', 'product'].map((name) => ({ name, role: 'output' })),
  ],
  source: 'Add(sum, a, b, count); Mul(product, a, lambda, count);',
};

const tilescope = (...args) => runTilescope({ args: [...args, '--cache-dir', OPERATOR_CACHE] });
const text = (operator, name) => operator.read(name).toString();

/** Does on the simulator what run.cpp does on a device. */
async function runCase({ folder }) {
  const lines = readFileSync(join(folder, 'case.txt'), 'utf8').trim().split('\n');
  const args = lines.map((line) => line.split(' ')).flatMap(([role, name, dtype, ...numbers]) => {
    const file = `${name}=${join(folder, `${name}.bin`)}`;
    return {
      chip: ['--chip', name],
      input: ['--input', file, '--dtype', `${name}=${dtype}`, '--shape', `${name}=[${numbers}]`],
      attribute: ['--attr', `${name}=${numbers}`],
      output: ['--output', file],
    }[role];
  });
  const { stdout, stderr } = await tilescope('run', folder, '--json', ...args);
  assert.equal(JSON.parse(stdout || '{}').verdict, 'pass', stdout + stderr);
}

test('data.py follows the type, the shapes and the chip, and the README\'s sweep runs', needsTools, async () => {
  const operator = await exportOperator(server, ADD);
  const hasInfinity = () => new Uint16Array(new Uint8Array(operator.read('golden.bin')).buffer).includes(0x7C00);
  operator.data('make');
  assert.ok(hasInfinity());
  await runCase(operator);
  assert.match(operator.data('check'), /^0 of 1320 /);

  const sweep = text(operator, 'README.md').match(/^tilescope sweep \. (.*)$/m)[1].split(' ');
  assert.match((await tilescope('sweep', operator.folder, '--json', ...sweep)).stdout, /"verdict": ?"pass"/);

  operator.data('make', '--chip', 'Ascend310P3', '--shape', 'x1=30,1', '--shape', 'x2=2,1,30');
  assert.ok(!hasInfinity());
  assert.throws(() => operator.data('check'), /No such file.*y\.bin/, 'the last output must not count');
  assert.equal(operator.read('golden.bin').length, 2 * 1800);

  operator.data('make', 7, '--dtype', 'bfloat16', '--shape', 'x2=');
  assert.match(text(operator, 'case.txt'), /^input x1 bfloat16 7\ninput x2 bfloat16\noutput y bfloat16 7$/m);
  assert.throws(() => operator.data('make', '--shape', 'x=7'), /x is not one of \['x1', 'x2'\]/);
});

test('a general template passes only once its answer is filled in, and is right', needsTools, async () => {
  const operator = await exportOperator(server, GENERAL);
  const blank = text(operator, 'test/data.py');
  async function checkWith(answer) {
    writeFileSync(join(operator.folder, 'test/data.py'), blank.replace('return None', `return ${answer}`));
    operator.data('make');
    await runCase(operator);
    return operator.data('check');
  }
  await assert.rejects(checkWith('None'), /sum was not checked: fill in answer/);
  assert.match(await checkWith('a + b, a * lambda_'), /^0 of 350 .* sum\n0 of 350 .* product\n$/);
  await assert.rejects(checkWith('a + b'), /0 of 350 .* sum\nproduct was not checked/);
  await assert.rejects(checkWith('a + b, a * lambda_ * 1.001'), /\n3\d\d of 350 elements are wrong in product/);
});

/** Builds run.cpp around an operator that only prints its arguments, and gives what it printed. */
function launchThroughRunner({ folder }, name, header, parameters) {
  writeFileSync(join(folder, header), `
    int aclnn${name}GetWorkspaceSize(${parameters.map((type, i) => `${type} p${i}`)}, uint64_t *, aclOpExecutor **)
    {
        return print_call(${parameters.map((_, i) => `p${i}`)});
    }
    constexpr auto aclnn${name} = succeed;`);
  execute('c++', ['-std=c++17', '-Wall', '-Werror', `-I${RUNTIME}`, '-I.', 'test/run.cpp', '-o', 'run'], folder);
  return execute('./run', [], folder).split('\n')[0].trim();
}

test('an axis operator gets its attributes from data.py, through run.cpp too', needsTools, async () => {
  const operator = await exportOperator(server, { chip: '910B1', op: 'reduce_mean', dtype: 'float16', shape: [3, 9] });
  operator.data('make', '--shape', 'x=2,300,400', '--attr', 'axes=1,-1', '--attr', 'keep_dims=true');
  await runCase(operator);
  assert.match(operator.data('check'), /^0 of 2 /);

  const parameters = ['aclTensor *', 'aclIntArray *', 'bool', 'aclTensor *'];
  assert.equal(launchThroughRunner(operator, 'ReduceMeanCustom', 'aclnn_reduce_mean_custom.h', parameters),
    '2B[2,300,400][120000,400,1] [1,-1] 1 2B[2,1,1][1,1,1]');
  assert.throws(() => operator.data('check'), /2 of 2 elements are wrong/, 'nothing was written');
  writeFileSync(join(operator.folder, 'x.bin'), 'short');
  assert.throws(() => execute('./run', [], operator.folder), /x\.bin is missing or has the wrong size/);
});

test('zeros do not pass for the small results of a long softmax', needsTools, async () => {
  const operator = await exportOperator(server, { chip: '910B1', op: 'softmax', dtype: 'float16', shape: [1, 9] });
  operator.data('make', 4_000_000);
  writeFileSync(join(operator.folder, 'y.bin'), operator.read('golden.bin').fill(0));
  assert.throws(() => operator.data('check'), /\n\d{5,} of 4000000 elements are wrong/);
});

test('the files are in the user\'s language, and the build gets every family', needsTools, async () => {
  const operator = await exportOperator(server, { ...ADD, language: 'zh' });
  const readme = text(operator, 'README.md');
  assert.match(readme, /从未在设备上运行过/);
  assert.match(execute('head', ['-3', 'test/run.cpp'], operator.folder), /在 0 号设备上运行/);
  assert.match(operator.data('--help'), /测试数据/);

  const presets = (units) => `"ASCEND_COMPUTE_UNIT": {\n"type": "STRING",\n"value": "${units}"\n},\n"B": {\n"value": "b"\n}\n`;
  execute('mkdir', ['project'], operator.folder);
  writeFileSync(join(operator.folder, 'project/CMakePresets.json'), presets('ascend910b1;ascend310p3'));
  execute('sh', ['-c', readme.match(/^sed .*$/m)[0]], operator.folder);
  assert.equal(text(operator, 'project/CMakePresets.json'), presets('ascend910b;ascend310p'));
});

test('the server stops cleanly', () => server.stop());
