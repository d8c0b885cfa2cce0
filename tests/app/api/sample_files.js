// The simulator's sample operators, as the files of an upload.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { FAULTS } from '../../simulator/fault_samples.js';

/** @param {string} folder Below tests/simulator. */
export function filesIn(folder) {
  const top = fileURLToPath(new URL(`../../simulator/${folder}`, import.meta.url));
  return readdirSync(top, { recursive: true, encoding: 'utf8' }).sort()
    .filter((path) => statSync(join(top, path)).isFile())
    .map((path) => ({ path, text: readFileSync(join(top, path), 'utf8') }));
}

/**
 * @param {string} twin A correct operator in faults/.
 * @param {import('../../simulator/fault_samples.js').Edit[]} edits
 */
export function editedFiles(twin, edits) {
  /** @type {Record<string, string>} */
  const paths = { kernel: `op_kernel/${twin}.cpp`, host: `op_host/${twin}.cpp`, tiling: `op_host/${twin}_tiling.h` };
  return filesIn(`faults/${twin}`).map(({ path, text }) => ({
    path,
    text: edits.filter(([{ file }]) => paths[file] === path)
      .reduce((edited, [place, replacement]) => edited.replace(place.text, replacement), text),
  }));
}

/** @param {string} name Of a fault in fault_samples.js. */
export function faultyFiles(name) {
  const fault = FAULTS.find((it) => it.name === name);
  assert.ok(fault, name);
  return editedFiles(fault.twin, fault.edits);
}
