// What the runs view asks of the server.

/** @import { Integer } from '../../lib/types.js' */
/** @import { Calibration, CheckRun, FullRun, StoredRun } from './types.js' */

import { ApiError, request } from '../../lib/api.js';
import { latest } from '../../lib/latest.js';

const PAGE_SIZE = 12;
const POLL_MS = 500;
const RECONNECT_MS = 5000;

/**
 * @param {string} path
 * @param {Record<string, string>} query Its empty values are left out.
 */
export function withQuery(path, query) {
  const stated = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return stated ? `${path}?${stated}` : path;
}

/** @param {Integer} id */
export const runPath = (id) => `runs/${encodeURIComponent(id)}`;

/** @param {Integer} id */
export const importPath = (id) => `imports/${encodeURIComponent(id)}`;

/** @param {Integer} id An import that someone else has undone is just as gone. */
export const undoImport = (id) => request('DELETE', importPath(id)).catch((error) => {
  if (!(error instanceof ApiError && error.status === 404)) {
    throw error;
  }
});

/** @param {string} chip */
export const calibrationPath = (chip) => `chips/${encodeURIComponent(chip)}/calibration`;

/** @param {StoredRun} run */
export const isLive = ({ status }) => status === 'queued' || status === 'running';

/**
 * A full page, though the server's pages of a search can be short or empty.
 * @param {Record<string, string>} filters
 * @param {string} cursor Empty for the newest runs.
 * @param {AbortSignal} signal
 */
export async function loadPage(filters, cursor, signal) {
  /** @type {StoredRun[]} */
  const runs = [];
  do {
    const limit = String(PAGE_SIZE - runs.length);
    const page = await request('GET', withQuery('runs', { ...filters, limit, cursor }), signal);
    runs.push(...page.runs);
    cursor = String(page.next ?? '');
  } while (cursor && runs.length < PAGE_SIZE);
  return { runs, next: cursor };
}

/**
 * Leaves out what is no run: a link may name one that has been deleted since.
 * @param {string[]} ids
 * @param {AbortSignal} signal
 * @returns {Promise<(FullRun | CheckRun)[]>}
 */
export async function loadRuns(ids, signal) {
  /** @param {unknown} error */
  function skipMissing(error) {
    if (error instanceof ApiError && [400, 404].includes(error.status)) {
      return [];
    }
    throw error;
  }
  const wanted = [...new Set(ids)].filter((id) => /^\d+$/.test(id));
  const runs = wanted.map((id) => request('GET', runPath(id), signal).catch(skipMissing));
  return (await Promise.all(runs)).flat();
}

/**
 * Most chips have no calibration, and the browser would log each 404 as an error. So an estimate
 * says first whether there is one.
 * @param {string} chip
 * @param {AbortSignal} signal
 * @returns {Promise<Calibration | null>}
 */
export async function loadCalibration(chip, signal) {
  const { estimate } = await request('POST', 'plans', signal,
    { chip, op: 'add', dtype: 'float16', shape: [1024] });
  return estimate?.calibrated ? request('GET', calibrationPath(chip), signal) : null;
}

/**
 * A `latest` loader that loads again while a run is live, or the server is out of reach.
 * @template {{runs: StoredRun[]}} Result
 * @param {AbortSignal} lifetime
 * @param {(signal: AbortSignal) => Promise<Result>} load
 * @param {(result: Result) => void} onResult
 * @param {(error: unknown) => void} onError
 */
export function polled(lifetime, load, onResult, onError) {
  let timer = 0;
  const loader = latest(lifetime, (signal) => {
    clearTimeout(timer);
    return load(signal);
  }, (result) => {
    timer = result.runs.some(isLive) ? setTimeout(loader.start, POLL_MS) : 0;
    onResult(result);
  }, (error) => {
    const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
    timer = refused ? 0 : setTimeout(loader.start, RECONNECT_MS);
    onError(error);
  });
  return loader;
}
