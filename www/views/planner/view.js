// The planner: holds the state, asks the server, and hands the replies to its cards.

/** @import { Kernel, KernelForm } from '../../lib/types.js' */

import { api, asInteger } from '../../lib/api.js';
import { el } from '../../lib/dom.js';
import { NO_OPTIONS, optionFields } from '../../lib/kernel_options.js';
import { latest } from '../../lib/latest.js';
import { readState, writeState } from '../../lib/url_state.js';
import { benchmarkCard } from './benchmark_card.js';
import { canonicalNames, kernelCard, LARGE_EXAMPLE } from './kernel_card.js';
import { needsDtype, operandsOf } from './operands.js';
import { loadOverlays, overlayKeys } from './overlay.js';
import { planCard } from './plan_card.js';
import { runsCard } from './runs_card.js';
import { scanCard } from './scan_card.js';
import { sweepCard } from './sweep_card.js';

/** An empty `block_dim` follows the recommendation. */
const DEFAULTS = {
  ...LARGE_EXAMPLE,
  block_dim: '',
  tiling: '',
  overlay: '',
  runs: '',
};

/**
 * @param {KernelForm} typed
 * @returns {Kernel}
 */
function kernelOf({ chip, op, dtype, method, operands, shape, shape2, scheme, cache, ...options }) {
  // A Chinese keyboard types full-width commas and brackets.
  const [first, second] = [shape, shape2].map((text) => text.normalize('NFKC').trim());
  return {
    chip,
    ...operands.trim() ? { operands: operandsOf(operands) } : { op, method },
    ...needsDtype(operands) && { dtype },
    shape: first, shape2: second || undefined, scheme, cache,
    ...optionFields(options),
  };
}

/** @param {AbortSignal} lifetime */
export async function plannerView(lifetime) {
  const [{ chips }, ops] = await Promise.all([api.chips(lifetime), api.ops(lifetime)]);
  const state = readState(DEFAULTS);
  /** @type {number | null} */
  let recommended = null;
  let planIsStale = true;

  const kernel = kernelCard(lifetime, chips, ops, state, { onChange: changeKernel, onExample });
  const sweep = sweepCard(lifetime, chips,
    { onChoose: choose, onOverlay, kernel: () => kernelOf(state) });
  const newPlanCard = () => planCard(choose, { tiling: state.tiling, onTiling });
  let plan = newPlanCard();
  const runs = runsCard(lifetime, state.runs.split(',').filter(Boolean), {
    onToggle: (ids) => change({ runs: ids.join(',') }, 'replace'),
    onShown: sweep.showRuns,
    onProgress: (run) => benchmark.showProgress(run),
    onLoad: (fields) => load({ ...kernel.values(), ...NO_OPTIONS, operands: '', method: 'auto', ...fields }),
    onStored: () => sweepLoader.start(),
  });
  const benchmark = benchmarkCard(
    () => plan.withTiling({ ...kernelOf(kernel.values()), block_dim: undefined }), runs.add);

  const scan = scanCard(lifetime,
    () => plan.withTiling({ ...kernelOf(state), block_dim: state.block_dim || undefined }),
    (shape, blockDim) => {
      state.block_dim = blockDim;
      load({ ...kernel.values(), shape, shape2: '' });
    });

  const planLoader = latest(lifetime,
    async (signal) => {
      const blockDim = state.block_dim ? asInteger(state.block_dim) : recommended ?? undefined;
      const fields = plan.withTiling({ ...kernelOf(state), block_dim: blockDim });
      return { fields, reply: await api.plan(fields, signal) };
    },
    ({ fields, reply }) => {
      plan.show(reply, fields);
      sweep.choose(reply.block_dim);
    },
    (error) => plan.fail(error, planLoader.start));

  const sweepLoader = latest(lifetime,
    (signal) => Promise.all([
      api.sweep(kernelOf(state), signal),
      loadOverlays(overlayKeys(state.overlay), kernelOf(state), signal),
    ]),
    ([reply, overlays]) => {
      Object.assign(state, canonicalNames(reply));
      recommended = reply.recommended_block_dim;
      kernel.show(reply);
      sweep.show(reply, overlays);
      benchmark.follow(reply);
      if (reply.points.length === 0) {
        plan.clear();
      } else if (planIsStale) {
        planLoader.start();
      }
      planIsStale = false;
    },
    (error) => {
      sweep.fail(kernel.fail(error) ? null : error, loadSweep);
      plan.clear();
      planIsStale = true;
      benchmark.follow(null);
    });

  /**
   * @param {Partial<typeof DEFAULTS>} fields
   * @param {'push' | 'replace'} entry
   */
  function change(fields, entry) {
    if (!lifetime.aborted) {
      writeState(Object.assign(state, fields), DEFAULTS, entry);
    }
  }

  function loadSweep() {
    planLoader.cancel();
    planIsStale = true;
    sweep.wait();
    sweepLoader.start();
  }

  /**
   * @param {KernelForm} fields
   * @param {'push' | 'replace'} entry
   */
  function changeKernel(fields, entry) {
    // A BLOCK_DIM was chosen for one chip's cores.
    if (fields.chip !== state.chip) {
      state.block_dim = '';
    }
    change(fields, entry);
    scan.clear();
    loadSweep();
  }

  function dropTiling() {
    if (state.tiling) {
      state.tiling = '';
      const old = plan;
      plan = newPlanCard();
      old.element.replaceWith(plan.element);
    }
  }

  /** @param {KernelForm} fields */
  function load(fields) {
    kernel.setValues(fields);
    changeKernel(fields, 'push');
  }

  /** @param {KernelForm} fields */
  function onExample(fields) {
    state.block_dim = '';
    dropTiling();
    load(fields);
  }

  /** @param {string[]} keys */
  function onOverlay(keys) {
    change({ overlay: keys.join(',') }, 'push');
    sweep.wait();
    sweepLoader.start();
  }

  /** @param {number | string} blockDim */
  function choose(blockDim) {
    change({ block_dim: String(blockDim) }, 'replace');
    sweep.choose(Number(blockDim));
    planLoader.start();
  }

  /** @param {string} tiling */
  function onTiling(tiling) {
    scan.clear();
    change({ tiling }, 'replace');
    planLoader.start();
  }

  loadSweep();
  return el('div', { class: 'view planner' },
    el('div', { class: 'column' }, kernel.element, benchmark.element, scan.element),
    el('div', { class: 'column' }, sweep.element, plan.element, runs.element));
}
