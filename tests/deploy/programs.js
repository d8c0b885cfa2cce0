// Runs the programs that a deployment consists of, away from the checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { scratchFolder, waitFor } from '../app/api/server.js';
import { clientOf } from './client.js';

export const BUILD = resolve(process.env.TILESCOPE_BUILD ?? 'build');

const place = { cwd: scratchFolder(), env: { PATH: `${process.env.PATH}:/usr/sbin` } };

/**
 * Gives the standard output, and throws if the program fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
export function run(program, args, variables) {
  const env = { ...place.env, ...variables };
  return execFileSync(program, args, { ...place, env, encoding: 'utf8', stdio: 'pipe' });
}

/**
 * Starts a server that lives as long as the test, and gives the first thing that `ready` finds.
 * @template T
 * @param {import('node:test').TestContext} t
 * @param {string[]} command
 * @param {(output: string) => T} ready
 */
export function serve(t, [program, ...args], ready) {
  const child = spawn(program, args, place);
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  }
  t.after(() => {
    child.kill();
    return closed;
  });
  return waitFor(`${program} to start`, () => {
    assert.equal(child.exitCode, null, output);
    return ready(output);
  });
}

/**
 * Starts a Tilescope on a free port, and gives its address.
 * @param {import('node:test').TestContext} t
 * @param {string[]} command
 */
export function serveTilescope(t, command) {
  return serve(t, [...command, '--port', '0'], (output) => /on (http\S+)\n/.exec(output)?.[1]);
}

/**
 * Starts an installed Tilescope, but on a port and a database of the test's own.
 * @param {import('node:test').TestContext} t
 * @param {string[]} command
 */
export async function serveInstalled(t, command) {
  const url = await serveTilescope(t, [...command, '--db', `${scratchFolder()}/tilescope.db`]);
  assert.match(url, /^http:\/\/127\.0\.0\.1:/, 'An install must listen on loopback only');
  return clientOf(url);
}

/**
 * The words of a systemd unit's ExecStart.
 * @param {string} unit
 */
export function commandOf(unit) {
  const words = /^ExecStart=(.*)$/m.exec(unit)[1].matchAll(/"([^"]*)"|\S+/g);
  return [...words].map(([word, quoted]) => quoted ?? word);
}
