import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { runTilescope, scratchFolder, startServer, waitFor } from './server.js';

const TOKEN = 'c0rrect/horse+battery=';
const WIDE = ['--listen', '0.0.0.0'];

const open = await startServer();
const guarded = await startServer({ env: { TILESCOPE_TOKEN: TOKEN } });
after(() => Promise.all([open.stop(), guarded.stop()]));

async function status(server, path, ...headers) {
  const reply = await server.raw([`GET ${path} HTTP/1.1`, ...headers].join('\r\n'));
  return Number(reply.split(' ')[1]);
}

const chips = (server, ...headers) => status(server, '/api/v1/chips', ...headers);
const bearer = (token) => `Authorization: Bearer ${token}`;

function tokenFile(content) {
  const path = join(scratchFolder(), 'token');
  writeFileSync(path, content);
  return path;
}

test('listening widely takes a token or an explicit opt-out', async () => {
  const refused = await runTilescope({ args: [...WIDE, '--port', '0'] });
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /TILESCOPE_TOKEN.*--no-auth/);
  for (const [launch, expected] of [
    [{ args: WIDE, env: { TILESCOPE_TOKEN: TOKEN } }, 401],
    [{ args: [...WIDE, '--no-auth'] }, 200],
    [{ args: [...WIDE, '--no-auth'], env: { TILESCOPE_TOKEN: TOKEN } }, 401],
  ]) {
    const server = await startServer(launch);
    assert.equal(await chips(server, 'Host: lab:8080'), expected);
    await server.stop();
  }
});

test('without the token, only health and the page answer', async () => {
  for (const path of ['/api/v1/health', '/', '/main.js']) {
    assert.equal(await status(guarded, path), 200, path);
  }
  for (const path of ['/api/v1/runs', '/api/v1/backup', '/metrics', '/api/v1/plans', '/api/v1/x']) {
    assert.equal(await status(guarded, path), 401, path);
  }
  const reply = await guarded.raw('POST /api/v1/runs HTTP/1.1\r\nContent-Length: 2', '{}');
  assert.match(reply, /^HTTP\/1.1 401 [^]*WWW-Authenticate: Bearer\r\n[^]*"code":"unauthorized"/);
});

test('only the whole token is the token', async () => {
  assert.equal(await chips(guarded, bearer(TOKEN)), 200);
  assert.equal(await chips(guarded, `authorization: bearer  ${TOKEN} `), 200);
  const guesses = ['', TOKEN.slice(0, -1), `${TOKEN}x`, TOKEN + TOKEN, TOKEN.toUpperCase()];
  for (const guess of guesses) {
    assert.equal(await chips(guarded, bearer(guess)), 401, guess);
  }
  assert.equal(await chips(guarded, `Authorization: Basic ${TOKEN}`), 401);
});

test('the token is never logged', async () => {
  await status(guarded, `/api/v1/chips?token=${encodeURIComponent(TOKEN)}`);
  await status(guarded, `/api/v1/chips?token=${TOKEN}`, bearer(TOKEN));
  await status(guarded, `/?token=${TOKEN.slice(0, -1)}`);
  await status(guarded, `/api/v1/chips?a=%&token=${encodeURIComponent(TOKEN)}`, bearer(TOKEN));
  await status(guarded, '/the-last');
  await waitFor('the log', () => guarded.log().includes('/the-last'));
  assert.doesNotMatch(guarded.log(), /horse/);
});

test('a token file is read as editors save it', async () => {
  const contents = [`${TOKEN}\n`, `\uFEFF${TOKEN}\r\n`, Buffer.from(`\uFEFF${TOKEN}`, 'utf16le')];
  for (const content of contents) {
    const server = await startServer({ args: ['--token-file', tokenFile(content)] });
    assert.deepEqual([await chips(server), await chips(server, bearer(TOKEN))], [401, 200]);
    await server.stop();
  }
});

test('a token that cannot be used stops the server, and is not repeated', async () => {
  for (const [launch, message] of [
    [{ args: ['--token', 'horse'] }, /TILESCOPE_TOKEN/],
    [{ args: ['--config', tokenFile('token horse\n')] }, /Line 1/],
    [{ args: ['--token=horse'] }, /TILESCOPE_TOKEN/],
    [{ env: { TILESCOPE_TOKEN: 'two horse words' } }, /one word/],
    [{ args: ['--token-file', tokenFile('\n')] }, /one word/],
    [{ args: ['--token-file', join(scratchFolder(), 'absent')] }, /Cannot read/],
    [{ env: { TILESCOPE_TOKEN: 'horse', TILESCOPE_TOKEN_FILE: tokenFile('x') } }, /Both/],
    [{ args: ['--port', '0', '--allowed-hosts', '*.example.com'] }, /whole host names/],
  ]) {
    const { code, stderr } = await runTilescope(launch);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /horse/);
  }
});

test('a foreign Origin is refused, with the token too', async () => {
  const host = 'Host: localhost:8080';
  const foreign = ['https://example.com', 'null', 'http://localhost:8081', 'http://localhost',
    'http://localhost:8080.example.com', 'http://localhost:8080@example.com', 'localhost:8080'];
  for (const server of [open, guarded]) {
    assert.equal(await chips(server, host, bearer(TOKEN), 'Origin: http://LOCALHOST:8080'), 200);
    for (const origin of foreign) {
      assert.equal(await chips(server, host, bearer(TOKEN), `Origin: ${origin}`), 403, origin);
    }
  }
});

test('a refused request changes nothing', async () => {
  const body = JSON.stringify({ chip: '910b1', op: 'le', dtype: 'float16', shape: [64] });
  const head = `POST /api/v1/runs HTTP/1.1\r\nContent-Length: ${body.length}`;
  assert.match(await open.raw(`${head}\r\nOrigin: https://example.com`, body), /"forbidden"/);
  assert.equal((await open.get('/runs')).json.runs.length, 0);
  assert.match(await open.raw(head, body), /^HTTP\/1.1 202/);
});

test('another site may link to the server, and not embed it', async () => {
  const foreign = 'Sec-Fetch-Site: cross-site';
  assert.equal(await status(open, '/', foreign, 'Sec-Fetch-Dest: document'), 200);
  assert.equal(await chips(open, foreign, 'Sec-Fetch-Dest: image'), 403);
  assert.equal(await chips(open, foreign, 'Sec-Fetch-Dest: iframe'), 403);
  assert.equal(await chips(open, 'Sec-Fetch-Site: same-origin', 'Sec-Fetch-Dest: empty'), 200);
});

test('with no token, a loopback server answers only to loopback names', async () => {
  for (const host of ['localhost', 'localhost.:80', 'a.localhost:1', '127.0.0.2:9', '[::1]:8080']) {
    assert.equal(await chips(open, `Host: ${host}`), 200, host);
  }
  for (const host of ['example.com', 'localhost.example.com', '127.0.0.1.example.com', 'a b']) {
    assert.equal(await chips(open, `Host: ${host}`), 403, host);
    assert.equal(await status(open, '/', `Host: ${host}`, `Origin: http://${host}`), 403, host);
    assert.equal(await chips(guarded, `Host: ${host}`, bearer(TOKEN)), 200, host);
  }
});

test('allowed_hosts admits a proxy\'s names', async () => {
  const list = 'Tiles.example.com, https://lab:8443/';
  const server = await startServer({ args: ['--allowed-hosts', list] });
  assert.equal(await chips(server, 'Host: tiles.example.com:8000'), 200);
  assert.equal(await chips(server, 'Origin: https://tiles.example.com'), 200);
  assert.equal(await chips(server, 'Origin: https://lab:8443'), 200);
  assert.equal(await chips(server, 'Origin: https://lab:8444'), 403);
  assert.equal(await chips(server, 'Host: x.tiles.example.com'), 403);
  await server.stop();
});
