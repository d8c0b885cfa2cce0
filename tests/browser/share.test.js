import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { startServer } from '../app/api/server.js';
import { launchBrowser, withPage } from './browser.js';

const HOSTILE = 'it\'s $(echo run) `echo run` "基线"';
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

/** Puts one of share.js's buttons on the page, fed with `value`, and presses it. */
async function pressNew(page, maker, leading, value) {
  await page.evaluate(async ([name, args, result]) => {
    const element = (await import('./lib/share.js'))[name](...args, () => result);
    element.id = 'under-test';
    document.querySelector('.masthead').append(element);
  }, [maker, leading, value]);
  await page.locator('#under-test').click();
}

test('users\' text stays text when it leaves the page', async (t) => {
  const server = await startServer();
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));

  await t.test('in a curl command', () => withPage(browser, CLIPBOARD, async (page) => {
    await page.goto(`${server.url}/?view=chips`);
    await pressNew(page, 'curlButton', [], { method: 'POST', path: 'runs', body: { label: HOSTILE } });
    await page.getByText('Copied').waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const { stdout } = await promisify(execFile)(
      'sh', ['-c', `curl() { printf '%s\\n' "$@"; }; ${command}`]);
    assert.deepEqual(stdout.trimEnd().split('\n'), [
      '-X', 'POST', `${server.url}/api/v1/runs`,
      '-H', 'Content-Type: application/json', '-d', JSON.stringify({ label: HOSTILE }),
    ]);
  }));

  await t.test('in CSV', () => withPage(browser, {}, async (page) => {
    await page.goto(`${server.url}/?view=chips`);
    const saved = page.waitForEvent('download');
    await pressNew(page, 'csvButton', ['rows.csv'], [['=1+1', '@a', -2, 'a,"b"', null]]);
    assert.equal(await readFile(await (await saved).path(), 'utf8'),
      '\uFEFF\'=1+1,\'@a,-2,"a,""b""",\r\n');
  }));
});
