// Runs the real server for a test, on a free port and with a database of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BINARY = resolve(process.env.TILESCOPE_BINARY ?? join(ROOT, 'build/tilescope'));
const SANITIZER_REPORT = /(ERROR|WARNING): \w+Sanitizer|: runtime error: /;
const TIMEOUT_MS = 60_000;

/** A sanitizer maps terabytes and keeps freed memory, so the process's memory says nothing. */
export const SANITIZED = Boolean(process.env.TILESCOPE_SANITIZE);

/** Tests share their builds of operators, since precompiling the headers takes seconds. */
export const OPERATOR_CACHE = process.env.TILESCOPE_TEST_CACHE
  ?? join(process.env.TILESCOPE_BUILD ?? dirname(BINARY), 'operator-cache');

/** `./dev test --long` runs every case of a long test, and otherwise a sample is run. */
export const LONG = Boolean(process.env.TILESCOPE_LONG_TESTS);

/**
 * @template T
 * @param {T[]} cases
 * @param {number} step From one case of the sample to the next.
 */
export const sample = (cases, step) => cases.filter((_, index) => LONG || index % step === 0);

/**
 * @typedef {{ status: number, headers: Headers, json: any, text: string, bytes: Buffer }} Reply
 * @typedef {{ args?: string[], env?: Record<string, string | undefined>, limits?: string[] }}
 *   Launch `limits` are options for prlimit
 */

/** @type {Set<import('node:child_process').ChildProcess>} */
const children = new Set();
/** @type {string[]} */
const folders = [];

process.on('exit', () => {
  children.forEach((child) => child.kill('SIGKILL'));
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
});

/** A new, empty folder that is removed when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tilescope-test-'));
  folders.push(folder);
  return folder;
}

/**
 * The path of a file or folder of the reference data, or null if it is absent.
 * @param {string} name
 */
export function referenceData(name) {
  const folder = process.env.TILESCOPE_REFERENCE_DATA;
  return folder && existsSync(join(folder, name)) ? resolve(folder, name) : null;
}

/**
 * Polls until `probe` gives something truthy, and returns that.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} probe
 */
export async function waitFor(what, probe) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const result = await probe();
    if (result) {
      return result;
    }
    assert.ok(Date.now() < deadline, `Gave up waiting for ${what}`);
    await new Promise((wake) => setTimeout(wake, 5));
  }
}

/**
 * Starts the executable in `folder`, with none of the settings of the user who runs the tests.
 * @param {Launch} launch
 * @param {string} folder
 */
function spawnTilescope({ args = [], env = {}, limits }, folder) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(TILESCOPE_|LANG|LC_|ASCEND_HOME_PATH$|XDG_DATA_HOME$)/.test(name),
  );
  const [program, ...words] = [...(limits ? ['prlimit', ...limits] : []), BINARY, ...args];
  const child = spawn(program, words, {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), HOME: folder, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const state = { stdout: '', stderr: '', ended: false };
  child.stdout.setEncoding('utf8').on('data', (text) => (state.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (state.stderr += text));
  child.on('error', (error) => (state.stderr += error.message));
  child.on('close', () => {
    state.ended = true;
    children.delete(child);
  });
  children.add(child);
  // A server that a failed test leaves running must not keep the test process alive.
  for (const handle of [child, child.stdout, child.stderr]) {
    /** @type {any} */ (handle).unref();
  }

  async function exitCode() {
    await waitFor('the server to exit', () => state.ended);
    assert.doesNotMatch(state.stderr, SANITIZER_REPORT, state.stderr);
    return child.exitCode;
  }
  return { child, state, exitCode };
}

/**
 * Runs the executable with exactly these arguments, for cases where it should exit by itself.
 * @param {Launch} launch
 */
export async function runTilescope(launch) {
  const { state, exitCode } = spawnTilescope(launch, scratchFolder());
  const code = await exitCode();
  return { code, stdout: state.stdout, stderr: state.stderr };
}

/**
 * @param {string} url
 * @param {string} method
 * @param {Record<string, string>} usualHeaders
 * @param {any} [body]
 * @returns {Promise<Reply>}
 */
async function request(url, method, usualHeaders, body) {
  const asIs
    = body === undefined
      || typeof body === 'string'
      || body instanceof Uint8Array
      || body instanceof FormData;
  const response = await fetch(url, {
    method,
    body: asIs ? body : JSON.stringify(body),
    headers: asIs ? usualHeaders : { ...usualHeaders, 'Content-Type': 'application/json' },
  });
  const { status, headers } = response;
  const bytes = Buffer.from(await response.arrayBuffer());
  const text = bytes.toString();
  const isJson = text !== '' && headers.get('Content-Type')?.startsWith('application/json');
  return { status, headers, json: isJson ? JSON.parse(text) : undefined, text, bytes };
}

/**
 * Sends bytes that fetch would refuse or tidy, and gives all that comes back.
 * @param {number} port
 * @param {string} head The request line and any headers
 * @returns {Promise<string>}
 */
function sendRaw(port, head, body = '') {
  const host = /^Host:/m.test(head) ? '' : 'Host: localhost\r\n';
  return new Promise((resolve, reject) => {
    let reply = '';
    connect(port, '127.0.0.1')
      .on('data', (bytes) => (reply += bytes))
      .on('error', (error) => (reply ? resolve(reply) : reject(error)))
      .on('close', () => resolve(reply))
      .write(`${head}\r\n${host}Connection: close\r\n\r\n${body}`, 'latin1');
  });
}

/**
 * Starts a server and waits until it listens. `args` win over the port and the database chosen
 * here, and a `port` or `db` of null leaves that flag out. Requests carry `env`'s token, if any.
 * @param {Launch & { db?: string | null, port?: number | null }} [options]
 */
export async function startServer({ args = [], db, port = 0, ...launch } = {}) {
  const folder = scratchFolder();
  const database = db ?? join(folder, 'tilescope.db');
  const flags = [
    ...(port === null ? [] : ['--port', String(port)]),
    ...(db === null ? [] : ['--db', database]),
  ];
  const { child, state, exitCode }
    = spawnTilescope({ ...launch, args: [...flags, ...args] }, folder);
  const url = await waitFor('the server to listen', () => {
    assert.ok(!state.ended, `The server did not start: ${state.stderr}`);
    return /^Tilescope is listening on (\S+)\n/m.exec(state.stdout)?.[1];
  });

  const token = launch.env?.TILESCOPE_TOKEN;
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return {
    url,
    pid: child.pid,
    db: database,
    folder,
    log: () => state.stderr,
    pauseLog: () => child.stderr.pause(),
    resumeLog: () => child.stderr.resume(),
    /** @param {string} path */
    get: (path) => request(`${url}/api/v1${path}`, 'GET', headers),
    /** @param {string} path @param {any} [body] */
    post: (path, body) => request(`${url}/api/v1${path}`, 'POST', headers, body),
    /** @param {string} path @param {any} [body] */
    patch: (path, body) => request(`${url}/api/v1${path}`, 'PATCH', headers, body),
    /** @param {string} path */
    delete: (path) => request(`${url}/api/v1${path}`, 'DELETE', headers),
    /** @param {string} head @param {string} [body] */
    raw: (head, body) => sendRaw(Number(new URL(url).port), head, body),

    /** The samples of /metrics, by their names and labels. */
    async metrics() {
      const { text } = await request(`${url}/metrics`, 'GET', headers);
      const samples = [...text.matchAll(/^([^#].*) (\S+)$/gm)];
      return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
    },

    /**
     * Gives the exit code, or null if the signal killed the server. May be called again.
     * @param {NodeJS.Signals} signal
     */
    async stop(signal = 'SIGTERM') {
      const killedEarlier = child.signalCode === 'SIGKILL' && child.killed;
      child.kill(signal);
      const code = await exitCode();
      if (signal === 'SIGTERM' && !killedEarlier) {
        assert.equal(code, 0, `Exit by ${child.signalCode ?? code}: ${state.stderr.slice(-4000)}`);
      }
      return code;
    },
  };
}

/**
 * Asserts an error reply. A `field` of null means that none is named; undefined does not check.
 * @param {Reply} reply
 * @param {number} status
 * @param {string | null | undefined} field
 * @param {(string | RegExp)[]} partsOfMessage
 */
export function assertError(reply, status, field, ...partsOfMessage) {
  assert.equal(reply.status, status, `Expected ${status}, got ${reply.status}: ${reply.text}`);
  const { error } = reply.json;
  assert.ok(error.code && error.message, `No code or no message in ${reply.text}`);
  if (field !== undefined) {
    assert.equal(error.field ?? null, field, `Expected the field ${field} in ${reply.text}`);
  }
  for (const part of partsOfMessage) {
    const found = part instanceof RegExp ? part.test(error.message) : error.message.includes(part);
    assert.ok(found, `"${error.message}" lacks "${part}"`);
  }
}
