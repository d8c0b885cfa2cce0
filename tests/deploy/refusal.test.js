// What happens to operators on a system where the sandbox is missing, or would protect nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { probeFiles } from '../app/api/probe_operator.js';
import { OPERATOR_CACHE, assertError, scratchFolder } from '../app/api/server.js';
import { clientOf } from './client.js';
import { BUILD, serveTilescope } from './programs.js';

const TILESCOPE = join(BUILD, 'tilescope');
const TOKEN = 'a-token-for-the-refusal-test';
const CACHE = ['--cache-dir', OPERATOR_CACHE];
const HEADERS = '/usr/local/include';

const without = (call) => [join(BUILD, 'tests/without_call'), call, TILESCOPE];

/** The server alone sees `folder` in place of HEADERS, so nothing is written to the system. */
const withHeadersIn = (folder) => ['unshare', '--map-root-user', '--mount', 'sh', '-c',
  `mount --bind "$0" ${HEADERS} && exec "$@"`, folder, TILESCOPE];

function succeeds([program, ...args]) {
  return spawnSync(program, args).status === 0;
}

async function start(t, command) {
  const own = command.includes('--db') ? [] : ['--db', join(scratchFolder(), 'tilescope.db')];
  return clientOf(await serveTilescope(t, [...command, ...own]), { token: TOKEN });
}

async function stateOf(client) {
  const { can_run: canRun, sandboxed } = (await client('GET', 'api/v1/operators')).json;
  return { canRun, sandboxed };
}

async function assertRefuses(client, ...reasons) {
  assert.deepEqual(await stateOf(client), { canRun: false, sandboxed: false });
  assertError(await client('POST', 'api/v1/operators', { files: probeFiles() }), 403, null, ...reasons);
  assertError(await client('POST', 'api/v1/operators/1/launches', {}), 403, null, ...reasons);
  assert.equal((await client('GET', 'api/v1/chips')).status, 200);
}

test('without Landlock or seccomp, the server refuses operators and says why', async (t) => {
  for (const [call, reason] of [
    ['landlock_create_ruleset', 'Linux 5.13'], ['seccomp', 'Allow the seccomp system call'],
  ]) {
    for (const setting of ['auto', 'on']) {
      const client = await start(t, [...without(call), '--operators', setting]);
      await assertRefuses(client, reason, '--operators trusted');
    }
  }
});

test('without Landlock, trusted operators run, and the report says that they were not confined', async (t) => {
  const client = await start(t, [...without('landlock_create_ruleset'), ...CACHE, '--operators', 'trusted']);
  assert.deepEqual(await stateOf(client), { canRun: true, sandboxed: false });
  const upload = await client('POST', 'api/v1/operators', { files: probeFiles() });
  assert.equal(upload.status, 201, upload.text);
  const { json } = await client('POST', 'api/v1/operators/1/launches', {
    chip: '910B1', inputs: { x: [1] }, attributes: { host: 'read', target: resolve('README.md') },
  });
  assert.deepEqual([json.verdict, json.outputs[0].data, json.sandboxed, json.host_printed],
    ['pass', [2], false, 'allowed\n']);
});

test('without Landlock, the command line runs an operator, with a note', () => {
  const [program, ...args] = without('landlock_create_ruleset');
  const { status, stdout, stderr } = spawnSync(program, [...args, 'run', ...CACHE, '--json',
    'tests/simulator/operators/scale', '--chip', '910B1', '--shape', 'x=64',
  ], { encoding: 'utf8', env: { PATH: process.env.PATH } });
  assert.equal(status, 0, stderr + stdout);
  assert.match(stderr, /needs Landlock.*without a sandbox, with your own rights/s);
  const { verdict, sandboxed } = JSON.parse(stdout);
  assert.deepEqual([verdict, sandboxed], ['pass', false]);
});

test('private files among the system\'s headers', {
  skip: !succeeds([...withHeadersIn(scratchFolder()), '--version']) && 'It needs user namespaces.',
}, async (t) => {
  const folder = scratchFolder();
  const link = join(scratchFolder(), 'link');
  writeFileSync(join(folder, 'token'), TOKEN, { mode: 0o600 });
  writeFileSync(join(folder, 'settings.ini'), '');
  symlinkSync(HEADERS, link);

  for (const [what, flag, path] of [
    ['the database', '--db', `${HEADERS}/tilescope.db`],
    ['the config file', '--config', `${HEADERS}/settings.ini`],
    ['the token file', '--token-file', `${HEADERS}/token`],
    ['the cache', '--cache-dir', HEADERS],
    ['a cache that is not made yet', '--cache-dir', `${HEADERS}/new/cache`],
    ['a cache behind a link', '--cache-dir', `${link}/new`],
  ]) {
    await t.test(`${what} stops operators, unless they are trusted`, async (t) => {
      const command = [...withHeadersIn(folder), flag, path];
      await t.test('on', async (t) => assertRefuses(await start(t, [...command, '--operators', 'on']), path));
      const trusting = await start(t, [...command, '--operators', 'trusted']);
      assert.deepEqual(await stateOf(trusting), { canRun: true, sandboxed: true });
    });
  }

  await t.test('so does the folder for temporary files, where a backup is made', async (t) => {
    await assertRefuses(await start(t, ['env', `TMPDIR=${HEADERS}`, ...withHeadersIn(folder)]), HEADERS);
  });
});
