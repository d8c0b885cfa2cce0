// What the server says when its database, or the output of a run, is not right.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { assertError, scratchFolder, startServer, waitFor } from './server.js';

const KERNEL = { chip: '910B1', op: 'add', dtype: 'float16', shape: [8, 2048], block_dim: 8, repeats: 1 };
const PAGE = 4096;

async function finishedRun(server, fields) {
  const started = await server.post('/runs', { ...KERNEL, ...fields });
  assert.equal(started.status, 202, started.text);
  return waitFor('the run', async () => {
    const { json } = await server.get(`/runs/${started.json.id}`);
    return json.status === 'done' && json;
  });
}

async function saveBackup(server, path) {
  const reply = await fetch(`${server.url}/api/v1/backup`);
  assert.equal(reply.status, 200);
  writeFileSync(path, Buffer.from(await reply.arrayBuffer()));
  return path;
}

async function assertUnhealthy(server, status) {
  const reply = await server.get('/health');
  assert.deepEqual([reply.status, reply.json.status], [500, status]);
  assert.ok(reply.json.version && reply.json.problem);
}

test('a damaged page fails the backup, and health then says so', async () => {
  const first = await startServer();
  await finishedRun(first, { label: 'a label to find' });
  await first.stop();
  const bytes = readFileSync(first.db);
  const pagesWithLabel = [...Array(bytes.length / PAGE).keys()]
    .filter((page) => bytes.subarray(page * PAGE, (page + 1) * PAGE).includes('a label to find'));
  assert.ok(pagesWithLabel.length > 1, 'The label is in the table and in indexes');
  for (const page of pagesWithLabel) {
    const db = join(scratchFolder(), 'damaged.db');
    writeFileSync(db, Buffer.from(bytes).fill(0xff, page * PAGE, (page + 1) * PAGE));
    const server = await startServer({ db });
    assert.equal((await server.get('/health')).json.status, 'ok');
    assertError(await server.get('/backup'), 500, undefined, 'damaged');
    await assertUnhealthy(server, 'database_damaged');
    await server.stop();

    const again = await startServer({ db });
    const { status } = await again.delete('/runs/1');
    assert.equal(status, 500);
    await assertUnhealthy(again, 'database_damaged');
    await again.stop();
  }
});

const LOSSES = {
  'the file is deleted': (db) => rmSync(db),
  'the log is deleted': (db) => rmSync(`${db}-wal`),
  'the file is replaced': (db) => {
    copyFileSync(db, `${db}.new`);
    renameSync(`${db}.new`, db);
  },
};
for (const [name, lose] of Object.entries(LOSSES)) {
  test(`after ${name}, writes are refused and a backup saves the runs`, async () => {
    const server = await startServer();
    await finishedRun(server, { label: 'kept' });
    lose(server.db);
    assertError(await server.patch('/runs/1', { label: 'lost' }), 500, undefined, 'deleted or replaced');
    await assertUnhealthy(server, 'database_detached');
    const restored = await startServer({ db: await saveBackup(server, join(scratchFolder(), 'a.db')) });
    assert.equal((await restored.get('/runs/1')).json.label, 'kept');
    await Promise.all([server.stop(), restored.stop()]);
  });
}

test('a backup that is copied over the live file stops writes, and stays whole', async () => {
  const server = await startServer();
  const backup = await saveBackup(server, join(scratchFolder(), 'a.db'));
  await finishedRun(server);
  copyFileSync(backup, server.db);
  assertError(await server.post('/runs', KERNEL), 500, undefined, 'overwritten');
  await assertUnhealthy(server, 'database_detached');
  await server.stop();
  assert.ok(readFileSync(server.db).equals(readFileSync(backup)));
});

test('a run of an unknown kind does not fail its page', async () => {
  const first = await startServer();
  await finishedRun(first);
  await first.post('/runs/import?chip=910B1', 'Name,Type,Duration(us)\nAdd1,Add,2\n');
  await first.stop();
  writeFileSync(first.db, readFileSync(first.db, 'latin1').replaceAll('devicedone', 'futuredone'), 'latin1');
  const server = await startServer({ db: first.db });
  const { json } = await server.get('/runs');
  assert.deepEqual([json.runs.map(({ id }) => id), json.unreadable], [[1], [2]]);
  await server.stop();
});

test('a run says whether its output was wrong, and what was not checked', async () => {
  const server = await startServer();
  const right = await finishedRun(server, { scheme: 'even', tile_length: 128, buffers: 2 });
  const lossy = await finishedRun(server,
    { scheme: 'even', buffers: 1, tiling: { blockLength: 2048, tileNum: 7, tileLength: 256 } });
  assert.equal(lossy.points[0].mismatches, 8 * 256);
  const pasted = await finishedRun(server, { source: 'Add(y, x1, x2, n);' });
  assert.match(pasted.caveat, /Only the arithmetic/);
  assert.equal(right.caveat, undefined);
  await server.post('/runs/import?chip=910B1', 'Name,Type,Duration(us)\nAdd1,Add,2\n');
  const { runs } = (await server.get('/runs')).json;
  assert.deepEqual(runs.map((run) => run.wrong_output), [null, false, true, false]);

  const { differences } = (await server.get(`/runs/compare?a=${right.id}&b=${lossy.id}`)).json;
  assert.deepEqual(differences.slice(0, 2),
    [{ field: 'tile_length', a: '128', b: '256' }, { field: 'buffers', a: '2', b: '1' }]);
  await server.stop();
});
