// Gives operators to the Operator view, and works its editor.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../app/api/server.js';

/** The line that loses the tail in the example `tail_fault`, and the line that mends it. */
export const TAIL = {
  faulty: 'DataCopy(zGm[offset], zLocal, count);',
  mended: 'DataCopyPad(zGm[offset], zLocal, Exactly(count));',
};

export const example = (name) => fileURLToPath(new URL(`../../www/examples/${name}`, import.meta.url));

export function archiveOf(folder) {
  const path = join(scratchFolder(), 'operator.tar.gz');
  execFileSync('tar', ['-czf', path, '-C', folder, '.']);
  return path;
}

/** Gives the id of the operator in these bytes. */
export async function store(server, archive) {
  const form = new FormData();
  form.append('file', new Blob([archive]), 'archive');
  return (await server.post('/operators', form)).json.id;
}

/** The text of the file that is shown. The page holds only the lines that are in sight. */
export const codeOf = (page) =>
  page.locator('.CodeMirror').evaluate(({ CodeMirror: editor }) => editor.getValue());

/** Selects some text of the file that is shown, and types over it. */
export async function typeOver(page, old, typed) {
  const index = (await codeOf(page)).indexOf(old);
  assert.notEqual(index, -1, `The editor has no "${old}"`);
  await page.locator('.CodeMirror').evaluate(({ CodeMirror: editor }, range) => {
    editor.focus();
    editor.setSelection(...range.map((each) => editor.posFromIndex(each)));
  }, [index, index + old.length]);
  await page.keyboard.type(typed);
}

/** Waits for a line that is marked as an error, and gives its code. */
export async function markedLine(page) {
  const line = page.locator('.CodeMirror-code > div', { has: page.locator('.line-error') });
  return (await line.locator('.CodeMirror-line').textContent()).trim();
}
