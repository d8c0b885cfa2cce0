import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer } from '../app/api/server.js';
import {
  assertAccessible, clickChart, launchBrowser, press, readChart, saved, shows, withPage,
} from './browser.js';

const EXAMPLE = { chip: 'Ascend910B1', op: 'less_equal', dtype: 'float16', shape: [32, 128, 1024] };
const MARKUP = '<img src=x onerror=alert(1)><b>基线</b>';
const CAPTURE = `Op Name,OP Type,Task Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types
le,LessEqual,AI_VECTOR_CORE,12.5,8,"1000,1001;1000,1001",FLOAT16;FLOAT16
`;

const control = (page, label) => page.getByLabel(label, { exact: true });
const pairs = (points, field) => points.map((point) => [point.block_dim, point[field]]);

async function open(page, server, query = '') {
  await page.goto(`${server.url}/${query}`);
  await page.locator('.plan .figures').first().waitFor();
}

async function unfold(page, ...titles) {
  for (const title of titles) {
    await page.locator('details:not([open]) > summary', { hasText: title }).click();
  }
}

const save = async (page, name) => (await saved(page.locator('.sweep'), name)).bytes;

test('the planner view', async (t) => {
  const server = await startServer();
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, options, steps) => t.test(name, () => withPage(browser, options, steps));

  await scenario('opens on the worked example, with 8 and the core count marked', {}, async (page) => {
    await open(page, server);
    const { series, painted } = await readChart(page, 'utilization');
    const sweep = await server.post('/sweeps', EXAMPLE);
    assert.deepEqual(series.map(({ points }) => points),
      [pairs(sweep.json.points, 'core_utilization')]);
    assert.ok(Math.abs(new Map(series[0].points).get(8) - 1 / 6) < 1e-3);
    assert.equal(painted['usual 8'], 8);
    assert.equal(painted['48 cores'], 48);
    const { recommended_block_dim: best, estimated_gain: gains, points, reason } = sweep.json;
    assert.equal(painted[`recommended ${best}`], best);
    assert.deepEqual((await readChart(page, 'npu-time')).series, [{
      label: 'Estimated time',
      points: points.map((point) => [point.block_dim, point.estimate.time_us]),
    }]);
    await shows(page, '.reading', `Use ${best}: an estimated ${gains.over_block_dim_8.toFixed(2)}×`);
    await shows(page, '.reason', reason);
    await shows(page, '.npu-time-panel', 'Unvalidated from BLOCK_DIM 49');
    await shows(page, '.reading', 'BLOCK_DIM 8 uses 16.7% of this chip’s 48 cores');
    await page.getByText('Table', { exact: true }).click();
    assert.equal(await page.locator('.tables tbody tr:visible').count(), 96);
    await press(page, 'Small tensor');
    await shows(page, '.reading', /more than this tensor needs\. Use [1-7]:/);
  });

  await scenario('follows the chip, through a reload and Back', {}, async (page) => {
    await open(page, server);
    await control(page, 'Chip').selectOption('Ascend910B4');
    await shows(page, '.reading', '20% of this chip’s 40 cores');
    const { series, painted } = await readChart(page, 'utilization');
    assert.equal(series[0].points.length, 80);
    assert.equal(painted['40 cores'], 40);
    await page.reload();
    await shows(page, '.reading', '40 cores');
    await page.goBack();
    await shows(page, '.reading', '48 cores');
    assert.equal(await control(page, 'Chip').inputValue(), 'Ascend910B1');
  });

  await scenario('offers only operators that can be planned', {}, async (page) => {
    await open(page, server);
    const offered = await control(page, 'Operator').locator('option').allTextContents();
    assert.ok(offered.includes('greater_equal'));
    for (const op of offered) {
      assert.equal((await server.post('/sweeps', { ...EXAMPLE, op })).status, 200, op);
    }
  });

  await scenario('shows the plan of a point chosen by pointer or keyboard', {}, async (page) => {
    await open(page, server);
    await clickChart(page, 'utilization', 8);
    await shows(page, '.plan .figures', '16.7%');
    assert.deepEqual(await page.locator('.blocks td').allTextContents(),
      ['0 – 7', '8', '0', '524,288']);
    await page.keyboard.press('ArrowRight');
    await shows(page, '.plan .figures', /18\.[78]%/);
    assert.equal(new URL(page.url()).searchParams.get('block_dim'), '9');
  });

  await scenario('shows an error at its field, and recovers', { refusals: /status of 400/ }, async (page) => {
    await open(page, server);
    const { json } = await server.post('/sweeps', { ...EXAMPLE, shape: '8,many' });
    await control(page, 'Shape').fill('8,many');
    await shows(page, '#field-shape-error', json.error.message);
    assert.equal(await control(page, 'Shape').getAttribute('aria-invalid'), 'true');
    await control(page, 'Shape').fill('0，8');
    await shows(page, '.cover', 'This tensor is empty');
    assert.equal(await control(page, 'Shape').getAttribute('aria-invalid'), 'false');
  });

  await scenario('accepts the API\'s other spellings in a link', {}, async (page) => {
    await open(page, server, '?chip=910b1&op=le&dtype=half&shape=100');
    assert.deepEqual(
      await page.locator('.kernel select:visible').evaluateAll((all) => all.map(({ value }) => value)),
      ['Ascend910B1', 'less_equal', 'float16', 'balanced', 'auto', 'cold']);
    await shows(page, '.kernel .figures', '192 KiB');
    await shows(page, '.reading', 'Use 1:');
  });

  await scenario('takes a kernel by its operands, with a warm cache', {}, async (page) => {
    const operands = [{ name: 'x', role: 'input', dtype: 'float32' }, { name: 'y', role: 'output', dtype: 'int8' }];
    const kernel = { chip: '910B1', shape: '400000', cache: 'warm' };
    await open(page, server, `?${new URLSearchParams({ ...kernel, operands: JSON.stringify(operands) })}`);
    await shows(page, '.operands li', /y.*output.*int8/);
    const { points } = (await server.post('/sweeps', { ...kernel, operands })).json;
    assert.deepEqual((await readChart(page, 'npu-time')).series[0].points,
      points.map((point) => [point.block_dim, point.estimate.time_us]));
    await press(page, 'Choose an operator instead');
    await shows(page, '#field-method-hint', 'auto uses');
    await shows(page, '#field-scheme-hint', 'right for every size');
  });

  await scenario('leads to the Operator view, and shares its chip with other views', {}, async (page) => {
    const focus = (action) => page.evaluate(async (fields) => {
      const { currentFocus, setFocus } = await import('./lib/focus.js');
      setFocus('compare', fields);
      return currentFocus();
    }, action);
    await open(page, server);
    await control(page, 'Chip').selectOption('Ascend910B4');
    await press(page, 'Check your operator');
    await page.waitForURL(/view=operator/);
    assert.equal((await focus({ dtype: 'int32', shape: '777' })).chip, 'Ascend910B4');
    await page.getByRole('link', { name: 'Planner', exact: true }).click();
    await shows(page, '#field-shape-hint', '777');
    assert.equal(await control(page, 'Data type').inputValue(), 'int32');
  });

  await scenario('plans in saturating mode, and keeps it in the link', {}, async (page) => {
    // This recipe's subtraction wraps around, unless it saturates.
    await open(page, server, '?dtype=int32&method=arithmetic');
    await shows(page, '.findings', 'inexact_method');
    await page.getByText('More options').click();
    await control(page, 'Saturating mode').selectOption('On');
    await page.locator('.findings', { hasText: 'inexact_method' }).waitFor({ state: 'detached' });
    await page.reload();
    assert.equal(await control(page, 'Saturating mode').inputValue(), 'true');
  });

  await scenario('keeps every digit of a count beyond 2^53', {}, async (page) => {
    await open(page, server, '?shape=9007199254740993');
    await shows(page, '#field-shape-hint', '9,007,199,254,740,993');
  });

  await scenario('drops a slow reply once a newer one is asked for', {}, async (page) => {
    await open(page, server);
    const held = new Promise((resolve) => page.route('**/sweeps',
      (route) => (route.request().postDataJSON().shape === '111' ? resolve() : route.continue())));
    await control(page, 'Shape').fill('111');
    await held;
    const dropped = page.waitForEvent('requestfailed');
    await control(page, 'Shape').fill('222');
    assert.equal((await dropped).postDataJSON().shape, '111');
    await shows(page, '#field-shape-hint', '222');
    assert.equal(await page.locator('.cover').textContent(), '');
  });

  const phone = { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } };
  await scenario('follows the browser\'s language, theme and width', phone, async (page) => {
    const root = page.locator('html');
    await open(page, server);
    await shows(page, '.reading', '此芯片有 48 个核');
    assert.equal(await root.getAttribute('data-theme'), 'dark');
    assert.equal(await root.evaluate((html) => html.scrollWidth), 360);
    await press(page, 'English');
    await press(page, 'Light');
    await page.reload();
    await shows(page, '.reading', '48 cores');
    assert.equal(await root.getAttribute('data-theme'), 'light');
  });

  const chinese = { locale: 'zh-CN', refusals: /400/ };
  await scenario('shows the server\'s messages in Chinese, with its own labels', chinese, async (page) => {
    await page.goto(`${server.url}/?chip=910B9`);
    await shows(page, '#field-chip-error', /未知芯片“910B9”。.*“添加芯片”/);
    assert.doesNotMatch(await page.locator('#field-chip-error').innerText(), /GET|POST|⟦/);
  });

  await scenario('cancels a run and keeps it', {}, async (page) => {
    await open(page, server);
    await unfold(page, 'Benchmark', 'Stored runs');
    await control(page, 'BLOCK_DIMs').fill('');
    await control(page, 'Repeats').fill('100');
    await press(page, 'Start benchmark');
    await page.getByRole('progressbar').first().waitFor();
    await page.getByRole('button', { name: 'Cancel' }).dblclick();
    await shows(page, '.runs li', 'Cancelled');
    assert.deepEqual((await server.get('/runs')).json.runs.map((run) => run.status), ['cancelled']);
  });

  await scenario('overlays chips and schemes beside device points, and saves them', {}, async (page) => {
    const imported = await server.post('/runs/import?chip=910B1', CAPTURE);
    assert.equal(imported.status, 201);
    await open(page, server, '?shape=1000,1001&overlay=chip:Ascend310P3');
    await control(page, 'Chip or scheme to overlay').selectOption('even');
    await press(page, 'Overlay');
    await shows(page, '.legend', 'Faulty plan');
    assert.equal(new URL(page.url()).searchParams.get('overlay'), 'chip:Ascend310P3,scheme:even');
    const even = (await server.post('/sweeps', { ...EXAMPLE, shape: '1000,1001', scheme: 'even' })).json;
    assert.deepEqual((await readChart(page, 'utilization')).series[2],
      { label: 'Planned utilization · even', points: pairs(even.points, 'core_utilization') });
    assert.deepEqual((await readChart(page, 'npu-time')).series[3],
      { label: 'Imported runs, measured on the NPU', points: [[8, 12.5]] });
    await unfold(page, 'Stored runs');
    await shows(page, '.runs li', 'NPU');
    await assertAccessible(page);

    const csv = String(await save(page, 'CSV'));
    assert.match(csv, /^planned,Ascend910B1,even,,7,.*uncovered/m);
    assert.match(csv, /^device,.*,12\.5,/m);
    assert.equal((await save(page, 'PNG')).toString('latin1', 1, 4), 'PNG');
    await press(page, 'Remove even');
    await page.locator('.legend', { hasText: 'even' }).first().waitFor({ state: 'detached' });
  });

  await scenario('starts a run, and finds it again after a restart', {}, async (page) => {
    const first = await startServer();
    await open(page, first, '?shape=64,1024');
    await unfold(page, 'Benchmark', 'Stored runs');
    await control(page, 'BLOCK_DIMs').fill('8, 48');
    await control(page, 'Label').fill(MARKUP);
    await press(page, 'Start benchmark');
    await shows(page, '.runs li', 'Done');
    const before = await readChart(page, 'host-time');
    assert.deepEqual(before.series[0].points.map(([blockDim]) => blockDim), [8, 48]);
    await page.goto('about:blank');
    await first.stop();

    const second = await startServer({ db: first.db });
    await open(page, second);
    await unfold(page, 'Stored runs');
    await control(page, `Run 1 · ${MARKUP}`).check();
    await shows(page, '.legend', MARKUP);
    assert.equal(await page.locator('main img, main b').count(), 0);
    await shows(page, '.host-time-panel', 'Host CPU, not NPU time');
    const { points } = (await second.get('/runs/1')).json;
    assert.deepEqual((await readChart(page, 'host-time')).series, before.series);
    assert.deepEqual(before.series[0].points, pairs(points, 'host_ms'));
    assert.deepEqual((await readChart(page, 'utilization')).series[1].points,
      pairs(points, 'host_core_utilization'));

    await open(page, second, '?shape=64,1024'); // Its own kernel shows it unasked.
    assert.deepEqual((await readChart(page, 'host-time')).series,
      [{ label: `Run 1 · ${MARKUP}, measured on the host CPU`, points: pairs(points, 'host_ms') }]);

    await press(page, 'Delete');
    await press(page, 'Delete for good');
    await shows(page, '.runs', 'No runs yet');
    await page.locator('.host-time-panel').waitFor({ state: 'hidden' });
    assert.equal((await readChart(page, 'utilization')).series.length, 1);
    assert.equal((await second.get('/runs/1')).status, 404);
    await second.stop();
  });
});
