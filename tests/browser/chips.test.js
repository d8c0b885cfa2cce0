import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, shows, withPage } from './browser.js';

const platformFile = (cores) => `[version]\nSoC_version=Prototype\nShort_SoC_version=Ascend910B
[SoCInfo]\ncore_type_list=CubeCore,VectorCore\nai_core_cnt=4\ncube_core_cnt=4
vector_core_cnt=${cores}\nmemory_size=34359738368\n[AICoreSpec]\nub_size=196608\n`;

const column = (page, index) => page.locator(`.chip-table td:nth-child(${index})`).allInnerTexts();
const answer = (page, call, value) => page.locator('.chip-detail tr', { hasText: call })
  .getByText(value, { exact: true }).waitFor();

async function drop(page, ...contents) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    texts.forEach((text) => transfer.items.add(new File([text], 'chip.ini')));
    return transfer;
  }, contents);
  await page.dispatchEvent('.chip-table', 'drop', { dataTransfer });
}

test('the chips view', async (t) => {
  const folder = scratchFolder();
  await writeFile(join(folder, 'Broken.ini'), platformFile('many'));
  const server = await startServer({ args: ['--cann-dir', folder] });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, options, steps) => t.test(name, () =>
    withPage(browser, options, async (page) => {
      await page.goto(`${server.url}/?view=chips`);
      await page.locator('.chip-detail summary').first().click();
      await answer(page, 'GetCoreNum()', '48');
      await steps(page);
    }));

  await scenario('names a chip file that could not be read', {}, async (page) => {
    const [{ message }] = (await server.get('/chips')).json.problems;
    await shows(page, '.chip-problems li', `Broken.ini ${message}`);
  });

  await scenario('sorts and filters, through a reload and into CSV', {}, async (page) => {
    const { chips } = (await server.get('/chips')).json;
    await press(page, 'GetCoreNum');
    await page.locator('[aria-sort=ascending] button').click();
    await page.reload();
    await page.locator('[aria-sort=descending]').waitFor();
    assert.deepEqual((await column(page, 3)).map(Number),
      chips.map((chip) => chip.core_num).sort((a, b) => b - a));

    await page.getByLabel('Filter').fill('310p3');
    assert.deepEqual(await column(page, 1), ['Ascend310P3']);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'CSV')]);
    assert.match(await readFile(await download.path(), 'utf8'),
      /^\uFEFFname,family,core_num,.*\r\nAscend310P3,Atlas inference,8,.*\r\n$/);
  });

  await scenario('shows a chip\'s answers and types, and goes Back', {}, async (page) => {
    const bfloat16 = page.locator('.chip-types tbody tr:first-child td:nth-child(3)');
    await page.locator('.chip-types summary').click();
    await answer(page, 'GetCoreMemSize(UB)', '196,352 B');
    assert.notEqual(await bfloat16.innerText(), '–');
    await press(page, 'Ascend310P3');
    await answer(page, 'GetCoreNumVector()', '7');
    assert.equal(await bfloat16.innerText(), '–');
    await page.goBack();
    await answer(page, 'GetCoreNumAic()', '24');
  });

  await scenario('adds, replaces and deletes a chip', { refusals: /40[09]|422/ }, async (page) => {
    await drop(page, '[version]\nSoC_version=Prototype\n', platformFile(8));
    await page.locator('.chip-upload .error', { hasText: 'chip.ini: ' }).waitFor();
    await answer(page, 'GetCoreMemSize(HBM)', '34,359,738,368 B');
    await drop(page, platformFile(12));
    await shows(page, '.chip-upload .question', 'the uploaded chip Prototype');
    await press(page, 'Replace it for everyone');
    await answer(page, 'GetCoreNum()', '12');
    await page.getByRole('button', { name: 'Delete', exact: true }).dblclick();
    assert.equal((await server.get('/chips/Prototype')).status, 200);
    await press(page, 'Delete for good');
    await answer(page, 'GetCoreNum()', '48');
    assert.equal((await server.get('/chips/Prototype')).status, 404);
  });

  await scenario('asks before it hides a real chip, marks that, and restores it', {}, async (page) => {
    const edited = platformFile(6).replace('Prototype', 'Ascend910B1');
    const cores = async () => (await server.get('/chips/910B1')).json.core_num;
    await drop(page, edited);
    await press(page, 'Add under this name');
    await shows(page, '.chip-detail h2', 'Ascend910B1-edited');
    assert.equal(await cores(), 48);

    await drop(page, edited);
    await shows(page, '.chip-upload .question', 'the real Ascend910B1');
    await assertAccessible(page);
    await press(page, 'Replace it for everyone');
    await shows(page, '.chip-table tr', 'Ascend910B1Replaced by an upload');
    await press(page, 'Plan on this chip');
    assert.equal(await page.locator('.planner [name=chip] :checked').first().textContent(),
      'Ascend910B1 (replaced by an upload)');
    await page.goBack();
    await press(page, 'Restore the real chip');
    await press(page, 'Delete the upload');
    await answer(page, 'GetCoreNum()', '48');
    assert.equal(await cores(), 48);
  });

  await scenario('passes axe on a laptop', {}, assertAccessible);

  const phone = { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 390, height: 800 } };
  await scenario('fits a phone, in Chinese and dark', phone, async (page) => {
    await page.getByText('平台接口的返回值').waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await assertAccessible(page);
  });
});
