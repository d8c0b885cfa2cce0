// The chip's cores, each filled by its share of the busiest one's elements.

/** @import { CoreRun, FullPlan } from './types.js' */

import { el } from '../../../lib/dom.js';
import { integer } from '../../../lib/format.js';
import { table } from '../../../lib/parts.js';
import { csvButton } from '../../../lib/share.js';
import { hint, indices, numbers, section } from './parts.js';
import { planStrings } from './strings.js';

/**
 * @param {CoreRun} run
 * @param {number} most The elements of the busiest core.
 */
function cells({ first, count, elements }, most) {
  return Array.from({ length: count }, (_, step) => {
    const cell = el('span', {
      class: elements === 0 ? 'core idle' : 'core',
      title: planStrings().cores.load(first + step, integer(elements)),
    }, String(first + step));
    cell.style.setProperty('--load', `${100 * Number(elements) / most}%`);
    return cell;
  });
}

/**
 * @param {FullPlan} plan
 * @param {CoreRun[]} runs
 */
export function coresPart(plan, runs) {
  const text = planStrings().cores;
  const most = Math.max(1, ...runs.map(({ elements }) => Number(elements)));
  const use = text.use(plan.working_cores, plan.cores - plan.working_cores);
  return section('cores', [text.title, hint(use)],
    el('div', { 'class': 'die', 'role': 'img', 'aria-label': use },
      ...runs.flatMap((run) => cells(run, most))),
    hint(text.key),
    numbers('cores',
      table(text.title, text.columns, runs.map((run) =>
        [indices(run), integer(run.blocks), integer(run.elements), String(run.time_us)])),
      csvButton('cores.csv', () => [
        ['first_core', 'cores', 'blocks', 'elements', 'estimated_us'],
        ...runs.map((run) => [run.first, run.count, run.blocks, run.elements, run.time_us]),
      ])));
}
