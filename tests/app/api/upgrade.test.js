// A database that release 0.1 wrote opens whole.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { IMPORTS, KERNEL, ask, send } from '../../history/store/released/requests.js';
import { scratchFolder, startServer, waitFor } from './server.js';

const RELEASED = new URL('../../history/store/released/', import.meta.url);
const { deleted, replies } = JSON.parse(readFileSync(new URL('replies.json', RELEASED), 'utf8'));

// The release called an estimate validated even if only the kernel's operands were known.
const EXPECTED = Object.fromEntries(replies.map((/** @type {string[]} */ [path, text]) => [path,
  text.includes('"operands"') ? text.replaceAll('"validated":true', '"validated":false') : text]));

function startOnReleasedDatabase() {
  const db = join(scratchFolder(), 'tilescope.db');
  copyFileSync(new URL('tilescope.sqlite', RELEASED), db);
  return startServer({ db });
}

const ADDED_FIELDS = /, ?"(wrong_output|caveat|origin|kernel|kernel_symbol|input_types|unused_runs|import_id|no_estimate_because)": ?(null|true|false|\d+|"[^"]*")/g;
const ADDED_DIFFERENCES = /, ?\{"field": ?"(origin|tile_length|buffers|compare_count|tiling)"[^}]*\}/g;

/** The replies without what has been added to them since the release. */
async function askAsReleased(/** @type {any} */ server) {
  return Object.fromEntries(Object.entries(await ask(server, deleted)).map(
    ([path, text]) => [path, text.replace(ADDED_FIELDS, '').replace(ADDED_DIFFERENCES, '')]));
}

test('migrated runs have their origin, their types and their check', async () => {
  const server = await startOnReleasedDatabase();
  /** @type {any[]} */
  const runs = (await server.get('/runs?limit=100')).json.runs;
  const named = (/** @type {string} */ name) => runs.find((run) => run.kernel_name === name);
  assert.deepEqual(['add_custom', 'gelu', 'gt'].map((name) => named(name).origin),
    ['custom', 'built_in', 'unknown']);
  assert.deepEqual(['select', 'clip'].map((name) => named(name).input_types),
    ['bool;float16;float16', null]);
  assert.deepEqual([runs.at(-1).wrong_output, named('gt').wrong_output], [false, null]);
  await server.stop();
});

test('the replies are those of the release, also after a restart', async () => {
  const first = await startOnReleasedDatabase();
  assert.deepEqual(await askAsReleased(first), EXPECTED);
  await first.stop();
  const second = await startServer({ db: first.db });
  assert.deepEqual(await askAsReleased(second), EXPECTED);
  await second.stop();
});

test('the id of a deleted run is not given again', async () => {
  const server = await startOnReleasedDatabase();
  assert.equal((await server.post('/runs', KERNEL)).json.id, deleted + 1);
  await server.stop();
});

test('a profile counts as imported until its runs are deleted, and then comes back the same',
  async () => {
    const server = await startOnReleasedDatabase();
    /** @param {any} run */
    const measured = (run) => JSON.stringify([run.request, run.points.map(
      (/** @type {any} */ point) => [point.block_dim, point.device_us, point.estimate])]);
    for (const upload of IMPORTS) {
      const { json: known } = await send(server, upload);
      assert.deepEqual([known.duplicate, known.runs_added], [true, 0]);
      for (const { id } of known.runs) {
        await server.delete(`/runs/${id}`);
      }
      const { json: again } = await send(server, upload);
      assert.equal(again.runs_added, known.runs.length);
      assert.deepEqual(again.runs.map(measured), known.runs.map(measured));
    }
    await server.stop();
  });

test('the request of each finished host run is stored again as it was', async () => {
  const server = await startOnReleasedDatabase();
  for (const id of [1, 2, 3, 5]) {
    const { request } = (await server.get(`/runs/${id}`)).json;
    const path = `/runs/${(await server.post('/runs', request)).json.id}`;
    await waitFor('the run', async () => (await server.get(path)).json.status === 'done');
    assert.equal(JSON.stringify((await server.get(path)).json.request), JSON.stringify(request));
  }
  await server.stop();
});
