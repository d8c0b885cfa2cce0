// A check of an uploaded operator is a stored run.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { probeFiles } from './probe_operator.js';
import { OPERATOR_CACHE, assertError, scratchFolder, startServer, waitFor } from './server.js';

const CACHE = ['--cache-dir', OPERATOR_CACHE];
const QUICK = { chip: '910B1', shape: [8], cases: 4 };
const RACE = { ...QUICK, attributes: { kernel: 'race' } };
const ENDLESS = { ...QUICK, attributes: { kernel: 'loop' } };
const BENCHMARK = { chip: '910B1', op: 'add', dtype: 'float16', shape: [64], block_dims: [1] };
const hasNumpy = ['python3', '/usr/bin/python3']
  .some((python) => spawnSync(python, ['-c', 'import numpy']).status === 0);

async function startWithProbe({ args = [], ...options } = {}) {
  const started = await startServer({ args: [...CACHE, ...args], ...options });
  assert.equal((await started.post('/operators', { files: probeFiles() })).status, 201);
  return started;
}

const server = await startWithProbe();
after(() => server.stop());

async function start(body, on = server, operator = 1) {
  const reply = await on.post(`/operators/${operator}/checks`, body);
  assert.equal(reply.status, 202, reply.text);
  assert.equal(reply.headers.get('Location'), `/api/v1/runs/${reply.json.id}`);
  return reply.json.id;
}

const until = (id, condition, on = server) => waitFor(`run ${id}`, async () => {
  const { json } = await on.get(`/runs/${id}`);
  return condition(json) && json;
});
const hasEnded = ({ status }) => !['queued', 'running'].includes(status);
const finish = async (body, on = server) => until(await start(body, on), hasEnded, on);
const isIdle = async (on) => {
  const metrics = await on.metrics();
  return metrics.tilescope_runs_pending + metrics.tilescope_work_memory_bytes === 0;
};

test('a check ends with its verdict and its report, and can be repeated', async () => {
  const body = { ...QUICK, attributes: { step: [1, -2] }, seed: '18446744073709551615', label: '甲' };
  const run = await finish(body);
  assert.deepEqual([run.kind, run.status, run.progress, run.phase, run.verdict, run.report.verdict],
    ['check', 'done', 1, null, 'pass', 'pass']);
  assert.deepEqual([run.operator_id, run.kernel_name, run.chip, run.shape, run.label, run.seed],
    [1, 'Probe', 'Ascend910B1', [8], '甲', body.seed]);
  assert.ok(run.cases > 0);
  assert.equal(run.cases, run.report.cases);
  assert.deepEqual(run.request, body);
  assert.equal((await finish(run.request)).cases, run.cases);
});

test('an uploaded chip does not take the place of a real one that is like it', async () => {
  const tried = async () =>
    (await finish({ shape: [8], cases: 4 })).report.coverage.map(({ chip }) => chip);
  const before = await tried();
  const twin = '[version]\nShort_SoC_version=Ascend910B\n[SoCInfo]\nai_core_cnt=48\n[AICoreSpec]\nub_size=196608\n';
  assert.equal((await server.post('/chips?name=AaTwin', twin)).status, 201);
  assert.ok(before.includes('Ascend910B1'));
  assert.deepEqual(await tried(), before);
});

test('a fault makes the verdict fail, and the status is still done', async () => {
  const { status, verdict, failed_cases: failed, report } = await finish(RACE);
  const race = report.findings.find(({ code }) => code === 'race');
  assert.deepEqual([status, verdict, race.file, race.case.chip],
    ['done', 'fail', 'op_kernel/probe.cpp', 'Ascend910B1']);
  assert.ok(failed > 0);
});

test('a reference, its range and its tolerance decide the verdict', { skip: !hasNumpy }, async () => {
  const verdictOf = async (fields) => (await finish({ ...QUICK, ...fields })).verdict;
  const ranges = { x: [1, 9] };
  assert.equal(await verdictOf({ ranges, expect: { y: 'abs(x) + step' } }), 'pass');
  assert.equal(await verdictOf({ ranges: { x: [-9, -1] }, expect: 'abs(x) + step' }), 'fail');
  const near = { ranges, expect: 'x + 2', tolerance: { absolute: 1 } };
  assert.equal(await verdictOf(near), 'fail', 'a tolerance leaves integers exact');
});

test('a tolerance loosens floats', { skip: !hasNumpy }, async () => {
  const own = await startServer({ args: CACHE });
  const files = ['op_host/maximum.cpp', 'op_kernel/maximum.cpp', 'op_kernel/maximum_tiling.h'].map((path) => ({
    path, text: readFileSync(new URL(`../../simulator/operators/maximum/${path}`, import.meta.url), 'utf8'),
  }));
  assert.equal((await own.post('/operators', { files })).status, 201);
  const body = { ...QUICK, dtype: 'float32', ranges: { x1: [0, 1], x2: [0, 1] }, expect: 'np.maximum(x1, x2) + 0.25' };
  assert.equal((await finish(body, own)).verdict, 'fail');
  assert.equal((await finish({ ...body, tolerance: { absolute: 0.5 } }, own)).verdict, 'pass');
  await own.stop();
});

test('the report keeps the language of the request that started the check', async () => {
  const reply = await fetch(`${server.url}/api/v1/operators/1/checks`, {
    method: 'POST', headers: { 'Accept-Language': 'zh-CN-x-marked' }, body: JSON.stringify(RACE),
  });
  const { report } = await until((await reply.json()).id, hasEnded);
  assert.match(report.findings[0].message, /\p{Script=Han}/u);
  assert.doesNotMatch(JSON.stringify(report), /⟦/);
});

test('a lone kernel takes its BLOCK_DIM and its arguments', async () => {
  const text = `#include "kernel_operator.h"
__global__ __aicore__ void fill(__gm__ int32_t *y, uint32_t count) {
    AscendC::GlobalTensor<int32_t> to;
    to.SetGlobalBuffer(y);
    for (uint32_t i = 0; i < count; i++) to.SetValue(i, 1);
}`;
  const { id } = (await server.post('/operators', { files: [{ path: 'fill.cpp', text }] })).json;
  for (const [count, verdict] of [[64, 'pass'], [128, 'fail']]) {
    const body = { chip: '910B1', shapes: { y: [64] }, block_dim: 1, attributes: { count } };
    const run = await until(await start(body, server, id), hasEnded);
    assert.equal(run.verdict, verdict, JSON.stringify(run));
  }
});

test('a wrong request is refused at once, and nothing is stored', async () => {
  const before = (await server.get('/runs')).json;
  for (const [body, field, part] of [
    [{ shaeps: [[8]] }, 'shaeps', 'Did you mean "shapes"?'],
    [{ chips: '910B1' }, 'chips', 'must be a list'],
    [{ chips: [910] }, 'chips', 'in quotes'],
    [{ chips: ['910Z9'] }, 'chips', '910Z9'],
    [{ chips: Array(33).fill('910B1') }, 'chips', 'at most 32'],
    [{ dtypes: ['float16'] }, 'dtypes', 'Use one of: int32.'],
    [{ dtypes: Array(13).fill('int32') }, 'dtypes', 'at most 12'],
    [{ shapes: [8, 2048] }, 'shapes', 'brackets of its own'],
    [{ shapes: [[-1]] }, 'shapes', 'whole numbers'],
    [{ shapes: Array(65).fill([1]) }, 'shapes', 'at most 64'],
    [{ shapes: { z: [8] } }, 'shapes', 'Use one of: x, y.'],
    [{ attributes: { stpe: 1 } }, 'attributes', 'Did you mean "step"?'],
    [{ attributes: { step: [1, 0.5] } }, 'attributes', 'one whole number'],
    [{ attributes: { step: Array(65).fill(1) } }, 'attributes', 'at most 64'],
    [{ ranges: { y: [0, 1] } }, 'ranges', 'no input "y"'],
    [{ ranges: { x: [1, 0] } }, 'ranges', 'lower one first'],
    [{ expect: { x: 'x' } }, 'expect', 'no output "x"'],
    [{ tolerance: -1 }, 'tolerance', 'from 0 up'],
    [{ block_dim: 8 }, 'block_dim', 'tiling function'],
    [{ cases: 0 }, 'cases', 'from 1 to'],
    [{ label: 'a'.repeat(201) }, 'label', '200'],
  ]) {
    assertError(await server.post('/operators/1/checks', body), 400, field, part);
  }
  assertError(await server.post('/operators/1/checks?cases=5'), 400, 'cases', 'JSON body');
  assertError(await server.post('/operators/1/checks', { expect: 'x'.repeat(1 << 16) }), 413);
  assertError(await server.post('/operators/99/checks', {}), 404, 'id');
  assert.deepEqual((await server.get('/runs')).json, before);
});

test('a mistake in tilescope.json fails the run, and says what it is', async () => {
  const files = [...probeFiles(), { path: 'tilescope.json', text: '{"shape": []}' }];
  const { id } = (await server.post('/operators', { files })).json;
  const run = await until(await start(undefined, server, id), hasEnded);
  assert.deepEqual([run.status, run.verdict, run.report, run.request], ['failed', null, undefined, {}]);
  assert.match(run.error, /tilescope\.json.*Did you mean "shapes"/);
});

test('the routes of runs work with checks among them', async () => {
  const benchmark = (await server.post('/runs', BENCHMARK)).json.id;
  const { report, points, ...listed } = await finish({ ...RACE, label: '=1+1' });
  const { id } = listed;
  assert.deepEqual(points, []);
  for (const path of ['/runs?', '/runs?kind=check&op=Probe&chip=910B1&', '/operators/1/checks?']) {
    assert.deepEqual((await server.get(`${path}limit=1`)).json.runs, [listed], path);
  }
  const { next } = (await server.get('/operators/1/checks?limit=1')).json;
  const older = (await server.get(`/operators/1/checks?cursor=${next}`)).json.runs;
  assert.ok(older.length > 1 && older.every((run) => run.id < id && run.operator_id === 1));
  assert.deepEqual((await server.get('/runs?kind=host')).json.runs.map((run) => run.id), [benchmark]);

  assert.deepEqual((await server.get(`/runs/export?ids=${id}`)).json.runs[0].report, report);
  const [header, row] = (await server.get('/runs/export?format=csv')).text.split('\r\n');
  assert.match(row, new RegExp(`^${id},check,done,[^,]*,"'=1\\+1",,"Ascend910B1","Probe",`));
  assert.equal(row.split(',').length, header.split(',').length);
  assertError(await server.get(`/runs/compare?a=${benchmark}&b=${id}`), 422, 'b', 'is a check');
  assertError(await server.post('/chips/910B1/calibration', {}), 422);
  assert.equal((await server.patch(`/runs/${id}`, { note: 'Seen' })).json.verdict, 'fail');
  assert.deepEqual((await server.delete(`/runs/${id}`)).json, { id, deleted: true });
  assert.notEqual((await server.get('/operators/1/checks')).json.runs[0].id, id);
});

test('checks wait in a bounded queue, and are cancelled there or as they run', async () => {
  const running = await start(ENDLESS);
  await until(running, ({ phase }) => phase);
  const { id: doomed } = (await server.post('/operators', { files: probeFiles() })).json;
  const orphan = await start(QUICK, server, doomed);
  const waiting = [];
  while (waiting.length < 63) {
    waiting.push(await start(QUICK));
  }
  assertError(await server.post('/operators/1/checks', QUICK), 503, null, '64 runs are waiting');
  assert.equal((await server.metrics()).tilescope_runs_pending, 65);
  await server.delete(`/operators/${doomed}`);

  for (const id of [...waiting, running]) {
    const { json } = await server.delete(`/runs/${id}`);
    assert.deepEqual([json.status, json.verdict, json.phase], ['cancelled', null, null]);
  }
  assert.match((await until(orphan, hasEnded)).error, /There is no operator/);
  await waitFor('the queue and the memory to empty', () => isIdle(server));
  assert.equal((await server.get(`/runs/${running}`)).json.report, undefined);
});

test('a check that runs out of time is not a pass', async () => {
  const hurried = await startWithProbe({ args: ['--check-seconds', '1'] });
  const { status, verdict, report } = await finish(ENDLESS, hurried);
  assert.deepEqual([status, verdict], ['done', 'unknown']);
  assert.ok(report.unchecked.length > 0);
  await hurried.stop();
});

test('in a released database, checks outlive a stop, a kill and their operator', async () => {
  const db = join(scratchFolder(), 'tilescope.db');
  copyFileSync(new URL('../../history/store/released/tilescope.sqlite', import.meta.url), db);
  let own = await startWithProbe({ db });
  const released = (await own.get('/runs')).json.runs;
  const done = await finish(RACE, own);
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    const live = [await start(ENDLESS, own), await start(QUICK, own)];
    await until(live[0], ({ phase }) => phase, own);
    await own.stop(signal);
    own = await startServer({ db, args: CACHE });
    for (const id of live) {
      const { json } = await own.get(`/runs/${id}`);
      assert.deepEqual([json.status, json.verdict, json.phase], ['interrupted', null, null]);
    }
  }
  await own.stop();

  const off = await startServer({ db, args: ['--operators', 'off'] });
  assertError(await off.post('/operators/1/checks', QUICK), 403, null, '--operators off');
  assert.equal((await off.get('/operators/1/checks')).json.runs.length, 5);
  await off.delete('/operators/1');
  assert.deepEqual((await off.get(`/runs/${done.id}`)).json, done);
  assert.deepEqual((await off.get('/runs')).json.runs.slice(5), released);
  await off.stop();
});
