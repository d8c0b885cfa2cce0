// Exports a replacement for a known operator, with both estimates side by side.

/** @import { Bench } from './state.js' */
/** @import { Replacement, TimedSide } from './types.js' */

import { el } from '../../lib/dom.js';
import { integer, percent } from '../../lib/format.js';
import { table } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { estimateText } from '../runs/points.js';
import { jobPanel } from './job_panel.js';
import { openOperator } from './open.js';
import { choiceField, operatorField, problemLine, textField, workButton } from './parts.js';
import { downloadProject } from './project.js';
import { KNOWN_OPERATORS, chipsFor, usualCase } from './requests.js';
import { words } from './strings.js';

/**
 * @param {string} name
 * @param {TimedSide} side
 */
const sideRow = (name, { verdict, block_dim: blockDim, core_utilization: share, estimate }) => [
  name, el('span', { class: `tag ${verdict}` }, strings().runs.verdicts[verdict]),
  integer(blockDim), percent(share), estimate ? estimateText(estimate) : '–',
];

/** @param {Replacement} replacement */
function draw({ name, files, comparison: { cases, note } }) {
  const text = words().replacement;
  const problem = problemLine();
  return [
    el('div', { class: 'actions' },
      workButton(text.open, () => openOperator({ files }), problem, 'primary'),
      workButton(words().download, () => downloadProject(name, files), problem)),
    problem,
    ...cases.flatMap(({ dtype, original, replacement, conclusion }) => [
      el('p', {}, el('strong', {}, dtype), ' ', conclusion),
      table(dtype, text.columns, [sideRow(text.yours, original), sideRow(text.ours, replacement)]),
    ]),
    el('p', { class: 'hint' }, note),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {Bench} bench
 */
export function replacementPanel(signal, bench) {
  const { project, state, chips } = bench;
  const usual = usualCase(chips, project.stored, state);
  return jobPanel(signal, bench, {
    route: 'replacements',
    text: words().replacement,
    fields: ({ chip = usual.chip, shape = usual.shape.includes('=') ? '' : usual.shape, op = '' }) => [
      choiceField(strings().kernel.chip, 'chip', chipsFor(chips, project.stored), chip),
      operatorField(KNOWN_OPERATORS, op),
      textField(words().replacement.shape, 'shape', shape),
    ],
    draw,
  });
}
