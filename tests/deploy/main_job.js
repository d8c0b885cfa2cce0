// What any deployment must be able to do. Each step leans on something that it has to provide.
import assert from 'node:assert/strict';
import { probeFiles } from '../app/api/probe_operator.js';
import { LONG, waitFor } from '../app/api/server.js';

const KERNEL = { chip: '910B1', op: 'less_equal', dtype: 'float16' };

/** Operands of 2 MiB each: past what a proxy takes by default. */
function largeComparison() {
  const form = new FormData();
  Object.entries({ ...KERNEL, dtype: 'int8' }).forEach(([name, value]) => form.set(name, value));
  form.set('x1', new Blob([Buffer.alloc(2 << 20, Buffer.of(1, 2, 3, 4))]), 'x1.bin');
  form.set('x2', new Blob([Buffer.alloc(2 << 20, 3)]), 'x2.bin');
  return form;
}

/** @param {import('./client.js').Client} client */
export async function assertMainJob(client) {
  async function ask(method, path, body) {
    const reply = await client(method, path, body);
    assert.ok(reply.status < 300, `${method} ${path} gave ${reply.status}: ${reply.text}`);
    return reply;
  }
  const post = async (route, body) => (await ask('POST', `api/v1/${route}`, body)).json;

  // The embedded page, editor, examples, chips, recipes and templates.
  assert.match((await ask('GET', './')).text, /<title>Tilescope/);
  assert.match((await ask('GET', 'vendor/codemirror.js')).text, /CodeMirror/);
  assert.match((await ask('GET', 'examples/correct/op_kernel/add_custom.cpp')).text, /__aicore__/);
  const plan = await post('plans', { ...KERNEL, shape: [4096, 1024], block_dim: 8 });
  assert.equal(Math.round(plan.core_utilization * plan.cores), 8);
  const faulty = await post('compare', { ...KERNEL, method: 'arithmetic', x1: 1, x2: 'inf' });
  assert.equal(faulty.mismatches.count, 1);
  const { files } = await post('exports', { ...KERNEL, shape: [4096] });
  assert.ok(files.some(({ text }) => text.includes('__aicore__')));

  // Room for uploads.
  assert.equal((await post('compare', largeComparison())).true_count, 3 << 19);

  // Z3: nothing else can say `exact` of a 32-bit type.
  const proof = await post('proofs', { ...KERNEL, dtype: 'float32', method: 'compare' });
  assert.equal(proof.verdict, 'exact', JSON.stringify(proof));

  // A database, and a temporary file to copy it to.
  const { id } = await post('runs', { ...KERNEL, shape: [4096], block_dims: [8], label: 'deployed' });
  const run = await waitFor('the run to end', async () => {
    const { json } = await ask('GET', `api/v1/runs/${id}`);
    return !['queued', 'running'].includes(json.status) && json;
  });
  assert.deepEqual([run.status, run.points.length], ['done', 1]);
  assert.match((await ask('GET', 'api/v1/backup')).text, /^SQLite format 3\0.*deployed/s);

  // The sandbox and a compiler. A launch also needs a build cache, and the program's symbols.
  const { can_run: canRun, sandboxed, reason } = (await ask('GET', 'api/v1/operators')).json;
  assert.deepEqual([canRun, sandboxed], [true, true], reason);
  if (LONG) {
    const operator = await post('operators', { files: probeFiles() });
    const report = await post(`operators/${operator.id}/launches`, { chip: '910B1', inputs: { x: [1, 2] } });
    assert.deepEqual([report.verdict, report.sandboxed, report.outputs[0].data], ['pass', true, [2, 3]]);
  }
}
