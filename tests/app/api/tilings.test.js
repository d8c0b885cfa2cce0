// The checker on the copied templates, on users' own numbers, and on faults from public reports.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { assertError, referenceData, startServer } from './server.js';

const server = await startServer();
const ADD = { chip: '910B1', op: 'add', dtype: 'float16', shape: [16384] };

async function plan(fields, base = ADD) {
  const reply = await server.post('/plans', { ...base, ...fields });
  assert.equal(reply.status, 200, reply.text);
  return reply.json;
}
const found = ({ findings }, wanted) => findings.filter(({ code }) => code === wanted);
const errors = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
const unwritten = (json) => found(json, 'uncovered').map(({ elements }) => elements);
const perBlock = ({ blocks }, key) => blocks.flatMap((run) => Array(run.count).fill(run[key]));
const operands = (dtype, ...roles) => roles.map((role, i) => ({ name: `t${i}`, role, dtype }));

test('the sample template is right on 8 blocks and loses a quarter on 48', async () => {
  const sample = await plan({ scheme: 'even' });
  assert.deepEqual(
    [sample.block_dim, sample.tiling, errors(sample)],
    [8, { totalLength: 16384, blockLength: 2048, tileNum: 8, tileLength: 128, loops: 16 }, []],
  );
  const json = await plan({ scheme: 'even', block_dim: 48 });
  assert.deepEqual([json.tile_length, unwritten(json)], [21, [3840, 240, 16]]);
  assert.deepEqual(
    found(json, 'uncovered').map(({ block, offset, length }) => [block, offset, length]),
    [[0, 16, 5], [0, 336, 5], [47, 16368, 16]],
  );
  assert.match(json.findings[0].message, /16 of a tile of 21/);
  assert.equal(found(await plan({ scheme: 'even', shape: [1 << 24] }), 'ub_overflow').length, 1);
  assert.deepEqual(unwritten(await plan({ scheme: 'even', shape: [7] })), [7]);
});

test('the other templates give their own numbers', async () => {
  const guide = await plan({ scheme: 'former_tail', shape: [1000], block_dim: 5, tile_length: 96 });
  assert.deepEqual(perBlock(guide, 'length'), [208, 208, 208, 192, 192]);
  assert.deepEqual(perBlock(guide, 'last_tile'), [16, 16, 16, 0, 0]);
  assert.deepEqual(found(guide, 'overrun').map((it) => [it.severity, it.elements]), [['warning', 8]]);

  const tutorial = await plan({ scheme: 'big_small', shape: [1000003] });
  assert.deepEqual(tutorial.tiling, {
    totalLength: 1000003, smallCoreDataNum: 20832, bigCoreDataNum: 20848, finalSmallTileNum: 2,
    finalBigTileNum: 2, tileDataNum: 16352, smallTailDataNum: 4480, bigTailDataNum: 4496,
    tailBlockNum: 5, ubSize: 196352, ubDataNumber: 3,
  });
  const huawei = await plan({ scheme: 'elewise', shape: [10000] });
  const { coreNum, blockFormer, blockTail, ubFormer } = huawei.tiling;
  assert.deepEqual([coreNum, blockFormer, blockTail, ubFormer], [5, 2048, 1808, 16256]);
  assert.deepEqual([huawei.copy, errors(huawei), errors(tutorial)], ['pad', [], []]);
});

test('a template that aligns by the input loses the bytes of a comparison', async () => {
  const json = await plan({ op: 'le', scheme: 'former_tail', shape: [8 * 48] });
  assert.deepEqual(unwritten(json), [8 * 16]);
});

test('a plan\'s own numbers give the same plan again', async () => {
  for (const scheme of ['balanced', 'even', 'former_tail', 'big_small', 'elewise']) {
    const json = await plan({ scheme, shape: [700001], block_dim: 13, buffers: 2 });
    const { block_dim: blockDim, tiling } = json;
    const again = await plan({ scheme, shape: [700001], block_dim: blockDim, buffers: 2, tiling });
    assert.deepEqual(again, json);
  }
});

test('users\' numbers are checked as they stand', async () => {
  const own = (tiling, fields) => plan({ scheme: 'even', block_dim: 8, tiling, ...fields });
  const overlapping = await own({ blockLength: 2048, tileLength: 144, tileNum: 8 });
  assert.deepEqual(
    errors(overlapping).map(({ code, block, offset, elements }) => [code, block, offset, elements]),
    [['overlap', 0, 2048, 7 * 256], ['overrun', 7, 16384, 256]],
  );
  assert.deepEqual(unwritten(await own({ block_length: 1024 })), [8192]);
  const longLast = await own({ smallCoreDataNum: 2048, tileDataNum: 512, smallTailDataNum: 1024 }, { scheme: 'big_small' });
  assert.match(found(longLast, 'ub_overflow')[0].message, /last tile of 1024/);

  const post = (fields) => server.post('/plans', { ...ADD, ...fields });
  assertError(await post({ scheme: 'even', tiling: { tileLenght: 1 } }), 400, 'tiling.tileLenght', '"tileLength"');
  assertError(await post({ tiling: { ubFormer: 1 } }), 400, 'tiling.ubFormer', 'elewise');
  assertError(await post({ tiling: { tileLength: -1 } }), 400, 'tiling.tileLength', '-1');
  assertError(await post({ tile_length: 64, tiling: { tileLength: 32 } }), 400, 'tiling.tileLength', '64');
  assertError(await post({ scheme: 'elewise', tiling: { blockNum: 65536 } }), 400, 'tiling', '1 to 65535');
});

test('rows that are no multiple of 32 B lose their ends', async () => {
  const json = await plan({ block_dim: 32, tile_length: 100, copy: 'plain' }, {
    chip: '910B3', shape: [102400], operands: operands('int16', 'input', 'output'),
  });
  assert.deepEqual(unwritten(json), [4096]);
  assert.match(json.findings[0].fix, /DataCopyPad.*flat split/);
});

test('an input narrower than the output is loaded short', async () => {
  const json = await plan({ block_dim: 1, tile_length: 48, copy: 'plain' }, {
    chip: '910B1', shape: [96], operands: [...operands('int8', 'input'), { role: 'output', dtype: 'half' }],
  });
  assert.deepEqual([unwritten(json), found(json, 'unloaded')[0].elements], [[], 32]);
});

test('our plans pad Compare\'s count, and an unpadded one leaves a remainder', async () => {
  const kernel = { chip: '910B1', op: 'le', dtype: 'float32', block_dim: 1 };
  const padded = await plan({ shape: [100] }, kernel);
  assert.deepEqual([padded.compare_count, errors(padded)], [128, []]);
  for (const fields of [{ compare_count: 100 }, { tiling: { compare_count: 100 } }]) {
    const [finding] = errors(await plan({ shape: [100], ...fields }, kernel));
    assert.deepEqual([finding.code, finding.offset, finding.elements], ['uncompared', 64, 36]);
    const run = await server.post('/compare', { ...kernel, ...fields, x1: Array(100).fill(0), x2: 1 });
    assert.equal(run.json.mismatches.count, 36);
  }
});

test('UB overflow is itemised, with the largest tile that fits', async () => {
  const json = await plan({ tile_length: 48000, buffers: 2 }, {
    chip: '910B1', shape: [1 << 24], operands: operands('float32', 'input'),
  });
  assert.deepEqual([json.ub.used, json.ub.usable, json.ub.largest_tile], [384000, 196352, 24544]);
  assert.match(json.findings[0].message, /t0 2 x 192000 B/);
  assert.match(json.findings[0].fix, /24544/);
});

test('limits of the chip are errors, and hazards are warnings or notes', async () => {
  const severity = async (code, fields, base) => found(await plan(fields, base), code)[0]?.severity;
  assert.equal(await severity('repeat_overflow', { dtype: 'float32', tile_length: 16384 }), 'note');
  assert.equal(await severity('repeat_overflow', { dtype: 'float32', tile_length: 16320 }), undefined);
  assert.equal(await severity('copy_unsupported', { chip: 'Ascend910B', copy: 'pad' }), 'error');
  assert.equal(await severity('padding', { chip: 'Ascend910B', shape: [999] }), 'warning');
  assert.equal(await severity('misaligned', { block_dim: 1, tile_length: 100 }), 'warning');
  assert.equal(await severity('extra_rounds', { block_dim: 65535 }), 'warning');
  assert.equal(await severity('block_dim_illegal', { chip: '910B3', block_dim: 24 }), undefined);
  assert.equal(await severity('block_dim_illegal', { chip: '910B3', block_dim: 24, kernel_type: 'mix' }), 'error');

  const many = (chip, count, role) =>
    ({ chip, shape: [64], operands: operands('half', 'output', ...Array(count).fill(role)) });
  assert.equal(await severity('too_many_buffers', { buffers: 2 }, many('910A', 3, 'input')), 'error');
  assert.equal(await severity('too_many_buffers', { buffers: 2 }, many('910B1', 4, 'input')), undefined);
  assert.equal(await severity('too_many_buffers', {}, many('910B1', 64, 'temp')), 'error');
});

test('fields that pass 32 bits are named', async () => {
  const warning = async (fields) => found(await plan({ scheme: 'big_small', ...fields }), 'field_overflow')[0];
  assert.match((await warning({ shape: [2 ** 40] })).message, /totalLength, smallCoreDataNum/);
  assert.match((await warning({ shape: [2 ** 30], dtype: 'float32' })).message, /byte length/);
  assert.equal(await warning({ shape: [2 ** 31 - 1] }), undefined);
});

test('a broadcast is tiled by its merged axes', async () => {
  const uses = ({ ub }) => ub.items.slice(0, 2).map(({ use, copies }) => `${use} ${copies}`);
  const fixed = { block_dim: 48, buffers: 2 };
  const row = await plan({ ...fixed, shape: [8192, 4, 1024], shape2: [1, 4, 1024] });
  assert.deepEqual(row.broadcast, {
    axes: [8192, 4096], split_axis: 0, slab: 4096, row_pitch: 4096,
  });
  assert.deepEqual([uses(row), row.tile_length], [['streamed 2', 'kept 1'], 4 * 4096]);

  const column = await plan({ ...fixed, shape: [100000, 3], shape2: [100000, 1] });
  assert.deepEqual([uses(column), column.broadcast.row_pitch], [['streamed 2', 'gathered 2'], 16]);
  assert.equal(column.ub.items[0].bytes, column.tile_length / 3 * 32);
  assert.equal(found(column, 'narrow_rows').length, 1);

  const wide = await plan({ ...fixed, shape: [3, 1 << 20], shape2: [3, 1] });
  assert.deepEqual([uses(wide), wide.broadcast.split_axis], [['streamed 2', 'kept 1'], 1]);
  assert.deepEqual(uses(await plan({ ...fixed, shape: [1], shape2: [1 << 20] })), ['kept 1', 'streamed 2']);
  const flat = await plan({ ...fixed, chip: '310P3', shape: [100000, 3], shape2: [3] });
  assert.deepEqual([flat.broadcast.split_axis, errors(flat)], [null, []]);
});

test('bad operands are refused', async () => {
  const post = (fields) => server.post('/plans', { chip: '910B1', shape: [8], ...fields });
  assertError(await post({ operands: [] }), 400, 'operands', 'an input or an output');
  assertError(await post({ operands: operands('half', 'input', 'outptu') }), 400, 'operands', 'operands[1]', '"output"');
  assertError(await post({ operands: operands('half', 'input'), op: 'add' }), 400, 'operands', 'op');
  assertError(await post({ operands: operands('half', 'input'), shape2: [1] }), 400, 'shape2');
});

test('a scan finds the sizes at which a scheme breaks', async () => {
  const scan = (fields) => server.post('/scans', { ...ADD, shape: undefined, ...fields });
  const even = (await scan({ scheme: 'even', from: 2048, to: 10000 })).json;
  assert.deepEqual(
    [even.checked, even.failing, even.smallest_failing, even.passes_only_multiples_of],
    [7953, 7949, 2049, 2048],
  );
  assert.deepEqual([even.failing_ranges[0], unwritten(even.plan)], [{ from: 2049, to: 4095 }, [1]]);
  const large = (await scan({ scheme: 'even', from: 2048, to: 2 ** 22, step: 2048 })).json;
  assert.deepEqual(large.by_code, [{ code: 'ub_overflow', sizes: 1026, smallest: 1023 * 2048 }]);
  for (const chip of ['910B1', '310P3']) {
    const ours = (await scan({ chip, op: 'le', to: 20000 })).json;
    assert.deepEqual([ours.failing, ours.smallest_failing, ours.plan], [0, null, null]);
  }
  assertError(await scan({ to: 2 ** 21 }), 400, 'to', 'step to 2');
});

const published = referenceData('tiling-cases.json');
test('every published tiling is reproduced', { skip: !published }, async () => {
  for (const { id, scheme, input, expected } of JSON.parse(readFileSync(published, 'utf8'))) {
    const { dtype, shape, cores = 8, ubBytes = 196608, ...tiling } = input;
    const chip = (await server.post(`/chips?name=${id}`, `[version]\nShort_SoC_version=Ascend950
[SoCInfo]\nai_core_cnt=${cores}\n[AICoreSpec]\nub_size=${ubBytes}\n`)).json.name;
    const json = await plan({ scheme, tiling }, { chip, shape, operands: operands(dtype, 'input', 'output') });
    const got = {
      ...json.tiling,
      perCoreLength: perBlock(json, 'length'),
      perCoreFullTiles: perBlock(json, 'full_tiles'),
      perCoreLastTile: perBlock(json, 'last_tile'),
    };
    assert.deepEqual(got, { ...got, ...expected }, id);
  }
});

test('a fix for tiles that fall short fits what is left', async () => {
  const fix = async (fields) => found(await plan({ scheme: 'even', ...fields }), 'uncovered')[0].fix;
  assert.match(await fix({ shape: [64] }), /comes to 0.*at least 16/);
  const tiling = { USE_CORE_NUM: 8, TILE_NUM: 4, TILE_LENGTH: 128 };
  assert.match(await fix({ tiling }), /1024 left.*more tiles/);
  assert.match(await fix({ shape: [16384 + 40] }), /shorter tile for what is left, here 5/);
});

test('an overflow of UB names elements of the block, and padded rows', async () => {
  const [long] = found(await plan({ block_dim: 8, tile_length: 48000 }), 'ub_overflow');
  assert.deepEqual([long.block, long.offset, long.length], [0, 0, 2048]);
  const narrow = await plan({ shape: [100000, 2], shape2: [2], tile_length: 16000 });
  assert.match(found(narrow, 'ub_overflow')[0].message, /each row of 2 padded to 16/);
});

test('a mixed kernel that hangs is not also said to run in rounds', async () => {
  const json = await plan({ chip: '910B3', block_dim: 24, kernel_type: 'mix' });
  assert.deepEqual(json.findings.map(({ code }) => code), ['block_dim_illegal']);
});

test('an odd tile length that no block reaches loses nothing', async () => {
  const json = await plan({ chip: '310P3', shape: [246], block_dim: 2, tile_length: 1000 });
  assert.deepEqual([errors(json), found(json, 'padding')[0].elements], [[], 10]);
});

test('the server stops cleanly', () => server.stop());
