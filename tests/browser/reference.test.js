import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { OPERATOR_CACHE, scratchFolder, startServer } from '../app/api/server.js';
import { assertAccessible, launchBrowser, press, saved, shows, withPage } from './browser.js';

const TOKEN = 'a-token-for-this-test-only';
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

const paths = (page) => page.locator('.api-route > summary > code').allTextContents();

const readSource = (path) => readFile(new URL(`../../${path}`, import.meta.url), 'utf8');

/** Copies each example on the page, and runs it. Gives the replies that it printed. */
async function runExamples(page, cwd) {
  const outputs = [];
  for (const example of await page.locator('.api-example').all()) {
    await press(example, 'Copy');
    await shows(example, 'button', 'Copied');
    const command = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(command.includes('$TILESCOPE_TOKEN'), !command.includes('health'), command);
    const { stdout } = await promisify(execFile)('sh', ['-c', command],
      { cwd, env: { PATH: process.env.PATH, TILESCOPE_TOKEN: TOKEN } });
    outputs.push(stdout && JSON.parse(stdout));
  }
  return outputs;
}

test('every text of the OpenAPI document has its Chinese in www/views/api/zh.json', async () => {
  const texts = new Set();
  JSON.parse(await readSource('configs/openapi.json'), (key, value) => {
    if (['summary', 'description'].includes(key) && typeof value === 'string') {
      texts.add(value);
    }
    return value;
  });
  const chinese = JSON.parse(await readSource('www/views/api/zh.json'));
  assert.deepEqual({
    missing: [...texts].filter((text) => !/\p{Script=Han}/u.test(chinese[text] ?? '')),
    leftOver: Object.keys(chinese).filter((text) => !texts.has(text)),
  }, { missing: [], leftOver: [] });
});

test('the API view', async (t) => {
  const server = await startServer({
    args: ['--cache-dir', OPERATOR_CACHE], env: { TILESCOPE_TOKEN: TOKEN },
  });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const api = (await server.get('/openapi.json')).json;
  const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })));
  const send = (path, body) => fetch(`${server.url}/api/v1/${path}`,
    { method: body ? 'POST' : 'GET', headers: { Authorization: `Bearer ${TOKEN}` }, body });

  const scenario = (name, query, options, steps) => t.test(name, () =>
    withPage(browser, { refusals: /status of 401/, ...options }, async (page) => {
      await page.goto(`${server.url}/?view=api${query}`);
      await page.locator('dialog input').fill(TOKEN);
      await page.keyboard.press('Enter');
      await page.locator('.api-route').first().waitFor();
      await steps(page);
    }));

  await scenario('lists every route, and opens one by keyboard', '', {}, async (page) => {
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(performance.getEntries())), /zh\.json/);
    assert.deepEqual((await paths(page)).sort(), operations.map(({ path }) => path).sort());
    await page.locator('summary', { hasText: '/api/v1/sweeps' }).press('Enter');
    await page.waitForURL(/open=sweep$/);
    await page.reload();
    // These come from three schemas that the request is made of.
    await shows(page, '.api-fields li', /^chip\*string/);
    await shows(page, '.api-fields li', /^scheme.*former_tail.*Default: balanced$/);
    await shows(page, '.api-fields li', /^block_dimsinteger\[\].*1 – 1,024 items$/);
    await shows(page, '.api-status', /^422/);
    await assertAccessible(page);

    const { bytes } = await saved(page.locator('.api-about'), 'Download openapi.json');
    assert.deepEqual(JSON.parse(bytes), { ...api, servers: [{ url: server.url }] });
  });

  await scenario('finds routes, and fields at any depth', '', {}, async (page) => {
    const search = page.getByRole('searchbox');
    await search.fill('DELETE calibration');
    assert.deepEqual(await paths(page), ['/api/v1/chips/{name}/calibration']);
    await search.fill('wrong_pairs');
    assert.deepEqual((await paths(page)).sort(), ['/api/v1/operators/{id}/proofs', '/api/v1/proofs']);
    await page.getByText('Found in wrong_pairs').first().click();
    await shows(page, 'mark', 'wrong_pairs');
    await search.fill('<b>nothing(');
    await shows(page, '.api-listing', 'No route or field');
    await page.reload();
    await shows(page, '.api-search', `0 of ${operations.length} routes`);
  });

  // Run 1 and import 1 stand for a team's data, and so does the calibration.
  const profile = api.paths['/api/v1/runs/import'].post.requestBody.content['text/csv'].example;
  await send('runs/import?chip=910B1', profile.replaceAll('Example', 'Real'));
  assert.equal((await (await send('chips/910B1/calibration', '{"force": true}')).json()).applied, true);

  const examples = '&open=uploadChip,getChip,compare,uploadOperator,importRuns,getHealth,getBackup';
  await scenario('has examples that run as copied', examples, CLIPBOARD, async (page) => {
    const cwd = scratchFolder();
    const save = async (name, path, body) => writeFile(join(cwd, name),
      Buffer.from(await (await send(path, JSON.stringify(body))).arrayBuffer()));
    for (const [name, x1] of Object.entries({ x1: [0, 0, 1], x2: [0, 1, 0], y: [1, 1, 1] })) {
      await save(`${name}.npy`, 'compare?format=npy', { chip: '910B1', op: 'eq', dtype: 'int8', x1, x2: 1 });
    }
    const { content } = api.paths['/api/v1/operators'].post.requestBody;
    await save('my_operator.zip', 'archives', content['application/json'].example);

    const [uploaded, chip, asJson, asForm, asFiles, stored, unpacked, imported, health]
      = await runExamples(page, cwd);
    assert.deepEqual(
      [uploaded.source, chip.name, asJson.y.length, asForm.y, imported.runs.length, health.status],
      ['uploaded', 'Ascend910B1', 3, [1, 1, 0], 1, 'ok']);
    assert.deepEqual([asFiles.y, asFiles.device.count], [[1, 1, 0], 1]);
    assert.deepEqual([stored.name, unpacked.name], ['CopyOne', 'CopyOne']);
    assert.match((await readdir(cwd)).join(), /\btilescope-\w+\.db\b/);
  });

  const writers = operations.filter(({ method, path }) =>
    ['delete', 'patch'].includes(method) || (method === 'post' && /chips|import/.test(path)));
  const risky = `&open=${writers.map(({ operationId }) => operationId)}`;
  await scenario('has examples that harm nothing real', risky, CLIPBOARD, async (page) => {
    const realData = () => Promise.all(['runs/1', 'runs?chip=910B1', 'operators', 'chips/910B1/calibration']
      .map(async (path) => (await send(path)).json()));
    const before = await realData();
    assert.ok((await runExamples(page, scratchFolder())).length >= writers.length);
    assert.deepEqual(await realData(), before);
  });

  const phone = { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } };
  const all = `&open=${operations.map(({ operationId }) => operationId)}`;
  await scenario('is wholly in Chinese, and fits a phone', all, phone, async (page) => {
    const prose = '.api-summary, .api-group h2, .api-meaning > p:not([class]), .api-status > :last-child';
    const texts = await page.locator(prose).allTextContents();
    assert.ok(texts.length > 1000);
    assert.deepEqual(texts.filter((text) => !/\p{Script=Han}/u.test(text)), []);
    assert.equal(await page.locator('.api-reference:has(.api-example)').count(), operations.length);
    assert.equal(await page.locator('html').evaluate((html) => html.scrollWidth), 360);
    await page.getByRole('searchbox').fill('备份');
    assert.deepEqual(await paths(page), ['/api/v1/backup']);
    await assertAccessible(page);
  });
});
