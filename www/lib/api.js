// The one client of the HTTP API. Its URLs are relative, so the page works under a sub-path.

/** @import { Chip, Integer, Kernel, Ops, Plan, Run, RunSummary, Sweep } from './types.js' */

import { noteChips } from './chip_label.js';
import { markedLanguage, withLabels } from './field_labels.js';
import { saveFile } from './save_file.js';
import { strings } from './strings.js';
import { replaceToken, savedToken } from './token.js';

const UNAUTHORIZED = 401;

/** @type {Record<number, keyof ReturnType<typeof strings>['proxy']['advice']>} By HTTP status. */
const PROXY_FAULTS = {
  200: 'login',
  401: 'login',
  403: 'refused',
  408: 'slow',
  413: 'large',
  429: 'busy',
  502: 'down',
  503: 'down',
  504: 'slow',
};

/** The members of a reply that hold a sentence for people. */
const PROSE = new Set([
  'message', 'fix', 'reason', 'hint', 'scope', 'unvalidated_because', 'no_estimate_because', 'error',
]);

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if no reply came.
   * @param {{field?: string | null, line?: number, column?: number}} [place] The input at fault.
   * @param {any} [reply] The whole reply, which may have more than the error.
   */
  constructor(message, status, { field = null, line, column } = {}, reply = null) {
    super(message);
    this.status = status;
    this.field = field;
    this.line = line;
    this.column = column;
    this.reply = reply;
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
function labelProse(key, value) {
  return typeof value === 'string' && PROSE.has(key) ? withLabels(value) : value;
}

/**
 * @param {Response} response
 * @returns {Promise<any>} `null` if the body is not JSON.
 */
function readJson(response) {
  return response.text()
    .then((text) => JSON.parse(text, labelProse))
    .catch(() => null);
}

/**
 * @param {string} path
 * @param {string | null} token
 * @param {RequestInit} [init]
 */
async function fetchWith(path, token, init = {}) {
  const headers = new Headers(init.headers);
  headers.set('Accept-Language', markedLanguage());
  if (token) {
    headers.set('Authorization', `Bearer ${token}`);
  }
  const response = await fetch(apiUrl(path), { ...init, headers }).catch(() => null);
  init.signal?.throwIfAborted();
  if (!response) {
    await requireReadable(init.body);
  }
  return response ?? unreachable();
}

/** @param {RequestInit['body']} body A browser does not send a file that has changed on disk. */
async function requireReadable(body) {
  for (const part of body instanceof FormData ? body.values() : [body]) {
    if (part instanceof File) {
      await part.slice(-1).arrayBuffer().catch(() => {
        throw new ApiError(strings().files.changed(part.name), 0);
      });
    }
  }
}

/** @returns {never} */
function unreachable() {
  throw new ApiError(strings().common.unreachable, 0);
}

/** @param {Response} response A proxy's own login also answers 401, but with another scheme. */
function wantsToken({ status, headers }) {
  return status === UNAUTHORIZED && /^Bearer\b/i.test(headers.get('WWW-Authenticate') ?? '');
}

/** @param {Response} response Not Tilescope's, so a proxy's page. Only its status is believed. */
function foreignReply({ status }) {
  const text = strings().proxy;
  const advice = text.advice[PROXY_FAULTS[status] ?? 'other'];
  return new ApiError(text.answered(status, advice), status);
}

/** @param {Response} response */
async function errorOf(response) {
  const reply = await readJson(response);
  const fault = reply?.error;
  return typeof fault?.message === 'string'
    ? new ApiError(fault.message, response.status, fault, reply)
    : foreignReply(response);
}

/** @param {string} token */
async function isAccepted(token) {
  const response = await fetchWith('runs?limit=1', token);
  if (!response.ok && !wantsToken(response)) {
    throw await errorOf(response);
  }
  return response.ok;
}

/**
 * A request that is refused for its token waits until the user gives another, and is sent again.
 * @param {string} method
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @param {object} [body] Sent as JSON, unless it is a `FormData` or a `Blob`.
 * @returns {Promise<Response>} Whatever its status.
 */
async function exchange(method, path, signal, body) {
  const content = !body || body instanceof FormData || body instanceof Blob
    ? { body }
    : { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  for (;;) {
    const token = savedToken();
    const response = await fetchWith(path, token, { method, signal, ...content });
    if (!wantsToken(response) || !await replaceToken(token, isAccepted)) {
      return response;
    }
  }
}

/** @type {typeof exchange} Gives only a successful reply: any other throws an ApiError. */
const send = async (method, path, signal, body) => {
  const response = await exchange(method, path, signal, body);
  const error = response.ok ? null : await errorOf(response);
  signal?.throwIfAborted();
  if (error) {
    throw error;
  }
  return response;
};

/** @type {(...args: Parameters<typeof send>) => Promise<any>} The reply's JSON. */
export const request = async (method, path, signal, body) => {
  const response = await send(method, path, signal, body);
  const reply = await readJson(response);
  signal?.throwIfAborted();
  if (reply === null && method !== 'DELETE') {
    throw foreignReply(response);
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
  if (!name) {
    throw foreignReply(response);
  }
  saveFile(name, await response.blob().catch(unreachable));
}

/** @param {Integer} id */
const runPath = (id) => `runs/${encodeURIComponent(id)}`;

export const api = {
  /** @type {(signal: AbortSignal) => Promise<{chips: Chip[]}>} */
  chips: (signal) => request('GET', 'chips', signal).then(noteChips),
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
