import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { assertError, startServer, waitFor } from './server.js';

const server = await startServer();
after(() => server.stop());

test('the dashboard is served from the executable, under a strict policy', async () => {
  const page = await fetch(`${server.url}/?chip=910b1`);
  assert.equal(await page.text(), readFileSync(new URL('../../../www/index.html', import.meta.url), 'utf8'));
  assert.equal(page.headers.get('Content-Type'), 'text/html; charset=utf-8');
  assert.match(page.headers.get('Content-Security-Policy') ?? '', /^default-src 'self';/);
  assert.equal(page.headers.get('X-Content-Type-Options'), 'nosniff');

  const script = await fetch(`${server.url}/vendor/chart.js`);
  await script.arrayBuffer();
  assert.equal(script.headers.get('Content-Type'), 'text/javascript; charset=utf-8');
  assert.notEqual(script.headers.get('ETag'), page.headers.get('ETag'));
});

test('a file that the browser has is not sent again', async () => {
  const etag = (await fetch(server.url, { method: 'HEAD' })).headers.get('ETag');
  const cached = await server.raw(`GET / HTTP/1.1\r\nIf-None-Match: "other", W/${etag}`);
  assert.match(cached, /^HTTP\/1.1 304 [^<]*\r\n\r\n$/);
  assert.match(await server.raw('GET / HTTP/1.1\r\nIf-None-Match: "other"'), /^HTTP\/1.1 200/);
});

test('only what is under www/ is served', async () => {
  const file = 'configs/tilescope.example.ini';
  for (const path of [`/${file}`, `/../${file}`, `/%2e%2e%2f${file}`, '/www/index.html', '/vendor']) {
    assert.match(await server.raw(`GET ${path} HTTP/1.1`), /^HTTP\/1.1 404/, path);
  }
});

test('HEAD gives the headers of GET and no body', async () => {
  const { bytes } = await server.get('/health');
  const reply = await server.raw('HEAD /api/v1/health HTTP/1.1');
  assert.match(reply, new RegExp(`^HTTP/1.1 200 [^{]*Content-Length: ${bytes.length}\r\n[^{]*$`));
});

test('a wrong path or method is told the right one', async () => {
  assertError(await server.post('/plan', {}), 404, null, 'Did you mean /api/v1/plans?');
  const reply = await server.get('/plans');
  assertError(reply, 405, null, 'POST');
  assert.equal(reply.headers.get('Allow'), 'POST');
  assert.match(await server.raw('DELETE / HTTP/1.1'), /^HTTP\/1.1 405 [^]*Allow: GET, HEAD\r\n/);
});

test('a URL is decoded whole, or refused', async () => {
  assert.equal((await server.get('/chips/%39%31%30b1/')).json.name, 'Ascend910B1');
  assertError(await server.get('/chips/910b1%00x'), 400, null, 'NUL');
  assertError(await server.get('/chips/%FF'), 400, null, 'UTF-8');
  assertError(await server.post('/chips?name=50%', 'x'), 400, 'name', '%25');
});

test('a field in the URL of a route that reads only its body is not ignored', async () => {
  const body = { chip: '910b1', op: 'le', dtype: 'float16', shape: [64] };
  for (const path of ['/plans', '/sweeps', '/scans', '/runs']) {
    assertError(await server.post(`${path}?block_dim=8`, body), 400, 'block_dim', 'JSON body');
  }
  assertError(await server.patch('/runs/1?label=x', { note: 'y' }), 400, 'label', 'JSON body');
});

test('too large a body gets a 413, before it is sent if the client asks first', async () => {
  assertError(await server.post('/plans', Buffer.alloc(20 << 20, ' ')), 413, null, 'limit');
  const asking = 'POST /api/v1/plans HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 20000000';
  assert.match(await server.raw(asking), /^HTTP\/1.1 413/);
});

test('requests that are not HTTP do no harm', async () => {
  const heads = [
    'GET /api/v1/health HTTP/1.1\r\nno colon here',
    'POST /api/v1/plans HTTP/1.1\r\nContent-Length: many',
    'GET /api/v1/health HTTP/9.9',
    `GET /${'a'.repeat(100_000)} HTTP/1.1`,
    'GET HTTP/1.1',
    '\x16\x03\x01\x02',
  ];
  for (const head of heads) {
    assert.doesNotMatch(await server.raw(head).catch(() => ''), /^HTTP\/1.1 2/, head.slice(0, 60));
  }
  assert.equal((await server.get('/health')).status, 200);
});

test('a URL of too many pieces is refused at once', async () => {
  for (const target of [`/?${'a=1&'.repeat(300)}`, `/?${'a&'.repeat(9000)}`, '/a'.repeat(9000)]) {
    assert.match(await server.raw(`GET ${target} HTTP/1.1`), /^HTTP\/1.1 400 [^]*more than 256/);
  }
  const refused = 'tilescope_http_requests_total{method="any",route="other",code="400"}';
  await waitFor('all three to end', () => server.log().match(/\.\.\. 400 /g)?.length === 3);
  assert.ok((await server.metrics())[refused] >= 3);
});

test('a log that nobody reads stops neither requests nor the exit', async () => {
  const unread = await startServer();
  unread.pauseLog();
  for (let i = 0; i < 3000; i++) {
    assert.equal((await unread.get(`/health?${'x'.repeat(600)}`)).status, 200);
  }
  unread.resumeLog();
  await waitFor('the warning', () => /Dropped \d+ lines/.test(unread.log()));
  unread.pauseLog();
  for (let i = 0; i < 1000; i++) {
    await unread.get(`/health?${'x'.repeat(600)}`);
  }
  await unread.stop();
});

test('each request leaves one line in the log, with nothing raw in it', async () => {
  await server.raw('GET /logged\x1b[2J\xff%0A HTTP/1.1');
  await waitFor('the log line', () => /logged.*\n/.test(server.log()));
  const lines = server.log().split('\n').filter((line) => line.includes('logged'));
  assert.equal(lines.length, 1);
  assert.match(lines[0], /^\S+Z 127\.0\.0\.1 GET \/logged\\x1B\[2J\\xFF%0A 400 \d+B [\d.]+ms$/);
});

test('SIGTERM and SIGINT end a busy server with exit code 0', async () => {
  const x1 = { shape: [100_000], seed: 1 };
  const body = { chip: '910b1', op: 'le', dtype: 'float16', x1, x2: x1 };
  for (const signal of /** @type {const} */ (['SIGTERM', 'SIGINT'])) {
    const busy = await startServer();
    const replies = Array.from({ length: 12 }, () => busy.post('/compare', body).catch(() => null));
    assert.equal((await Promise.race(replies))?.status, 200);
    assert.equal(await busy.stop(signal), 0);
    for (const reply of await Promise.all(replies)) {
      assert.ok(!reply || reply.status === 200 || reply.status === 503, reply?.text);
    }
  }
});

test('every lane and every early error answers in the language of the request', async () => {
  const own = await startServer({ args: ['--request-seconds', '2'] });
  const post = (path, length = 2) => `POST /api/v1${path} HTTP/1.1\r\nContent-Length: ${length}`;
  const cases = [
    ['GET /api/v1/nothing HTTP/1.1', '', 404],
    ['GET /api/v1/%zz HTTP/1.1', '', 400],
    ['GET /api/v1/chips HTTP/1.1\r\nOrigin: null', '', 403],
    [`${post('/plans', 1 << 21)}\r\nExpect: 100-continue`, '', 413],
    [post('/plans', 9), '{', 408],
    ...['/plans', '/runs', '/scans', '/proofs'].map((path) => [post(path), '{}', 400]),
  ];
  await Promise.all(cases.flatMap(([head, body, status]) => ['zh-CN', 'en'].map(async (tag) => {
    const reply = await own.raw(`${head}\r\nAccept-Language: ${tag}`, body);
    assert.ok(reply.startsWith(`HTTP/1.1 ${status} `), reply);
    assert.ok(reply.includes(`Content-Language: ${tag}\r\nVary: Accept-Language\r\n`), reply);
    assert.equal(/\p{Script=Han}/u.test(reply), tag === 'zh-CN', reply);
    assert.doesNotMatch(reply, /⟦/);
  })));
  assert.match(await own.raw(`${post('/scans')}\r\nAccept-Language: en-x-marked`, '{}'), /"⟦chip⟧ is missing/);
  assert.match(await own.raw(post('/scans'), '{}'), /"chip is missing/);
  await own.stop();
});

test('the log stays in English', async () => {
  const own = await startServer({ args: ['--request-seconds', '1', '--threads', '1'] });
  const body = '{"chip": "910B1", "op": "le", "dtype": "float16", "method": "arithmetic"}';
  const head = `POST /api/v1/proofs HTTP/1.1\r\nContent-Length: ${body.length}\r\nAccept-Language: zh`;
  assert.match(await own.raw(head, body), /^HTTP\/1.1 503 [^]*或调大 --request-seconds/);
  await own.stop();
  assert.match(own.log(), / 503 .* Service Unavailable: 1 --request-seconds/);
});
