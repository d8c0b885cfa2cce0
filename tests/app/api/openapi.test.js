// The OpenAPI document against the real server. routes_test.c holds it against the route table.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Validator } from '@seriousme/openapi-schema-validator';

import {
  FORM_TYPE, JSON_TYPE, checkReply, checkRequest, document, operations, unseen,
} from './contract.js';
import { probeFiles } from './probe_operator.js';
import { faultyFiles, filesIn } from './sample_files.js';
import { OPERATOR_CACHE, assertError, scratchFolder, startServer, waitFor } from './server.js';
import { spreadFiles, spreadProfile } from './spread_operator.js';

const TOKEN = 'a-token-for-the-openapi-test';
const server = await startServer({
  args: ['--z3', '/nonexistent/z3', '--cann-dir', folderWithBadChip(), '--cache-dir', OPERATOR_CACHE],
  env: { TILESCOPE_TOKEN: TOKEN },
});

const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16' };
const SMALL = { ...KERNEL, shape: [64, 2048] };
const LARGE = { ...KERNEL, shape: [4096, 1024] };
const IMPOSSIBLE = { chip: '310P3', dtype: 'bfloat16' };
const SOURCE = 'Max(c, a, b, n);';

function folderWithBadChip() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'Ascend910Broken.ini'), '[SoCInfo]\nai_core_cnt=many\n');
  return folder;
}

const operation = (id) => operations.find((it) => it.id === id);

/** These examples avoid real data, which browser/reference checks. Here they are aimed at some. */
const REAL_TARGETS = {
  importRuns: { chip: '910B1' },
  calibrate: { name: 'Ascend910B1' },
  deleteCalibration: { name: 'Ascend910B1' },
  editRun: { id: 1 },
  deleteRun: { id: 1 },
  undoImport: { id: 3 },
  deleteStoredOperator: { id: 1 },
};

/** The document's own example of a request, with `changes` to its parts. */
function example(id, { query = {}, fields, ...changes } = {}) {
  const { parameters, bodies } = operation(id);
  const examples = (place) => Object.fromEntries(parameters
    .filter((it) => it.in === place && 'example' in it)
    .map((it) => [it.name, REAL_TARGETS[id]?.[it.name] ?? it.example]));
  const type = changes.type ?? Object.keys(bodies)[0];
  const body = bodies[type]?.example;
  return {
    path: examples('path'),
    query: { ...examples('query'), ...query },
    type,
    body: fields ? { ...body, ...fields } : body,
    ...changes,
  };
}

function encode(type, body) {
  if (type !== FORM_TYPE) {
    return type === JSON_TYPE ? JSON.stringify(body) : body;
  }
  const form = new FormData();
  for (const [name, value] of Object.entries(body)) {
    if (name === 'file') {
      value.forEach((text) => form.append(name, new Blob([text]), 'profile.csv'));
    } else {
      form.append(name, value);
    }
  }
  return form;
}

/** Sends a request, right or wrong, and holds the reply to the document. */
async function send(id, changes) {
  const { method, path: template } = operation(id);
  const { path, query, type, body, headers } = example(id, changes);
  const target = template.replace(/{(\w+)}/, (_, name) => path[name]);
  const response = await fetch(`${server.url}${target}?${new URLSearchParams(query)}`, {
    method,
    headers: headers ?? { Authorization: `Bearer ${TOKEN}` },
    body: encode(type, body),
  });
  const reply = { status: response.status, headers: response.headers, text: await response.text() };
  checkReply(operation(id), reply);
  const isJson = reply.headers.get('Content-Type').startsWith(JSON_TYPE);
  return { ...reply, json: isJson ? JSON.parse(reply.text) : undefined };
}

/** Sends a request that the document allows and the server must carry out. */
async function call(id, changes) {
  checkRequest(operation(id), example(id, changes));
  const reply = await send(id, changes);
  assert.ok(reply.status < 300, `${id}: ${reply.text}`);
  return reply.json;
}

async function finishRun(changes) {
  const { id } = await call('startRun', changes);
  await waitFor('the run', async () => (await call('getRun', { path: { id } })).status === 'done');
  return id;
}

test('the document is valid OpenAPI 3.1, and is the one that is served', async () => {
  const validator = new Validator();
  assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
  assert.equal(validator.version, '3.1');
  assert.deepEqual(await call('getOpenApi'), document);
  assert.equal((await call('getHealth')).version, document.info.version);
  const root = new URL(document.servers[0].url, `${server.url}/behind/a/proxy/api/v1/openapi.json`);
  assert.equal(root.pathname, '/behind/a/proxy/');
});

test('a reply that strays from the document is caught', async () => {
  const reply = await send('getChip');
  const chip = reply.json;
  const strays = [
    [{ text: JSON.stringify({ ...chip, memory: { ...chip.memory, l3: 1 } }) }, /additionalProp/],
    [{ text: JSON.stringify({ ...chip, hint: undefined }) }, /missingProperty/],
    [{ text: JSON.stringify({ ...chip, core_num: '48' }) }, /must be integer/],
    [{ status: 409 }, /has no 409/],
    [{ headers: new Headers([...reply.headers, ['Location', '/']]) }, /header location/],
  ];
  for (const [change, complaint] of strays) {
    assert.throws(() => checkReply(operation('getChip'), { ...reply, ...change }), complaint);
  }
});

test('every example works', async () => {
  await finishRun();
  await finishRun({ fields: { method: 'arithmetic', block_dims: [8, 16], repeats: 2, seed: 7 } });
  await call('importRuns');
  await call('calibrate', { body: { force: true } });
  const removesLast = (a, b) => (a.method === 'DELETE') - (b.method === 'DELETE');
  // The examples' operator is a lone kernel, so proofs and replacements have their own tests.
  const hasOwnTest = ({ id }) => ['proveOperator', 'replaceOperator'].includes(id);
  for (const { id, bodies } of operations.filter((it) => !hasOwnTest(it)).sort(removesLast)) {
    await call(id);
    if (bodies[FORM_TYPE]?.example) {
      await call(id, { type: FORM_TYPE });
    }
  }
  await call('importRuns'); // Its example was undone, and the tests below need a device run.
});

test('plans, sweeps and scans of every kind', async () => {
  const operands = [
    { name: 'x', role: 'input', dtype: 'float32' },
    { name: 'y', role: 'output', dtype: 'float32' },
  ];
  const bodies = [
    { ...KERNEL, shape: [0] },
    { ...KERNEL, shape: [2 ** 28, 2 ** 28] },
    { ...KERNEL, shape: '64,3,100', shape2: [3, 1], cache: 'warm', kernel_type: 'mix', saturate: true },
    { ...SMALL, block_dim: 48, tile_length: 100, buffers: 1, copy: 'plain', compare_count: 100 },
    { ...SMALL, scheme: 'even', tiling: { tileLength: 144 } },
    { ...SMALL, scheme: 'former_tail', tiling: { tileNum: 2, lastTileLength: 32, bufferNum: 1 } },
    { ...SMALL, scheme: 'big_small', tiling: { minElemsPerCore: 4096 } },
    { ...KERNEL, shape: 100, scheme: 'elewise', tiling: { minDtypeBytes: 1, ubBytesPerElem: 16 } },
    { ...SMALL, op: 'maximum', source: SOURCE, names: { x1: 'a', x2: 'b', y: 'c' } },
    { chip: '910B1', shape: [1000], operands },
  ];
  for (const body of bodies) {
    await call('plan', { body });
    await call('sweep', { body: { ...body, block_dims: [1, 49] } });
  }
  await call('plan', { fields: { tiling: { blockDim: 8 } } });
  await call('scan', { body: { ...KERNEL, from: 32, to: 320, step: 32 } });
  await call('exportOperator', { query: { format: 'tar' } });
  const wrong = { op: 'minimum', source: 'Max(y, x1, x2);', encoding: 'UTF-8' };
  await call('exportOperator', { type: FORM_TYPE, fields: wrong });
});

test('comparisons and proofs of every kind', async () => {
  const x1 = { shape: [64], seed: 1, range: 'full', edge_values: 0.5 };
  const y = { shape: [64], data: Array(64).fill(2) };
  await call('compare', { body: { ...KERNEL, x1, x2: 0, y } });
  await call('compare', { body: { ...KERNEL, x1, x2: 0, y, trace: 0, mismatch_limit: 2, mismatch_from: 1 } });
  await call('compare', { body: { ...KERNEL, x1, x2: 0, y }, query: { format: 'npy' } });
  await call('compare', { type: FORM_TYPE, fields: { y: '[1, 1, 1]', encoding: 'UTF-8' } });

  const verdictOf = async (fields) => (await call('prove', { fields })).verdict;
  assert.equal(await verdictOf({ dtype: 'float32', method: 'arithmetic' }), 'wrong');
  assert.equal(await verdictOf({ dtype: 'int32', method: 'auto', engine: 'solver', timeout_seconds: 5 }), 'unknown');
  await call('prove', { query: { format: 'smt' } });
});

test('runs of every kind', async () => {
  const host = await finishRun({ body: { ...SMALL, block_dims: [8, 9], tile_length: 65536 } });
  const file = [
    'Op Name,Op Type,Task Duration(us),Block Dim,Pid\nMine,vector,9,2,77\n',
    'block_id,sub_block_id,aiv_time(us)\n0,vector0,8\n1,vector0,7\n',
  ];
  const options = {
    chip: '910B1', label: 'mine', ops: 'all', map: 'Mine:less_equal', dtype: 'float16',
    shape: '4096,1024', shape2: '4096,1024', cache: 'warm', decimal: 'point', encoding: 'UTF-8',
  };
  const [mine] = (await call('importRuns', { type: FORM_TYPE, body: { file, ...options } })).runs;
  const body = 'Op Name,OP Type,Task Duration(us)\nAdd1,Add,3\nMatMul1,MatMul,50\n';
  assert.equal((await call('importRuns', { body })).rows_skipped.length, 1);

  await finishRun({ body: { ...SMALL, op: 'maximum', source: 'Max(y, x1, x2, n);', block_dim: 1 } });
  await call('listRuns', { query: { limit: 1 } });
  await call('sweep', { body: SMALL });
  await call('sweep', { body: LARGE });
  await call('compareRuns', { query: { a: mine.id, b: mine.id } });
  await call('editRun', { path: { id: host }, body: { label: 'edited' } });
  const stale = { label: 'late', note: 'late', previous_label: '', previous_note: '' };
  await call('editRun', { path: { id: host }, body: { ...stale, previous_label: 'edited' } });
  assert.equal((await send('editRun', { path: { id: host }, body: { ...stale, note: 'later' } })).status, 409);
  assert.notEqual((await call('importRuns', { query: { chip: '310P3' } })).warnings.length, 0);
  await call('uploadChip', { query: { name: 'Ascend910B1', dry_run: true } });
  await call('getRun', { path: { id: host }, query: { format: 'csv' } });
  await call('exportRuns', { query: { format: 'csv' } });
  await call('exportRuns');
  await call('deleteRun', { path: { id: host }, query: { keep: true } });
  assertError(await send('compareRuns', { query: { a: host, b: mine.id } }), 422);
});

test('operators of every kind', async () => {
  await call('uploadOperator', { body: await call('exportOperator') });
  const { id } = await call('uploadOperator', { body: { files: probeFiles() } });
  const path = { id };
  const body = { chip: '910B1', dtype: 'int32', dtypes: { x: 'int32' }, shape: [8], seed: 1 };
  await call('getStoredOperator', { path, query: { files: true } });
  await call('listStoredOperators');
  await call('launch', { path, body: { ...body, shapes: { x: [1] }, goldens: { y: [1] }, outputs: ['y'] } });
  await call('launch', { path, body: { ...body, attributes: { kernel: 'race' } } });
  await call('launch', { path, body, query: { format: 'npy', output: 'y' } });
  const values = { values: 'ties', range: [0, 3], ranges: { x: [0, 9] }, other_cores: 1 };
  await call('launch', { path, body: { ...body, ...values, tolerance: 0, tolerances: { int32: 1 } } });
  await call('launch', { path, body: { ...body, elements: { x: [1, 2] }, addresses_only: false } });
  checkRequest(operation('launch'), example('launch', { fields: { expect: 'x + 1' } }));
  const crash = { ...body, attributes: { kernel: 'crash' } };
  assertError(await send('launch', { path, body: crash, query: { format: 'bin' } }), 422);
  checkRequest(operation('launch'), example('launch', { fields: { block_dim: 8 } }));
  assertError(await send('uploadOperator', { body: { files: probeFiles('oops') } }), 422);
});

test('a launch with advice, and its trace', async () => {
  const kernel = { chip: '910B1', op: 'add', dtype: 'float16', shape: [1 << 20], block_dim: 1 };
  const files = await call('exportOperator', { body: kernel });
  const path = { id: (await call('uploadOperator', { body: files })).id };
  const body = { chip: '910B1', shape: kernel.shape, cache: 'warm' };
  await call('launch', { path, body });
  await call('launch', { path, body, query: { format: 'trace' } });
  await call('launch', { path, body, query: { format: 'timeline' } });
});

test('the footprint of a launch', async () => {
  const files = faultyFiles('a buffer is sized in elements');
  const goldens = { z: Array.from({ length: 1000 }, (_, index) => 2 + index % 2) };
  const body = { chip: '910B1', shape: [1000], range: [1, 1], goldens };
  for (const each of [files, filesIn('faults/add')]) {
    const path = { id: (await call('uploadOperator', { body: { files: each } })).id };
    await call('launch', { path, body, query: { format: 'footprint' } });
  }
});

test('checks of every kind', async () => {
  const path = { id: (await call('uploadOperator', { body: { files: probeFiles() } })).id };
  const bodies = [
    { chip: '910B1', dtype: 'int32', shape: [8], attributes: { kernel: 'race' }, label: 'race' },
    { chips: ['910B1'], dtypes: ['int32'], shapes: { x: [8] }, ranges: { x: [0, 9] }, seed: 1 },
  ];
  for (const body of bodies) {
    const { id } = await call('startCheck', { path, body: { ...body, cases: 4 } });
    await waitFor('the check', async () => (await call('getRun', { path: { id } })).report);
  }
  const { next } = await call('listChecks', { path, query: { limit: 1 } });
  await call('listChecks', { path, query: { cursor: next } });
  const fields = { expect: 'x + 1', tolerance: 0, block_dim: 8 };
  checkRequest(operation('startCheck'), example('startCheck', { fields }));
});

test('sweeps of an operator', async () => {
  const path = { id: (await call('uploadOperator', { body: { files: spreadFiles() } })).id };
  await server.post('/runs/import', spreadProfile([{ us: 7, blockDim: 8 }], '310P3'));
  const bodies = [
    { dtype: 'float32', shape: [96, 256], attributes: { rule: 'rounded_down' }, label: 'faulty' },
    { shapes: { x: [96, 256] }, ranges: { x: [0, 9] }, elements: { x: [1, 2] }, seed: 1 },
  ];
  const ids = [];
  for (const body of bodies) {
    const { id } = await call('startOperatorSweep', { path, body: { ...body, chip: '310P3' } });
    await waitFor('the sweep', async () => (await call('getRun', { path: { id } })).report);
    ids.push(id);
  }
  await call('compareRuns', { query: { a: ids[0], b: ids[1] } });
  const { next } = await call('listOperatorSweeps', { path, query: { limit: 1 } });
  await call('listOperatorSweeps', { path, query: { cursor: next } });
  checkRequest(operation('startOperatorSweep'), example('startOperatorSweep', { fields: { block_dim: 8 } }));
});

test('the proof of an operator, with each verdict', async () => {
  const upload = async (fields) => {
    const { files } = await call('exportOperator', { body: { ...KERNEL, shape: [64], ...fields } });
    return call('uploadOperator', { type: JSON_TYPE, body: { files } });
  };
  const path = await upload({ dtype: 'int8' });
  assert.equal((await call('proveOperator', { path })).verdict, 'pass');
  const fields = { op: 'less', dtype: ['int8'], engine: 'search', seed: 1, timeout_seconds: 100 };
  const [wrong] = (await call('proveOperator', { path, fields })).proofs;
  assert.match(wrong.classes.finite.counterexample.repeat, /^tilescope run \. --chip Ascend910B1 /);
  const half = await upload({});
  const unknown = await call('proveOperator', { path: half, fields: { op: 'less_equal', engine: 'solver' } });
  assert.match(unknown.proofs[0].reason, /Install Z3/);
  assertError(await send('proveOperator', { path, fields: { dtype: 'float32' } }), 400, 'dtype');
  assertError(await send('proveOperator', { path: await call('uploadOperator') }), 422);
});

test('exports of every kind', async () => {
  const settings = { saturate: false, kernel_type: 'vector', cache: 'warm', language: 'zh' };
  const names = { x1: 'a', x2: 'b', y: 'c' };
  for (const body of [
    { ...KERNEL, method: 'compare', broadcast: false, ...settings },
    { ...KERNEL, op: 'maximum', source: SOURCE, names },
    { chips: ['910B1', '310P3'], dtypes: ['float16'], op: 'sum', axes: [0, 1], keep_dims: true },
    { ...KERNEL, op: 'softmax', axis: -1 },
  ]) {
    await call('exportOperator', { body });
  }
});

test('the replacement of an operator', async () => {
  const { files } = await call('exportOperator', { body: { ...KERNEL, shape: [64] } });
  const path = await call('uploadOperator', { type: JSON_TYPE, body: { files } });
  const fields = { ...KERNEL, shape: [64], shape2: [64], language: 'en' };
  const replacement = await call('replaceOperator', { path, fields });
  assert.equal(replacement.comparison.cases[0].estimated_speedup, 1);
  await call('uploadOperator', { type: JSON_TYPE, body: replacement });
  const choices = { method: 'auto', block_dim: 8, tile_length: 1024, buffers: 1, broadcast: false };
  await call('replaceOperator', { path, query: { format: 'tar' }, fields: choices });
  assertError(await send('replaceOperator', { path, fields: { chip: '310P3' } }), 400, 'chip');
  assertError(await send('replaceOperator', { path: await call('uploadOperator') }), 422);
});

/** The names that an error offers in place of a wrong one. */
function offered(reply) {
  assertError(reply, 400, undefined, /(The fields here are|Use one of): /);
  return /(?:The fields here are|Use one of): (.*?)\.(?: |$)/.exec(reply.json.error.message)[1].split(', ').sort();
}

test('the server knows exactly the documented fields, and their choices', async () => {
  const UNKNOWN = 'zzzzzzzzzzzz';
  const id = await finishRun();
  const stored = await call('uploadOperator');
  for (const { id: name, path, query, bodies } of operations) {
    const usual = path.includes('{id}') ? { path: path.includes('/runs/') ? { id } : stored } : {};
    for (const [part, schema] of [['query', query], ['fields', bodies[JSON_TYPE]?.schema]]) {
      const fields = Object.entries(schema?.properties ?? {});
      const offeredFor = async (key) =>
        offered(await send(name, { ...usual, [part]: { [key]: UNKNOWN } }));
      if (fields.length > 0) {
        assert.deepEqual(await offeredFor(UNKNOWN), fields.map(([key]) => key).sort(), name);
      }
      // The methods on offer depend on the kernel, and a proof ignores the tiling.
      const exempt = ['method', ...(name === 'prove' ? ['scheme', 'copy'] : [])];
      for (const [key, field] of fields.filter(([key, it]) => it.enum && !exempt.includes(key))) {
        assert.deepEqual(await offeredFor(key), [...field.enum].sort(), `${key} of ${name}`);
      }
    }
  }
});

test('each operation has the errors that it lists', async () => {
  for (const { id } of operations.filter(({ path }) => path.includes('{'))) {
    assertError(await send(id, { path: { name: 'Nothing', id: 999 } }), 404, undefined, /999|Nothing/);
  }
  assertError(await send('compareRuns', { query: { a: 999 } }), 404);
  assertError(await send('exportRuns', { query: { ids: '999' } }), 404);
  for (const id of ['plan', 'sweep', 'scan', 'compare', 'prove', 'exportOperator', 'startRun']) {
    assertError(await send(id, { fields: IMPOSSIBLE }), 422);
  }
  await call('calibrate', { query: { include_custom: true }, fields: { include_custom: true } });
  assertError(await send('calibrate', { path: { name: '310B1' } }), 422);
  assertError(await send('plan', { fields: { source: 'Max(y, x1);' } }), 400, 'source', 'column');

  await call('uploadChip');
  assertError(await send('uploadChip', { body: example('uploadChip').body.replace('196608', '98304') }), 409);
  assertError(await send('deleteChip', { path: { name: '910B1' } }), 409);
});

test('the errors of any route', async () => {
  for (const { id, open } of operations) {
    assert.equal((await send(id, { headers: {} })).status, open ? 200 : 401, id);
    assertError(await send(id, { headers: { Authorization: `Bearer ${TOKEN}`, Origin: 'null' } }), 403);
  }
  assertError(await send('plan', { fields: { source: ' '.repeat(1 << 20) } }), 413);
  const refused = await server.delete('/plans');
  assertError(refused, 405);
  checkReply(operation('plan'), refused);
});

test('a run from a newer version, and a database that is gone', async () => {
  const first = await startServer();
  await first.post('/runs/import?chip=910B1', 'Name,Type,Duration(us)\nAdd1,Add,2\n');
  await first.stop();
  writeFileSync(first.db, readFileSync(first.db, 'latin1').replaceAll('devicedone', 'futuredone'), 'latin1');
  const second = await startServer({ db: first.db });
  checkReply(operation('listRuns'), await second.get('/runs'));
  rmSync(second.db);
  checkReply(operations.find(({ path }) => path.endsWith('/health')), await second.get('/health'));
  await second.stop();
});

test('nothing is documented that the tests above did not see', async () => {
  assert.deepEqual([...unseen], []);
  await server.stop();
});
