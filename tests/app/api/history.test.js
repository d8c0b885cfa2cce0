import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { assertError, startServer, waitFor } from './server.js';

const server = await startServer();
after(() => server.stop());

const KERNEL = { chip: '910b1', op: 'le', dtype: 'half', shape: '8x2048', block_dims: [8, 1] };

/** @param {object} changes */
async function measure(changes) {
  const reply = await server.post('/runs', { ...KERNEL, ...changes });
  assert.equal(reply.status, 202, reply.text);
  return waitFor('a run', async () => {
    const { json: run } = await server.get(`/runs/${reply.json.id}`);
    return run.status === 'done' && run;
  });
}

/** @param {string} path */
async function ids(path) {
  const reply = await server.get(path);
  assert.equal(reply.status, 200, reply.text);
  return reply.json.runs.map((/** @type {any} */ run) => run.id);
}

/** The rows below the header, by column name. @param {string} path */
async function table(path) {
  const { text, headers } = await server.get(path);
  assert.equal(headers.get('Content-Type'), 'text/csv; charset=utf-8');
  assert.match(headers.get('Content-Disposition') ?? '', /^attachment; filename="[\w-]+\.csv"$/);
  assert.ok(text.startsWith('\uFEFF') && text.endsWith('\r\n'));
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of text.slice(1).matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)) {
    rows[rows.length - 1].push(bare ?? quoted.replaceAll('""', '"'));
    if (end !== ',') {
      rows.push([]);
    }
  }
  const [names, ...records] = rows.slice(0, -1);
  records.forEach((cells) => assert.equal(cells.length, names.length));
  return records.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

test('a label and a note change separately, within their limits', async () => {
  const { id } = await measure({ label: 'first' });
  const edit = (/** @type {object} */ body) => server.patch(`/runs/${id}`, body);
  const note = '注'.repeat(4000);
  const { json: noted } = await edit({ note });
  assert.deepEqual([noted.label, noted.note], ['first', note]);
  assertError(await edit({ label: 'lost', note: `${note}!` }), 400, 'note', '4001', '4000');
  assertError(await edit({ label: 'x'.repeat(201) }), 400, 'label', '200');
  assertError(await edit({ lable: 'x' }), 400, undefined, 'label');
  assertError(await edit({}), 400, null, 'nothing to change');
  assertError(await server.patch('/runs/9999', { note }), 404, 'id');
  assert.deepEqual(await ids('/runs?label=first'), [id]);
  const { json: cleared } = await edit({ label: '' });
  assert.deepEqual([cleared.label, cleared.note], ['', note]);
  assert.deepEqual(await ids('/runs?label=first'), []);
});

test('runs are found by shape, time and text', async () => {
  const old = await measure({ shape: [3, 77], label: '周一基线' });
  const recent = await measure({ shape: [3, 77] });
  await server.patch(`/runs/${recent.id}`, { note: 'After the Fix' });
  const find = (/** @type {string} */ query) => ids(`/runs?shape=3x77&${query}`);
  assert.deepEqual(await find(`since=${old.created_at.slice(0, 10)}`), [recent.id, old.id]);
  assert.deepEqual(await find(`since=${recent.created_at}`), [recent.id]);
  assert.deepEqual(await find(`until=${old.created_at}`), [old.id]);
  assert.deepEqual(await find('until=2001-01-01'), []);
  assert.deepEqual(await find('search=基线'), [old.id]);
  assert.deepEqual(await find('search=the+fix'), [recent.id]);
  assertError(await server.get('/runs?since=monday'), 400, 'since', '2026-03-01');
  assertError(await server.get('/runs?since=2026-02-02&until=2026-02-01'), 400, 'until');
});

test('two runs are compared point by point', async () => {
  const a = await measure({ block_dims: [8, 1, 4, 8] });
  const b = await measure({ block_dims: [2, 8, 4], method: 'arithmetic', seed: 1 });
  const { json } = await server.get(`/runs/compare?a=${a.id}&b=${b.id}`);
  assert.deepEqual(json.differences, [
    { field: 'method', a: a.method, b: 'arithmetic' },
    { field: 'seed', a: '0', b: '1' },
    { field: 'tile_length', a: '8192, 4096, 2048', b: '4096, 2048' },
  ]);
  assert.deepEqual(
    json.points.map((/** @type {any} */ point) => [point.block_dim, point.only_in]),
    [[1, 'a'], [2, 'b'], [4, null], [8, null], [8, 'a']],
  );
  const [lone, , , pair] = json.points;
  assert.deepEqual([lone.b, lone.ratio, lone.exceeds_spread], [null, null, null]);
  const [before, since] = [a.points[0].host_ms, b.points[1].host_ms];
  assert.ok(Math.abs(pair.host_difference_ms - (since - before)) < 2e-6);
  assert.ok(Math.abs(pair.ratio * before / since - 1) < 1e-3);

  const once = await measure({ repeats: 1 });
  const { json: unsure } = await server.get(`/runs/compare?a=${a.id}&b=${once.id}`);
  assert.ok(unsure.points[0].ratio > 0);
  assert.equal(unsure.points[0].exceeds_spread, null);
  const { json: same } = await server.get(`/runs/compare?a=${a.id}&b=${a.id}`);
  assert.deepEqual([same.points[0].ratio, same.points[0].exceeds_spread], [1, false]);
});

test('unlike runs are not compared', async () => {
  const a = await measure({});
  const b = await measure({ dtype: 'float32', shape2: [1] });
  const compare = (/** @type {string} */ rest) => server.get(`/runs/compare?a=${a.id}${rest}`);
  assertError(await compare(`&b=${b.id}`), 422, 'b', 'float16 and float32', '[8, 2048] and [1]');
  assertError(await compare('&b=9999'), 404, 'b');
  assertError(await compare(''), 400, 'b');
});

test('an export holds the chosen runs with their points', async () => {
  const a = await measure({ label: 'exported', seed: '18446744073709551615' });
  const b = await measure({ label: 'exported', seed: 7 });
  assert.deepEqual((await server.get('/runs/export?label=exported')).json, { runs: [b, a] });
  assert.deepEqual(await ids(`/runs/export?ids=${a.id},${b.id},${a.id}`), [a.id, b.id]);
  const rows = await table(`/runs/export?format=csv&ids=${a.id},${b.id}`);
  assert.deepEqual(rows.map((row) => [row.seed, row.block_dim]), [
    ['\'18446744073709551615', '8'], ['\'18446744073709551615', '1'], ['7', '8'], ['7', '1'],
  ]);
  assert.deepEqual([rows[0].shape, rows[0].device_us], ['[8, 2048]', '']);
  assert.ok(Math.abs(Number(rows[0].host_ms) - a.points[0].host_ms) < 1e-6);
  assert.deepEqual(await table('/runs/export?format=csv&label=absent'), []);
  assertError(await server.get('/runs/export?ids=1,9999'), 404, 'ids', '9999');
  for (const query of ['ids=', 'ids=1,', 'ids=-1', 'ids=1;2', 'ids=1&op=le']) {
    assertError(await server.get(`/runs/export?${query}`), 400, 'ids');
  }
  assertError(await server.get('/runs/export?format=xlsx'), 400, 'format');
});

test('a label stays text in a spreadsheet', async () => {
  const { id } = await measure({});
  const risky = [
    '=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1', '  =1', '＝1', '\u3000=1', '\'quoted', '007',
    '1e5', '3-4', '2026-03-01', '(5)', '$5', '#N/A', 'TRUE', 'Mar-1', '3月4日', '三月一日',
  ];
  for (const label of [...risky, '基线', 'v2', 'a "b", c\r\nd', 'marked', '一次']) {
    await server.patch(`/runs/${id}`, { label, note: label });
    const [row] = await table(`/runs/${id}?format=csv`);
    const expected = risky.includes(label) ? `'${label}` : label;
    assert.deepEqual([row.label, row.note], [expected, expected]);
  }
});
