// Follows the tutorial in both languages, and holds the list of findings complete.
//
// An `sh` block is run, and the `text` block after it is what it prints, with `...` for lines that
// are left out. A `diff` block is an edit.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { BINARY, OPERATOR_CACHE, scratchFolder } from './server.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const COMMAND = 'tilescope() { "$BINARY" "$@" --cache-dir "$OPERATOR_CACHE"; }';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
const blocksIn = (page) => [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)]
  .map(([, language, text]) => ({ language, text }));

function shows(shown, output) {
  const lines = shown.trimEnd().split('\n').map((line) =>
    (line.trim() === '...' ? '(.*\n)+?' : `${line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}\n`));
  return new RegExp(`^${lines.join('')}$`).test(output);
}

const assertShows = (shown, output) =>
  assert.ok(shows(shown, output), `The page shows\n${shown}\nbut the command printed\n${output}`);

function applyEdit(folder, diff) {
  const path = join(folder, captures(diff, /^--- (.*)/g)[0]);
  let source = readFileSync(path, 'utf8');
  for (const hunk of diff.split(/^(?:---|@@).*\n/m).slice(1)) {
    const [before, after] = [/^[ -](.*\n)/gm, /^[ +](.*\n)/gm]
      .map((side) => captures(hunk, side).join(''));
    assert.equal(source.split(before).length, 2, `This must stand once in ${path}:\n${before}`);
    source = source.replace(before, () => after);
  }
  writeFileSync(path, source);
}

/** Gives what each command printed. */
function follow(page, locale) {
  const folder = scratchFolder();
  symlinkSync(join(ROOT, 'www'), join(folder, 'www'));
  const env = { PATH: process.env.PATH, HOME: folder, LANG: locale, BINARY, OPERATOR_CACHE };
  const outputs = [];
  blocksIn(page).forEach(({ language, text }, index, blocks) => {
    if (language === 'diff') {
      applyEdit(folder, text);
    } else if (language === 'sh' && !text.startsWith('./dev ')) {
      const { status, stdout, stderr } = spawnSync('bash', ['-ec', `${COMMAND}\n${text}`],
        { cwd: folder, env, encoding: 'utf8' });
      assertShows(blocks[index + 1].text, stdout + stderr);
      assert.equal(status, /^fail:/m.test(stdout) ? 1 : 0);
      outputs.push(stdout);
    }
  });
  return outputs;
}

test('output that is not as shown is caught', () => {
  assert.ok(shows('a\n  ...\nd (1)\n', 'a\nb\nc\nd (1)\n'));
  for (const shown of ['a\nc\n', '...\nc\nb\n', 'a\n...\nb\nc\n', 'a\nb\n', '.\n...\n']) {
    assert.ok(!shows(shown, 'a\nb\nc\n'), shown);
  }
});

for (const [ending, locale] of [['md', 'C.UTF-8'], ['zh.md', 'zh_CN.UTF-8']]) {
  test(`tutorial.${ending} goes as it says, and starts as README.${ending} does`, () => {
    const outputs = follow(`docs/tutorial.${ending}`, locale);
    assert.deepEqual(outputs.map((output) => captures(output, /^(pass|fail):/gm)[0]),
      ['fail', 'pass', 'pass', 'pass']);

    const [, command, shown] = blocksIn(`README.${ending}`);
    assert.equal(command.text, 'build/tilescope check www/examples/tail_fault\n');
    assertShows(shown.text, outputs[0]);
  });
}

test('the page of findings has an example of every code', () => {
  const page = read('docs/findings.md');
  const faults = captures(read('server/simulator/contract/finding.h'), /X\(\w+, "(\w+)"\)/g);
  const advice = captures(read('server/simulator/estimate/timing_advice.c'), /"([a-z]+_\w+)"/g);
  assert.ok(faults.includes('race') && advice.includes('idle_cores'));
  assert.deepEqual(captures(page, /^### `(\w+)`\n\n```cpp$/gm).sort(), faults.sort());
  assert.deepEqual(captures(page, /^\| `(\w+)` \|/gm).sort(), advice.sort());
});
