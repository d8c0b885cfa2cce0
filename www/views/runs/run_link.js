// Where a run leads: to its operator, or to the planner with everything that the run was given.

/** @import { AnyRun, FullRun } from './types.js' */

import { el } from '../../lib/dom.js';
import { statedOptions } from '../../lib/kernel_options.js';
import { link } from '../../lib/url_state.js';
import { shapesOf, tilingText } from './parts.js';
import { words } from './strings.js';

/** @param {FullRun} run Its first wrong point, or its only one. Else the planner recommends one. */
function tellingBlockDim({ points }) {
  const wrong = points.find(({ mismatches }) => Number(mismatches) > 0);
  return String((wrong ?? (points.length === 1 ? points[0] : null))?.block_dim ?? '');
}

/**
 * @param {FullRun} run
 * @param {Record<string, any>} request
 * @returns {Record<string, string>}
 */
function plannerState(run, request) {
  const { chip, op, dtype, method, operands, scheme, cache } = request;
  const stated = {
    view: 'planner', chip, op, dtype, method, scheme, cache,
    operands: operands && JSON.stringify(operands),
    ...shapesOf({ ...run, shape: request.shape, shape2: request.shape2 }),
    ...statedOptions(request),
    tiling: tilingText(request),
    block_dim: tellingBlockDim(run),
    runs: String(run.id),
  };
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value));
}

/**
 * @param {AnyRun} run
 * @returns {Record<string, string>}
 */
function operatorState({ id, kind, operator_id: operator, request }) {
  const { chip = '', dtype = '', shape = [] } = request ?? {};
  const place = { view: 'operator', operator: String(operator), [kind]: String(id) };
  return kind === 'sweep' ? { ...place, tab: 'speed', chip, dtype, shape: String(shape) } : place;
}

/** @param {AnyRun} run */
export function runLink(run) {
  const text = words().detail;
  if (run.kind === 'check' || run.kind === 'sweep') {
    return el('a', { href: link(operatorState(run)) }, text.toOperator);
  }
  return run.request && !run.no_estimate_because
    ? el('a', { href: link(plannerState(run, run.request)) }, text.toPlanner)
    : el('span', { class: 'hint' }, text.notPlannable);
}
