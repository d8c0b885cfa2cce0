// What keeps one user's slip from harming a shared server: doubts, undo, conflicts and dry runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertError, startServer } from './server.js';

const server = await startServer();

/** Ten built-in kernels that each use `cores`, as a chip with that clock would report them. */
function profile({ cores, mhz, split = true, type = 'Add', dtype = 'FLOAT' }) {
  const columns = split ? 'aiv_time(us),aiv_total_cycles' : 'aicore_time(us),total_cycles';
  const rows = Array.from({ length: 10 }, (_, i) =>
    `${type}${i},${type},12,${cores},${4096 << i};${4096 << i},${dtype};${dtype},10,${10 * mhz * cores}\n`);
  return `Name,Type,Duration(us),Block Dim,Input Shapes,Input Data Types,${columns}\n${rows.join('')}`;
}

const send = async (query, text) => (await server.post(`/runs/import?${query}`, text)).json;

test('a profile from another chip gets a warning for each sign of that', async () => {
  const cases = [
    ['910B2', { cores: 48, mhz: 1800 }, []],
    ['910A', { cores: 32, mhz: 1000, split: false }, []],
    ['910B4', { cores: 40, mhz: 1650 }, []], // No known chip has both figures.
    ['910B2', { cores: 96, mhz: 900, type: 'AddCustom' }, []], // A user's kernel, in two waves.
    ['310P3', { cores: 48, mhz: 1800 }, ['core_layout', 'too_few_cores', 'clock']],
    ['910B3', { cores: 48, mhz: 1800 }, ['too_few_cores']],
    ['910B2', { cores: 40, mhz: 1800 }, ['too_many_cores']],
    ['910B1', { cores: 48, mhz: 1800 }, ['clock']],
    ['910B1', { cores: 1, mhz: 0.01, split: false }, ['core_layout']],
    ['910A', { cores: 32, mhz: 1000, split: false, dtype: 'DT_BF16' }, ['data_type']],
  ];
  for (const [chip, hardware, codes] of cases) {
    const { warnings } = await send(`chip=${chip}`, profile(hardware));
    assert.deepEqual(warnings.map(({ code }) => code), codes, `${chip} ${JSON.stringify(hardware)}`);
  }
  const { likely_chips: likely } = await send('chip=310P3', profile({ cores: 48, mhz: 1800 }));
  assert.deepEqual(['Ascend910B1', 'Ascend910B2'].map((name) => likely.includes(name)), [false, true]);
});

test('an import is undone as a whole, and leaves other runs alone', async () => {
  const text = profile({ cores: 20, mhz: 1500 });
  const [wrong, right] = [await send('chip=310P1', text), await send('chip=910B4', text)];
  const path = `/imports/${wrong.import_id}`;
  assert.equal((await send('chip=310P1', text)).import_id, null);
  const { runs, warnings } = (await server.get(path)).json;
  assert.deepEqual([runs, warnings], [wrong.runs, wrong.warnings]);
  assert.notEqual(warnings.length, 0);
  assert.equal((await server.delete(path)).json.runs_deleted, 10);
  assertError(await server.delete(path), 404, 'id', /no import/);
  assertError(await server.get('/imports/first'), 404, 'id', /no import "first"/);
  assert.deepEqual((await server.get('/runs?chip=310P1')).json.runs, []);
  assert.deepEqual((await server.get(`/imports/${right.import_id}`)).json.runs, right.runs);
  assert.equal((await send('chip=310P1', text)).runs_added, 10);
});

test('a run without an estimate says why', async () => {
  const text = 'Name,Type,Duration(us)\na,LessEqual,3\nb,MatMul,4\n';
  const reasons = async (query) =>
    (await send(`chip=310P3&${query}`, text)).runs.map((run) => run.no_estimate_because);
  const [bare, other] = await reasons('ops=all');
  assert.match(bare, /again with dtype and shape/);
  assert.match(other, /Only element-wise/);
  assert.match((await reasons('dtype=float16&shape=0'))[0], /empty/);
  assert.deepEqual(await reasons('dtype=float16&shape=64'), [undefined]);
});

test('an edit never overwrites a text that its sender has not seen', async () => {
  const edit = (body) => server.patch('/runs/1', body);
  await edit({ note: 'theirs' });
  assert.equal((await edit({ label: 'mine', previous_label: '' })).json.note, 'theirs');
  assertError(await edit({ label: 'lost', note: 'mine', previous_note: '' }), 409, 'note', /changed the note/);
  const { label, note } = (await edit({ note: 'theirs', previous_note: '' })).json;
  assert.deepEqual([label, note], ['mine', 'theirs']);
  assert.equal((await edit({ note: 'both', previous_note: 'theirs' })).json.note, 'both');
});

test('an upload that hides a real chip says so, also in a dry run and after a restart', async () => {
  const file = '[version]\nSoC_version=Ascend910B1\n[SoCInfo]\nai_core_cnt=4\n[AICoreSpec]\nub_size=196608\n';
  const first = await startServer();
  const hides = async (reply) => (await reply).json.hides_original;
  assert.equal(await hides(first.post('/chips?dry_run=1', file)), true);
  assert.equal((await first.get('/chips/910B1')).json.source, 'bundled');
  assert.equal(await hides(first.post('/chips?name=Mine', file)), undefined);
  assert.match((await first.post('/chips', file)).json.hint, /stands in for this chip/);
  await first.stop();
  const second = await startServer({ db: first.db });
  assert.equal(await hides(second.get('/chips/910B1')), true);
  await second.delete('/chips/910B1');
  assert.equal(await hides(second.get('/chips/910B1')), undefined);
  await second.stop();
});
