import assert from 'node:assert/strict';
import { test } from 'node:test';
import { coverageOf } from '../../www/views/planner/plan/coverage.js';
import { parseTiling } from '../../www/views/planner/tiling/text.js';
import { startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, readChart, shows, withPage } from './browser.js';

const ADD = { chip: 'Ascend910B1', op: 'add', dtype: 'float16' };

const REFUSED = { refusals: /status of 4(00|22)/ };

const editor = (page) => page.getByLabel('Your tiling numbers');

/** Where each box starts and how wide it is, in whole percent of its lane. */
const spans = (boxes) => boxes.evaluateAll((all) =>
  all.map(({ style }) => [style.left, style.width].map((value) => Math.round(parseFloat(value)))));

const SAMPLE = `constexpr int32_t TOTAL_LENGTH = 8 * 2048;  // all elements
constexpr int32_t USE_CORE_NUM = 48;
constexpr int32_t BLOCK_LENGTH = TOTAL_LENGTH / USE_CORE_NUM;
constexpr int32_t TILE_NUM = 8;
constexpr int32_t BUFFER_NUM = 2;
constexpr int32_t TILE_LENGTH = BLOCK_LENGTH / TILE_NUM / BUFFER_NUM;`;

const unfold = (page, title) => page.locator('summary', { hasText: title }).click();

function readsPastedText(schemes) {
  const parse = (text, scheme = 'even') =>
    parseTiling(text, { schemes, scheme, dtype: 'float16', elements: 16384n, chip: { core_num: 48 } });
  for (const text of [
    '{"tiling": {"blockLength": 2048, "tileNum": "8"}}',
    '{\r\n  "blockLength": 2048,\r\n  "tileNum": 8\r\n}',
    'tiling.set_blockLength(0x800); // was = 4\ntiling->tileNum = 8U;',
    '#define BLOCK_LENGTH 2048\nconstexpr int32_t TILE_NUM = BLOCK_LENGTH / 128 / 2;',
    '[INFO] 2025-01-31T08:15:02 [add.cpp:42] tiling: block_length=2048, tileNum is 8.',
    '[blockLength] 2048\n[tileNum] 8',
    'blockLength = 2048; tileNum = ascendcPlatform.GetCoreNum() / 6; OP_LOGE(c, "tileNum is 0");',
    'blockLength：2048，tileNum：8',
    'pid=123 op=Add took=1.5ms blockLength=2048 tileNum=8 coreNum=48 shape=[8,2048]',
    '[DEBUG] OP(77,python3):2025-01-31-08:15:02.123 blockLength[2048], tileNum[8].',
    'uint32_t tileNum = 0;\nconst int n = 1 << 3;\ntileNum = n;\nt.set_blockLength(\n  (uint32_t)n * 256);',
    'blockLength =\n  static_cast<uint32_t>(4\'096UL / sizeof(half));\ntileNum = 9 % 2 ? CeilDiv(15, 2) : 1;',
    'printf("tileNum = %d", tileNum); this->tileNum = tileNum; TILE_NUM = 8; blockLength = 2048;',
  ]) {
    assert.deepEqual(parse(text).tiling, { blockLength: 2048, tileNum: 8 }, text);
  }
  assert.deepEqual(parse('pid=123 tileNum=8 ubSize=196608').ignored, ['pid', 'ubSize']);
  assert.deepEqual(parse('{"dim0": 9007199254740993}', 'elewise').tiling, { dim0: '9007199254740993' });
  assert.deepEqual(parse(`this->blockLength = totalLength / AscendC::GetBlockNum();
    this->tileLength = this->blockLength / this->tileNum / 2;
    context->SetBlockDim(8); tiling.set_tileNum(8);`).tiling,
  { blockLength: 2048, tileLength: 128, blockDim: 8, tileNum: 8, totalLength: 16384 });

  for (const value of ['1.5', '-1', '2,048', '8 / 0', '8 +', '1 << 9999', '']) {
    assert.deepEqual(parse(`\ntileNum = ${value}`).problem,
      { kind: 'value', line: 2, name: 'tileNum', other: '' }, value);
  }
  for (const [text, kind, other = ''] of [
    ['tileNum = 1; TILE_NUM = 2', 'twice'],
    ['tileNum = 1; tileNum += 1;', 'value'],
    ['tileNum = loops; loops = tileNum * 2', 'twice'],
    ['tileNum = other', 'missing', 'other'],
    ['pid=1 tileNum=8 tileLenght=144', 'misspelt', 'tileLength'],
    ['blockDim=8 tileDataNum=144', 'scheme', 'big_small'],
    ['hello pid=1', 'nothing'],
  ]) {
    const { problem } = parse(text);
    assert.deepEqual([problem?.kind, problem?.other], [kind, other], text);
  }
}

/** The picture works its ranges out by itself, so they must add up to the server's counts. */
async function drawsWhatIsCounted(server) {
  const narrowing = [{ role: 'input', dtype: 'float32' }, { role: 'output', dtype: 'int8' }];
  const kernels = [ADD, { ...ADD, op: 'less' }, { chip: ADD.chip, operands: narrowing }];
  const total = (ranges) => Number(ranges.reduce((sum, { start, end }) => sum + end - start, 0n));
  for (const kernel of kernels) {
    for (const [scheme, tiling] of [
      ['even', { blockDim: 48 }], ['even', { blockDim: 7, tileNum: 8, tileLength: 150 }],
      ['former_tail', { blockDim: 5 }], ['big_small', { tileDataNum: 40 }],
      ['balanced', { blockDim: 3, formerNum: 0, tailLength: 5000, lastLength: 77 }],
    ]) {
      const plan = (await server.post('/plans', { ...kernel, shape: [16390], scheme, tiling })).json;
      const { lost, twice } = coverageOf(plan, { start: 0n, end: 20000n });
      const racing = plan.findings.find(({ code }) => code === 'overlap')?.elements ?? 0;
      assert.deepEqual([total(lost), total(twice)], [plan.unwritten, racing], scheme);
    }
  }
}

test('the plan card', async (t) => {
  const server = await startServer();
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, fields, options, steps) => t.test(name, () =>
    withPage(browser, options, async (page) => {
      await page.goto(`${server.url}/?${new URLSearchParams({ ...ADD, ...fields })}`);
      await page.locator('.plan .figures').first().waitFor();
      await steps(page);
    }));

  const { schemes } = (await server.get('/ops')).json;
  await t.test('reads numbers from JSON, C++ and logs', () => readsPastedText(schemes));
  await t.test('finds every lost and doubly written range', () => drawsWhatIsCounted(server));

  const eight = { shape: '400000', block_dim: 8 };
  await scenario('draws the plan and exports its code', eight, REFUSED, async (page) => {
    const { json: plan } = await server.post('/plans', { ...ADD, ...eight });
    await unfold(page, 'Cores, time');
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

  const broadcast = { shape: '64,33', shape2: '33' };
  await scenario('exports several types and families, and opens them', broadcast, {}, async (page) => {
    await unfold(page, 'Export as');
    await page.getByRole('checkbox', { name: 'float32' }).check();
    await page.getByRole('checkbox', { name: /310P/ }).check();
    await page.reload();
    await press(page, 'op_host/add_custom.cpp');
    await shows(page, '.export pre', /DT_FLOAT16, ge::DT_FLOAT\b.*ascend910b.*ascend310p/s);
    await page.route('**/operators/*/checks', () => {}); // The Operator view's own test builds it.
    await press(page, 'Open in the Operator view');
    await page.waitForURL(/view=operator&operator=\d/);
  });

  const sample = { shape: '16384', scheme: 'even' };
  await scenario('checks pasted numbers everywhere, and keeps them', sample, REFUSED, async (page) => {
    const pasted = `${SAMPLE}\npid=123\n${`// ${'a long comment '.repeat(40)}\n`.repeat(50)}`;
    await unfold(page, 'Check your own');
    await editor(page).fill(pasted);
    await shows(page, '.reading', 'At BLOCK_DIM 48, 4,096 of 16,384 outputs are never written.');
    await shows(page, '.ignored', 'pid');
    assert.doesNotMatch(await page.locator('.plan').innerText(), /100%/);
    assert.equal(await page.locator('.lane.lost').first().getAttribute('title'), 'Ranges: 768');
    const { series } = await readChart(page, 'utilization');
    assert.deepEqual(series.map(({ label, points }) => [label, points.length]), [
      ['Planned utilization · Your numbers', 1],
      ['Planned utilization · even, without your numbers', 96],
    ]);
    await unfold(page, 'Scan sizes');
    await page.getByLabel('To', { exact: true }).fill('30000');
    await press(page, 'Scan');
    await unfold(page, 'Benchmark');
    await press(page, 'Start benchmark');
    await shows(page, '.benchmark .outcome', /4,0\d\d outputs are wrong at BLOCK_DIM 48/);

    await page.getByRole('link', { name: 'Chips', exact: true }).click();
    await page.getByRole('link', { name: 'Planner', exact: true }).click();
    await press(page, '中文');
    await page.reload();
    await shows(page, '.scan .outcome', '只有 12,288 的倍数');
    await shows(page, '.benchmark .outcome', '个输出错误');
    await press(page, 'English');
    await shows(page, '.scan .outcome:not(.stale)', 'Only multiples of 12,288 pass.');
    assert.equal(await editor(page).inputValue(), pasted);
    await assertAccessible(page);

    await editor(page).fill(SAMPLE.replace('= 48', '= 8'));
    await shows(page, '.reading', 'Your numbers tile this shape correctly');
    for (const place of ['.scan', '.benchmark', '.host-time-panel .legend']) {
      await shows(page, place, 'Out of date');
    }
  });

  const few = { shape: '16384', scheme: 'elewise', block_dim: 20 };
  await scenario('keeps a chosen point at which fewer blocks launch', few, {}, async (page) => {
    await shows(page, '.plan > header', 'Blocks that this scheme launches: 8');
    await page.locator('.utilization canvas').press('ArrowRight');
    await page.waitForURL(/block_dim=21/);
    await page.locator('[name=block_dim][placeholder="21"]').waitFor();
    assert.equal(await page.getByLabel('BLOCK_DIM', { exact: true }).inputValue(), '21');
  });

  await scenario('draws the faults of pasted numbers', { shape: '16384' }, REFUSED, async (page) => {
    await page.getByText('Check your own tiling numbers').click();
    await editor(page).fill('tileLengt');
    await page.keyboard.type('x = 1');
    await shows(page, '#tiling-error', 'Did you mean "tileLength"');
    await shows(page, '.reading', 'Nothing is checked');
    assert.ok(await editor(page).evaluate((input) => input === document.activeElement));

    // 16 tiles of 144 run 256 elements past a block of 2048: the last ninth of what is drawn.
    await editor(page).fill('blockDim = 8; tileNum = 8; tileLength = 144');
    await page.getByRole('button', { name: 'Check these numbers as even' }).click();
    await shows(page, '.plan .findings li', 'elements 2,048 – 2,303 · 1,792 in all');
    const overlap = page.locator('.plan .findings li', { hasText: 'overlap' });
    assert.deepEqual(await spans(overlap.locator('.fault')), [[89, 11]]);
    assert.equal(await page.locator('.lane.twice').first().getAttribute('title'), 'Ranges: 7');
    assert.match(await overlap.locator('.fix').textContent(), /Shorten the last tile/);
    await page.getByText('Export as an Ascend C operator').click();
    await shows(page, '.export .refusal', /scheme|tiling/);
    await assertAccessible(page);
    await page.getByLabel('Export the balanced scheme').check();
    await shows(page, '.export pre', 'Compute');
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
    await unfold(page, 'Cores, time');
    await page.getByText('More options').click();
    await page.getByLabel('Tile length', { exact: true }).fill('1024');
    await shows(page, '.tiling-fields', 'tileLength = 1024;');
    await page.getByLabel('Your own Compute()').fill('LocalTensor<half> own;\nAdd(own, x1, x2);\nAbs(y, own);');
    await shows(page, '.plan .ub', 'own');
    await shows(page, '.source-notice a', 'Check the whole operator');
    await page.reload();
    await page.getByLabel('Buffers', { exact: true }).fill('many');
    await shows(page, '#field-buffers-error', 'buffers');
  });

  await scenario('scans sizes and opens one that breaks', { scheme: 'even' }, {}, async (page) => {
    const { json: scan } = await server.post('/scans', { ...ADD, scheme: 'even', block_dim: 2, to: 900 });
    await unfold(page, 'Scan sizes');
    await page.getByLabel('BLOCK_DIM', { exact: true }).fill('2');
    await page.getByLabel('To', { exact: true }).fill('900');
    await page.getByRole('button', { name: 'Scan', exact: true }).click();
    await shows(page, '.scan', `${scan.failing} of 900 sizes break.`);
    await page.getByRole('button', { name: 'Open the smallest' }).click();
    await shows(page, '.plan .findings .tag', 'Error');
    assert.equal(await page.getByLabel('Shape', { exact: true }).inputValue(),
      String(scan.smallest_failing));
    await page.locator('.scan .outcome:not(.stale)').waitFor();
    await page.getByLabel('BLOCK_DIM', { exact: true }).fill('3');
    await shows(page, '.scan', 'Out of date');
  });

  const vast = { shape: '9007199254740995', scheme: 'even', tiling: 'blockDim = 8' };
  await scenario('closes in on three lost elements beyond 2^53', vast, {}, async (page) => {
    const lost = page.locator('.plan .findings li',
      { hasText: 'elements 9,007,199,254,740,992 – 9,007,199,254,740,994' });
    assert.deepEqual((await spans(lost.locator('.fault'))).at(-1), [80, 20]);
  });
});
