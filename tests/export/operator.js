// Saves an exported operator, and runs it on the simulator.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { OPERATOR_CACHE, runTilescope, scratchFolder } from '../app/api/server.js';

export const python = ['python3', '/usr/bin/python3']
  .find((program) => spawnSync(program, ['-c', 'import numpy']).status === 0);

/** Where a tool is missing the tests skip, but never in CI. */
export const needsTools = {
  skip: !process.env.CI && !(python && spawnSync('c++', ['--version']).status === 0),
};

export function execute(program, args, cwd, env = {}) {
  const result = spawnSync(program, args.map(String), { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });
  assert.equal(result.status, 0, `${program}: ${result.error ?? ''}${result.stdout}${result.stderr}`);
  return result.stdout;
}

/**
 * An operator's environment is empty, so its variable for BLOCK_DIM cannot be set. This puts an
 * expression in the variable's place, which gives the BLOCK_DIM that is listed for a length.
 */
function forceBlockDims(text, blockDims) {
  const choices = Object.entries(blockDims)
    .map(([length, count]) => `total == ${length} ? "${count}" : `);
  return text.replace(/std::getenv\("[A-Z_\d]+_BLOCK_DIM"\)/, `${choices.join('')}nullptr`);
}

/** `edit` may change each file's text first. */
export async function exportOperator(server, request, options = {}) {
  const { blockDims = {}, edit = (text) => text } = options;
  const reply = await server.post('/exports', request);
  assert.equal(reply.status, 200, reply.text);
  const { files, plan } = reply.json;
  const folder = scratchFolder();
  for (const { path, text } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), forceBlockDims(edit(text), blockDims));
  }

  async function simulate(shape, shape2, args) {
    const { stdout, stderr } = await runTilescope({
      args: ['run', folder, '--chip', plan.chip, '--json', '--cache-dir', OPERATOR_CACHE,
        '--shape', `x1=[${shape}]`, '--shape', `x2=[${shape2}]`, ...args],
    });
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  }
  const file = (flag, name) => [flag, `${name}=${join(folder, `${name}.bin`)}`];
  return {
    plan,
    folder,
    read: (name) => readFileSync(join(folder, name)),
    data: (...args) => execute(python, ['test/data.py', ...args], folder),
    tile: (shape, shape2) => simulate(shape, shape2, ['--tiling-only']),
    launchEmpty: (shape, shape2) => simulate(shape, shape2, []),

    /** Reads x1.bin and x2.bin, and writes y.bin. */
    launch: (shape, shape2) => simulate(shape, shape2,
      [...file('--input', 'x1'), ...file('--input', 'x2'), ...file('--output', 'y')]),
  };
}
