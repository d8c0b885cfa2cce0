// The generated page must say what the code says today.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const page = execFileSync(process.execPath, ['tests/manual/modelled_api.js'], { encoding: 'utf8' });

test('docs/modelled-api.md is up to date, or else `./dev docs` rewrites it', () => {
  assert.deepEqual(readFileSync('docs/modelled-api.md', 'utf8').split('\n'), page.split('\n'));
});

test('calls that macros define are listed, and stubs are listed as not modelled', () => {
  const [modelled, notModelled] = page.split('## Not modelled');
  for (const name of ['Tanh', 'ReduceMin', 'EnQue', 'GetUserWorkspace']) {
    assert.ok(modelled.includes(`\`${name}\``) && !notModelled.includes(`\`${name}\``), name);
  }
  for (const name of ['GetSystemCycle', 'InitSpmBuffer']) {
    assert.ok(!modelled.includes(`\`${name}\``) && notModelled.includes(`\`${name}\``), name);
  }
});
