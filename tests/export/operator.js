// Builds an exported operator against the stand-in of the Ascend C API, and launches it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { scratchFolder } from '../app/api/server.js';

const STANDIN = fileURLToPath(new URL('standin', import.meta.url));
const TILING_FIELDS = ['blockNum', 'formerNum', 'formerLength', 'tailLength', 'lastLength', 'tileLength'];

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

function compile(args, cwd) {
  execute('c++', ['-std=c++17', '-Wall', '-Werror', `-I${STANDIN}`, ...args], cwd);
}

let objects;
function standinObjects() {
  if (!objects) {
    const folder = scratchFolder();
    compile(['-O1', '-c', join(STANDIN, 'device.cpp'), join(STANDIN, 'launch.cpp')], folder);
    objects = ['device.o', 'launch.o'].map((name) => join(folder, name));
  }
  return objects;
}

/** `edit` may change each file's text first. */
export async function buildOperator(server, request, edit = (text) => text) {
  const reply = await server.post('/exports', request);
  assert.equal(reply.status, 200, reply.text);
  const { files, plan } = reply.json;
  const chip = (await server.get(`/chips/${plan.chip}`)).json;
  const folder = scratchFolder();
  for (const { path, text } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), edit(text));
  }
  const name = files.find(({ path }) => path.endsWith('.json')).path.replace('.json', '');
  compile([
    '-include', `op_host/${name}_tiling.h`, `op_host/${name}.cpp`, `op_kernel/${name}.cpp`,
    ...standinObjects(), `-Wl,--defsym=standin_kernel=${name}`, '-o', 'launch',
  ], folder);

  const figures = [
    chip.core_num_aiv, chip.memory.ub_usable, chip.memory.ub_usable_with_select,
    +chip.rules.data_copy_pad, +chip.rules.always_saturates, plan.copy === 'plain' ? 32 : 1,
  ];
  return {
    plan,
    folder,
    read: (file) => readFileSync(join(folder, file)),
    data: (...args) => execute(python, ['test/data.py', ...args], folder),

    /** Only tiles, unless `run` is set. With `clamps`, integers clamp instead of wrapping. */
    launch(shape, shape2, { run = false, blockDim, clamps = false } = {}) {
      const env = blockDim ? { [`${name.toUpperCase()}_BLOCK_DIM`]: String(blockDim) } : {};
      if (clamps) {
        env.STANDIN_CLAMPS_INTEGERS = '1';
      }
      const args = [...figures, shape, shape2, ...run ? ['run'] : []];
      const report = JSON.parse(execute('./launch', args, folder, env));
      const tiling = Object.fromEntries(TILING_FIELDS.map((field, i) => [field, report.tiling[i]]));
      return { ...report, tiling };
    },
  };
}
