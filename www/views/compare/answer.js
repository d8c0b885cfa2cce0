// The view's one answer: all that is known of the kernel and the device, with the bad news first.

/** @import { Comparison, Proof, Verdict } from './types.js' */

import { el, fill } from '../../lib/dom.js';
import { integer } from '../../lib/format.js';
import { verdict } from './parts.js';
import { compareStrings } from './strings.js';

/** @typedef {[Verdict, string]} Statement */

const WORST_FIRST = ['wrong', 'unknown', 'exact'];

/**
 * @param {Comparison} reply
 * @returns {Statement[]}
 */
function statementsOf({ plan, mismatches, device }) {
  const text = compareStrings().answer;
  const total = integer(plan.elements);
  /** @type {(count: number, words: typeof text.device) => Statement} */
  const judge = (count, { right, wrong }) =>
    (count === 0 ? ['exact', right(total)] : ['wrong', wrong(integer(count), total)]);
  const hasHiddenFault = mismatches.count === 0
    && plan.findings.some(({ severity }) => severity === 'error');
  const statements = device ? [judge(device.count, text.device)] : [];
  statements.push(judge(mismatches.count, text.emulator));
  if (hasHiddenFault) {
    statements.push(['wrong', text.faultyPlan]);
  }
  return statements;
}

export function answerBanner() {
  const element = el('section', { class: 'card answer', role: 'status' });
  return {
    element,
    /**
     * @param {Comparison | string} result Or why there is none.
     * @param {Proof} [proof]
     */
    show(result, proof) {
      const hasResult = typeof result !== 'string';
      const statements = hasResult ? statementsOf(result) : [];
      if (proof) {
        statements.push([proof.verdict, compareStrings().answer.proofs[proof.verdict]]);
      }
      statements.sort(([a], [b]) => WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b));
      const [lead, ...rest] = hasResult ? statements : [null, ...statements];
      element.dataset.verdict = lead?.[0] ?? '';
      fill(element,
        el('p', { class: 'headline' }, lead ? verdict(...lead) : String(result)),
        ...rest.map((statement) => statement && el('p', {}, verdict(...statement))));
    },
  };
}
