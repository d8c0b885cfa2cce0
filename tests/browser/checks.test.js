// Checks among the stored runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { probeFiles } from '../app/api/probe_operator.js';
import { OPERATOR_CACHE, startServer, waitFor } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, shows, withPage } from './browser.js';

const MARKUP = '<img src=x onerror=alert(1)>';

test('a check is shown by its verdict', async (t) => {
  const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const start = (attributes) =>
    server.post('/operators/1/checks', { chip: '910B1', shape: [8], cases: 4, attributes });
  await server.post('/operators', { files: probeFiles() });
  await start({ kernel: 'race', target: MARKUP });
  const report = await waitFor('the check', async () => (await server.get('/runs/1')).json.report);

  await withPage(browser, {}, async (page) => {
    await page.goto(`${server.url}/?runs=1`);
    await shows(page, '.runs li', /Probe.*Check.*Faults found/);
    await page.getByRole('link', { name: 'Run 1' }).click();
    await shows(page, '.run-verdict', 'The operator has an error.');
    await shows(page, '.run-findings', report.findings[0].message);
    await shows(page, '.run-findings', `target=${MARKUP}`);
    await shows(page, '.run-sentences', report.unchecked[0]);
    await shows(page, '.run-findings pre', report.findings[0].repeat);
    assert.doesNotMatch(await page.locator('.run-history tbody').innerText(), /Done/);
    assert.equal(await page.getByRole('link', { name: 'Open its operator' }).getAttribute('href'),
      '?view=operator&operator=1&check=1');
    await assertAccessible(page);
  });

  await start({ kernel: 'loop' });
  await withPage(browser, { locale: 'zh-CN' }, async (page) => {
    await page.goto(`${server.url}/?view=runs&run=2`);
    await shows(page, '.run-history', '发现缺陷');
    await shows(page, '.run-verdict', '正在');
    await press(page, '取消');
    await shows(page, '.run-verdict', '没有结论');
  });
});
