// Proves a comparison operator for every pair of inputs.

/** @import { Bench } from './state.js' */
/** @import { OnLine, Proof, VariantProof } from './types.js' */

import { el } from '../../lib/dom.js';
import { disclosure } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { jobPanel } from './job_panel.js';
import { choiceField, lineLink, operatorField } from './parts.js';
import { COMPARISONS, chipsFor, usualCase } from './requests.js';
import { words } from './strings.js';

const LOOKS = { exact: 'pass', wrong: 'fail', unknown: 'unknown' };

/**
 * @param {VariantProof} proof
 * @param {OnLine} onLine
 */
function variantItem({ dtype, verdict, reason, scope, classes }, onLine) {
  const text = words().proof;
  const examples = Object.values(classes).flatMap(({ counterexample }) => counterexample ?? []);
  return el('li', { class: 'stack' },
    el('div', { class: 'run-tags' },
      el('span', { class: `tag ${LOOKS[verdict]}` }, text.verdicts[verdict]), el('code', {}, dtype)),
    ...examples.map(({ x1, x2, got, expected, astray }) => el('p', {},
      el('strong', {}, text.pair(...[x1, x2, got, expected].map(String))), ' ',
      lineLink(astray, onLine), ' ', astray.reason)),
    reason && el('p', {}, reason),
    disclosure(text.scope, el('p', { class: 'hint' }, scope)));
}

/**
 * @param {AbortSignal} signal
 * @param {Bench} bench
 */
export function proofPanel(signal, bench) {
  const { project, state, chips, onLine } = bench;
  const text = words().proof;
  return jobPanel(signal, bench, {
    route: 'proofs',
    text,
    fields: ({ chip = usualCase(chips, project.stored, state).chip, op = '' }) => [
      choiceField(strings().kernel.chip, 'chip', chipsFor(chips, project.stored), chip),
      operatorField(COMPARISONS, op),
    ],
    draw: (/** @type {Proof} */ { verdict, proofs, findings, unchecked }) => [
      el('p', { class: `lead ${verdict}` }, text.headlines[verdict]),
      el('ul', { class: 'remarks plain' }, ...proofs.map((proof) => variantItem(proof, onLine))),
      ...findings.filter(({ code }) => code !== 'wrong_result')
        .map((each) => el('p', {}, lineLink(each, onLine), ' ', each.message)),
      ...unchecked.map((each) => el('p', { class: 'hint' }, each)),
    ],
  });
}
