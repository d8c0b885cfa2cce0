import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseTiling } from '../../www/views/planner/plan/tiling_text.js';
import { startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, shows, withPage } from './browser.js';

const ADD = { chip: 'Ascend910B1', op: 'add', dtype: 'float16' };

const REFUSED = { refusals: /status of 4(00|22)/ };

const editor = (page) => page.getByLabel('Your tiling numbers');

/** Where each box starts and how wide it is, in whole percent of its lane. */
const spans = (boxes) => boxes.evaluateAll((all) =>
  all.map(({ style }) => [style.left, style.width].map((value) => Math.round(parseFloat(value)))));

test('tiling numbers are read from JSON, C++ and logs', () => {
  for (const text of [
    '{"tiling": {"blockLength": 2048, "tileNum": "8"}}',
    'tiling.set_blockLength(0x800); // was = 4\ntiling->tileNum = 8U;',
    '#define BLOCK_LENGTH 2048\nconstexpr int32_t TILE_NUM = BLOCK_LENGTH / 128 / 2;',
    '[INFO] 2025-01-31T08:15:02 [add.cpp:42] tiling: block_length=2048, tileNum is 8.',
    'blockLength：2048，tileNum：8',
  ]) {
    assert.deepEqual(parseTiling(text).tiling, { blockLength: 2048, tileNum: 8 }, text);
  }
  assert.deepEqual(parseTiling('{"dim0": 9007199254740993}\nstep 2'),
    { tiling: { dim0: '9007199254740993' }, skipped: [2] });
  for (const value of ['1.5', '-1', '8 + 1', '1 << 4', '2,048', '8 / 0', 'other', '(8)', '']) {
    assert.deepEqual(parseTiling(`\ntileNum = ${value}`).problem,
      { kind: 'value', line: 2, name: 'tileNum' }, value);
  }
  assert.equal(parseTiling('tileNum = 1; TILE_NUM = 2').problem.kind, 'twice');
  assert.equal(parseTiling('hello').problem.kind, 'nothing');
});

test('the plan card', async (t) => {
  const server = await startServer();
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, fields, options, steps) => t.test(name, () =>
    withPage(browser, options, async (page) => {
      await page.goto(`${server.url}/?${new URLSearchParams({ ...ADD, ...fields })}`);
      await page.locator('.plan .figures').waitFor();
      await steps(page);
    }));

  const eight = { shape: '400000', block_dim: 8 };
  await scenario('draws the plan and exports its code', eight, REFUSED, async (page) => {
    const { json: plan } = await server.post('/plans', { ...ADD, ...eight });
    assert.equal(await page.locator('.plan .core').count(), 48);
    assert.equal(await page.locator('.plan .core.idle').count(), 40);
    assert.equal(await page.locator('.tensor .lane').first().locator('> span').count(), 8);
    assert.equal(await page.locator('.plan .time .lane > span').count(),
      3 * plan.estimate.timeline.tiles.length);
    await shows(page, '.plan .time', `≈ ${Number(plan.estimate.time_us.toPrecision(3))} µs`);
    await shows(page, '.tiling-fields', `tileLength = ${plan.tile_length};`);

    const { files } = (await server.post('/exports', { ...ADD, ...eight })).json;
    await page.getByText('Export as an Ascend C operator').click();
    await page.getByRole('button', { name: files[1].path }).click();
    assert.equal(await page.locator('.export .output > pre').textContent(), files[1].text);
    const saved = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download .tar' }).click();
    assert.match((await saved).suggestedFilename(), /\.tar$/);
    await assertAccessible(page);

    await page.getByRole('button', { name: 'Edit as my own' }).click();
    await shows(page, '.plan > header .tag:visible', 'Your numbers');
    assert.ok((await editor(page).inputValue()).includes(`tileLength = ${plan.tile_length};`));
  });

  await scenario('draws the faults of pasted numbers', { shape: '16384' }, REFUSED, async (page) => {
    await page.getByText('Check your own tiling numbers').click();
    await editor(page).fill('tileLengt');
    await page.keyboard.type('x = 1');
    await shows(page, '#tiling-error', 'Did you mean "tileLength"');
    assert.ok(await editor(page).evaluate((input) => input === document.activeElement));

    // 16 tiles of 144 run 256 elements past a block of 2048: the last ninth of what is drawn.
    await editor(page).fill('blockDim = 8; tileNum = 8; tileLength = 144');
    await page.getByRole('link', { name: 'Check these numbers as even' }).click();
    await shows(page, '.plan .findings li', 'elements 2,048 – 2,303 · 1,792 in all');
    const overlap = page.locator('.plan .findings li', { hasText: 'overlap' });
    assert.deepEqual(await spans(overlap.locator('.fault')), [[89, 11]]);
    assert.match(await overlap.locator('.fix').textContent(), /Shorten the last tile/);
    await page.getByText('Export as an Ascend C operator').click();
    await shows(page, '.export .refusal', /scheme|tiling/);
    await assertAccessible(page);
  });

  await scenario('keeps pasted numbers for a new scheme', { shape: '16384' }, REFUSED, async (page) => {
    const pasted = 'blockDim = 8; tileNum = 8; tileLength = 144';
    await page.getByText('Check your own tiling numbers').click();
    await editor(page).fill(pasted);
    await shows(page, '#tiling-error', 'tileNum');
    await page.getByLabel('Scheme', { exact: true }).selectOption('even');
    await shows(page, '.plan .findings li', 'elements 2,048 – 2,303');
    assert.equal(await editor(page).inputValue(), pasted);
  });

  await scenario('follows the rarer options', { shape: '400000' }, REFUSED, async (page) => {
    await page.getByText('More options').click();
    await page.getByLabel('Tile length', { exact: true }).fill('1024');
    await shows(page, '.tiling-fields', 'tileLength = 1024;');
    await page.getByLabel('Your own Compute()').fill('LocalTensor<half> own;\nAdd(own, x1, x2);\nAbs(y, own);');
    await shows(page, '.plan .ub', 'own');
    await page.reload();
    await page.getByLabel('Buffers', { exact: true }).fill('many');
    await shows(page, '#field-buffers-error', 'buffers');
  });

  await scenario('scans sizes and opens one that breaks', { scheme: 'even' }, {}, async (page) => {
    const { json: scan } = await server.post('/scans', { ...ADD, scheme: 'even', to: 900 });
    await page.getByLabel('To', { exact: true }).fill('900');
    await page.getByRole('button', { name: 'Scan', exact: true }).click();
    await shows(page, '.scan', `${scan.failing} of 900 sizes break.`);
    await page.getByRole('button', { name: 'Open the smallest' }).click();
    await shows(page, '.plan .findings .tag', 'Error');
    assert.equal(await page.getByLabel('Shape', { exact: true }).inputValue(),
      String(scan.smallest_failing));
  });

  const vast = { shape: '9007199254740995', scheme: 'even', tiling: 'blockDim = 8' };
  await scenario('closes in on three lost elements beyond 2^53', vast, {}, async (page) => {
    const lost = page.locator('.plan .findings li',
      { hasText: 'elements 9,007,199,254,740,992 – 9,007,199,254,740,994' });
    assert.deepEqual((await spans(lost.locator('.fault'))).at(-1), [80, 20]);
  });
});
