// What an export says about its chip, its name and its arithmetic.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [4096] };
const post = (fields) => server.post('/exports', { ...KERNEL, ...fields });

async function exported(fields) {
  const { status, json, text } = await post(fields);
  assert.equal(status, 200, text);
  const file = (ending) => json.files.find(({ path }) => path.endsWith(ending)).text;
  return { warnings: json.warnings, readme: file('README.md'), host: file('_custom.cpp') };
}

async function socNames(chip) {
  const { readme, host } = await exported({ chip });
  return [readme.match(/ai_core-(\S+)/)[1], host.match(/AddConfig\("(.*)"\)/)[1]];
}

test('a bundled chip is named as msopgen and the build accept it', async () => {
  for (const [chip, ...names] of [
    ['950PR_9599', 'ascend950', 'ascend950'],
    ['910B4-1', 'Ascend910B4-1', 'ascend910b'],
    ['Ascend910B', 'Ascend910B', 'ascend910'],
    ['910_9391', 'Ascend910_9391', 'ascend910_93'],
    ['910_9363', 'ascend910_93', 'ascend910_93'],
    ['310P3', 'Ascend310P3', 'ascend310p'],
    ['310B4', 'Ascend310B4', 'ascend310b'],
  ]) {
    assert.deepEqual(await socNames(chip), names);
  }
});

test('an uploaded chip is named by its file, and finds its family by NpuArch', async () => {
  for (const [index, [soc, short, architecture, family, ...names]] of [
    ['Ascend910B3', 'Ascend910B', '', 'Ascend910B', 'Ascend910B3', 'ascend910b'],
    ['$(edited)', 'Ascend910B', '3510', 'Ascend910B', 'Ascend910B1', 'ascend910b'],
    ['Ascend350_354f', 'Ascend350', '3510', 'Ascend950', 'ascend350', 'ascend350'],
    ['', 'Future', '3002', 'Ascend310B', 'ascend310b', 'ascend310b'],
  ].entries()) {
    await server.post(`/chips?name=Mine${index}`,
      `[version]\nSoC_version=${soc}\nShort_SoC_version=${short}\nNpuArch=${architecture}\n`
      + '[SoCInfo]\nai_core_cnt=4\n[AICoreSpec]\nub_size=196608\n');
    assert.equal((await server.get(`/chips/Mine${index}`)).json.family, family);
    assert.deepEqual(await socNames(`Mine${index}`), names);
  }
});

test('a chip that only shares a measured family\'s NpuArch has no validated estimate', async () => {
  for (const [short, validated] of [['Ascend910B', true], ['Future', false]]) {
    await server.post(`/chips?name=Like${short}`,
      `[version]\nShort_SoC_version=${short}\nNpuArch=2201\n[SoCInfo]\nai_core_cnt=40\n`
      + 'l2_size=201326592\n[AICoreSpec]\nub_size=196608\ncube_freq=1800\n');
    const { json } = await server.post('/plans',
      { chip: `Like${short}`, op: 'add', dtype: 'float16', shape: [1 << 20] });
    assert.equal(json.estimate.validated, validated, short);
  }
});

test('a name that is a Python keyword is refused', async () => {
  for (const name of ['Lambda', 'Yield', 'None', 'Is', 'In', 'Pass', 'Await', 'Import']) {
    assertError(await post({ name }), 400, 'name', 'Python keyword');
  }
  for (const name of ['If', 'And', 'True']) {
    assertError(await post({ name }), 400, 'name');
  }
  assert.equal((await post({ name: 'IsIn' })).status, 200);
});

test('wrong arithmetic gets a warning that names a pair', async () => {
  for (const [fields, code, words] of [
    [{ method: 'arithmetic' }, 'wrong_result', /x2 = inf this kernel gives 0, but less_equal is 1/],
    [{ op: 'add', source: 'Sub(y, x1, x2);' }, 'other_operator', /x1 = .* computes sub instead/],
    [{ op: 'add', source: 'Add(y, x1, x2); Relu(y, y);' }, 'wrong_result', /gives 0, but add is -/],
  ]) {
    const { warnings, readme } = await exported(fields);
    assert.deepEqual(warnings.map((warning) => warning.code), [code]);
    assert.match(warnings[0].message, words);
    assert.ok(readme.includes(warnings[0].message));
  }
});

test('right arithmetic gets no warning', async () => {
  const calls = { add: 'Add', sub: 'Sub', mul: 'Mul', maximum: 'Max', minimum: 'Min' };
  for (const chip of ['910B1', '310P3', '310B4', '950PR_9599']) {
    for (const dtype of ['float16', 'float32', 'int32']) {
      for (const [op, call] of Object.entries(calls)) {
        const { warnings, readme } = await exported({ chip, dtype, op, source: `${call}(y, x1, x2);` });
        assert.deepEqual(warnings, [], `${op} of ${dtype} on ${chip}`);
        assert.doesNotMatch(readme, /wrong results/);
      }
    }
  }
});
