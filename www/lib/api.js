// The one client of the HTTP API. Its URLs are relative, so the page works under a sub-path.

/** @import { Chip, Integer, Kernel, Ops, Plan, Run, RunSummary, Sweep } from './types.js' */

import { translateMessage } from './messages.js';
import { language } from './preferences.js';
import { saveFile } from './save_file.js';
import { strings } from './strings.js';

/** The members of a reply that hold a sentence for people. */
const PROSE = new Set(['message', 'fix', 'reason', 'hint', 'scope', 'unvalidated_because', 'error']);

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if no reply came.
   * @param {{field?: string | null, line?: number, column?: number}} [place] The input at fault.
   */
  constructor(message, status, { field = null, line, column } = {}) {
    super(message);
    this.status = status;
    this.field = field;
    this.line = line;
    this.column = column;
  }
}

/** @param {string} path */
export function apiUrl(path) {
  return new URL(`api/v1/${path}`, location.href).href;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function translateProse(key, value) {
  return typeof value === 'string' && PROSE.has(key) ? translateMessage(value) : value;
}

/**
 * @param {Response} response
 * @returns {Promise<any>} `null` if the body is not JSON.
 */
function readJson(response) {
  return response.text()
    .then((text) => JSON.parse(text, language() === 'zh' ? translateProse : undefined))
    .catch(() => null);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @param {object} [body] Sent as JSON, unless it is a `FormData` or a `Blob`.
 * @returns {Promise<Response>} A successful one: any other throws an ApiError.
 */
async function send(method, path, signal, body) {
  const headers = new Headers({ 'Accept-Language': strings().locale });
  const isRaw = body instanceof FormData || body instanceof Blob;
  if (body && !isRaw) {
    headers.set('Content-Type', 'application/json');
  }
  const response = await fetch(apiUrl(path), {
    method, headers, signal, body: isRaw ? body : JSON.stringify(body),
  }).catch(() => null);
  const fault = response?.ok === false ? (await readJson(response))?.error : undefined;
  signal?.throwIfAborted();
  if (!response) {
    throw new ApiError(strings().common.unreachable, 0);
  }
  if (!response.ok) {
    const message = fault?.message ?? strings().common.badReply(response.status);
    throw new ApiError(message, response.status, fault ?? {});
  }
  return response;
}

/** @type {(...args: Parameters<typeof send>) => Promise<any>} The reply's JSON. */
export const request = async (method, path, signal, body) => {
  const response = await send(method, path, signal, body);
  const reply = await readJson(response);
  signal?.throwIfAborted();
  if (reply === null && method !== 'DELETE') {
    throw new ApiError(strings().common.badReply(response.status), response.status);
  }
  return reply;
};

/**
 * Saves the reply as a file, under the name that the server gives it.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function download(method, path, body) {
  const response = await send(method, path, undefined, body);
  const name = response.headers.get('Content-Disposition')?.match(/filename="([^"]+)"/)?.[1];
  saveFile(name ?? 'tilescope', await response.blob());
}

/** @param {Integer} id */
const runPath = (id) => `runs/${encodeURIComponent(id)}`;

export const api = {
  /** @type {(signal: AbortSignal) => Promise<{chips: Chip[]}>} */
  chips: (signal) => request('GET', 'chips', signal),
  /** @type {(signal: AbortSignal) => Promise<Ops>} */
  ops: (signal) => request('GET', 'ops', signal),
  /** @type {(kernel: Kernel, signal: AbortSignal) => Promise<Sweep>} */
  sweep: (kernel, signal) => request('POST', 'sweeps', signal, kernel),
  /** @type {(fields: Kernel & {block_dim?: Integer}, signal: AbortSignal) => Promise<Plan>} */
  plan: (fields, signal) => request('POST', 'plans', signal, fields),
  /**
   * @type {(query: Record<string, string>, signal: AbortSignal)
   *   => Promise<{runs: RunSummary[], next: Integer | null}>}
   */
  runs: (query, signal) => request('GET', `runs?${new URLSearchParams(query)}`, signal),
  /** @type {(id: Integer, signal: AbortSignal) => Promise<Run>} */
  run: (id, signal) => request('GET', runPath(id), signal),
  /** @type {(fields: Kernel & Record<string, unknown>) => Promise<{id: Integer}>} */
  startRun: (fields) => request('POST', 'runs', undefined, fields),
  /** @type {(id: Integer) => Promise<unknown>} Leaves a finished run as it is. */
  cancelRun: (id) => request('DELETE', `${runPath(id)}?keep=true`),
  /** @type {(id: Integer) => Promise<unknown>} */
  deleteRun: (id) => request('DELETE', runPath(id)),
};

/**
 * Typed text as an integer field. Anything else travels as it is, for the server to explain.
 * @param {string} text
 * @returns {Integer}
 */
export function asInteger(text) {
  const plain = text.normalize('NFKC').trim();
  return /^-?\d{1,15}$/.test(plain) ? Number(plain) : plain;
}
