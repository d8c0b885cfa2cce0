// Exports along an axis, run on the simulator against NumPy.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import {
  LONG, OPERATOR_CACHE, assertError, runTilescope, sample, scratchFolder, startServer,
} from '../app/api/server.js';
import { needsTools } from './operator.js';

const server = await startServer();
const SUM = { op: 'sum', chip: '910B1', dtype: 'float16' };

async function exportFiles(request) {
  const reply = await server.post('/exports', request);
  assert.equal(reply.status, 200, reply.text);
  return Object.fromEntries(reply.json.files.map(({ path, text }) => [path, text]));
}

/** The project turns the compiler's own barriers off, so it must have all that it needs. */
async function save(request) {
  const files = await exportFiles({ chips: 'all', dtypes: 'all', ...request });
  files['op_kernel/CMakeLists.txt'] = 'add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)\n';
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { expect, tolerance } = JSON.parse(files['tilescope.json']);

  async function call(verb, chip, dtype, args) {
    const { stdout, stderr } = await runTilescope({
      args: [verb, folder, '--chip', chip, '--dtype', dtype, '--json', '--cache-dir', OPERATOR_CACHE,
        ...args.map(String)],
    });
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  }
  function run(chip, dtype, shape, ...args) {
    const own = tolerance?.[dtype];
    return call('run', chip, dtype, ['--shape', shape, '--expect', expect,
      ...(own ? ['--tolerance', `${own.absolute},${own.relative}`] : []), ...args]);
  }
  return { folder, call, run };
}

function assertClean(report, what) {
  assert.deepEqual([report.verdict, report.findings], ['pass', []], what);
}

// Each shape is [outer, length, inner], with what its tiling must show on several cores.
const PATHS = [
  ['tiny rows', [1001, 3, 1], (t) => t.pitch === 3 && t.slabs > 100],
  ['short ragged rows', [301, 100, 1], (t) => t.pitch === 112 && t.slabs > 1 && t.teams > 1],
  ['a narrow inner size', [37, 50, 3], (t) => t.kept === 8 && t.slabs > 1],
  ['a ragged strip', [3, 40, 301], (t) => t.strips > 1 && t.parts === 1],
  ['one long row', [1, 70001, 1], (t) => t.parts > 1],
  ['a few long rows', [3, 20011, 3], (t) => t.parts > 1],
  ['a long strip', [1, 1500, 130], (t) => t.strips === 1 && t.parts > 1],
  ['strips of many tiles', [8, 200, 140], (t) => t.strips > 0 && t.positions < t.length],
  ['an axis of one', [5, 1, 3], (t) => t.kept === 1],
].map(([name, shape, reached]) => ({ name, shape, reached }));

const TRIALS = [
  ['sum', '910B1', 'float16'],
  ['reduce_min', '910A', 'int32'],
  ['mean', '950PR_9599', 'bfloat16'],
  ['softmax', '310P3', 'float32'],
  ['reduce_max', '310P3', 'float32'],
  ['softmax', '910_9391', 'float16'],
];

for (const [op, chip, dtype] of sample(TRIALS, 3)) {
  test(`every path of ${op} is right in ${dtype} on ${chip}`, needsTools, async () => {
    const operator = await save({ op, axis: 1 });
    for (const { name, shape, reached } of PATHS) {
      const report = await operator.run(chip, dtype, shape, '--range', '1,5');
      assertClean(report, name);
      assert.ok(reached(report.tiling), `${name}: ${JSON.stringify(report.tiling)}`);
    }
  });
}

test('check and sweep pass with what the export states', needsTools, async () => {
  const operator = await save({ op: 'softmax', axis: 1 });
  const check = await operator.call('check', '310P3', 'float32', ['--cases', LONG ? 400 : 60]);
  assertClean(check);
  assert.match(check.covered.join(), /NumPy reference/);

  const sweep = await operator.call('sweep', '310P3', 'float32', ['--shape', '1,70000']);
  assertClean(sweep);
  assert.deepEqual(sweep.points.map((point) => point.block_dim), [1, 2, 3, 4, 5, 6, 7, 8]);
});

test('a softmax of rows that are longer than a tile does not overflow', needsTools, async () => {
  const operator = await save({ op: 'softmax', axis: 1 });
  assertClean(await operator.run('310P3', 'float32', '8,20000', '--range', '1000,1010'));
});

test('empty tensors and axes that are no neighbours are declined', needsTools, async () => {
  const operator = await save({ op: 'sum', axis: 1 });
  for (const [shape, axes] of [['4,0', '1'], ['2,3,4', '0,2'], ['2,3', '1,-1'], ['2,3', '2']]) {
    const report = await operator.run('910B1', 'float16', shape, '--attr', `axes=${axes}`);
    assert.equal(report.verdict, 'unknown');
    assert.ok(!report.block_dim);
  }
});

test('a long mean on one core neither drifts nor overflows', { skip: needsTools.skip || !LONG }, async () => {
  const { folder, run } = await save({ op: 'mean', axis: 0 });
  for (const value of [0.1, 3e38]) {
    const output = join(folder, 'y.bin');
    const report = await run('310B4', 'float32', 5000003, '--range', `${value},${value}`, '--output', `y=${output}`);
    assertClean(report);
    assert.ok(report.tiling.length > 256 * report.tiling.positions);
    assert.ok(Math.abs(readFileSync(output).readFloatLE() / value - 1) < 1e-5);
  }
});

test('a fixed BLOCK_DIM may leave blocks idle', { skip: needsTools.skip || !LONG }, async () => {
  for (const op of ['sum', 'softmax']) {
    const operator = await save({ op, block_dim: 7 });
    for (const shape of ['2,30001', '3,5']) {
      const report = await operator.run('310P3', 'float16', shape);
      assertClean(report, `${op} ${shape}`);
      assert.equal(report.block_dim, 7);
    }
  }
});

test('the request gives the name, the types and the defaults', async () => {
  const files = await exportFiles({ op: 'max', chip: '310P3', dtypes: 'all', axes: '-2, -3', keep_dims: true });
  const [declared] = JSON.parse(files['reduce_max_custom.json']);
  assert.deepEqual(declared.input_desc[0].type.toSorted(), ['float', 'float16', 'int32']);
  assert.deepEqual(declared.attr.map((each) => [each.name, each.default_value]),
    [['axes', [-2, -3]], ['keep_dims', true]]);
  assert.ok('maximum_custom.json' in await exportFiles({ ...SUM, op: 'max' }));
});

test('comments are in the language that was asked for', async () => {
  for (const op of ['mean', 'softmax']) {
    const request = { op, chips: 'all', dtypes: 'all', name: 'Mine' };
    const [en, zh] = await Promise.all(['en', 'zh'].map((language) => exportFiles({ ...request, language })));
    const code = (text) => text.split('\n').map((line) => line.replace(/\s*\/\/.*/, '')).filter(Boolean);
    for (const path of Object.keys(en).filter((each) => each.startsWith('op_'))) {
      assert.doesNotMatch(en[path], /\p{Script=Han}/u);
      assert.match(zh[path], /\p{Script=Han}/u);
      assert.deepEqual(code(zh[path]), code(en[path]));
    }
  }
});

test('a wrong request is refused by its cause', async () => {
  const refusals = [
    [{ axis: [0, 2], shape: [2, 3, 4] }, 422, 'axis', 'not neighbours'],
    [{ axis: [1, -1], shape: [2, 3] }, 400, 'axis', 'twice'],
    [{ axis: -3, shape: [2, 3] }, 400, 'axis', 'no axis -3'],
    ...[[], 1.5, 8, true, 'last', '1-2', [[1]]].map((axis) => [{ axis }, 400, 'axis', 'whole number']),
    [{ axis: 0, axes: 1 }, 400, 'axes', 'not both'],
    [{ shape: [0, 3] }, 400, 'shape', 'empty'],
    [{ op: 'add', axis: 0 }, 400, 'op', 'element by element'],
    [{ op: 'median', axis: 0 }, 400, 'op', 'softmax'],
    [{ op: 'softmax', keep_dims: true }, 400, 'keep_dims', 'softmax'],
    [{ op: 'mean', dtype: 'int32' }, 422, 'dtype', 'float32'],
    [{ dtype: 'int8' }, 422, 'dtype', 'int32'],
    [{ dtype: 'bfloat16', chip: '310P3' }, 422, 'dtype', 'no bfloat16'],
    [{ tile_length: 64 }, 400, 'tile_length', 'does not apply'],
  ];
  for (const [fields, ...expected] of refusals) {
    assertError(await server.post('/exports', { ...SUM, ...fields }), ...expected);
  }
});
