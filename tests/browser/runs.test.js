import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer, waitFor } from '../app/api/server.js';
import {
  assertAccessible, launchBrowser, press, readChart, saved, shows, withPage,
} from './browser.js';

const MARKUP = '<img src=x onerror=alert(1)>基线，甲';
const SHAPES = '"1024,2048;1024,2048",FLOAT16;FLOAT16';
const PROFILE = `Op Name,OP Type,Task Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types
a,Add,AI_VECTOR_CORE,90,8,${SHAPES}
a,Add,AI_VECTOR_CORE,50,24,${SHAPES}
a,Add,AI_VECTOR_CORE,40,48,${SHAPES}
b,Mul,AI_VECTOR_CORE,40,48,${SHAPES}
c,Gelu,AI_VECTOR_CORE,40,,N/A,N/A
d,MatMulV2,AI_CORE,40,24,${SHAPES}
`;
const PER_CORE = {
  'OpBasicInfo.csv': 'Op Name,Op Type,Task Duration(us),Block Dim,Pid\nadd_custom,vector,9,3,77\n',
  'PipeUtilization.csv': 'block_id,sub_block_id,aiv_time(us)\n0,vector0,8\n1,vector0,5\n2,vector0,2\n',
};
const SMALL = { chip: '910B1', op: 'add', dtype: 'float16', shape: [8, 2048], block_dims: [8, 16] };

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const choose = async (page, ...files) => {
  await page.locator('.run-import input[type=file]').setInputFiles(files);
  await shows(page, '.run-files', files[0].name);
};
const unfold = (page, card) => page.locator(`${card} > summary`).click();
const doublePress = (scope, name) => scope.getByRole('button', { name, exact: true }).dblclick({ delay: 60 });
const toTab = (page, view) => page.locator(`nav [data-view=${view}]`).click();
const bars = (page) => page.locator('.chart.run-load canvas')
  .evaluate((canvas) => window.Chart.getChart(canvas).data.datasets[0].data);
const rowCount = (page, count) => page.waitForFunction(
  (wanted) => document.querySelectorAll('.run-history tbody tr').length === wanted, count);

/** Opens the run in the planner, and gives the request for the plan that is then made. */
async function planOf(page) {
  const [reply] = await Promise.all([
    page.waitForResponse((each) => each.url().endsWith('/plans') && each.request().postDataJSON().block_dim),
    page.getByRole('link', { name: 'Open in the planner' }).click()]);
  assert.equal(reply.status(), 200);
  return reply.request().postDataJSON();
}

test('the runs view', async (t) => {
  const server = await startServer();
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, options, steps) => t.test(name, () => withPage(browser, options, steps));
  const open = (page, query = '') => page.goto(`${server.url}/?view=runs${query}`);

  async function finishedRun(fields) {
    const { id } = (await server.post('/runs', { ...SMALL, ...fields })).json;
    await waitFor('the run', async () => (await server.get(`/runs/${id}`)).json.status === 'done');
    return id;
  }

  await scenario('imports a profile, charts it and calibrates the chip', {}, async (page) => {
    await open(page);
    await shows(page, '.run-history', 'No runs yet');
    await choose(page, csv('op_summary.csv', PROFILE));
    await press(page, 'Import');
    await shows(page, '.run-result', 'Added 3 runs. Rows used: 5 of 6.');
    await page.locator('.run-result summary').click();
    await shows(page, '.run-skipped', /1 skipped.*mat_mul_v2/);
    await shows(page, '.run-result .run-verdict', 'Kernels with an estimate: 2 of 3.');
    await shows(page, '.run-result .run-caution', /1 without an estimate.*“Shape”/);
    await shows(page, '.run-result tr', /^mulfloat16 \[1024,2048\]4840 µs[\d.]+ µs/);
    await shows(page, '.legend', 'Run 1, estimated');
    const [measured, estimated] = (await readChart(page, 'run-device')).series;
    assert.deepEqual(measured.points, [[8, 0.09], [24, 0.05], [48, 0.04]]);
    assert.deepEqual(estimated.points, (await server.get('/runs/1')).json.points
      .map((point) => [point.block_dim, point.estimate.time_us / 1000]));

    await press(page, 'gelu');
    await shows(page, '.run-detail', 'The planner cannot open this run');
    await page.getByRole('button', { name: 'add', exact: true }).first().click();
    await unfold(page, '.run-calibration');
    await press(page, 'Preview');
    await shows(page, '.run-calibration', 'Nothing has changed yet');
    assert.equal((await server.get('/chips/910B1/calibration')).status, 404);
    await page.getByRole('button', { name: 'Apply', exact: true }).dblclick({ delay: 200 });
    await shows(page, '.run-detail td', 'calibrated');
    assert.equal((await server.get('/chips/910B1/calibration')).status, 200);
    await assertAccessible(page);
    await page.reload();
    await press(page, 'Undo');
    await shows(page, '.run-calibration', 'Not calibrated');
    assert.equal((await server.get('/chips/910B1/calibration')).status, 404);
  });

  await scenario('compares like runs, and keeps host and device apart', { refusals: /422/ }, async (page) => {
    const [a, b] = [await finishedRun({}), await finishedRun({ block_dims: [8], seed: 7 })];
    await open(page, `&runs=${a},${b}`);
    await press(page, 'Compare two');
    await shows(page, '.run-compare tr', /^16.*Only in A$/);
    await shows(page, '.run-compare tr', 'seed07');
    await page.getByLabel(`Chart Run ${b}`).uncheck();
    await page.getByLabel('Chart Run 1').check();
    await shows(page, '.legend', 'Run 1, measured on the device');
    assert.deepEqual((await readChart(page, 'run-host')).series.map(({ label }) => label),
      [`Run ${a}, measured on the host CPU`]);
    await press(page, 'Compare two');
    await shows(page, '.run-compare [role=alert]', 'not alike');
  });

  await scenario('edits, finds, exports and deletes a run', { refusals: /409/ }, async (page) => {
    const id = await finishedRun({});
    await open(page, `&run=${id}`);
    const detail = page.locator('.run-detail');
    await detail.getByLabel('Label').fill(MARKUP);
    await server.patch(`/runs/${id}`, { note: 'theirs' });
    await press(detail, 'Save');
    await shows(page, '.run-history td', MARKUP);
    assert.equal(await detail.getByLabel('Note').inputValue(), 'theirs');

    await detail.getByLabel('Note').fill('needle');
    await toTab(page, 'chips');
    await toTab(page, 'runs');
    await shows(detail, '[role=status]', 'Not saved yet');
    await server.patch(`/runs/${id}`, { note: 'theirs again' });
    await press(detail, 'Save');
    await shows(detail, '.run-conflict pre', 'theirs again');
    await press(detail, 'Keep both');
    await press(detail, 'Save');
    await detail.getByText('Saved', { exact: true }).waitFor();
    assert.match(await detail.getByRole('link').getAttribute('href'), /view=planner.*op=add.*8,2048/);
    await page.getByLabel('Label or note').fill('needle');
    await rowCount(page, 1);
    const { runs } = JSON.parse((await saved(page.locator('.run-history'), 'Export JSON')).bytes);
    assert.deepEqual(runs.map((run) => [run.id, run.label, run.note]), [[id, MARKUP, 'theirs again\nneedle']]);
    await doublePress(detail, 'Delete');
    await press(detail, 'Delete for good');
    await shows(page, '.run-history', 'No runs match');
    assert.equal((await server.get(`/runs/${id}`)).status, 404);
  });

  await scenario('draws the time of each core, and of each block', {}, async (page) => {
    await open(page);
    await choose(page, ...Object.entries(PER_CORE).map((file) => csv(...file)));
    await press(page, 'Import');
    await shows(page, '.run-result', 'Added 1 run.');
    await open(page, `&run=${(await server.get('/runs')).json.runs[0].id}`);
    await shows(page, '.run-load .figures', 'Longest8 µsMean5 µsShortest2 µs');
    assert.deepEqual(await bars(page), [0.008, 0.005, 0.002]);
    assert.equal(String((await saved(page.locator('.run-load header'), 'CSV')).bytes),
      '\uFEFFcore,device_us\r\n0,8\r\n1,5\r\n2,2\r\n');

    const id = await finishedRun({});
    await open(page, `&run=${id}`);
    await page.locator('.run-load').getByLabel('BLOCK_DIM', { exact: true }).selectOption('16');
    await shows(page, '.run-load', 'Blocks shown: 16 of 16');
    assert.deepEqual(await bars(page), (await server.get(`/runs/${id}`)).json.points[1].block_ms);
    await assertAccessible(page);
  });

  await scenario('starts a run with its own scheme, tile, buffers, seed and recipe', {}, async (page) => {
    await open(page);
    const start = page.locator('.run-start');
    await unfold(page, '.run-benchmark');
    await start.getByText('More options').click();
    await start.getByLabel('Operator').selectOption('add');
    await start.getByLabel('Scheme').selectOption('former_tail');
    const typed = {
      'Shape': '8,2048', 'BLOCK_DIMs': '8', 'Seed': '7', 'Label': 'mine', 'Tile length': '256',
      'Buffers': '1', 'Your own Compute()': 'Add(sum, q, p, n);', 'Names of x1, x2 and y': 'p, q, sum',
    };
    for (const [label, value] of Object.entries(typed)) {
      await start.getByLabel(label, { exact: true }).fill(value);
    }
    await page.reload();
    await shows(start, '.scheme-hint', 'programming guide');
    await start.getByRole('button', { name: 'Start benchmark' }).dblclick({ delay: 200 });
    await shows(page, '.run-history tbody tr', /mine.*Done/);
    const [run, twin] = (await server.get('/runs?label=mine')).json.runs;
    assert.equal(twin, undefined);
    const { scheme, tile_length: tileLength, buffers, source } = run.request;
    assert.deepEqual([scheme, tileLength, buffers, run.seed], ['former_tail', 256, 1, 7]);
    assert.deepEqual(run.request.names, { x1: 'p', x2: 'q', y: 'sum' });

    await press(page, `Run ${run.id} · mine`);
    await shows(page, '.run-detail', 'Tile length 256 · Buffers 1 · Repeats 3 · Seed 7');
    await page.getByRole('link', { name: 'Open in the planner' }).click();
    await shows(page, '.plan .figures', 'Tile length256Buffers1');
    assert.equal(await page.getByLabel('Your own Compute()').inputValue(), source);
    await press(page, 'Small tensor');
    await shows(page, '.kernel', 'auto uses compare');
    await press(page.locator('.runs li', { hasText: 'mine' }), 'Use settings');
    await shows(page, '.plan .figures', 'Tile length256Buffers1');
    assert.equal(await page.getByLabel('Names of x1, x2 and y').inputValue(), 'p, q, sum');
  });

  await scenario('leads with wrong output, and takes the whole run to the planner', {}, async (page) => {
    const tiling = { blockLength: 2048, tileNum: 7, tileLength: 256 };
    const id = await finishedRun(
      { scheme: 'even', buffers: 1, block_dims: [8], cache: 'warm', saturate: true, tiling });
    await open(page, `&run=${id}`);
    await shows(page, '.run-detail .run-verdict', 'Wrong elements at BLOCK_DIM 8: 2,048.');
    await shows(page, '.run-history .run-verdict', 'wrong output or faults: 1 of');
    assert.equal(await page.locator('.run-history tbody .run-tags').first().innerText(), 'Wrong output');
    const sent = await planOf(page);
    assert.deepEqual([sent.cache, sent.saturate, sent.scheme, sent.tiling], ['warm', true, 'even', tiling]);
  });

  await scenario('doubts the chip, imports again, and undoes it', {}, async (page) => {
    const kernel = { 'Profiled chip': 'Ascend310P3', 'Data type': 'float32' };
    const form = page.locator('.run-import');
    await open(page);
    await choose(page, csv('first.csv', 'Name,Type,Duration(us),Block Dim\nGelu1,Gelu,9,48\n'));
    await form.getByText('Options').click();
    for (const [label, value] of Object.entries(kernel)) {
      await form.getByLabel(label).selectOption(value);
    }
    await form.getByLabel('Shape', { exact: true }).fill('64,1024');
    await toTab(page, 'chips');
    await shows(page, '.chip-detail h2', 'Ascend310P3');
    await toTab(page, 'runs');
    await press(page, 'Import');
    await shows(page, '.run-doubts', /another chip.*48 cores, but Ascend310P3 has only 8/);
    await assertAccessible(page);

    await form.getByLabel('Profiled chip').selectOption('Ascend910B2');
    await press(page, 'Undo and import again');
    await shows(page, '.run-result h2', 'Ascend910B2');
    assert.equal(await page.locator('.run-doubts').count(), 0);
    await press(page, 'gelu');
    assert.deepEqual((await planOf(page)).operands.map(({ dtype }) => dtype), ['float32', 'float32']);
    await page.goBack();
    await choose(page, csv('second.csv', PROFILE));
    assert.equal(await form.getByLabel('Shape', { exact: true }).inputValue(), '');
    await press(page, 'Undo this import');
    await page.locator('.run-history').waitFor();
    assert.deepEqual((await server.get('/runs?op=gelu&dtype=float32')).json.runs, []);
  });

  await scenario('follows empty pages, turns pages and goes Back', {}, async (page) => {
    for (let count = 0; count < 13; count++) {
      await server.post('/runs', { ...SMALL, label: 'paged' });
    }
    // As the server answers when a search finds nothing among the newest runs.
    await page.route(/runs\?(?!.*cursor)/, (route) => route.fulfill({ json: { runs: [], next: '999' } }));
    await open(page, '&search=paged');
    await rowCount(page, 12);
    await press(page, 'Older');
    await rowCount(page, 1);
    await page.goBack();
    await rowCount(page, 12);
  });

  await scenario('starts a benchmark and cancels it', { refusals: /400/ }, async (page) => {
    await open(page);
    const start = page.locator('.run-start');
    await unfold(page, '.run-benchmark');
    await start.getByLabel('Repeats').fill('0');
    await press(start, 'Start benchmark');
    await start.locator('[name=repeats][aria-invalid=true]').waitFor();
    await start.getByLabel('Repeats').fill('500');
    await start.getByLabel('BLOCK_DIMs').fill('');
    await press(start, 'Start benchmark');
    await start.getByRole('progressbar').last().waitFor();
    await shows(page, '.run-history tbody tr:first-child', 'Running');
    await page.waitForFunction(() => document.querySelectorAll('.run-live li').length === 1);
    await press(start, 'Cancel');
    await shows(page, '.run-history tbody tr:first-child', 'Cancelled');
  });
});
