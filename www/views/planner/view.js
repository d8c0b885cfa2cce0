// The planner: holds the state, asks the server, and hands the replies to its cards.

/** @import { Sweep } from '../../lib/types.js' */
/** @import { FullPlan } from './plan/types.js' */
/** @import { Request } from './request.js' */
/** @import { ShownRun } from './runs_card.js' */

import { api, asInteger } from '../../lib/api.js';
import { el } from '../../lib/dom.js';
import { setFocus, takeFocus } from '../../lib/focus.js';
import { NO_OPTIONS } from '../../lib/kernel_options.js';
import { latest } from '../../lib/latest.js';
import { messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { readState, writeState } from '../../lib/url_state.js';
import { answerCard, invitation } from './answer_card.js';
import { benchmarkCard } from './benchmark_card.js';
import { exportCard } from './export_card.js';
import { canonicalNames, kernelCard, LARGE_EXAMPLE } from './kernel_card.js';
import { loadOverlays, overlayKeys } from './overlay.js';
import { planCard } from './plan_card.js';
import { subjectOf } from './request.js';
import { runsCard } from './runs_card.js';
import { scanCard } from './scan_card.js';
import { sweepCard } from './sweep_card.js';
import { tilingEditor } from './tiling/editor.js';
import { tilingStrings } from './tiling/strings.js';

/** An empty `block_dim` follows the recommendation. */
const DEFAULTS = {
  ...LARGE_EXAMPLE,
  block_dim: '',
  tiling: '',
  overlay: '',
  runs: '',
};

/** @typedef {typeof DEFAULTS} State */

/** @param {string[]} dtypes Those that can be planned. */
function initialState(dtypes) {
  const state = readState(DEFAULTS);
  const { chip, dtype, shape } = takeFocus('planner');
  const followed = {
    ...chip && chip !== state.chip && { chip, block_dim: '' },
    ...dtype && dtype !== state.dtype && dtypes.includes(dtype) && { dtype },
    ...shape && shape !== state.shape && { shape, shape2: '' },
  };
  if (Object.keys(followed).length > 0) {
    writeState(Object.assign(state, followed), DEFAULTS, 'replace');
  }
  return state;
}

/** @param {AbortSignal} lifetime */
export async function plannerView(lifetime) {
  const [{ chips }, ops] = await Promise.all([api.chips(lifetime), api.ops(lifetime)]);
  const state = initialState(ops.dtypes);
  let subject = subjectOf(state, ops.schemes, chips);
  /** @type {Sweep | null} Of `subject`, once it has arrived. */
  let swept = null;
  /** @type {ShownRun[]} */
  let shownRuns = [];

  const kernel = kernelCard(lifetime, chips, ops, state, {
    onChange: changeKernel,
    onExample: (fields) => load({ ...fields, block_dim: '', tiling: '' }),
  });
  const editor = tilingEditor(lifetime, state.tiling,
    (tiling) => changeKernel({ tiling }, 'replace'), load);
  const answer = answerCard(() => plan.element.scrollIntoView());
  const sweep = sweepCard(lifetime, chips, { onChoose: choose, onOverlay, request: sweepRequest });
  const plan = planCard(choose, editor.edit);
  const scan = scanCard(lifetime,
    (shape, blockDim) => load({ shape, shape2: '', block_dim: blockDim }));
  const code = exportCard(lifetime, chips, ops.dtypes);
  const runs = runsCard(lifetime, state.runs.split(',').filter(Boolean), {
    onToggle: (ids) => change({ runs: ids.join(',') }, 'replace'),
    onShown: showRuns,
    onProgress: (run) => benchmark.showProgress(run),
    onLoad: (fields) => load({ ...NO_OPTIONS, method: 'auto', block_dim: '', ...fields }),
    onStored: loadSweep,
  });
  const benchmark = benchmarkCard(runs.add);
  const results = el('div', { class: 'results' }, sweep.element, plan.element);

  const sweepLoader = latest(lifetime,
    (signal) => Promise.all([
      api.sweep(sweepRequest(), signal),
      loadOverlays(overlayKeys(state.overlay), subject, signal),
    ]),
    ([reply, overlays]) => {
      swept = reply;
      Object.assign(state, canonicalNames(reply));
      subject = subjectOf(state, ops.schemes, chips);
      kernel.show(reply);
      sweep.show(reply, overlays, subject);
      if (reply.points.length === 0) {
        withdraw(strings().sweep.emptyTensor);
      } else {
        benchmark.follow(subject, reply);
        showRuns(shownRuns);
        planLoader.start();
      }
    },
    (error) => {
      const atField = kernel.fail(error) && strings().sweep.fixField;
      const advice = editor.showError(error) ? tilingStrings().refused : atField;
      sweep.fail(advice || error, loadSweep);
      withdraw(advice || messageOf(error));
    });

  const planLoader = latest(lifetime,
    async (signal) => {
      const fields = planRequest();
      return { fields, reply: /** @type {FullPlan} */ (await api.plan(fields, signal)) };
    },
    ({ fields, reply }) => {
      // A template may launch fewer blocks than it was asked for. The choice stays what it was.
      const blockDim = String(subject.pinned ?? fields.block_dim ?? reply.block_dim);
      answer.show(subject, /** @type {Sweep} */ (swept), reply, blockDim);
      plan.show(reply, fields, blockDim);
      sweep.choose(Number(blockDim));
      followPlan({ ...fields, ...subject.pinned === undefined && { block_dim: Number(blockDim) } });
    },
    (error) => {
      answer.withhold(messageOf(error));
      plan.fail(error, planLoader.start);
      followPlan(null);
    });

  function sweepRequest() {
    const { fields, pinned } = subject;
    return { ...fields, block_dims: pinned === undefined ? undefined : [pinned] };
  }

  /** @returns {Request} A pasted BLOCK_DIM takes the place of the chosen one. */
  function planRequest() {
    const chosen = state.block_dim ? asInteger(state.block_dim) : swept?.recommended_block_dim;
    const blockDim = subject.pinned === undefined ? chosen ?? undefined : undefined;
    return { ...subject.fields, block_dim: blockDim };
  }

  /** @param {Request | null} fields */
  function followPlan(fields) {
    scan.follow(fields, subject.reading.total !== undefined);
    code.follow(fields);
  }

  /** @param {ShownRun[]} shown */
  function showRuns(shown) {
    shownRuns = shown;
    benchmark.showRuns(shown.map(({ run }) => run));
    sweep.showRuns(shown.map((each) => ({ ...each, stale: benchmark.isStale(each.run) })));
  }

  /** @param {string} why Nothing can be checked. */
  function withdraw(why) {
    answer.withhold(why);
    plan.clear();
    benchmark.follow(null);
    followPlan(null);
  }

  /**
   * @param {Partial<State>} fields
   * @param {'push' | 'replace'} entry
   */
  function change(fields, entry) {
    if (!lifetime.aborted) {
      writeState(Object.assign(state, fields), DEFAULTS, entry);
    }
  }

  function loadSweep() {
    planLoader.cancel();
    swept = null;
    subject = subjectOf(state, ops.schemes, chips);
    editor.show(subject.reading, subject.elements);
    results.classList.toggle('own', state.tiling.trim() !== '');
    if (subject.reading.problem) {
      sweepLoader.cancel();
      sweep.fail(tilingStrings().refused, loadSweep);
      withdraw(tilingStrings().refused);
    } else {
      sweep.wait();
      sweepLoader.start();
    }
  }

  /**
   * @param {Partial<State>} fields
   * @param {'push' | 'replace'} entry
   */
  function changeKernel(fields, entry) {
    const changed = Object.fromEntries(Object.entries(fields)
      .filter(([name, value]) => value !== state[/** @type {keyof State} */ (name)]));
    setFocus('planner', changed);
    // A BLOCK_DIM was chosen for one chip's cores.
    change({ ...changed.chip && { block_dim: '' }, ...fields }, entry);
    loadSweep();
    // Until the replies arrive, no button may act on the old settings.
    benchmark.follow(subject.reading.problem ? null : subject);
    scan.follow(null);
    code.wait();
  }

  /** @param {Partial<State>} fields */
  function load(fields) {
    kernel.setValues({ ...kernel.values(), ...fields });
    editor.setValue(fields.tiling ?? state.tiling);
    changeKernel({ ...kernel.values(), ...fields }, 'push');
  }

  /** @param {string[]} keys */
  function onOverlay(keys) {
    change({ overlay: keys.join(',') }, 'push');
    loadSweep();
  }

  /** @param {number | string} blockDim */
  function choose(blockDim) {
    if (subject.pinned === undefined) {
      change({ block_dim: String(blockDim) }, 'replace');
      sweep.choose(Number(blockDim));
      scan.follow(null);
      code.wait();
      if (swept?.points.length) {
        planLoader.start();
      }
    }
  }

  loadSweep();
  return el('div', { class: 'view planner' }, invitation(),
    el('div', { class: 'column settings' }, kernel.element, scan.element, benchmark.element),
    el('div', { class: 'column' },
      answer.element, editor.element, results, code.element, runs.element));
}
