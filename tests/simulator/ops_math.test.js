import assert from 'node:assert/strict';
import { test } from 'node:test';

import { bytesOf, rawFile, run, scratchPath } from './command.js';

const input = ['--input', `x=${rawFile(Int32Array.of(1, 2, 3, 4, 5, 6))}`, '--shape', 'x=2,3'];

for (const infers of [false, true]) {
  const decider = infers ? 'type inference' : 'the tiling function';
  test(`${decider} chooses between variants that have the same inputs`, async () => {
    const y = scratchPath('y.bin');
    const attributes = ['--attr', 'type=9', '--attr', `infers=${infers}`];
    const report = await run('row_total', ...input, ...attributes, '--output', `y=${y}`);
    assert.deepEqual(report.findings, []);
    assert.equal(report.host_printed, '');
    assert.deepEqual(report.outputs, [{ name: 'y', dtype: 'int64', shape: [2, 1] }]);
    assert.deepEqual(report.tiling, { rows: 2, columns: 3, saturated: 127 });
    assert.deepEqual(new BigInt64Array(bytesOf(y)), BigInt64Array.of(6n, 15n));
  });
}

test('a case that no variant takes is declined, and its log is shown once', async () => {
  const report = await run('row_total', ...input, '--attr', 'type=0');
  assert.equal(report.verdict, 'unknown');
  assert.equal(report.host_printed, '[ERROR] INVALID_ATTR: type another type that of y\n');
});
