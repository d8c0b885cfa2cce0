// One import: doubts about its chip, each kernel's device time against its estimate, and its undo.

/** @import { Integer } from '../../lib/types.js' */
/** @import { FullRun, ImportReport, StoredPoint } from './types.js' */
/** @import { Change, State } from './view.js' */

import { ApiError, request } from '../../lib/api.js';
import { confirmedButton } from '../../lib/confirm.js';
import { button, el, fill } from '../../lib/dom.js';
import { keptFold } from '../../lib/drafts.js';
import { duration, integer, percent } from '../../lib/format.js';
import { latest } from '../../lib/latest.js';
import { recall, remember } from '../../lib/memory.js';
import { card, empty, failure, loading, messageOf, table } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { importPath, undoImport } from './calls.js';
import { shapesOf, timeTag, tools } from './parts.js';
import { signedPercent } from './points.js';
import { words } from './strings.js';

/** The value of `import` in the URL after an import that added no run, and so has no id. */
export const NOTHING_NEW = 'none';
const MOST_ROWS = 300;
const MOST_CHIPS = 4;
const NOT_FOUND = 404;

/** @typedef {{run: FullRun, point: StoredPoint}} Row */
/** @typedef {Omit<ImportReport, 'runs'> & {earlier?: Integer | null}} Notes */

/**
 * Only the reply to an import counts its rows, so that reply is remembered.
 * @param {ImportReport} report
 * @returns {string} The value of `import` that shows it.
 */
export function noteImport({ runs, ...notes }) {
  const id = String(notes.import_id ?? NOTHING_NEW);
  remember(`runs.import.${id}`, { ...notes, earlier: notes.duplicate ? runs[0]?.import_id : null });
  return id;
}

/** @param {Row} row */
const miss = ({ point }) => (point.estimate_error === null ? -1 : Math.abs(point.estimate_error));

/**
 * @param {FullRun[]} runs
 * @param {Row[]} rows The largest miss first.
 */
function headline(runs, rows) {
  const text = words().import;
  const misses = rows.map(miss).filter((each) => each >= 0);
  const middle = (misses.length - 1) / 2;
  const median = (misses[Math.floor(middle)] + misses[Math.ceil(middle)]) / 2;
  const estimated = runs.filter(({ points }) => points.some(({ estimate }) => estimate)).length;
  return estimated > 0
    ? text.estimated(estimated, runs.length, percent(median))
    : text.noneEstimated(runs.length);
}

/** @param {FullRun[]} runs */
function missingEstimates(runs) {
  const reasons = new Set(runs.flatMap((run) => run.no_estimate_because ?? []));
  return [...reasons].map((reason) => el('p', { class: 'run-caution' },
    el('strong', {}, words().import.without(
      runs.filter((run) => run.no_estimate_because === reason).length)), reason));
}

/**
 * @param {Row[]} rows
 * @param {Change} change
 */
function timesTable(rows, change) {
  const { import: text, points: { unvalidated } } = words();
  /** @param {Row} row */
  const cells = ({ run, point: { block_dim: blockDim, device_us: us, estimate, ...point } }) => [
    el('div', {},
      button(run.op, () => change({ run: String(run.id) }),
        { 'class': 'run-name', 'title': run.kernel_name ?? '', 'data-key': `kernel-${run.id}` }),
      el('span', { class: 'hint' },
        [run.input_types ?? run.dtype, ...Object.values(shapesOf(run))].filter(Boolean).join(' '))),
    integer(blockDim), duration(us && us / 1000),
    duration(estimate && estimate.time_us / 1000) + (estimate?.validated === false ? '*' : ''),
    signedPercent(point.estimate_error)];
  return [
    table(text.result, text.columns, rows.slice(0, MOST_ROWS).map(cells)),
    el('p', { class: 'hint' }, text.order, ' ',
      rows.length > MOST_ROWS && text.shortened(MOST_ROWS, rows.length), ' ',
      rows.some(({ point }) => point.estimate?.validated === false) && `* ${unvalidated}`),
  ];
}

/** @param {Notes} notes */
function rowCounts(notes) {
  const text = words().import;
  const summary
    = text.summary(notes.runs_added, integer(notes.rows_imported), integer(notes.rows_read));
  const skipped = el('ul', { class: 'run-skipped' },
    ...notes.rows_skipped.map(({ reason, count, operators }) => el('li', {},
      el('strong', {}, text.skipped(integer(count))), reason,
      operators && el('p', {}, el('code', {}, operators)))));
  return notes.runs_added > 0 && skipped.hasChildNodes()
    ? [keptFold('runs.skipped', summary, skipped)]
    : [el('p', {}, summary), skipped];
}

/**
 * @param {AbortSignal} lifetime
 * @param {State} state
 * @param {Change} change
 * @param {object} importer
 * @param {(id: Integer) => boolean} importer.holds
 * @param {(chip: string) => void} importer.sendFor
 * @param {() => void} importer.openOptions
 * @param {(id: Integer) => void} onUndone
 */
export function importResult(lifetime, state, change, { holds, sendFor, openOptions }, onUndone) {
  const text = words().import;
  const [title, actions] = [el('span'), tools()];
  const body = el('div', { class: 'run-stack', role: 'status' });
  const problem = el('p', { class: 'error', role: 'alert' });
  const element = card('run-result', [title, timeTag('device'), actions], problem, body);
  const back = button(text.back, () => change({ import: '' }), { class: 'quiet' });
  /** @type {() => Notes | null} */
  const notes = () => recall(`runs.import.${state.import}`, null);
  element.tabIndex = -1;

  /** An import from a link may be a teammate's, so undoing that one is confirmed. */
  function undoButton() {
    const id = state.import;
    const undo = () => undoImport(id)
      .then(() => onUndone(id), (error) => fill(problem, messageOf(error)));
    return notes()
      ? button(text.undo, undo)
      : confirmedButton({ offer: text.undo, confirm: strings().runs.confirmRemove }, undo);
  }

  /** @param {Pick<ImportReport, 'warnings' | 'likely_chips'>} report */
  function doubts({ warnings, likely_chips: chips }) {
    const offered = chips.slice(0, MOST_CHIPS);
    return warnings.length > 0 && el('div', { class: 'run-doubts' },
      el('p', { class: 'run-verdict fail' }, text.wrongChip),
      ...warnings.map(({ message }) => el('p', {}, message)),
      holds(state.import) && chips.length <= MOST_CHIPS
        ? el('footer', {}, ...offered.map((chip) => button(text.sendFor(chip), () => sendFor(chip))))
        : chips.length > 0 && el('p', {}, text.likely(offered.join(', '), chips.length)));
  }

  /** @param {Pick<ImportReport, 'runs' | 'warnings' | 'likely_chips'>} stored */
  function show(stored) {
    const [{ runs }, report] = [stored, notes()];
    const rows = runs.flatMap((run) => run.points.map((point) => ({ run, point })))
      .sort((a, b) => miss(b) - miss(a));
    const isAmendable = holds(state.import) && runs.some((run) =>
      run.no_estimate_because && (!run.dtype || !run.shape || run.origin !== 'built_in'));
    fill(title, [text.result, runs[0]?.chip, runs[0]?.label].filter(Boolean).join(' · '));
    fill(actions, undoButton(), back);
    fill(body, doubts(stored),
      el('p', { class: stored.warnings.length === 0 && 'run-verdict' }, headline(runs, rows)),
      ...missingEstimates(runs), isAmendable && el('footer', {}, button(text.amend, openOptions)),
      ...timesTable(rows, change), ...report ? rowCounts(report) : []);
  }

  function showNothingNew() {
    const report = notes();
    const earlier = report?.earlier;
    fill(body, report && doubts(report),
      el('p', { class: 'run-verdict' }, report?.duplicate ? text.duplicate : text.nothing),
      ...report ? rowCounts(report) : [],
      earlier
        ? el('footer', {}, button(text.showEarlier, () => change({ import: String(earlier) })))
        : null);
  }

  const loader = latest(lifetime, (signal) => request('GET', importPath(state.import), signal), show,
    (error) => fill(body, error instanceof ApiError && error.status === NOT_FOUND
      ? empty(error.message)
      : failure(error, loader.start)));

  function load() {
    element.hidden = !state.import;
    loader.cancel();
    fill(problem);
    if (element.dataset.import !== state.import) {
      element.dataset.import = state.import;
      fill(title, text.result);
      fill(actions, back);
      fill(body, loading());
    }
    if (state.import === NOTHING_NEW) {
      showNothingNew();
    } else if (state.import) {
      loader.start();
    }
  }

  return { element, load };
}
