import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { test } from 'node:test';
import { OPERATOR_CACHE, startServer } from '../app/api/server.js';
import { launchBrowser, press, saved, shows, withPage } from './browser.js';

const PREFIX = '/tools/tilescope';
const ERROR_PAGE = '<html><body><h1>Proxy error</h1></body></html>';

/**
 * Serves `upstream` under PREFIX, and nothing else. While `canned` is set, it answers every
 * request of the API with that instead.
 */
async function startProxy(t, upstream) {
  const proxy = { url: '', canned: null, passesHost: true };
  const listener = createServer((incoming, reply) => {
    const { method, url, headers } = incoming;
    if (!url.startsWith(`${PREFIX}/`)) {
      reply.writeHead(404).end();
    } else if (proxy.canned && url.includes('/api/v1/')) {
      incoming.resume();
      reply.writeHead(proxy.canned.status, proxy.canned.headers).end(proxy.canned.body);
    } else {
      const host = proxy.passesHost ? headers.host : new URL(upstream).host;
      incoming.pipe(request(upstream + url.slice(PREFIX.length),
        { method, headers: { ...headers, host }, agent: false },
        (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers))))
        .on('error', () => reply.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  t.after(() => listener.close().closeAllConnections());
  proxy.url = `http://127.0.0.1:${listener.address().port}${PREFIX}/`;
  return proxy;
}

const errorPage = (status) => ({ status, headers: { 'Content-Type': 'text/html' }, body: ERROR_PAGE });

test('behind a proxy', async (t) => {
  const server = await startServer({ args: ['--cache-dir', OPERATOR_CACHE] });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const scenario = (name, options, steps) => t.test(name, () => withPage(browser, options, steps));

  await scenario('every view works under a sub-path', {}, async (page) => {
    const proxy = await startProxy(t, server.url);
    const urls = [];
    page.on('request', (each) => urls.push(each.url()));
    await page.goto(proxy.url);
    await shows(page, '.reading', '48 cores');
    for (const [name, selector] of [
      ['Chips', '.chip-detail'], ['Compare', '.mismatches'], ['API', '.api-route'],
      ['Runs', '.run-history'],
    ]) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.locator(selector).first().waitFor();
    }
    const { bytes } = await saved(page.locator('.run-history'), 'Download a backup');
    assert.equal(bytes.toString('latin1', 0, 15), 'SQLite format 3');
    await page.goto(`${proxy.url}?view=api&open=getMetrics`);
    assert.equal(await page.locator('.api-example pre').textContent(), `curl '${proxy.url}metrics'`);
    assert.deepEqual(urls.filter((url) => !url.startsWith(proxy.url)), []);
  });

  await scenario('a Host that is not passed on is explained', { refusals: /403/ }, async (page) => {
    const proxy = await startProxy(t, server.url);
    await page.goto(proxy.url);
    await shows(page, '.plan .figures', 'Balance');
    proxy.passesHost = false;
    await press(page, 'Small tensor');
    await shows(page, '.sweep [role=alert]', 'pass the Host header on');

    await page.route('**/main.js', (route) => route.fulfill({ status: 403 }));
    await page.reload();
    await shows(page, '.unstarted', 'pass the Host header on');
  });

  await scenario('the proxy\'s own pages are explained', { refusals: /status of/ }, async (page) => {
    const proxy = await startProxy(t, server.url);
    proxy.canned = errorPage(500);
    await page.goto(`${proxy.url}?view=runs`);
    await shows(page, 'main [role=alert]', 'A proxy answered in Tilescope’s place (HTTP 500)');
    const advice = {
      200: 'sign in', 401: 'sign in', 403: 'does not allow', 408: 'gave up waiting',
      413: 'larger than', 502: 'cannot reach', 503: 'cannot reach', 504: 'gave up waiting',
    };
    for (const [status, words] of Object.entries(advice)) {
      proxy.canned = errorPage(Number(status));
      await press(page, 'Try again');
      await shows(page, 'main [role=alert]', new RegExp(`HTTP ${status}.*${words}`));
    }
    proxy.canned = null;
    await press(page, 'Try again');
    await shows(page, '.run-history', 'No runs yet');

    proxy.canned = errorPage(200); // A sign-in page must not be saved as the backup.
    await press(page, 'Download a backup');
    await shows(page, '.run-history [role=alert]', 'sign in');
  });

  await scenario('the server\'s refusals are shown where they happen', { refusals: /status of/ }, async (page) => {
    const proxy = await startProxy(t, server.url);
    await page.goto(`${proxy.url}?view=runs`);
    await shows(page, '.run-history', 'No runs yet');
    await page.locator('.run-benchmark > summary').click();
    await page.locator('.run-start').getByLabel('Label').fill('still here');
    for (const [status, code] of [[408, 'timeout'], [503, 'busy'], [507, 'storage_full']]) {
      const message = `What to do about ${code}.`;
      proxy.canned = { status, body: JSON.stringify({ error: { code, message, field: null } }) };
      await press(page, 'Start benchmark');
      await shows(page, '.run-start [role=alert]', message);
      await press(page, 'Download a backup');
      await shows(page, '.run-history [role=alert]', message);
    }
    assert.equal(await page.locator('.run-start').getByLabel('Label').inputValue(), 'still here');
  });

  await scenario('an example operator opens under a sub-path', {}, async (page) => {
    const proxy = await startProxy(t, server.url);
    await page.goto(`${proxy.url}?view=operator`);
    await page.getByRole('button', { name: 'A race' }).click();
    await shows(page, '.CodeMirror', 'LocalTensor');
  });
});
