// One export for many types, families, broadcasts and operands, judged by tilescope check.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { OPERATOR_CACHE, assertError, runTilescope, sample, startServer } from '../app/api/server.js';
import { exportOperator, needsTools } from './operator.js';

const server = await startServer();
const EVERYWHERE = { chips: 'all', dtypes: 'all', op: 'less' };
const NO_AUTO_SYNC = 'add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)';

// Each reaches another way of expanding an input, or of ending a block.
const BROADCASTS = [
  [[1], [1]], [[5], []], [[70001], [1]], [[4001, 3], [3]], [[4001, 3], [4001, 1]],
  [[37, 1], [1, 41]], [[90, 256], [90, 1]], [[400, 1, 128], [400, 2, 1]], [[13, 1001], [13, 1]],
  [[3, 1, 5, 1, 2], [70, 1, 3, 1]],
  [[2, 1, 2, 1, 2, 1, 2, 1], [1, 2, 1, 2, 1, 2, 1, 3]], [[3, 40001], [40001]], [[0, 3], [3]],
];

async function check(request, args, { claims, edit } = {}) {
  const { folder } = await exportOperator(server, request, { edit });
  writeFileSync(join(folder, 'CMakeLists.txt'), NO_AUTO_SYNC);
  if (claims) {
    writeFileSync(join(folder, 'tilescope.json'), JSON.stringify(claims));
  }
  const { stdout, stderr } = await runTilescope({
    args: ['check', folder, '--json', '--cache-dir', OPERATOR_CACHE, ...args],
  });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

function assertClean({ verdict, findings, cases }, leastCases) {
  assert.deepEqual([verdict, findings.map(({ message }) => message)], ['pass', []]);
  assert.ok(cases >= leastCases, `${cases} cases`);
}

const claims = { shapes: BROADCASTS.map(([x1, x2]) => ({ x1, x2 })) };

for (const [chip, dtype] of sample([
  ['310P3', 'int8'], ['910B1', 'float16'], ['910A', 'float32'], ['310B4', 'int64'],
  ['950PR_9599', 'bfloat16'], ['910_9391', 'int32'],
], 2)) {
  test(`one project broadcasts ${dtype} on ${chip}`, needsTools, async () => {
    assertClean(await check(EVERYWHERE, ['--chip', chip, '--dtype', dtype], { claims }), BROADCASTS.length);
  });
}

test('those shapes show a fault in each way of expanding', needsTools, async () => {
  for (const [from, to] of sample([
    ['0.5f, count', '1.5f, count'],
    ['first_ + Source(row)', 'first_'],
    ['Piece()[Source(row)]', 'Piece()'],
    ['first != first_ || ', ''],
    ['segment - start % segment', 'segment'],
  ], 1)) {
    const edit = (text) => text.replace(from, to);
    const args = ['--chip', '310P3', '--dtype', 'float16'];
    assert.equal((await check(EVERYWHERE, args, { claims, edit })).verdict, 'fail', from);
  }
});

const operand = (name, role, dtype) => ({ name, role, dtype });

test('the general template runs the code that it is given', needsTools, async () => {
  const inputs = ['a', 'b', 'c', 'd', 'min', 'max'];
  const request = {
    chips: ['910A', '910B1'],
    dtypes: ['float32', 'float16'],
    name: 'Mixture',
    operands: [operand('sum', 'temp'), operand('y', 'output'), ...inputs.map((name) => operand(name, 'input')),
      operand('z', 'output')],
    source: ['Max(sum, a, b, count); // @name@ stays as it is', 'Min(z, c, d, count);', 'PipeBarrier<PIPE_V>();',
      'Max(sum, sum, min, count);', 'PipeBarrier<PIPE_V>();', 'Min(y, sum, max, count);',
      'PipeBarrier<PIPE_V>();'].join('\r\n'),
  };
  const { files } = (await server.post('/exports', request)).json;
  assert.match(files[4].text, /\n {8}Max\(sum, a, b, count\); \/\/ @name@ stays as it is\n {8}Min/);
  const shapes = { a: ['N', 1, 3], b: [3], c: ['M', 1], d: [], min: ['N', 'M', 3], max: ['N', 1, 1] };
  const expect = { y: 'np.minimum(np.maximum(np.maximum(a, b), min), max)',
    z: 'np.broadcast_to(np.minimum(c, d), min.shape)' };
  const ranges = Object.fromEntries(inputs.map((name) => [name, [-9, 9]]));
  assertClean(await check(request, ['--chip', '910A', '--dtype', 'float16', '--cases', '30'],
    { claims: { shapes: [shapes], expect, ranges } }), 10);
});

test('a template that is not filled in yet passes too', needsTools, async () => {
  const operands = [operand('mask', 'input', 'bool'), operand('x', 'input'), operand('y', 'output', 'int64')];
  const request = { chip: '310P3', dtype: 'float16', operands, broadcast: false };
  assertClean(await check(request, ['--chip', '310P3', '--cases', '40']), 30);
});

test('each family gets its own exact method, and only the types that it has', async () => {
  const { methods, files } = (await server.post('/exports', EVERYWHERE)).json;
  const method = (family, dtype) =>
    methods.find((each) => each.family === family && each.dtype === dtype)?.method;
  assert.ok(methods.every(({ exact }) => exact));
  assert.deepEqual(
    [method('Ascend910_93', 'int32'), method('Ascend910', 'float16'), method('Ascend950', 'int64'),
      method('Ascend310B', 'int64'), method('Ascend310P', 'bfloat16'), methods.length],
    ['minmax', 'arithmetic', 'compare', 'scalar', undefined, 58],
  );
  assert.match(files[3].text, /AddConfig\("ascend310p", older\);\n.*AddConfig\("ascend910", older\)/);

  const twice = { chips: '910B1, 910B3', dtypes: ['half', 'float16', 'float'], op: 'add' };
  const added = (await server.post('/exports', twice)).json;
  assert.equal(added.methods.length, 2);
  assert.equal(added.files[4].text.match(/struct Method/g).length, 1);
});

test('a warning says which type and family it is about', async () => {
  const { warnings } = (await server.post('/exports',
    { chip: '910B1', dtypes: ['int8', 'float16'], op: 'less_equal', method: 'arithmetic' })).json;
  assert.deepEqual(warnings.map(({ message }) => message.match(/That is.*/)[0]), ['That is for float16 on Ascend910B.']);
});

test('a request that cannot be met is refused with its cause', async () => {
  const post = (fields) => server.post('/exports', { chip: '910B1', dtype: 'float16', ...fields });
  const general = (...operands) => post({ operands });
  const [x, y] = [operand('x', 'input'), operand('y', 'output')];
  assertError(await post({ op: 'add', chips: ['310P3'] }), 400, 'chips', 'not both');
  assertError(await post({ op: 'add', chip: ['910B1', 7] }), 400, 'chip', 'list of names');
  assertError(await post({ op: 'add', dtype: [] }), 400, 'dtype', 'no type');
  assertError(await post({ op: 'add', chip: '910B1,310P3', dtype: 'bf16' }), 422, 'dtype', 'Ascend310P3 has no bfloat16');
  assertError(await post({ op: 'add', language: 'fr' }), 400, 'language');
  assertError(await post({ op: 'add', operands: [x, y] }), 400, 'operands', 'leave out op');
  assertError(await general(y), 422, 'operands', 'at least one input');
  assertError(await post({ chip: '910B1,310P3', operands: [x, y, { ...operand('t', 'temp'), dtype: 'bfloat16' }] }),
    422, 'operands', 'Ascend310P3 has no bfloat16');
  for (const name of ['count', 'tiling', 'golden', 'T', 'Add', 'int', 'x"); evil("', 'x_', '输入']) {
    assertError(await general(x, y, operand(name, 'temp')), 400, 'operands', 'cannot name a tensor');
  }
  assertError(await general(x, y, operand('X', 'input')), 400, 'operands', 'cannot tell x from X');
  const many = (count, role) => Array.from({ length: count }, (_, i) => operand(`t${i}`, role));
  assertError(await general(x, y, ...many(31, 'input')), 422, 'operands', 'at most 32');
  assertError(await general(x, y, ...many(70, 'temp')), 422, undefined, 'too_many_buffers');
  assert.equal((await general(x, y, ...many(30, 'input'))).status, 200);
  assertError(await post({ dtype: 'half,float', operands: [operand('x', 'input', 'int8'), y] }), 400, 'operands', 'each of them');
  const pasted = await post({ operands: [x, y], source: 'auto x = queue.DeQue<half>();' });
  assert.deepEqual(pasted.json.warnings.map(({ code }) => code), ['queue_calls']);
});

test('the server stops cleanly', () => server.stop());
