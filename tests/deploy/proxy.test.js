// The documented nginx configuration, with only its addresses and certificate replaced.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertError, scratchFolder, startServer } from '../app/api/server.js';
import { launchBrowser, readChart, withPage } from '../browser/browser.js';
import { clientOf } from './client.js';
import { assertMainJob } from './main_job.js';
import { run, serve } from './programs.js';

const SITE = readFileSync(new URL('../../docker/package/nginx.conf', import.meta.url), 'utf8');
const TOKEN = 'behind-the-proxy';
const PLAN = { chip: '910B1', op: 'less_equal', dtype: 'float16', shape: [4096] };

/** nginx cannot be asked to take any free port. */
async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

function replaceEach(text, replacements) {
  return Object.entries(replacements).reduce((result, [old, replacement]) => {
    assert.ok(result.includes(old), `nginx.conf no longer has ${old}`);
    return result.replaceAll(old, replacement);
  }, text);
}

async function startProxy(t, server, path) {
  const folder = scratchFolder();
  const file = (name) => join(folder, name);
  run('openssl', ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes',
    '-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1',
    '-keyout', file('key.pem'), '-out', file('fullchain.pem')]);
  const address = `127.0.0.1:${await freePort()}`;
  const site = replaceEach(SITE, {
    'listen 443': `listen ${address}`,
    'http://127.0.0.1:8080': server.url,
    '/etc/ssl/tilescope/': './',
    '/tilescope/': path,
  });
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(file('nginx.conf'), `daemon off; master_process off; pid nginx.pid;
    error_log stderr; events {} http { access_log off; ${temporary.join(' ')}\n${site} }`);
  // It writes its pid once it listens.
  await serve(t, ['nginx', '-p', folder, '-c', 'nginx.conf'], () => existsSync(file('nginx.pid')));

  const origin = `https://${address}`;
  const ca = readFileSync(file('fullchain.pem'));
  return { origin, url: origin + path, client: (token) => clientOf(origin + path, { token, ca }) };
}

test('behind nginx, with TLS and a sub-path', async (t) => {
  const server = await startServer({
    args: ['--max-upload', '5Mi'],
    env: { TILESCOPE_TOKEN: TOKEN },
  });
  t.after(() => server.stop());
  const proxy = await startProxy(t, server, '/tilescope/');
  const client = proxy.client(TOKEN);

  await t.test('the main job works', () => assertMainJob(client));

  await t.test('a Location header stays below the sub-path', async () => {
    const { json, headers } = await client('POST', 'api/v1/runs', { ...PLAN, block_dims: [1] });
    assert.equal(headers.get('Location'), `/tilescope/api/v1/runs/${json.id}`);
    assert.equal((await client('GET', headers.get('Location'))).json.id, json.id);
  });

  await t.test('only health needs no token', async () => {
    assert.equal((await proxy.client()('GET', 'api/v1/health')).json.status, 'ok');
    assertError(await proxy.client()('GET', 'api/v1/chips'), 401, undefined);
    assertError(await proxy.client('wrong')('GET', 'api/v1/chips'), 401, undefined);
  });

  await t.test('the public origin is accepted, port included, and no other', async () => {
    const from = (Origin) => client('POST', 'api/v1/plans', PLAN, { Origin });
    assert.equal((await from(proxy.origin)).status, 200);
    assertError(await from('https://127.0.0.1'), 403, undefined);
    assertError(await from('https://elsewhere.example'), 403, undefined);
  });

  await t.test('it is the server that refuses a large body, with its own error', async () => {
    const reply = await client('POST', 'api/v1/runs/import?chip=910B1', Buffer.alloc(6 << 20));
    assertError(reply, 413, undefined);
  });

  await t.test('the dashboard asks for the token, and keeps to the sub-path', async (t) => {
    const browser = await launchBrowser();
    t.after(() => browser.close());
    await withPage(browser, { ignoreHTTPSErrors: true, refusals: /401/ }, async (page) => {
      const withoutSlash = `${proxy.origin}/tilescope?chip=Ascend310P3`;
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(withoutSlash);
      assert.equal(requests[1], `${proxy.url}?chip=Ascend310P3`);
      await page.getByLabel('Access token', { exact: true }).fill(TOKEN);
      await page.keyboard.press('Enter');
      await page.locator('.plan .figures').waitFor();
      assert.ok((await readChart(page, 'utilization')).series[0].points.length > 0);
      assert.ok(requests.includes(`${proxy.url}api/v1/sweeps`));
      assert.deepEqual(requests.filter((url) => !url.startsWith(proxy.url)), [withoutSlash]);
    });
  });
});

test('behind nginx, at the root and with no token', async (t) => {
  const server = await startServer({ args: ['--allowed-hosts', 'listed.example'] });
  t.after(() => server.stop());
  const client = (await startProxy(t, server, '/')).client();

  await t.test('Location headers are left as they are', async () => {
    const { json, headers } = await client('POST', 'api/v1/runs', { ...PLAN, block_dims: [1] });
    assert.equal(headers.get('Location'), `/api/v1/runs/${json.id}`);
  });

  await t.test('the public name must be in allowed_hosts', async () => {
    const named = (Host) => client('GET', 'api/v1/chips', undefined, { Host });
    assert.equal((await named('listed.example')).status, 200);
    assertError(await named('unlisted.example'), 403, undefined, 'allowed_hosts');
  });
});
