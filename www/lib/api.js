// The one client of the HTTP API. Its URLs are relative, so the page works under a sub-path.

/** @import { Chip, Integer, Kernel, Ops, Plan, Run, RunSummary, Sweep } from './types.js' */

import { strings } from './strings.js';

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if no reply came.
   * @param {string | null} [field] The input at fault.
   */
  constructor(message, status, field = null) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function request(method, path, signal, body) {
  const headers = new Headers({ 'Accept-Language': strings().locale });
  if (body) {
    headers.set('Content-Type', 'application/json');
  }
  const response = await fetch(`api/v1/${path}`, {
    method, headers, signal, body: JSON.stringify(body),
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!response) {
    throw new ApiError(strings().common.unreachable, 0);
  }
  if (!response.ok || (reply === null && method !== 'DELETE')) {
    const message = reply?.error?.message ?? strings().common.badReply(response.status);
    throw new ApiError(message, response.status, reply?.error?.field);
  }
  return reply;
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
