// Replies must say what was not checked, and must not claim more than is known.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();
const ADD = { chip: '910B1', op: 'add', dtype: 'float16' };
const LESS = { ...ADD, op: 'less' };
const find = (findings, wanted) => findings.find(({ code }) => code === wanted);

async function post(path, fields) {
  const { status, json } = await server.post(path, fields);
  assert.equal(status, 200, JSON.stringify(json));
  return json;
}

const source = (fill, compare, rest) => `pipe.InitBuffer(queue, 2, 512);
LocalTensor<half> h = buffer.Get<half>();
LocalTensor<uint8_t> mask, out = queue.AllocTensor<uint8_t>();
Duplicate(h, 1, ${fill});
Compare(mask, x1, x2, CMPMODE::LT, ${compare});
SetFlag<HardEvent::V_S>(0);
PipeBarrier<PIPE_V>();
Select(h, mask, h, 0, SELMODE::VSEL_TENSOR_SCALAR_MODE, ${rest});
PipeBarrier<PIPE_V>();
Cast(out, h, RoundMode::CAST_NONE, ${rest});
queue.EnQue(out);`;

test('every reply about a source lists what was skipped', async () => {
  const fields = { ...LESS, source: source(100, 128, 128) };
  const shape = [128];
  const requests = {
    '/plans': { shape },
    '/sweeps': { shape },
    '/scans': { to: 4 },
    '/compare': { x1: [1], x2: [2] },
    '/proofs': { timeout_seconds: 1 },
    '/exports': { shape },
  };
  for (const [path, more] of Object.entries(requests)) {
    const reply = await post(path, { ...fields, ...more });
    const findings = reply.findings ?? reply.plan.findings;
    const { message } = find(findings, 'unchecked');
    assert.match(message, /"exact" is about that alone.* missing FreeTensor.* lines: 4-5, 8, 10\./);
    assert.ok(message.endsWith('InitBuffer (1), Get (2), AllocTensor (3), SetFlag (6), PipeBarrier (7, 9), EnQue (11).'));
    const warning = find(findings, 'counts_differ');
    assert.equal(warning.severity, 'warning');
    assert.match(warning.message, /Duplicate on line 4 has the count 100\. Select on line 8 has the count 128\.$/);
  }
  const file = await server.post('/compare?format=bin', { ...fields, x1: [1], x2: [2], y: [1] });
  assert.equal(new Headers(file.headers).get('tilescope-source-findings'), 'counts_differ, unchecked');
  assert.equal(find((await post('/plans', { ...LESS, shape })).findings, 'unchecked'), undefined);
});

test('counts differ by value, or else by spelling, and Compare may be padded', async () => {
  for (const [counts, differ] of [
    [['2 * 64', 128, '0x80'], false],
    [[100, 128, 100], false],
    [['this->n', 'padded', 'n'], false],
    [[256, 128, 256], true],
    [['tail', 'n', 'n'], true],
  ]) {
    const { findings } = await post('/plans', { ...LESS, shape: [128], source: source(...counts) });
    assert.equal(Boolean(find(findings, 'counts_differ')), differ, String(counts));
  }
});

test('a scan keeps constants, and recomputes what the template computes', async () => {
  const scan = (tiling) => post('/scans', { ...ADD, scheme: 'even', tiling });
  const constants = { USE_CORE_NUM: 48, TILE_NUM: 8, BUFFER_NUM: 2 };
  const sample = await scan(constants);
  assert.deepEqual([sample.passes_only_multiples_of, sample.findings], [12288, []]);
  assert.equal((await scan({ ...constants, TILE_NUM: 4 })).passes_only_multiples_of, 6144);

  const printed = await scan({ totalLength: 24576, blockLength: 512, tileNum: 8, tileLength: 32 });
  assert.equal(printed.passes_only_multiples_of, 12288);
  assert.match(find(printed.findings, 'numbers_recomputed').message, /: totalLength, blockLength, tileLength\.$/);

  const own = await scan({ ...constants, totalLength: 24576, blockLength: 256 });
  assert.match(find(own.findings, 'numbers_fixed').message, /: blockLength\.$/);
  assert.equal(own.smallest_passing, 12288 - 15);
});

test('every scheme scans the same with the numbers of its own plan', async () => {
  for (const scheme of ['balanced', 'even', 'former_tail', 'big_small', 'elewise']) {
    const fields = { ...ADD, scheme, block_dim: 8, buffers: 2, ...scheme !== 'even' && { tile_length: 256 } };
    const { tiling } = await post('/plans', { ...fields, shape: [50000] });
    const bare = await post('/scans', { ...fields, to: 9000 });
    const own = await post('/scans', { ...fields, to: 9000, tiling });
    assert.deepEqual([own.failing, own.by_code], [bare.failing, bare.by_code], scheme);
  }
});

test('a plan says whether it is sound, and how many outputs it never writes', async () => {
  for (const size of [1000, 4096, 5001]) {
    const fields = { ...LESS, scheme: 'even', block_dim: 8 };
    const { y, plan } = await post('/compare', { ...fields, x1: Array(size).fill(1), x2: [2] });
    assert.equal(plan.unwritten, y.filter((value) => value === 0xCD).length);
    assert.equal(plan.sound, size === 4096);
    const { points: [point] } = await post('/sweeps', { ...fields, shape: [size], shape2: [1], block_dims: [8] });
    assert.deepEqual([point.sound, point.unwritten], [plan.sound, plan.unwritten]);
  }
});

test('a traced element has its inputs, and the place where it goes astray', async () => {
  const fields = { ...ADD, op: 'less_equal', method: 'arithmetic', x1: [1, 0], x2: [2, 'inf'] };
  assert.equal((await post('/compare', { ...fields, trace: 0 })).element.astray, null);
  const { element } = await post('/compare?golden=1', { ...fields, trace: 1, y: [1, 7] });
  assert.deepEqual([element.x1, element.x2, element.got, element.expected, element.device_got], [0, 'inf', 0, 1, 7]);
  assert.deepEqual([element.astray.cause, element.astray.step, element.astray.instruction], ['recipe', 1, 'Sub']);

  for (const [more, cause, instruction, reason] of [
    [{ scheme: 'even', trace: 999 }, 'unwritten', null, /^No tile/],
    [{ scheme: 'even', trace: 0 }, 'unwritten', null, /^DataCopy/],
    [{ block_dim: 1, tile_length: 256, compare_count: 128, trace: 200 }, 'tiling', 'Compare', /count stops short/],
  ]) {
    const inputs = { x1: Array(1000).fill(1), x2: Array(1000).fill(2) };
    const replies = await Promise.all(['less', 'greater'].map((op) => post('/compare', { ...LESS, op, ...inputs, ...more })));
    const astray = replies.map((reply) => reply.element.astray).find(Boolean);
    assert.deepEqual([astray.cause, astray.instruction], [cause, instruction]);
    assert.match(astray.reason, reason);
  }
});

test('paging returns every mismatch, for the device too', async () => {
  const x2 = Array.from({ length: 300 }, (_, i) => (i % 3 ? 1 : 'inf'));
  const fields = { ...ADD, op: 'less_equal', method: 'arithmetic', x1: [0], x2, y: x2.map((_, i) => i % 2) };
  for (const [list, step] of [['mismatches', 3], ['device', 2]]) {
    const all = [];
    for (let from = 0; from !== null;) {
      const page = (await post('/compare', { ...fields, mismatch_limit: 50, mismatch_from: from }))[list];
      all.push(...page.first);
      from = page.next;
    }
    assert.deepEqual(all.map(({ index }) => index),
      Array.from({ length: 300 / step }, (_, i) => i * step));
    assert.deepEqual(all.slice(0, 16), (await post('/compare', fields))[list].first);
  }
  assertError(await server.post('/compare', { ...fields, mismatch_limit: 65537 }), 400, 'mismatch_limit');
  assertError(await server.post('/compare?format=bin', { ...fields, mismatch_from: 1 }), 400, 'mismatch_from');
});

test('a plan from operands is not validated', async () => {
  const operands = ['input', 'output'].map((role) => ({ name: role, role, dtype: 'float16' }));
  const { estimate } = await post('/plans', { chip: '910B1', operands, shape: [1 << 20] });
  assert.equal(estimate.validated, false);
  assert.match(estimate.unvalidated_because, /^Only the operands are known/);
});

test('a sweep of a large tensor at 1 and 2 names a better BLOCK_DIM', async () => {
  const sweep = await post('/sweeps', { ...ADD, shape: [1 << 24], block_dims: [1, 2] });
  assert.equal(sweep.recommended_block_dim, 2);
  assert.match(sweep.reason, /^Of the BLOCK_DIMs asked for, 2 .* BLOCK_DIM \d\d was not among them/);
  assert.deepEqual(sweep.estimated_gain, { over_block_dim_8: null, over_all_cores: null });
});

test('the advice of random sweeps is true', async () => {
  let seed = 1;
  const below = (limit) => (seed = seed * 48271 % 2147483647) % limit;
  const pick = (...choices) => choices[below(choices.length)];
  const seen = { quickest: 0, better: 0 };
  for (let i = 0; i < 150; i++) {
    const fields = {
      ...ADD,
      chip: pick('910B1', '910B4', '310P3', '310B4'),
      scheme: pick('balanced', 'balanced', 'even', 'former_tail', 'big_small', 'elewise'),
      shape: [(1 + below(100)) * 2 ** below(20)],
    };
    const blockDims = Array.from({ length: 1 + below(5) }, () => 1 + below(pick(4, 50, 200)));
    const sweep = await post('/sweeps', { ...fields, block_dims: blockDims });
    const { reason, recommended_block_dim: chosen } = sweep;
    const context = `${JSON.stringify(fields)} ${blockDims}: ${reason}`;
    const points = [...sweep.points, ...(await post('/sweeps', fields)).points].filter(({ sound }) => sound);
    const timeOf = (blockDim) =>
      points.find((point) => point.block_dim === blockDim)?.estimate.time_us ?? Infinity;
    const least = Math.min(...points.map(({ estimate }) => estimate.time_us));

    assert.equal(timeOf(chosen), Math.min(...blockDims.map(timeOf)), context);
    const better = /BLOCK_DIM (\d+) was not among them/.exec(reason)?.[1];
    assert.equal(timeOf(better ? Number(better) : chosen), least, context);
    assert.ok(!better || !(blockDims.includes(Number(better)) || reason.includes('is quickest')), context);
    const gains = [...reason.matchAll(/([\d.]+) times/g)].map((match) => Number(match[1]));
    gains.push(...Object.values(sweep.estimated_gain));
    assert.ok(gains.every((gain) => gain === null || gain >= 1), context);
    seen.quickest += reason.includes('is quickest');
    seen.better += Boolean(better);
  }
  assert.ok(seen.quickest > 5 && seen.better > 5, JSON.stringify(seen));
});
