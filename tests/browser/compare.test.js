import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, shows, withPage } from './browser.js';

const control = (page, label) => page.getByLabel(label, { exact: true });
const settled = (page) => page.locator('.result[aria-busy="false"]').waitFor();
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
    assert.deepEqual((await rows(page, '.trace'))[1], ['2', `Sub(t, x2, t)${astray}`, 'nan', '0x7e00']);
    await shows(page, '.trace code', 'x1 = 0, x2 = inf');
    assert.deepEqual([...await downloaded(page, 'y.bin')], [1, 1, 0, 0, 0]);
    assert.deepEqual([...await downloaded(page, 'golden.bin')], [1, 1, 0, 1, 1]);
    await press(page, 'Trace y[2] = 0');
    await shows(page, '.trace .tag', 'y[2]');
    assert.equal((await rows(page, '.trace'))[0][2], '3');

    for (const [name, wrong] of [
      ['Wrap-around', [2]], ['float32 2^-126', [2]], ['Lost tail', [16384, 16385, 16386, 16387, 16388]],
    ]) {
      await press(page, name);
      await settled(page);
      assert.deepEqual((await rows(page, '.mismatches')).map(([element]) => element),
        wrong.map((index) => `y[${index}]`), name);
    }
    await shows(page, '.trace .hint', 'it is never computed or written');
    await page.goBack();
    await shows(page, '.recipe .tag', 'Your own');
    assert.match(await control(page, 'Recipe code').inputValue(), /0x1p-126/);
  });

  await scenario('typed values are not rounded', '&dtype=int64', {}, async (page) => {
    await control(page, 'x1').fill('[[9007199254740993 9007199254740992]]');
    await control(page, 'x2').fill('9007199254740992');
    await shows(page, '.result .figures', '[1, 2]');
    assert.deepEqual(await page.locator('.cells button').allTextContents(), ['0', '1']);
  });

  await scenario('files are compared, with a device\'s output', '', {}, async (page) => {
    await control(page, 'x2').fill('0');
    await drop(page, 'x1', '<b>a.npy', int8Npy([-1, 0, 1, 2]));
    await drop(page, 'y', 'y.bin', Buffer.from([1, 1, 0, 1]));
    await shows(page, '.device', 'Wrong elements: 1 of 4');
    assert.equal(await control(page, 'Data type').inputValue(), 'int8');
    assert.deepEqual(await rows(page, '.ranges'), [['3', '1', '0', '0']]);
    await assertAccessible(page);
    await press(page, '中文');
    await shows(page, '.device', '4 个元素中有 1 个错误');
    await page.reload();
    await shows(page, '#field-x1-error', '链接无法携带 @<b>a.npy');
  });

  await scenario('an error in a recipe is shown at its place', '', { refusals: /400/ }, async (page) => {
    const code = control(page, 'Recipe code');
    const recipe = await code.inputValue();
    await code.fill(recipe.replace('Sub(t, x2', 'Sub(t, nowhere'));
    await press(page, 'Go to line 3, column 8');
    assert.equal(await code.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), 'nowhere');
    await press(page, 'Discard edits');
    await shows(page, '.result .headline', '2 of 5');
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
    assert.match(String(await downloaded(page, 'Download SMT-LIB')), /check-sat/);
    await press(page, 'Use as inputs');
    await shows(page, '.result .headline', 'Wrong elements: 1 of 1');
    await press(page, 'Use minmax');
    await shows(page, '.result .headline', 'Matches the exact answer');
    assert.equal(await page.locator('.proof table').count(), 0);

    await control(page, 'x1').fill('1');
    await control(page, 'x2').fill('2');
    await control(page, 'Method').selectOption('auto');
    await control(page, 'Data type').selectOption('int8');
    await press(page, 'Prove the recipe');
    await shows(page, '.proof .headline', 'Exact on every pair');
    assert.deepEqual(await rows(page, '.proof'), [['Finite', '✓ Exact', '0 / 65,536', '–']]);
  });
});
