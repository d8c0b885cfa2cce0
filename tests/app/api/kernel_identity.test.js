// Which launches of a profile are one kernel, and what is kept apart afterwards.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const HEADER = 'Op Name,OP Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types,Output Shapes,Output Data Types\n';

const launch = (name, type, us, size = 4096, types = 'FLOAT16;FLOAT16') =>
  `${name},${type},${us},8,${size};${size},${types},${size},FLOAT16\n`;
const basicInfo = (name, us, blockDim = 3) =>
  `Op Name,Op Type,Task Duration(us),Block Dim,Pid\n${name},vector,${us},${blockDim},7\n`;

function send(query, ...files) {
  const form = new FormData();
  files.forEach((text, i) => form.append('file', new Blob([text]), `${i}.csv`));
  return server.post(`/runs/import?chip=${query}`, form);
}

const summary = ({ json }) =>
  json.runs.map((run) => [run.kernel_name, run.op, run.origin, run.points[0].device_us]);

test('kernels of different names are separate runs, and built-in launches merge', async () => {
  const expected = [['add_tile_128', 'add', 'custom', 5], ['add_tile_8192', 'add', 'custom', 500]];
  assert.deepEqual(summary(await send('910B1&map=add_tile:add',
    basicInfo('add_tile_128', 5), basicInfo('add_tile_8192', 500))), expected);
  for (const [size, type] of [[64, 'Add'], [128, 'AddCustom'], [256, 'N/A']]) {
    const rows = launch('add_tile_128', type, 5, size) + launch('add_tile_8192', type, 500, size);
    assert.deepEqual(summary(await send(`910B2&map=add_tile:add&label=${size}`,
      HEADER + rows + launch(`filler${size}`, 'MatMul', 1))), expected);
  }
  const names = ['Add_1', 'Add_2', 'aclnnAdd_AddAiCore_Add', 'Default/Add-op7', 'residual'];
  const rows = names.map((name, i) => launch(name, 'Add', i + 1)).join('');
  assert.deepEqual(summary(await send('910B1', HEADER + rows)), [['Add_1', 'add', 'built_in', 3]]);
});

test('a mangled kernel is known by its plain name', async () => {
  const symbols = ['_Z10add_customPhS_S_', '_ZN3ops2v210add_customEPh', '_ZL10add_customPh',
    '_Z10add_customILi128EEvPh', '_ZN3ops10add_customIN3lib4halfEEEvPh'];
  const reply = await send('910B1', HEADER + symbols.map((name) => launch(name, name, 2)).join(''));
  assert.deepEqual(summary(reply), symbols.map(() => ['add_custom', 'add', 'custom', 2]));
  assert.deepEqual(reply.json.runs.map((run) => run.kernel_symbol), symbols);
  assert.deepEqual(summary(await send('910B1&map=mine:le', basicInfo('_Z4minePh', 4))),
    [['mine', 'less_equal', 'custom', 4]]);
  assert.equal(summary(await send('910B1', basicInfo('_Z99cut', 4)))[0][0], '_Z99cut');
});

test('mixed types and custom kernels are kept apart', async () => {
  const builtIn = [1024, 4096, 65536].map((size) => launch('Mul1', 'Mul', 3, size)).join('');
  const { runs } = (await send('910B4', HEADER + builtIn
    + launch('Mul2', 'Mul', 9, 4096, 'FLOAT16;FLOAT') + launch('mul_custom', 'MulCustom', 900))).json;
  const [, plain, , mixed, custom] = runs;
  assert.equal(mixed.input_types, 'float16;float32');

  const sweep = await server.post('/sweeps', { chip: '910B4', op: 'mul', dtype: 'half', shape: [4096] });
  assert.deepEqual(
    sweep.json.device_points.map((point) => [point.origin, point.kernel, point.device_us]),
    [['custom', 'mul_custom', 900], ['built_in', null, 3]]);

  assertError(await server.get(`/runs/compare?a=${plain.id}&b=${mixed.id}`), 422, 'b', 'float16;float32');
  const { differences } = (await server.get(`/runs/compare?a=${plain.id}&b=${custom.id}`)).json;
  assert.deepEqual(differences.at(-1), { field: 'origin', a: 'built_in', b: 'custom' });

  const fit = async (query) => (await server.post(`/chips/910B4/calibration?dry_run=1${query}`)).json;
  const [usual, wider] = [await fit(''), await fit('&include_custom=1')];
  assert.deepEqual(usual.unused_runs, { custom: 1, unknown_origin: 0, no_recipe: 1, other: 0 });
  assert.deepEqual([usual.left_out_error.runs, wider.left_out_error.runs], [3, 4]);
});

test('a 310P\'s PipeUtilization.csv imports, and gives no times of cores', async () => {
  const pipes = 'aic_time(us),aic_total_cycles,aic_vec_time(us),\n4.5,38000,1.2,\n';
  const { json } = await send('310P3', basicInfo('add_custom', 6), pipes);
  const [point] = json.runs[0].points;
  assert.deepEqual([point.device_us, point.core_us, point.device_core_utilization], [6, [], null]);
  assert.match(json.rows_skipped[0].reason, /no block_id/);
});

test('a PipeUtilization.csv that lacks any row or time is refused', async () => {
  const header = 'block_id,sub_block_id,aiv_time(us)\n';
  const rows = (units) => [0, 1, 2].flatMap((block) => units.map((unit) => `${block},${unit},2\n`));
  for (const whole of [rows(['vector0']), rows(['vector0', 'vector1'])]) {
    for (const missing of whole.keys()) {
      const pipes = header + whole.toSpliced(missing, 1).join('');
      assertError(await send('910B3', basicInfo('add_custom', 6), pipes), 400, undefined, 'whole');
    }
  }
  for (const body of ['', '0,vector0,2\n1,vector0,NA\n2,vector0,2\n']) {
    assertError(await send('910B3', basicInfo('add_custom', 6), header + body), 400, undefined, 'whole');
  }
});
