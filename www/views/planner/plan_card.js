// The chosen plan in pictures and numbers. A faulty one shows its faults, and folds its figures.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Integer } from '../../lib/types.js' */
/** @import { FullPlan } from './plan/types.js' */
/** @import { Request } from './request.js' */

import { button, el, fill } from '../../lib/dom.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { integer, percent } from '../../lib/format.js';
import { card, empty, failure, figures, kindTag, loading } from '../../lib/parts.js';
import { copyButton, curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { fold } from './fold.js';
import { coresPart } from './plan/cores.js';
import { hint, section } from './plan/parts.js';
import { planStrings } from './plan/strings.js';
import { findingsPart, tensorPart } from './plan/tensor.js';
import { timePart } from './plan/time.js';
import { unifiedBufferPart } from './plan/unified_buffer.js';
import { formatTiling } from './tiling/text.js';

/** @param {FullPlan} plan */
function summary(plan) {
  const { terms } = strings();
  return figures([
    [terms.utilization, percent(plan.core_utilization)],
    [terms.balance, percent(plan.balance)],
    [terms.rounds, integer(plan.rounds)],
    [terms.tileLength, integer(plan.tile_length)],
    [terms.buffers, integer(plan.buffers)],
  ]);
}

/** @param {FullPlan} plan */
function damage({ unwritten, findings }) {
  const text = planStrings();
  const twice = findings.filter((finding) => 'offset' in finding)
    .find(({ code }) => code === 'overlap')?.elements;
  const errors = findings.filter(({ severity }) => severity === 'error');
  /** @type {[string, Integer][]} */
  const counts = [
    [text.unwritten, unwritten], [text.racing, twice ?? 0], [text.errors, errors.length],
  ];
  return el('div', { class: 'damage' }, figures(
    counts.filter(([, count]) => count !== 0).map(([name, count]) => [name, integer(count)])));
}

/**
 * @param {FullPlan} plan
 * @param {Request} request
 * @param {(text: string) => void} onEdit
 */
function fieldsPart(plan, request, onEdit) {
  const text = planStrings().fields;
  const code = formatTiling({
    blockDim: request.tiling?.blockDim ?? request.block_dim ?? plan.block_dim, ...plan.tiling,
  });
  return section('tiling-fields', [text.title, hint(plan.scheme)],
    el('pre', {}, code),
    el('div', { class: 'actions' },
      copyButton(() => code),
      button(text.edit, () => onEdit(code), { class: 'quiet' }),
      curlButton(() => ({ method: 'POST', path: 'plans', body: request }))));
}

/**
 * @param {(blockDim: string) => void} onChoose Given '' for the recommended one.
 * @param {(tiling: string) => void} onEdit
 */
export function planCard(onChoose, onEdit) {
  const text = strings().plan;
  const blockDim = textInput('block_dim', { type: 'number', min: 1 });
  const notes = el('span', { class: 'beside' });
  const body = el('div', { class: 'body' }, loading());
  const element = card('plan',
    [text.title, kindTag('planned'), notes, field('BLOCK_DIM', blockDim)], body);
  blockDim.addEventListener('input', () => onChoose(blockDim.value));

  /** @param {Child} placeholder */
  function withdraw(placeholder) {
    fill(notes);
    fill(body, placeholder);
  }

  return {
    element,
    /**
     * @param {FullPlan} plan
     * @param {Request} request
     * @param {string} chosen Its BLOCK_DIM, as it was asked for.
     */
    show(plan, request, chosen) {
      const { estimate, sound } = plan;
      showFieldError(element, null);
      fill(notes, request.tiling && el('span', { class: 'tag warning' }, planStrings().yours),
        String(plan.block_dim) !== chosen && hint(planStrings().launched(plan.block_dim)));
      blockDim.disabled = request.tiling?.blockDim !== undefined;
      blockDim.placeholder = chosen;
      if (document.activeElement !== blockDim) {
        blockDim.value = chosen;
      }
      fill(body, sound ? summary(plan) : damage(plan), tensorPart(plan), findingsPart(plan),
        fold('more', planStrings().more, !sound && summary(plan), el('div', { class: 'halves' },
          estimate && coresPart(plan, estimate.cores), estimate && timePart(estimate),
          unifiedBufferPart(plan.ub), fieldsPart(plan, request, onEdit))));
    },
    clear: () => withdraw(empty(text.none)),
    /**
     * @param {unknown} error
     * @param {() => void} retry
     */
    fail(error, retry) {
      blockDim.disabled = false;
      withdraw(showFieldError(element, error) ? empty(text.none) : failure(error, retry));
    },
  };
}
