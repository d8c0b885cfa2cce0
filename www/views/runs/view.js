// The runs view: holds the state, loads the runs that it names, and hands them to its cards.

/** @import { Integer } from '../../lib/types.js' */
/** @import { ImportReport, StoredRun } from './types.js' */

import { api } from '../../lib/api.js';
import { chipLabel } from '../../lib/chip_label.js';
import { el, fill } from '../../lib/dom.js';
import { currentFocus, setFocus, takeFocus } from '../../lib/focus.js';
import { failure } from '../../lib/parts.js';
import { readState, writeState } from '../../lib/url_state.js';
import { calibrationCard } from './calibration_card.js';
import { loadRuns, polled } from './calls.js';
import { compareCard } from './compare_card.js';
import { detailCard } from './detail_card.js';
import { historyCard, NO_FILTERS } from './history_card.js';
import { importCard } from './import_card.js';
import { importResult, noteImport } from './import_result.js';
import { overlayCard } from './overlay_card.js';
import { choice } from './parts.js';
import { startCard } from './start_card.js';

/**
 * `runs` are on the chart, `run` is open at its point `block_dim`, and `compare` names two.
 * An `import` is shown in place of the history.
 */
const DEFAULTS = {
  view: 'runs', ...NO_FILTERS, cursor: '', runs: '', run: '', block_dim: '', compare: '', import: '',
};
const USUAL_CHIP = 'Ascend910B1';
const CURVES_SHOWN = 4;

/** @typedef {typeof DEFAULTS} State */
/** @typedef {(changes: Partial<State>, entry?: 'push' | 'replace') => void} Change */

/** @param {AbortSignal} lifetime */
export async function runsView(lifetime) {
  const [{ chips }, ops] = await Promise.all([api.chips(lifetime), api.ops(lifetime)]);
  const state = readState(DEFAULTS);
  /** @type {[string, string][]} */
  const chipChoices = chips.map((chip) => [chip.name, chipLabel(chip)]);
  const offer = { chips: chipChoices, dtypes: ops.dtypes };
  const firstChip = [state.chip, currentFocus().chip, USUAL_CHIP]
    .find((wanted) => chips.some(({ name }) => name === wanted));
  const [startChip, importChip, calibrationChip]
    = Array.from({ length: 3 }, () => choice('chip', offer.chips, firstChip));
  const selected = () => [...new Set(state.runs.split(',').filter(Boolean))];
  /** @type {Record<'listed' | 'named', StoredRun[]>} */
  const known = { listed: [], named: [] };
  /** @type {HTMLElement | null} The card to bring into sight once it is filled. */
  let opened = null;
  let drawn = '';

  const problem = el('div', { class: 'card', hidden: true });
  const history = historyCard(lifetime, state, offer, change, (runs) => learn({ listed: runs }));
  const overlay = overlayCard(lifetime, change);
  const compare = compareCard(lifetime, state, change);
  const detail = detailCard(lifetime, {
    onSaved: reload,
    onDeleted: forget,
    onClose: () => change({ run: '', block_dim: '' }),
    onChoose: (blockDim) => change({ block_dim: blockDim }, 'replace'),
  });
  const start = startCard(startChip, ops, showStarted, reload);
  const importer = importCard(lifetime, importChip, ops.dtypes,
    { onImported: showImported, onUndone: forgetImport });
  const imported = importResult(lifetime, state, change, importer, forgetImport);
  const calibration = calibrationCard(lifetime, calibrationChip, reload);

  const named = polled(lifetime,
    async (signal) => ({ runs: await loadRuns([...selected(), state.run], signal) }),
    ({ runs }) => {
      /** @param {string} id */
      const find = (id) => runs.filter((run) => String(run.id) === id);
      // Redrawing at every poll would close a tooltip.
      const settled = runs.map((run) => ({ ...run, progress: 0 }));
      const wanted = JSON.stringify([state.runs, state.run, state.block_dim, settled]);
      if (wanted !== drawn) {
        drawn = wanted;
        overlay.show(selected().flatMap(find).filter((run) => run.kind !== 'check'));
        detail.show(state.run, find(state.run)[0], state.block_dim);
      }
      problem.hidden = true;
      opened?.focus();
      opened = null;
      learn({ named: runs });
    },
    (error) => {
      problem.hidden = false;
      fill(problem, failure(error, named.start));
    });

  /** @param {Partial<typeof known>} news */
  function learn(news) {
    const { listed, named: others } = Object.assign(known, news);
    start.showProgress([...new Map([...listed, ...others].map((run) => [run.id, run])).values()]);
  }

  /** @type {Change} */
  function change(changes, entry = 'push') {
    if (lifetime.aborted) {
      return; // A late reply must not write this view's URL over another's.
    }
    Object.assign(state, changes);
    writeState(state, DEFAULTS, entry);
    history.draw();
    opened = changes.run ? detail.element : null;
    if ('cursor' in changes) {
      history.load();
    }
    if ('runs' in changes || 'run' in changes || 'block_dim' in changes) {
      named.start();
    }
    if ('import' in changes) {
      showImport();
      (state.import ? imported : history).element.focus();
    }
    if ('compare' in changes) {
      compare.load();
      compare.element.focus();
    }
  }

  function showImport() {
    history.element.hidden = Boolean(state.import);
    imported.load();
  }

  function reload() {
    history.load();
    named.start();
    compare.load();
    showImport();
  }

  /** @param {Integer} id */
  function showStarted(id) {
    change({ runs: [...selected(), id].join(), run: String(id), cursor: '', import: '' });
  }

  /** @param {ImportReport} report */
  function showImported(report) {
    const curves = report.runs.filter(({ points }) => points.length > 1).slice(0, CURVES_SHOWN);
    const runs = curves.map(({ id }) => id).join();
    change({ import: noteImport(report), runs, run: '', cursor: '' });
  }

  /** @param {Integer} id */
  function forgetImport(id) {
    importer.forget(id);
    change({ import: '', runs: '', run: '', cursor: '' }, 'replace');
  }

  /** @param {Event} event The chip is one for all forms. An import's type and shape are its own. */
  function shareFocus({ target }) {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === 'chip') {
      [start, importer, calibration].forEach(({ draft }) => draft.set({ chip: value }));
    }
    if (name === 'chip' || start.element.contains(/** @type {Node} */ (target))) {
      setFocus('runs', { [name]: value });
    }
  }

  /** @param {string} id */
  function forget(id) {
    change({
      runs: selected().filter((other) => other !== id).join(),
      run: state.run === id ? '' : state.run,
      ...state.compare.split(',').includes(id) && { compare: '' },
    }, 'replace');
    reload();
  }

  const focus = takeFocus('runs');
  start.draft.set(focus);
  [importer, calibration].forEach(({ draft }) => draft.set({ chip: focus.chip }));
  const controls = el('div', { class: 'run-column' },
    importer.element, start.element, calibration.element);
  controls.addEventListener('change', shareFocus);
  history.element.tabIndex = -1;
  reload();
  return el('div', { class: 'view runs-view' }, controls,
    el('div', { class: 'run-column' }, problem, detail.element, imported.element,
      history.element, overlay.element, compare.element));
}
