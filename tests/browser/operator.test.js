// The Operator view, from a dropped or chosen operator to a mended one.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { OPERATOR_CACHE, scratchFolder, startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, saved, shows, withPage } from './browser.js';
import { TAIL, archiveOf, codeOf, example, markedLine, store, typeOver } from './workbench.js';

const [KERNEL, HOST] = ['op_kernel/add_custom.cpp', 'op_host/add_custom.cpp'];
const ONE_CASE = 'chips=910B1&shapes=100';
const WIDE = { viewport: { width: 1440, height: 900 } };

const COMPARISON = fileURLToPath(new URL('../simulator/faults/less_equal', import.meta.url));

/** A copy of a folder in which `edit` has changed the text of each of these files. */
function editedCopy(source, paths, edit) {
  const folder = join(scratchFolder(), '我的 operator');
  cpSync(source, folder, { recursive: true });
  for (const path of paths.map((each) => join(folder, each))) {
    writeFileSync(path, edit(readFileSync(path, 'utf8')));
  }
  return folder;
}

/** Drops a file or folder as the desktop does, in the middle of the window. */
async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent',
      { type, x: 600, y: 450, data: { items: [], files: [path], dragOperationsMask: 1 } });
  }
}

const leads = (page, look, words) => shows(page, `.bar[data-look=${look}] .sentence`, words);
const openPanel = (page, name) => press(page.locator('.side-tabs'), name);
const followTab = (page, name) => page.locator('nav').getByRole('link', { name, exact: true }).click();

test('the operator view', async (t) => {
  const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const startUrl = `${server.url}/?view=operator`;
  const runCount = async () => (await server.get('/runs')).json.runs.length;

  const scenario = (name, options, steps) =>
    t.test(name, () => withPage(browser, { ...WIDE, ...options }, steps));

  /** Sees that a check has started by itself, and saves the time that it would take. */
  async function cancelCheck(page) {
    const idIn = (url, name) => Number(new URL(url).searchParams.get(name));
    await page.waitForURL((url) => idIn(url, 'check') > 0);
    const path = `/runs/${idIn(page.url(), 'check')}`;
    assert.equal((await server.get(path)).json.operator_id, idIn(page.url(), 'operator'));
    await server.delete(`${path}?keep=true`);
  }

  /** Stores an operator and opens it, with a check of one case. */
  async function open(page, folder, query = '') {
    const id = await store(server, readFileSync(archiveOf(folder)));
    await page.goto(`${startUrl}&operator=${id}&${ONE_CASE}${query}`);
  }

  await scenario('an example is checked, shared, mended and downloaded', {
    permissions: ['clipboard-read', 'clipboard-write'],
  }, async (page) => {
    await page.goto(startUrl);
    await shows(page, '.welcome', 'Drop your operator');
    await assertAccessible(page);
    await page.getByRole('button', { name: 'A tail fault' }).click();
    await leads(page, 'busy', /Building|Searching/);
    await page.locator('.bar progress').waitFor();
    await leads(page, 'fail', /^add_custom.cpp:\d+: No block writes element 16 of z\.$/);
    assert.equal(await markedLine(page), TAIL.faulty);
    await shows(page, '.side .fix', 'DataCopyPad');
    await shows(page, '.side', 'Only multiples of 16 pass');
    await assertAccessible(page);
    const headline = await page.locator('.bar .status').textContent();
    await press(page, 'Copy link');
    await shows(page, '.bar button', 'Copied');
    const link = await page.evaluate(() => navigator.clipboard.readText());

    await typeOver(page, TAIL.faulty, TAIL.mended);
    await leads(page, 'stale', 'Changed since this check');
    const mended = readFileSync(join(example('eight_blocks'), KERNEL), 'utf8');
    const { bytes } = await saved(page.locator('.bar'), 'Download');
    const { files } = (await server.get(`/operators/${await store(server, bytes)}?files=1`)).json;
    assert.equal(files.find(({ path }) => path === KERNEL).text, mended);
    await page.keyboard.press('Control+Enter');
    await leads(page, 'pass', /^No error in [\d,]+ cases, and the values are right/);
    assert.equal(await page.locator('.line-error, .finding-dot, .edited').count(), 0);
    assert.equal(await codeOf(page), mended);

    const runs = await runCount();
    await withPage(browser, { ...WIDE, colorScheme: 'dark' }, async (teammate) => {
      await teammate.goto(link);
      await leads(teammate, 'fail', 'No block writes');
      assert.equal(await teammate.locator('.bar .status').textContent(), headline);
      assert.equal(await markedLine(teammate), TAIL.faulty);
      await assertAccessible(teammate);
    });
    assert.equal(await runCount(), runs);
  });

  await scenario('an archive or a folder can be dropped, even on the editor', {}, async (page) => {
    await page.goto(startUrl);
    await shows(page, '.welcome', 'Drop your operator');
    await drop(page, archiveOf(example('race')));
    await leads(page, 'fail', 'can read its data before Add');
    await shows(page, '.CodeMirror-code > div:has(.line-other)', 'Add(zLocal');

    await drop(page, COMPARISON);
    await shows(page, '.file-tabs', 'op_kernel/less_equal.cpp');
    assert.equal(await codeOf(page), readFileSync(join(COMPARISON, 'op_kernel/less_equal.cpp'), 'utf8'));
    await cancelCheck(page);
  });

  await scenario('a chosen folder whose host code does not build can be corrected', {
    refusals: /status of 422/,
  }, async (page) => {
    const folder = editedCopy(example('correct'), [HOST], (text) => text.replace('units, cores', 'units, coreCount'));
    await page.goto(startUrl);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Choose a folder')]);
    await chooser.setFiles(folder);
    await leads(page, 'fail', /^add_custom.cpp:\d+: The code does not compile/);
    await page.reload();
    await shows(page, '.finding-note', 'coreCount');
    await shows(page, '.bar', 'nothing was run or stored');
    assert.match(await markedLine(page), /DivideUp\(units, coreCount\)/);
    await openPanel(page, 'Speed');
    await shows(page, '.side', 'The host code must build first');

    await openPanel(page, 'Reference');
    await page.getByLabel('Shapes').fill('100');
    await typeOver(page, 'coreCount', 'cores');
    await page.keyboard.press('Control+Enter');
    await leads(page, 'pass', 'No error');
  });

  await scenario('edits survive another tab, another language and a reload', {}, async (page) => {
    await open(page, example('eight_blocks'));
    await leads(page, 'pass', 'No error');
    const runs = await runCount();
    await press(page, HOST);
    await typeOver(page, 'BLOCK_DIM = 8', 'BLOCK_DIM = 24');
    const edited = await codeOf(page);
    assert.match(edited, /BLOCK_DIM = 24;/);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await shows(page, '.side-tabs :focus', 'Findings');

    // The user leaves while the edits are being stored.
    const storing = new Promise((resolve) => page.route('**/api/v1/operators', resolve));
    await page.keyboard.press('Control+Enter');
    const held = await storing;
    await followTab(page, 'Chips');
    await shows(page, '.chip-table', 'Ascend910B1');
    await held.continue();
    await (await held.request().response())?.finished();
    await followTab(page, 'Operator');
    assert.equal(await codeOf(page), edited);
    await press(page, '中文');
    await leads(page, 'stale', '检查之后已有改动');
    assert.equal(await codeOf(page), edited);
    await page.reload();
    await leads(page, 'stale', '检查之后已有改动');
    await page.locator('.file-tabs button:has(.edited)').click();
    assert.equal(await codeOf(page), edited);
    assert.equal(await runCount(), runs);
  });

  await scenario('a NumPy reference judges an operator that is not known', {
    refusals: /status of 4/,
  }, async (page) => {
    await open(page, editedCopy(example('correct'), [KERNEL, HOST, 'op_host/add_custom_tiling.h'],
      (text) => text.replaceAll('AddCustom', 'AddCustomMix').replace('void add_custom', 'void add_custom_mix')));
    await leads(page, 'unknown', 'the values were not checked');
    await press(page, 'Add a NumPy reference');
    await assertAccessible(page);
    const checkAgainst = async (expression) => {
      await openPanel(page, 'Reference');
      await page.getByLabel('NumPy expression').fill(expression);
      await leads(page, 'stale', 'Changed since this check');
      await press(page, 'Check with these');
    };
    await checkAgainst('x - y');
    await leads(page, 'fail', 'add_custom.cpp');
    assert.equal(await markedLine(page), 'Add(zLocal, xLocal, yLocal, count);');
    await checkAgainst('x + y');
    await leads(page, 'pass', 'the values are right');
  });

  await scenario('a proof finds the pair that breaks a comparison', {}, async (page) => {
    await open(page, COMPARISON, '&tab=proof');
    await page.locator('.side select[name=op]').selectOption('less');
    await press(page, 'Prove');
    await shows(page, '.side .lead', 'wrong for some inputs');
    await openPanel(page, 'Findings');
    await openPanel(page, 'Proof');
    await shows(page, '.side li', /For .* it gives (1|true), but the answer is (0|false)/);
    assert.equal(await page.locator('.without-edits').isVisible(), false);
    await typeOver(page, '#include', ' #include');
    await shows(page, '.side .without-edits', 'before your edits');
    await assertAccessible(page);
    await page.locator('.side select[name=op]').selectOption('less_equal');
    assert.equal(await page.locator('.side .lead').count(), 0);
  });

  await scenario('a sweep shows idle cores, and a replacement uses them', {}, async (page) => {
    await open(page, example('eight_blocks'), '&tab=speed');
    await shows(page, '.side li', '40 of the 48 cores have no work');
    await page.locator('.side li .place').first().click();
    await shows(page, '.CodeMirror-code .line-found', 'SetBlockDim');
    await page.locator('.side select[name=chip]').selectOption('Ascend910B3');
    await shows(page, '.side li', '32 of the 40 cores have no work');
    await assertAccessible(page);

    await openPanel(page, 'Replace');
    await press(page, 'Write a replacement');
    await shows(page, '.side tr', /Yours.*8.*20(\.0)?%/);
    await assertAccessible(page);
    await press(page, 'Open and check it');
    await shows(page, '.file-tabs', 'op_kernel/add_custom_tiles.h');
    await cancelCheck(page);
  });

  await scenario('a template opens as an operator, which can be deleted', {}, async (page) => {
    await page.goto(startUrl);
    await page.getByText('start a new operator from a template').click();
    for (const [label, value] of [['Name', 'MyBlend'], ['Types', 'float16'], ['Inputs', 'a，weight']]) {
      await page.locator('.template').getByLabel(label).first().fill(value);
    }
    await assertAccessible(page);
    await press(page, 'Create and open');
    await shows(page, '.file-tabs', 'op_kernel/my_blend.cpp');
    await cancelCheck(page);
    assert.match(await codeOf(page), /GM_ADDR a, GM_ADDR weight, GM_ADDR y/);

    const link = page.url();
    await page.getByRole('link', { name: 'Open another' }).click();
    const row = page.locator('.stored tr', { hasText: 'MyBlend' });
    page.once('dialog', (dialog) => dialog.accept());
    await press(row, 'Delete');
    await row.waitFor({ state: 'detached' });
    await withPage(browser, { refusals: /status of 404/ }, async (teammate) => {
      await teammate.goto(link);
      await shows(teammate, '[role=alert]', 'does not have that operator');
    });
  });
});
