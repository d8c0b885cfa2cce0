// Whole jobs that cross the views, in both browsers and both languages.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { OPERATOR_CACHE, sample, scratchFolder, startServer, waitFor } from '../app/api/server.js';
import { launchBrowser, launchFirefox, press, readChart, shows, withPage } from './browser.js';
import { TAIL, archiveOf, codeOf, example, markedLine, store, typeOver } from './workbench.js';

const BROWSERS = { Firefox: launchFirefox, Chromium: launchBrowser };

const WORDS = {
  'en-US': {
    lostTail: 'No block writes element 16 of z', passed: 'the values are right', speed: 'Speed',
    idle: 'cores have no work', download: 'Download', faulty: 'Faults found', done: 'Done', cores: '12 cores',
  },
  'zh-CN': {
    lostTail: '没有任何块写入 z 的第 16 个元素', passed: '数值也正确', speed: '性能',
    idle: '个空闲', download: '下载', faulty: '发现缺陷', done: '已完成', cores: '12 核',
  },
};

const PLATFORM = `[version]\nSoC_version=Prototype\nShort_SoC_version=Ascend910B
[SoCInfo]\ncore_type_list=CubeCore,VectorCore\nai_core_cnt=6\ncube_core_cnt=6
vector_core_cnt=12\n[AICoreSpec]\nub_size=196608\n`;
const PROFILE = `Op Name,OP Type,Task Type,Task Duration(us),Block Dim,Input Shapes,Input Data Types
a,Add,AI_VECTOR_CORE,90,8,"1024,2048;1024,2048",FLOAT16;FLOAT16
a,Add,AI_VECTOR_CORE,40,48,"1024,2048;1024,2048",FLOAT16;FLOAT16
`;

/** @param {string} selector Of something that holds a file input. */
function chooseFile(page, selector, name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return page.locator(`${selector} input[type=file]`).first().setInputFiles(path);
}

/** A browser renames a download while it saves it, so a file that was just listed may be gone. */
function readUnlessGone(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    assert.equal(error.code, 'ENOENT');
    return Buffer.alloc(0);
  }
}

/** The first zip in the folder that has been written to its end. */
const savedZip = (folder) => waitFor('the download', () => readdirSync(folder)
  .map((name) => readUnlessGone(join(folder, name))).find((bytes) => bytes.includes('PK\x05\x06')));

async function openView(page, view) {
  await page.locator(`nav [data-view=${view}]`).click();
  await page.locator(`main[data-view=${view}] .view`).waitFor();
}

const named = (page, name) => page.locator(`main [name=${name}]`).first();

async function mendAnOperator(page, words) {
  await openView(page, 'operator');
  await page.locator('.welcome input:not([webkitdirectory])').setInputFiles(archiveOf(example('tail_fault')));
  await shows(page, '.sentence', words.lostTail);
  assert.equal(await markedLine(page), TAIL.faulty);
  await typeOver(page, TAIL.faulty, TAIL.mended);

  await openView(page, 'runs');
  await shows(page, '.run-history', words.faulty);
  await openView(page, 'operator');
  await page.reload();
  assert.ok((await codeOf(page)).includes(TAIL.mended));
  await page.locator('.bar[data-look=stale]').waitFor();
  await page.keyboard.press('Control+Enter');
  await shows(page, '.sentence', words.passed);

  await press(page.locator('.side-tabs'), words.speed);
  await shows(page, '.side li', words.idle);
}

async function judgeADevice(page) {
  await openView(page, 'compare');
  await named(page, 'x2').fill('2');
  await named(page, 'x1').fill('1, 2, 3');
  await chooseFile(page, '.tensor:has([name=y])', 'y.bin', Buffer.from([1, 0, 0]));
  await shows(page, '.result', 'y[1]');
  await page.locator('.answer[data-verdict=wrong]').waitFor();

  await openView(page, 'runs');
  await chooseFile(page, '.run-import', 'op_summary.csv', PROFILE);
  await shows(page, '.run-files', 'op_summary.csv');
  await page.locator('.run-import button.primary').click();
  await page.locator('.chart.run-device canvas').waitFor();
  assert.deepEqual((await readChart(page, 'run-device')).series[0].points, [[8, 0.09], [48, 0.04]]);

  await openView(page, 'api');
  await page.getByRole('searchbox').fill('import');
  await page.locator('summary', { hasText: '/api/v1/runs/import' }).first().click();
  await shows(page, '.api-example', 'curl');

  await openView(page, 'compare');
  await shows(page, '.result', 'y[1]');
}

async function planForANewChip(page, words) {
  await openView(page, 'chips');
  await chooseFile(page, '.chip-upload', 'Prototype.ini', PLATFORM);
  await shows(page, '.chip-table', 'Prototype');

  await openView(page, 'planner');
  await named(page, 'chip').selectOption('Prototype');
  await named(page, 'shape').fill('64,4096');
  await page.waitForURL(/shape=64/);
  await shows(page, '.reading', '66.7%');
  assert.equal((await readChart(page, 'utilization')).painted[words.cores], 12);

  await openView(page, 'runs');
  await page.locator('.run-benchmark > summary').click();
  const start = page.locator('.run-start');
  assert.equal(await start.locator('[name=chip]').inputValue(), 'Prototype');
  assert.equal(await start.locator('[name=shape]').inputValue(), '64,4096');
  await start.locator('[name=shape]').press('Enter');
  await shows(page, '.run-history tbody tr', new RegExp(`${words.done}.*Prototype`));
}

const viewport = { width: 1440, height: 900 };
const settings = Object.keys(BROWSERS)
  .flatMap((name) => Object.keys(WORDS).map((locale) => ({ name, locale })));

for (const { name, locale } of sample(settings, 3)) {
  test(`${name} in ${locale}`, async (t) => {
    const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
    const downloads = scratchFolder();
    const browser = await BROWSERS[name](downloads);
    t.after(() => Promise.all([browser.close(), server.stop()]));
    await withPage(browser, { locale, viewport }, async (page) => {
      await page.goto(server.url);
      await mendAnOperator(page, WORDS[locale]);
      await press(page.locator('.bar'), WORDS[locale].download);
      const id = await store(server, await savedZip(downloads));
      const { files } = (await server.get(`/operators/${id}?files=1`)).json;
      assert.ok(files.some(({ text }) => text.includes(TAIL.mended)));
      await judgeADevice(page);
      await planForANewChip(page, WORDS[locale]);
    });
  });
}
