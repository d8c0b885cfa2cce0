import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { assertError, referenceData, startServer, waitFor } from './server.js';

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

const server = await startServer({ args: ['--max-upload', '32Mi'] });
const IMPORT = '/runs/import?chip=910b1';

const HEADER = ['Op Name', 'OP Type', 'Task Type', 'Task Start Time(us)', 'Task Duration(us)',
  'Block Dim', 'Input Shapes', 'Input Data Types', 'Output Shapes', 'Output Data Types', 'Note'];

/** @param {string} type @param {number | string} us @param {number} blockDim */
const launch = (type, us, blockDim, shapes = '8,2048;8,2048', core = 'AI_VECTOR_CORE') => [
  `aclnn${type}_${type}`, type, core, '1736408883704643.212\t', String(us), String(blockDim),
  `"${shapes}"`, 'FLOAT16;FLOAT16', `"${shapes.split(';')[0]}"`, 'BOOL', 'x'];

const ROWS = [
  ...[4.5, 1.25, 1234.5, 2.125].map((us) => launch('LessEqual', us, 16)),
  launch('LessEqual', 7, 8),
  launch('Greater', 3, 48, '4096,64;'),
  launch('MatMul', 50, 24),
  launch('Add', 9, 1, '4;4', 'AI_CPU'),
  launch('Less', 'N/A', 8),
];

/** @param {string[][]} rows */
function csv(rows, delimiter = ',') {
  /** @param {string} cell */
  const quote = (cell) =>
    cell.includes('"') || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => `${row.map(quote).join(delimiter)}\n`).join('');
}
const PROFILE = csv([HEADER, ...ROWS]);

/** @param {number} us @param {number} blockDim */
const basicInfo = (us, blockDim, name = 'add_custom') =>
  `Op Name,Op Type,Task Duration(us),Block Dim,Pid,\n${name},vector,${us},${blockDim},77,\n`;
/** @param {number[]} times */
const pipes = (times) => `block_id,sub_block_id,aic_time(us),aiv_time(us),\n${
  times.map((us, block) => `${block},vector0,NA,${us},\n`).join('')}`;

/** @param {string[]} files */
function form(files, fields = {}) {
  const body = new FormData();
  files.forEach((text, i) => body.append('file', new Blob([text]), `${i}.csv`));
  Object.entries(fields).forEach(([name, value]) => body.append(name, value));
  return body;
}

/** @param {any} body */
async function send(body, query = '') {
  const reply = await server.post(IMPORT + query, body);
  assert.equal(reply.status, 201, reply.text);
  const { rows_read, rows_imported, rows_skipped } = reply.json;
  /** @type {{count: number}[]} */
  const skipped = rows_skipped;
  assert.equal(skipped.reduce((sum, { count }) => sum + count, rows_imported), rows_read);
  return reply.json;
}

/** @param {Server} from @returns {Promise<any[]>} */
const stored = async (from = server) => (await from.get('/runs?limit=1000')).json.runs;

async function clear() {
  for (const { id } of await stored()) {
    await server.delete(`/runs/${id}`);
  }
}

/** @param {{runs: any[]}} reply */
const essence = ({ runs }) => runs.map((run) => [run.op, run.dtype, run.shape, run.shape2,
  run.points.map((/** @type {any} */ p) => [p.block_dim, p.device_us, p.samples])]);

const EXPECTED = [
  ['less_equal', 'float16', [8, 2048], [8, 2048], [[8, 7, 1], [16, 3.3125, 4]]],
  ['greater', 'float16', [4096, 64], [], [[48, 3, 1]]],
];

test('rows become a run for each kernel, and the rest are counted', async () => {
  const reply = await send(PROFILE, '&label=第一次&cache=warm');
  assert.deepEqual(essence(reply), EXPECTED);
  assert.deepEqual([reply.rows_read, reply.rows_skipped.length, reply.duplicate], [9, 3, false]);
  assert.equal(reply.rows_skipped[0].operators, 'mat_mul');
  const [run] = reply.runs;
  assert.deepEqual(run, (await server.get(`/runs/${run.id}`)).json);
  assert.deepEqual([run.kind, run.status, run.label], ['device', 'done', '第一次']);
  const point = run.points[1];
  assert.deepEqual([point.device_min_us, point.device_max_us], [1.25, 1234.5]);
  assert.ok(Math.abs(point.device_spread_us - (312 - 1.90625)) < 1e-3);
  const plan = (await server.post('/plans', { ...run.request, block_dim: 16 })).json;
  assert.deepEqual([plan.cache, plan.core_utilization], ['warm', point.core_utilization]);
});

/** @param {(us: string) => string} respell */
const withTimes = (respell) =>
  [HEADER, ...ROWS.map((row) => row.map((cell, i) => (i === 4 ? respell(cell) : cell)))];
const [BEFORE_NOTE, AFTER_NOTE] = [PROFILE.slice(0, -2), '\n'].map((text) => Buffer.from(text));
const RESAVED = {
  'a BOM and CRLF': `\uFEFF${PROFILE.replaceAll('\n', '\r\n')}`,
  'CR alone': PROFILE.replaceAll('\n', '\r'),
  'GBK': Buffer.concat([BEFORE_NOTE, Buffer.from([0xb1, 0xb8, 0xd7, 0xa2]), AFTER_NOTE]),
  'UTF-16 with tabs': Buffer.from(`\uFEFF${csv([HEADER, ...ROWS], '\t')}`, 'utf16le'),
  'decimal commas': csv(withTimes((us) => us.replace('.', ',').replace('1234', '1.234')), ';'),
  'thousands separators': csv(withTimes((us) => us.replace('1234', '1,234'))),
  'scientific notation': csv(withTimes((us) => Number(us).toExponential(5).toUpperCase())),
  'upper case': PROFILE.toUpperCase(),
  'a title and empty rows': `sep=,\n性能 "数据\n,,,\n${PROFILE.replaceAll('\n', ',\n\n,,\n')}`,
  'a row of totals': `${PROFILE}合计,LessEqual,,,99,16,,,,,\n`,
  'plain quotes': PROFILE.replaceAll('"""', '"'),
  'no quotes': PROFILE.replaceAll('"', ''),
  'reversed columns': csv([HEADER, ...ROWS].map((row) => [...row].reverse())),
  'rows one cell short': PROFILE.replaceAll(',x\n', '\n'),
};
for (const [name, body] of Object.entries(RESAVED)) {
  test(`a profile with ${name} gives the same runs, and is known again`, async () => {
    await clear();
    assert.deepEqual(essence(await send(body)), EXPECTED);
    const again = await send(PROFILE);
    assert.deepEqual([again.duplicate, again.runs_added, essence(again)], [true, 0, EXPECTED]);
  });
}

test('what is ambiguous is refused with its cause, and leaves nothing', async () => {
  await clear();
  const commas = csv([HEADER, launch('Add', '1,234', 8)], ';');
  /** @type {[any, ...string[]][]} */
  const cases = [
    [commas, '1,234', 'ambiguous'],
    [csv([HEADER, launch('Add', '2.5', 8), launch('Add', '1.899.980', 8)]), '3', 'decimal point'],
    [PROFILE.replace('4.5', '4,5'), 'cells', 'decimal comma'],
    [PROFILE.replace('Note', 'Duration(ms)'), 'Two columns'],
    [PROFILE.slice(0, PROFILE.lastIndexOf('2048')), 'quote'],
    [csv([HEADER]), 'no rows'],
    [Buffer.from('PK\x03\x04\0\0'), 'workbook'],
    [pipes([1]), 'OpBasicInfo.csv'],
    [form([basicInfo(2, 8), pipes([1, 2])]), 'BLOCK_DIM 8'],
    [form([PROFILE, 'a,b\n1,2\n']), '1.csv', 'Task Duration(us)'],
    ['', 'no file'],
  ];
  for (const [body, ...parts] of cases) {
    assertError(await server.post(IMPORT, body), 400, undefined, ...parts);
  }
  assertError(await server.post(`${IMPORT}&map=a:les_equal`, PROFILE), 400, 'map', 'less_equal');
  assertError(await server.post(`${IMPORT}&lable=a`, PROFILE), 400, undefined, 'label');
  assertError(await server.post(IMPORT, Buffer.alloc(33 << 20)), 413, null, '--max-upload');
  assert.deepEqual(await stored(), []);
  assert.equal((await send(commas, '&decimal=comma')).runs[0].points[0].device_us, 1.234);
});

test('other options and other bundles add only what is new', async () => {
  await clear();
  await Promise.all([send(PROFILE), send(PROFILE), send(form([PROFILE, PROFILE]))]);
  assert.deepEqual(essence(await send(PROFILE)), EXPECTED);
  const more = await send(PROFILE, '&ops=MatMul,le');
  assert.deepEqual([more.runs_added, more.runs[0].op, more.runs[0].request], [1, 'mat_mul', null]);
  const later = csv([HEADER, launch('LessEqual', 5, 32)]);
  const bundle = await send(form([PROFILE, later]));
  assert.deepEqual([bundle.runs_added, essence(bundle)[0][4]], [1, [[32, 5, 1]]]);
  assert.equal((await stored()).length, 4);
});

test('captures of a custom kernel form one curve, with their cores\' times', async () => {
  const fields = { map: 'MyCmp:le', dtype: 'half', shape: '8x2048' };
  const [two, four] = [basicInfo(9, 2, 'MyCmp'), basicInfo(5, 4, 'MyCmp')];
  assertError(await server.post(IMPORT, form([four, pipes([1]), two])), 400, null, 'same order');
  const { runs } = await send(form([four, two], fields));
  assert.deepEqual(essence({ runs }),
    [['less_equal', 'float16', [8, 2048], [8, 2048], [[2, 9, 1], [4, 5, 1]]]]);
  const [run] = (await send(form([pipes([4, 2, 2, 4]), four], fields))).runs;
  const point = run.points[1];
  assert.deepEqual([run.id, point.core_us], [runs[0].id, [4, 2, 2, 4]]);
  assert.equal(point.device_core_utilization, 12 / (48 * 4));
});

test('a row that lacks a cell in its middle is skipped, not misread', async () => {
  const row = launch('Mul', 6, 8).filter((_, column) => column !== 4);
  const reply = await send(csv([HEADER, row]));
  assert.deepEqual(reply.runs, []);
  assert.match(reply.rows_skipped[0].reason, /short of a cell/);
});

test('a shape that a spreadsheet took for a number is skipped', async () => {
  const rows = ['1,000', '2.32E+08'].map((shape) => launch('Relu', 6, 8, shape));
  const { runs, rows_skipped } = await send(csv([HEADER, ...rows]));
  assert.deepEqual([runs, rows_skipped[0].count], [[], 2]);
  assert.match(rows_skipped[0].reason, /spreadsheet/);
});

test('a level-0 capture is read by its kernels\' names', async () => {
  const names = ['aclnnMuls_MulAiCore_Mul', 'Default/Mul-op7', 'Mul12', 'trans_Cast_3', 'Conv2D1'];
  const header = 'Name,Type,Duration(us),Block Dim\n';
  const reply = await send(header + names.map((name) => `${name},N/A,2,0\n`).join(''));
  assert.deepEqual(essence(reply),
    [['mul', null, null, null, [[null, 2, 3]]], ['cast', null, null, null, [[null, 2, 1]]]]);
});

test('a long name is cut between characters', async () => {
  const name = `a${'核'.repeat(100)}`;
  const [run] = (await send(`Name,Duration(us)\n${name},2\n`, '&ops=all')).runs;
  assert.deepEqual([run.kernel_name, run.op], [name.slice(0, 85), name.slice(0, 32)]);
  const body = new FormData();
  body.append('file', new Blob(['no header']), name);
  assertError(await server.post(IMPORT, body), 400, undefined, `${name.slice(0, 27)}: No header`);
});

/** @param {number} count */
const manyShapes = (count) =>
  csv([HEADER, ...Array.from({ length: count }, (_, i) => launch('Add', 1, 8, `${i + 1};1`))]);

test('medians are exact across many pieces of text, and variety is limited', async () => {
  const count = 20001;
  const rows = Array.from({ length: count }, (_, i) => launch('Sub', 1 + ((i * 7919) % count), 8));
  const text = csv([HEADER, ...rows]).replaceAll('x\n', '备注😀\r\n');
  const [run] = (await send(text)).runs;
  assert.deepEqual([run.points[0].device_us, run.points[0].device_spread_us], [10001, 10000]);
  assert.equal((await send(Buffer.from(text, 'utf16le'))).duplicate, true);
  assertError(await server.post(IMPORT, manyShapes(10001)), 413, 'ops', '10000');
});

test('a server killed as it writes has all of the runs or none', async () => {
  const victim = await startServer();
  const log = `${victim.db}-wal`;
  const before = readFileSync(log).length;
  const sending = victim.post(IMPORT, manyShapes(5000)).catch(() => null);
  await waitFor('the write to begin', () => readFileSync(log).length > before);
  await victim.stop('SIGKILL');
  await sending;
  const revived = await startServer({ db: victim.db });
  const { runs_added } = (await revived.post(IMPORT, manyShapes(5000))).json;
  assert.ok(runs_added === 0 || runs_added === 5000, `${runs_added} runs were missing`);
  assert.equal((await stored(revived))[0].id, 5000);
});

const real = referenceData('msprof');
test('real profiles are read whole, and their requests can be planned', { skip: !real }, async () => {
  /** @param {string} name */
  const read = (name) => readFileSync(join(real ?? '', name), 'utf8');
  for (const name of readdirSync(real ?? '').filter((file) => /^[ko]/.test(file))) {
    const reply = await send(read(name), '&ops=all');
    assert.equal(reply.rows_read, read(name).trimEnd().split('\n').length - 1, name);
    for (const { reason } of reply.rows_skipped) {
      assert.match(reason, /communication|AI CPU|short of a cell/, name);
    }
    for (const { request } of reply.runs.filter((/** @type {any} */ run) => run.request)) {
      assert.equal((await server.post('/plans', request)).status, 200, JSON.stringify(request));
    }
  }
  const { runs } = await send(form([read('OpBasicInfo.csv'), read('PipeUtilization.csv')]));
  assert.deepEqual([runs[0].op, runs[0].points[0].core_us.length], ['add', 8]);
});

test('a Windows-1252 file is read in the encoding that is named, and refused without', async () => {
  const bytes = Buffer.from('Name,Type,Duration(µs),Block Dim\ndébut,Abs,12.75,4\n', 'latin1');
  assertError(await server.post(IMPORT, bytes), 400, 'encoding', 'GB18030', 'set encoding');
  const joined = Buffer.concat([Buffer.from('Name,Type,Duration(ms)\na,Abs,1.5\n'), bytes]);
  assertError(await server.post(IMPORT, joined), 400, 'encoding', 'set encoding');
  assertError(await server.post(`${IMPORT}&encoding=UTF-8`, bytes), 400, 'encoding');
  assertError(await server.post(`${IMPORT}&encoding=nothing`, bytes), 400, 'encoding');

  const { json } = await server.post(`${IMPORT}&encoding=Windows-1252`, bytes);
  assert.equal(json.runs[0].kernel_name, 'début');
  assert.equal(json.runs[0].points[0].device_us, 12.75);

  const body = new FormData();
  body.append('file', new Blob([bytes]), 'saved.csv');
  body.append('encoding', 'cp1252');
  assert.equal((await server.post(IMPORT, body)).json.duplicate, true);
});
