// Runs the tests' own operators through `tilescope run`.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { OPERATOR_CACHE, runTilescope, scratchFolder } from '../app/api/server.js';

const OPERATORS = fileURLToPath(new URL('operators', import.meta.url));
const STATUSES = { pass: 0, fail: 1, unknown: 2 };

/** @param {string} name */
export const scratchPath = (name) => join(scratchFolder(), name);

/**
 * Saves the elements as a raw file, and gives its path.
 * @param {NodeJS.ArrayBufferView} elements
 */
export function rawFile(elements) {
  const path = scratchPath('tensor.bin');
  writeFileSync(path, elements);
  return path;
}

/** @param {string} path */
export const bytesOf = (path) => new Uint8Array(readFileSync(path)).buffer;

/**
 * The chip is a 910B1 unless the arguments name one. All calls share one cache.
 * @param {string} operator a folder in operators/
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function runText(operator, args, env = {}) {
  const chip = args.includes('--chip') ? [] : ['--chip', 'Ascend910B1'];
  return runTilescope({
    args: ['run', join(OPERATORS, operator), '--cache-dir', OPERATOR_CACHE, ...chip, ...args],
    env,
  });
}

/**
 * Gives the JSON report, whose verdict the exit status must match.
 * @param {string} operator
 * @param {string[]} args
 * @returns {Promise<any>}
 */
export async function run(operator, ...args) {
  const { code, stdout, stderr } = await runText(operator, [...args, '--json']);
  assert.ok(stdout, stderr);
  const report = JSON.parse(stdout);
  assert.equal(code, STATUSES[/** @type {keyof STATUSES} */ (report.verdict)]);
  return report;
}

/**
 * The number of the first line that holds this text.
 * @param {string} operator
 * @param {string} file
 * @param {string} text
 */
export function lineOf(operator, file, text) {
  const lines = readFileSync(join(OPERATORS, operator, file), 'utf8').split('\n');
  const index = lines.findIndex((line) => line.includes(text));
  assert.notEqual(index, -1, `${file} has no "${text}"`);
  return index + 1;
}
