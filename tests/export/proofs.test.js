// Exported comparisons, proved by `tilescope prove` as any user's operator is.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

import { OPERATOR_CACHE, runTilescope, sample, startServer } from '../app/api/server.js';
import { exportOperator, needsTools } from './operator.js';

const server = await startServer();
const needsZ3 = { skip: needsTools.skip || (!process.env.CI && spawnSync('z3', ['-version']).status !== 0) };

// Together these take every way in which the template moves or compares a value.
const EXPORTS = [
  { chip: 'Ascend310P3', op: 'less_equal', dtype: 'int8' }, // ragged ends, and Gather through half
  { chip: 'Ascend910A', op: 'not_equal', dtype: 'int16' }, // the scalar unit expands and compares
  { chip: 'Ascend310B1', op: 'greater', dtype: 'float32' }, // DataCopyPad, Duplicate and Gather
];

async function prove({ chip, op, dtype }, options) {
  const { folder } = await exportOperator(server, { chips: [chip], op, dtypes: [dtype] }, options);
  const { stdout, stderr } = await runTilescope({
    args: ['prove', folder, '--chip', chip, '--engine', 'solver', '--json', '--cache-dir', OPERATOR_CACHE],
  });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

for (const request of sample(EXPORTS, 3)) {
  test(`${Object.values(request).join(' ')} is exact, with its broadcasts`, needsZ3, async () => {
    const { verdict, findings, proofs: [proof] } = await prove(request);
    assert.deepEqual([verdict, findings, proof.avoided_cases], ['pass', [], 0], proof.reason);
    assert.deepEqual(new Set(proof.paths.map((path) => path.kind)), new Set(['program']));
    assert.deepEqual(new Set(proof.paths.map((path) => path.broadcasts)), new Set([false, true]));
  });
}

test('an export that reuses an expanded tile too long is not exact', needsZ3, async () => {
  const edit = (text) => text.replace('first != first_ || !keepsInputs', 'false');
  const { verdict, proofs: [proof] } = await prove(EXPORTS[2], { edit });
  assert.equal(verdict, 'fail');
  assert.ok(proof.paths.some((path) => path.kind === 'neighbour'));
});
