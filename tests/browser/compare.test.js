import assert from 'node:assert/strict';
import { readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, shows, withPage } from './browser.js';

const control = (page, label) => page.getByLabel(label, { exact: true });
const settled = (page) => page.locator('.compare[aria-busy="false"]').waitFor();
const rows = (page, selector) => page.locator(`${selector} tbody tr`)
  .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFileSync(await download.path());
}

function drop(page, tensor, name, buffer) {
  return page.locator(`.tensor:has([name="${tensor}"]) [type="file"]`)
    .setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

/** Drops files, given as bytes by name, on a part of the page that is no drop zone. */
async function dropAnywhere(page, files, selector = '.masthead') {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    entries.forEach(([name, bytes]) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, [...bytes]]));
  await page.dispatchEvent(selector, 'drop', { dataTransfer });
}

const openTab = (page, name) => page.locator('.masthead').getByRole('link', { name }).click();
const unfold = (page, summary) => page.locator('summary', { hasText: summary }).click();

function int8Npy(values) {
  const header = `{'descr': '|i1', 'fortran_order': False, 'shape': (${values.length},), }`;
  const text = `\x93NUMPY\x01\x00\x76\x00${header.padEnd(0x75)}\n`;
  return Buffer.concat([Buffer.from(text, 'latin1'), Buffer.from(values)]);
}

test('the compare view', async (t) => {
  const server = await startServer();
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, query, options, steps) => t.test(name, () =>
    withPage(browser, options, async (page) => {
      await page.goto(`${server.url}/?view=compare${query}`);
      await settled(page);
      await steps(page);
    }));

  await scenario('each example shows its fault, and Back returns', '', {}, async (page) => {
    assert.deepEqual((await rows(page, '.mismatches')).map((row) => row.slice(0, 5)),
      [['y[3]', '0', 'inf', '0', '1'], ['y[4]', '-inf', '-inf', '0', '1']]);
    const astray = '✗ Goes astray here. It makes a NaN of an infinity, and the answer is lost with it.';
    assert.deepEqual((await rows(page, '.trace'))[1],
      ['2', `Sub(t, x2, t)${astray}`, 'x2 = inf, t = inf', 'nan', '0x7e00']);
    await shows(page, '.trace code', 'x1 = 0, x2 = inf');
    await unfold(page, 'Figures and downloads');
    assert.deepEqual([...await downloaded(page, 'y.bin')], [1, 1, 0, 0, 0]);
    assert.deepEqual([...await downloaded(page, 'golden.bin')], [1, 1, 0, 1, 1]);
    await press(page, 'Trace y[2] = 0');
    await shows(page, '.trace .tag', 'y[2]');
    assert.equal((await rows(page, '.trace'))[0][3], '3');

    for (const [name, wrong] of [
      ['Wrap-around', [2]], ['float32 2^-126', [2]], ['Lost tail', [16384, 16385, 16386, 16387, 16388]],
    ]) {
      await press(page, name);
      await settled(page);
      assert.deepEqual((await rows(page, '.mismatches')).map(([element]) => element),
        wrong.map((index) => `y[${index}]`), name);
    }
    await shows(page, '.trace .astray', 'it is never computed or written');
    await shows(page, '.scheme-hint', 'It loses outputs');
    await page.goBack();
    await shows(page, '.recipe .tag', 'Your own');
    assert.match(await control(page, 'Recipe code').inputValue(), /0x1p-126/);
  });

  await scenario('typed values are not rounded', '&dtype=int64', {}, async (page) => {
    await control(page, 'x1').fill('[[9007199254740993 9007199254740992]]');
    await control(page, 'x2').fill('9007199254740992');
    await unfold(page, 'Figures and downloads');
    await shows(page, '.result .figures', '[1, 2]');
    assert.deepEqual(await page.locator('.cells button').allTextContents(), ['0', '1']);
  });

  await scenario('files are compared, with a device\'s output', '', {}, async (page) => {
    await control(page, 'x2').fill('0');
    await drop(page, 'x1', '<b>a.npy', int8Npy([-1, 0, 1, 2]));
    await drop(page, 'y', 'y.bin', Buffer.from([1, 1, 0, 1]));
    await shows(page, '.headline', 'The device’s output is wrong. Wrong elements: 1 of 4');
    await shows(page, '.trace', 'x1 = 2, x2 = 0 ✗ the device gave 1, should be 0');
    assert.equal(await control(page, 'Data type').inputValue(), 'int8');
    assert.deepEqual(await rows(page, '.ranges'), [['3', '1', '0', '0']]);
    await assertAccessible(page);
    await press(page, '中文');
    await shows(page, '.headline', '4 个元素中有 1 个错误');
    await page.reload();
    await shows(page, '#field-x1-error', '链接无法携带 @<b>a.npy');
  });

  const refused = { refusals: /400|ERR_UPLOAD_FILE_CHANGED/ };
  await scenario('every dropped file is used, and inherits nothing', '', refused, async (page) => {
    await dropAnywhere(page, {
      'output_z.bin': [1, 0, 0, 0],
      'golden.bin': [1, 1, 0, 0],
      'input_y.npy': int8Npy([2, 2, 2, 2]),
      'input_x.npy': int8Npy([1, 2, 3, 4]),
    });
    await shows(page, '.assignment', 'input_x.npy → x1, input_y.npy → x2, output_z.bin → y');
    await shows(page, '.assignment .error', 'golden.bin was not used');
    await shows(page, '.headline', 'The device’s output is wrong. Wrong elements: 1 of 4');
    await press(page, 'Swap x1 and x2');
    await shows(page, '.headline', 'Wrong elements: 4 of 4');

    await dropAnywhere(page, { 'b.bin': [2, 2, 2, 2], 'a.bin': [1, 2, 3, 4] });
    await shows(page, '#field-dtype-error', 'does not say its type');
    assert.equal(await control(page, 'Device’s output y').inputValue(), '');
    await control(page, 'Data type').selectOption('uint8');
    await control(page, 'Shape of x1').fill('2,2');
    await shows(page, '.tensor', 'read as uint8 in the shape 2,2');
    await dropAnywhere(page, { 'x2.npy': int8Npy([5]) }, '[name="x1"]');
    await shows(page, '.assignment', /x2.npy → x1.*were cleared/);
    assert.equal(await control(page, 'Shape of x1').inputValue(), '');
  });

  await scenario('a file may be rewritten after it is chosen', '&dtype=int8&x2=0', refused, async (page) => {
    const path = join(scratchFolder(), 'x1.bin');
    const chooser = page.locator('.tensor:has([name="x1"]) [type="file"]');
    writeFileSync(path, Buffer.from([1, 2, 3]));
    await chooser.setInputFiles(path);
    await shows(page, '.headline', '3 of 3');
    writeFileSync(path, Buffer.from([1, 2, 3, 4]));
    await control(page, 'Operator').selectOption('greater');
    await settled(page);
    assert.deepEqual(await page.locator('.cells button').allTextContents(), ['1', '1', '1']);

    // This one is too large to be copied. Without x2 it is not sent until it has changed.
    await control(page, 'x2').fill('');
    truncateSync(path, 65 << 20);
    await chooser.setInputFiles(path);
    await shows(page, '.tensor', '65 MiB');
    utimesSync(path, 1, 1);
    await control(page, 'x2').fill('0');
    await shows(page, '.result', 'x1.bin was changed or removed on disk');
  });

  const allWrong = `&method=arithmetic&x1=${Array(120).fill('inf')}&x2=inf`;
  await scenario('every wrong element can be listed', allWrong, {}, async (page) => {
    await press(page, 'Next page');
    await shows(page, '.trace .tag', 'y[50]');
    await control(page, 'From element').fill('118');
    await page.keyboard.press('Enter');
    await shows(page, '.pager', '2 of 120 listed');
    await press(page, 'y[119]');
    await shows(page, '.trace .tag', 'y[119]');
    assert.deepEqual((await rows(page, '.mismatches')).map(([name]) => name), ['y[118]', 'y[119]']);
    assert.equal(String(await downloaded(page, 'All as CSV')).trim().split('\n').length, 121);
  });

  await scenario('work outlasts a tab, a language and a reload', '&dtype=int8', {}, async (page) => {
    await drop(page, 'x1', 'a.npy', int8Npy([1, 2]));
    await control(page, 'x2').fill('1');
    await shows(page, '.headline', '2 of 2');
    await unfold(page, 'Show the code');
    const code = `${await control(page, 'Recipe code').inputValue()}// ${'A long comment. '.repeat(900)}`;
    await control(page, 'Recipe code').fill(code);
    await shows(page, '.source-notice a[href="?view=operator"]');
    const held = new Promise((resolve) => page.route('**/proofs', resolve, { times: 1 }));
    await press(page, 'Prove the recipe');
    await openTab(page, 'API');
    await openTab(page, 'Compare');
    await shows(page, '.proof', 'Proving…');
    await (await held).continue();
    await shows(page, '.proof .ruling', 'Exact on every pair');
    await press(page, '中文');
    await shows(page, '.answer', /2 个元素全部.*已证明/);
    await shows(page, '.proof .hint', /穷举所有输入对。 \p{Script=Han}/u);
    await page.reload();
    assert.equal(await control(page, '计算步骤代码').inputValue(), code);
  });

  await scenario('the chip, type and shape follow the user', '', {}, async (page) => {
    await openTab(page, 'API');
    await page.evaluate(async () => (await import('./lib/focus.js'))
      .setFocus('planner', { chip: 'Ascend310P3', dtype: 'float32', shape: '3,100' }));
    await openTab(page, 'Compare');
    await shows(page, '.headline', '300 of 300');
    assert.match(page.url(), /chip=Ascend310P3&op=less_equal&dtype=float32/);
    await control(page, 'Shape of x1').fill('7');
    await shows(page, '.headline', '7 of 7');
    assert.equal(await page.evaluate(async () => (await import('./lib/focus.js')).currentFocus().shape), '7');
  });

  await scenario('an error in a recipe is shown at its place', '', { refusals: /400/ }, async (page) => {
    await unfold(page, 'Show the code');
    const code = control(page, 'Recipe code');
    const recipe = await code.inputValue();
    await code.fill(recipe.replace('Sub(t, x2', 'Sub(t, nowhere'));
    await press(page, 'Go to line 3, column 8');
    assert.equal(await code.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), 'nowhere');
    await press(page, 'Discard edits');
    await shows(page, '.headline', '2 of 5');
    assert.equal(await code.inputValue(), recipe);
  });

  const wrapping = '&op=ge&dtype=int32&method=arithmetic&x1=1&x2=2';
  await scenario('a proof can be cancelled, and its counterexample is traced', wrapping, {}, async (page) => {
    await page.route('**/proofs', () => {}, { times: 1 });
    await Promise.all([page.waitForRequest('**/proofs'), press(page, 'Prove the recipe')]);
    await Promise.all([page.waitForEvent('requestfailed'), press(page, 'Cancel')]);
    await press(page, 'Prove the recipe');
    await shows(page, '.trace .astray', /Sub\(t, x2, x1\).*wraps/);
    await shows(page, '.proof', 'not about silicon');
    await assertAccessible(page);
    await shows(page, '.headline', 'The proof found inputs on which the recipe is wrong');
    await unfold(page, 'Prove it outside this page');
    assert.match(String(await downloaded(page, 'Download SMT-LIB')), /check-sat/);
    await press(page, 'Use as inputs');
    await shows(page, '.headline', 'Wrong elements: 1 of 1');
    await press(page, 'Use minmax');
    await shows(page, '.headline', 'matches the exact answer');
    assert.equal(await page.locator('.proof table').count(), 0);

    await control(page, 'x1').fill('1');
    await control(page, 'x2').fill('2');
    await control(page, 'Method').selectOption('auto');
    await control(page, 'Data type').selectOption('int8');
    await press(page, 'Prove the recipe');
    await shows(page, '.proof .ruling', 'Exact on every pair');
    assert.deepEqual(await rows(page, '.proof'), [['Finite', '✓ Exact', '0 / 65,536', '–']]);
  });
});
