import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder, startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, saved, shows, withPage } from './browser.js';

const TOKEN = 'a-token-for-this-test-only';
const OPTIONS = { refusals: /status of 401/, permissions: ['clipboard-read', 'clipboard-write'] };
const RUN = { chip: '910B1', op: 'add', dtype: 'float16', shape: [64], block_dims: [1], label: 'kept' };

const stored = (page) => page.evaluate(() => Object.values(localStorage));

async function enter(page, token) {
  await page.getByLabel('Access token').fill(token);
  await page.keyboard.press('Enter');
}

test('a server with a token', async (t) => {
  const server = await startServer({ env: { TILESCOPE_TOKEN: TOKEN } });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  await server.post('/runs', RUN);

  const scenario = (name, query, steps) => t.test(name, () =>
    withPage(browser, OPTIONS, async (page) => {
      const urls = [];
      page.on('request', (request) => urls.push(request.url()));
      page.on('framenavigated', (frame) => urls.push(frame.url()));
      await page.goto(`${server.url}/${query}`);
      await steps(page);
      assert.deepEqual(urls.filter((url) => url.includes(TOKEN)), []);
    }));

  await scenario('is asked for it once, until it is forgotten', '', async (page) => {
    await enter(page, '');
    await shows(page, 'dialog [role=alert]', 'Type or paste the token');
    await enter(page, '令牌');
    await shows(page, 'dialog [role=alert]', 'only ASCII');
    await enter(page, 'a-guess');
    await shows(page, 'dialog [role=alert]', 'does not accept this token');
    assert.equal(await page.locator('dialog').count(), 1);
    assert.deepEqual(await stored(page), []);
    await assertAccessible(page);

    await enter(page, ` ${TOKEN} `);
    await shows(page, '.reading', '48 cores');
    await page.getByRole('link', { name: 'Runs' }).click();
    await shows(page, '.run-history', 'kept');
    assert.deepEqual(await stored(page), [TOKEN]);

    await press(page, 'Forget token');
    await page.getByRole('dialog').waitFor();
    assert.deepEqual(await stored(page), []);
    assert.doesNotMatch(await page.locator('main').textContent(), /kept/);
  });

  await scenario('offers the dialog again after it is closed', '?view=chips', async (page) => {
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Escape');
    await shows(page, '.locked', 'cannot be shown without it');
    await assertAccessible(page);
    await press(page, 'Enter the token');
    await enter(page, TOKEN);
    await shows(page, '.chip-table', 'Ascend910B1');
  });

  await scenario('asks anew when the token has changed, and loses no work', '?view=runs', async (page) => {
    await enter(page, TOKEN);
    await shows(page, '.run-history tbody', 'Done');
    await page.locator('.run-calibration > summary').click();
    await shows(page, '.run-calibration', 'Not calibrated');
    await page.locator('.run-benchmark > summary').click();
    const start = page.locator('.run-start');
    await start.getByLabel('Shape', { exact: true }).fill('64');
    await start.getByLabel('Label').fill('sent again');
    await page.evaluate(() => localStorage.setItem(localStorage.key(0), 'last-year'));
    await press(start, 'Start benchmark');
    await shows(page, 'dialog', 'no longer works');
    await enter(page, TOKEN);
    await shows(page, '.run-history', 'sent again');
    assert.equal((await server.get('/runs?label=sent again')).json.runs.length, 1);
  });

  await scenario('saves files, and keeps the token out of a curl command', '?view=runs', async (page) => {
    await enter(page, TOKEN);
    const history = page.locator('.run-history');
    assert.match(String((await saved(history, 'Export CSV')).bytes), /kept/);
    await press(history, 'Copy as curl');
    await shows(history, 'button', 'Copied');
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()),
      `curl '${server.url}/api/v1/runs' -H "Authorization: Bearer $TILESCOPE_TOKEN"`);

    const backup = await saved(history, 'Download a backup');
    const db = join(scratchFolder(), backup.name);
    await writeFile(db, backup.bytes);
    const restored = await startServer({ db });
    assert.equal((await restored.get('/runs/1')).json.label, 'kept');
    await restored.stop();

    await page.getByRole('link', { name: 'Compare' }).click();
    const main = page.locator('main');
    await main.getByText('Figures and downloads').click();
    assert.deepEqual([...(await saved(main, 'golden.bin')).bytes], [1, 1, 0, 1, 1]);
    await main.getByText('Prove it outside this page').click();
    assert.match(String((await saved(main, 'Download SMT-LIB')).bytes), /\(check-sat\)/);

    await page.getByRole('link', { name: 'Planner' }).click();
    await page.getByText('Export as an Ascend C operator').click();
    assert.equal((await saved(main, 'Download .tar')).bytes.toString('latin1', 257, 262), 'ustar');
  });
});
