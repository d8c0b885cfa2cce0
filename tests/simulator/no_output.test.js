import assert from 'node:assert/strict';
import { test } from 'node:test';

import { bytesOf, rawFile, run, scratchPath } from './command.js';

const inputs = [
  ...['--input', `step=${rawFile(Int32Array.of(1, 2))}`],
  ...['--input', `total=${rawFile(Int32Array.of(10, 20, 30))}`],
];

test('an operator that declares no output leaves its results in its inputs', async () => {
  const total = scratchPath('total.bin');
  const report = await run('accumulate', ...inputs, '--output', `total=${total}`);
  assert.deepEqual(report.findings, []);
  assert.equal(report.verdict, 'pass');
  assert.deepEqual(report.tiling, { length: 2, outputs: 0 });
  assert.deepEqual(report.outputs, [
    { name: 'step', dtype: 'int32', shape: [2] },
    { name: 'total', dtype: 'int32', shape: [3] },
  ]);
  assert.deepEqual(new Int32Array(bytesOf(total)), Int32Array.of(11, 22, 30));
});

test('such an input is compared with its golden file', async () => {
  /** @param {number[]} values */
  const verdictFor = async (...values) => {
    const golden = rawFile(Int32Array.from(values));
    return (await run('accumulate', ...inputs, '--golden', `total=${golden}`)).verdict;
  };
  assert.equal(await verdictFor(11, 22, 30), 'pass');
  assert.equal(await verdictFor(10, 20, 30), 'fail');
});
