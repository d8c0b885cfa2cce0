import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { startServer, waitFor } from './server.js';

const server = await startServer();
after(() => server.stop());

const CHIP = 'method="GET",route="/api/v1/chips/*"';
const DURATION = 'tilescope_http_request_duration_seconds';

test('requests are counted by route and status, never by what a client typed', async () => {
  await Promise.all(['/chips/910b1', '/chips/310p3', '/chips/typed', '/typed'].map(server.get));
  const other = 'tilescope_http_requests_total{method="any",route="other",code="404"}';
  const metrics = await waitFor('the requests to end', async () => {
    const now = await server.metrics();
    return now[`${DURATION}_count{${CHIP}}`] === 3 && now[other] === 1 && now;
  });
  assert.equal(metrics[`tilescope_http_requests_total{${CHIP},code="200"}`], 2);
  assert.equal(metrics[`tilescope_http_requests_total{${CHIP},code="404"}`], 1);
  assert.doesNotMatch(Object.keys(metrics).join(), /typed/);

  const buckets = Object.entries(metrics)
    .filter(([name]) => name.startsWith(`${DURATION}_bucket{${CHIP}`))
    .map(([, count]) => count);
  assert.deepEqual(buckets, [...buckets].sort());
  assert.equal(metrics[`${DURATION}_bucket{${CHIP},le="+Inf"}`], 3);
  assert.ok(metrics[`${DURATION}_sum{${CHIP}}`] > 0);
});

test('the gauges follow the server', async () => {
  const body = { chip: '910b1', op: 'le', dtype: 'float16', shape: [1 << 20], repeats: 1000 };
  const ids = [await server.post('/runs', body), await server.post('/runs', body)];
  const metrics = await server.metrics();
  assert.equal(metrics.tilescope_runs_pending, 2);
  assert.ok(metrics.tilescope_database_bytes > 4096);
  assert.ok(metrics.process_resident_memory_bytes > 1 << 20);
  assert.ok(Math.abs(metrics.process_open_fds - readdirSync(`/proc/${server.pid}/fd`).length) < 5);
  await Promise.all(ids.map(({ json }) => server.delete(`/runs/${json.id}`)));
  await waitFor('the runs to end', async () => !(await server.metrics()).tilescope_runs_pending);
});

test('every sample follows its declaration, and every metric is in the manual', async () => {
  const reply = await fetch(`${server.url}/metrics`);
  assert.match(reply.headers.get('Content-Type'), /^text\/plain; version=0\.0\.4/);
  const manual = readFileSync(new URL('../../../docs/deployment.md', import.meta.url), 'utf8');
  const [nothing, ...families] = (await reply.text()).split('# HELP ');
  assert.equal(nothing, '');
  for (const family of families) {
    const [name] = family.split(' ');
    const sample = `${name}(_bucket|_sum|_count)?(\\{(\\w+="[^"]*",?)+\\})? [\\d.e+]+\n`;
    assert.match(family, new RegExp(`^.*\n# TYPE ${name} (counter|gauge|histogram)\n(${sample})+$`));
    assert.ok(manual.includes(`\`${name}\``), name);
  }
});
