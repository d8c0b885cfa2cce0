// The stored runs, and which of them the chart shows. It polls while one is unfinished.

/** @import { Look } from '../../charts/block_dim_chart.js' */
/** @import { Integer, KernelForm, Run, RunSummary } from '../../lib/types.js' */
/** @import { RunActions } from './run_row.js' */

import { runLook } from '../../charts/block_dim_chart.js';
import { api, ApiError } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard } from '../../lib/drafts.js';
import { statedOptions } from '../../lib/kernel_options.js';
import { latest } from '../../lib/latest.js';
import { empty, failure, loading } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { LARGE_EXAMPLE } from './kernel_card.js';
import { isActive, runFields, runRow } from './run_row.js';
import { formatTiling } from './tiling/text.js';

/** @typedef {{run: Run, look: Look, stale?: boolean}} ShownRun */
/** @typedef {{listed: RunSummary[], more: boolean, shown: Run[]}} Snapshot */

/**
 * @typedef {object} Listeners
 * @property {(ids: string[]) => void} onToggle
 * @property {(runs: ShownRun[]) => void} onShown
 * @property {(run: RunSummary | undefined) => void} onProgress Given the one that is running.
 * @property {(kernel: Partial<KernelForm> & {tiling: string}) => void} onLoad
 * @property {() => void} onStored The finished runs are no longer the same.
 */

const PAGE_SIZE = 8;
const POLL_MS = 500;
const RECONNECT_MS = 5000;

/** @param {RunSummary} run All that it states of its kernel and tiling. */
function settingsOf(run) {
  /** @type {Record<string, any>} */
  const { operands, cache, tiling, compare_count: count, block_dims: listed } = run.request ?? {};
  const numbers = {
    ...tiling && listed?.length === 1 && { blockDim: listed[0] },
    ...tiling,
    ...count && { compare_count: count },
  };
  return {
    ...runFields(run),
    ...statedOptions(run.request),
    ...operands && { op: LARGE_EXAMPLE.op },
    operands: operands ? JSON.stringify(operands) : '',
    cache: cache ?? 'cold',
    tiling: formatTiling(numbers),
  };
}

/**
 * @param {number} pages
 * @param {AbortSignal} signal
 */
async function loadList(pages, signal) {
  const limit = String(PAGE_SIZE);
  let { runs, next } = await api.runs({ limit }, signal);
  for (let page = 1; page < pages && next; page++) {
    const older = await api.runs({ limit, cursor: String(next) }, signal);
    runs = [...runs, ...older.runs];
    next = older.next;
  }
  return { listed: runs, more: Boolean(next) };
}

/**
 * Leaves out checks, sweeps, and runs that do not exist: a link may name a deleted one.
 * @param {string[]} ids
 * @param {AbortSignal} signal
 */
async function loadShown(ids, signal) {
  const runs = await Promise.all(ids.map((id) => api.run(id, signal).catch((error) => {
    if (error instanceof ApiError && [400, 404].includes(error.status)) {
      return [];
    }
    throw error;
  })));
  return runs.flat().filter(({ kind }) => ['host', 'device'].includes(kind));
}

/**
 * @param {AbortSignal} lifetime
 * @param {string[]} ids The runs to show at first.
 * @param {Listeners} listeners
 */
export function runsCard(lifetime, ids, { onToggle, onShown, onProgress, onLoad, onStored }) {
  const text = strings().runs;
  const problem = el('div');
  const body = el('div', {}, loading());
  let pages = 1;
  let timer = 0;
  let drawn = { rows: '', points: '', finished: '' };

  const loader = latest(lifetime, async (signal) => {
    clearTimeout(timer);
    // The list comes first, so that a run it calls done has all its points.
    return { ...await loadList(pages, signal), shown: await loadShown(ids, signal) };
  }, show, fail);

  /** @type {RunActions} */
  const actions = {
    toggle: (run) => setShown(run.id, !ids.includes(String(run.id))),
    load: (run) => onLoad(settingsOf(run)),
    cancel: ({ id }) => api.cancelRun(id).then(loader.start, fail),
    remove: ({ id }) => api.deleteRun(id).then(() => setShown(id, false), fail),
  };

  /**
   * @param {Integer} id
   * @param {boolean} wanted
   */
  function setShown(id, wanted) {
    ids = [...ids.filter((other) => other !== String(id)), ...wanted ? [String(id)] : []];
    onToggle(ids);
    loader.start();
  }

  function showOlder() {
    pages++;
    loader.start();
  }

  /**
   * @param {Snapshot} snapshot
   * @param {ShownRun[]} looks
   */
  function drawRows({ listed, more }, looks) {
    const rows = listed.map((run) =>
      runRow(run, looks.find((shown) => shown.run.id === run.id)?.look, actions));
    fill(body, rows.length > 0 ? el('ul', {}, ...rows) : empty(text.none),
      more && button(text.older, showOlder, { 'class': 'quiet', 'data-key': 'older' }));
  }

  /** @param {Snapshot} snapshot */
  function show(snapshot) {
    const { listed, more, shown } = snapshot;
    ids = shown.map(({ id }) => String(id));
    const looks = shown.map((run, index) => ({ run, look: runLook(index) }));
    // Redrawing at every poll would take a button from under the pointer, or close a tooltip.
    const next = {
      rows: JSON.stringify(
        [listed.map((run) => [run.id, run.status, run.wrong_output]), more, ids]),
      points: JSON.stringify(shown.map((run) => [run.id, run.status, run.points.length])),
      finished: JSON.stringify(listed.filter((run) => !isActive(run)).map(({ id }) => id)),
    };
    if (drawn.finished && next.finished !== drawn.finished) {
      onStored();
    }
    if (next.rows !== drawn.rows) {
      drawRows(snapshot, looks);
    }
    if (next.points !== drawn.points) {
      onShown(looks);
    }
    drawn = next;
    for (const { id, progress } of listed) {
      body.querySelector(`[data-run="${id}"] progress`)?.setAttribute('value', String(progress));
    }
    onProgress(listed.find(({ kind, status }) => kind === 'host' && status === 'running'));
    fill(problem);
    if ([...listed, ...shown].some(isActive)) {
      timer = setTimeout(loader.start, POLL_MS);
    }
  }

  /** @param {unknown} error */
  function fail(error) {
    drawn.rows = ''; // Fresh rows, so that a button whose request failed works again.
    body.querySelector('.loading')?.remove();
    fill(problem, failure(error, loader.start));
    clearTimeout(timer);
    timer = setTimeout(loader.start, RECONNECT_MS);
  }

  const element = foldedCard('runs', text.title, problem, body);
  element.open ||= ids.length > 0;
  loader.start();
  return {
    element,
    /** @param {Integer} id A run that has just been started. */
    add: (id) => setShown(id, true),
  };
}
