// The planner: holds the state, asks the server, and hands the replies to its cards.

/** @import { Kernel } from '../../lib/types.js' */

import { api, asInteger } from '../../lib/api.js';
import { el } from '../../lib/dom.js';
import { latest } from '../../lib/latest.js';
import { readState, writeState } from '../../lib/url_state.js';
import { benchmarkCard } from './benchmark_card.js';
import { kernelCard } from './kernel_card.js';
import { planCard } from './plan_card.js';
import { runsCard } from './runs_card.js';
import { sweepCard } from './sweep_card.js';

/**
 * @typedef {object} PlanCard
 * @property {HTMLElement} element
 * @property {(reply: any, fields: any) => void} show
 * @property {(error: unknown, retry: () => void) => void} fail
 * @property {() => void} clear
 * @property {(fields: any) => any} [withTiling]
 */

/** The worked example. An empty `block_dim` follows the recommendation. */
const DEFAULTS = {
  chip: 'Ascend910B1',
  op: 'less_equal',
  dtype: 'float16',
  method: 'auto',
  shape: '32,128,1024',
  shape2: '',
  block_dim: '',
  tiling: '',
  runs: '',
};

/**
 * @param {Required<Kernel>} typed
 * @returns {Kernel}
 */
function kernelOf({ chip, op, dtype, method, shape, shape2 }) {
  // A Chinese keyboard types full-width commas and brackets.
  const [first, second] = [shape, shape2].map((text) => text.normalize('NFKC').trim());
  return { chip, op, dtype, method, shape: first, shape2: second || undefined };
}

/** @param {AbortSignal} lifetime */
export async function plannerView(lifetime) {
  const [{ chips }, ops] = await Promise.all([api.chips(lifetime), api.ops(lifetime)]);
  const state = readState(DEFAULTS);
  /** @type {number | null} */
  let recommended = null;

  const kernel = kernelCard(lifetime, chips, ops, state, changeKernel);
  const sweep = sweepCard(lifetime, choose);
  /** @type {PlanCard} */
  const plan = /** @type {Function} */ (planCard)(choose, { tiling: state.tiling, onTiling });
  const runs = runsCard(lifetime, state.runs.split(',').filter(Boolean), {
    onToggle: (ids) => change({ runs: ids.join(',') }, 'replace'),
    onShown: sweep.showRuns,
    onProgress: (run) => benchmark.showProgress(run),
    onLoad(fields) {
      kernel.setValues(fields);
      changeKernel(fields, 'push');
    },
  });
  const benchmark = benchmarkCard(() => kernelOf(kernel.values()), runs.add);

  const planLoader = latest(lifetime,
    async (signal) => {
      const blockDim = state.block_dim ? asInteger(state.block_dim) : recommended ?? undefined;
      const planned = { ...kernelOf(state), block_dim: blockDim };
      const fields = plan.withTiling?.(planned) ?? planned;
      return { fields, reply: await api.plan(fields, signal) };
    },
    ({ fields, reply }) => {
      plan.show(reply, fields);
      sweep.choose(reply.block_dim);
    },
    (error) => plan.fail(error, planLoader.start));

  const sweepLoader = latest(lifetime,
    (signal) => api.sweep(kernelOf(state), signal),
    (reply) => {
      Object.assign(state, { chip: reply.chip, op: reply.op, dtype: reply.dtype });
      recommended = reply.recommended_block_dim;
      kernel.show(reply);
      sweep.show(reply);
      benchmark.follow(reply);
      if (reply.points.length > 0) {
        planLoader.start();
      } else {
        plan.clear();
      }
    },
    (error) => {
      sweep.fail(kernel.fail(error) ? null : error, loadSweep);
      plan.clear();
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
    sweep.wait();
    sweepLoader.start();
  }

  /**
   * @param {Required<Kernel>} fields
   * @param {'push' | 'replace'} entry
   */
  function changeKernel(fields, entry) {
    // A BLOCK_DIM was chosen for one chip's cores, and means little on another's.
    change({ ...fields, block_dim: fields.chip === state.chip ? state.block_dim : '' }, entry);
    loadSweep();
  }

  /** @param {number | string} blockDim */
  function choose(blockDim) {
    change({ block_dim: String(blockDim) }, 'replace');
    sweep.choose(Number(blockDim));
    planLoader.start();
  }

  /** @param {string} tiling */
  function onTiling(tiling) {
    change({ tiling }, 'replace');
    planLoader.start();
  }

  loadSweep();
  return el('div', { class: 'view planner' },
    el('div', { class: 'column' }, kernel.element, benchmark.element),
    el('div', { class: 'column' }, sweep.element, plan.element, runs.element));
}
