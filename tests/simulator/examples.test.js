// Each of the dashboard's example operators must show what its name says, and nothing else.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { LONG, OPERATOR_CACHE, runTilescope, startServer } from '../app/api/server.js';

const EXAMPLES = fileURLToPath(new URL('../../www/examples', import.meta.url));
const LARGE_CASE = ['--chip', 'Ascend910B1', '--shape', '1024,2048'];

const textOf = (...path) => readFileSync(join(EXAMPLES, ...path), 'utf8');

async function reportOf(verb, name, options) {
  const { stdout, stderr } = await runTilescope({
    args: [verb, join(EXAMPLES, name), ...options, '--cache-dir', OPERATOR_CACHE, '--json'],
  });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

/** Each finding's code, and the line that it names. */
const findingsOf = (name, { findings }) =>
  findings.map(({ code, file, line }) => [code, textOf(name, file).split('\n')[line - 1].trim()]);

test('the server lists and serves every file of every example', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const index = await (await fetch(`${server.url}/examples/index.json`)).json();
  const listed = Object.entries(index).flatMap(([name, paths]) => paths.map((path) => `${name}/${path}`));
  const present = readdirSync(EXAMPLES, { recursive: true }).filter((path) => /\/.*\./.test(path));
  assert.deepEqual(listed.sort(), present.sort());
  for (const path of listed) {
    const reply = await fetch(`${server.url}/examples/${path}`);
    assert.equal(reply.headers.get('Content-Type'), 'text/plain; charset=utf-8');
    assert.equal(await reply.text(), textOf(path));
  }
});

for (const [name, findings] of Object.entries({
  correct: [],
  tail_fault: [['uncovered', 'DataCopy(zGm[offset], zLocal, count);']],
  race: [['race', 'DataCopyPad(zGm[offset], zLocal, Exactly(count));']],
  eight_blocks: [],
})) {
  test(`the check of ${name}`, async () => {
    const report = await reportOf('check', name, LONG ? [] : ['--cases', '100']);
    assert.equal(report.verdict, findings.length > 0 ? 'fail' : 'pass');
    assert.deepEqual(findingsOf(name, report), findings);
  });
}

test('eight_blocks leaves cores idle, and correct does not', async () => {
  const [fixed, correct] = [
    await reportOf('sweep', 'eight_blocks', LARGE_CASE), await reportOf('sweep', 'correct', LARGE_CASE),
  ];
  assert.deepEqual(fixed.findings.map(({ code }) => code), ['block_dim_fixed']);
  assert.deepEqual([...correct.findings, ...correct.timing.advice], []);
  assert.ok(correct.timing.core_us < fixed.timing.core_us);
});

test('one line turns tail_fault into eight_blocks', () => {
  const [kernel, host] = ['op_kernel/add_custom.cpp', 'op_host/add_custom.cpp'];
  const mended = textOf('tail_fault', kernel)
    .replace('DataCopy(zGm[offset], zLocal, count)', 'DataCopyPad(zGm[offset], zLocal, Exactly(count))');
  assert.equal(mended, textOf('eight_blocks', kernel));
  assert.equal(textOf('tail_fault', host), textOf('eight_blocks', host));
});
