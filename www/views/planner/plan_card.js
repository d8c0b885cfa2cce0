// The chosen plan in pictures and numbers, with the user's own tiling and the exported code.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Plan } from '../../lib/types.js' */
/** @import { FullPlan, PlanRequest } from './plan/types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { integer, percent } from '../../lib/format.js';
import { card, empty, failure, figures, kindTag, loading } from '../../lib/parts.js';
import { copyButton, curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { coresPart } from './plan/cores.js';
import { exportPanel } from './plan/export_panel.js';
import { hint, section } from './plan/parts.js';
import { planStrings } from './plan/strings.js';
import { findingsPart, tensorPart } from './plan/tensor.js';
import { tilingEditor } from './plan/tiling_editor.js';
import { formatTiling } from './plan/tiling_text.js';
import { timePart } from './plan/time.js';
import { unifiedBufferPart } from './plan/unified_buffer.js';

/** @param {FullPlan} plan */
function summary(plan) {
  const { terms } = strings();
  return figures([
    [terms.utilization, percent(plan.core_utilization)],
    [terms.balance, percent(plan.balance)],
    [terms.rounds, integer(plan.rounds)],
    [terms.tileLength, integer(plan.tile_length)],
    [terms.buffers, integer(plan.buffers)],
    [planStrings().unwritten, integer(plan.unwritten)],
  ]);
}

/**
 * @param {FullPlan} plan
 * @param {PlanRequest} request
 * @param {(text: string) => void} onEdit
 */
function fieldsPart(plan, request, onEdit) {
  const text = planStrings().fields;
  const code = formatTiling({ blockDim: request.block_dim ?? plan.block_dim, ...plan.tiling });
  return section('tiling-fields', [text.title, hint(plan.scheme)],
    el('pre', {}, code),
    el('div', { class: 'actions' },
      copyButton(() => code),
      button(text.edit, () => onEdit(code), { class: 'quiet' }),
      curlButton(() => ({ method: 'POST', path: 'plans', body: request }))));
}

/**
 * Replaces the content, and reopens the tables that were open.
 * @param {HTMLElement} body
 * @param {Child[]} children
 */
function refill(body, ...children) {
  const next = el('div', {}, ...children);
  for (const open of body.querySelectorAll('[data-table][open]')) {
    next.querySelector(`[data-table="${open.getAttribute('data-table')}"]`)?.setAttribute('open', '');
  }
  fill(body, ...next.children);
}

/**
 * @param {(blockDim: string) => void} onChoose Given '' for the recommended one.
 * @param {{tiling: string, onTiling: (text: string) => void}} own The user's tiling, as typed.
 */
export function planCard(onChoose, { tiling, onTiling }) {
  const text = strings().plan;
  const blockDim = textInput('block_dim', { type: 'number', min: 1 });
  const yours = el('span', { class: 'tag warning', hidden: true }, planStrings().yours);
  const editor = tilingEditor(tiling, onTiling);
  const code = exportPanel();
  const body = el('div', { class: 'body' }, loading());
  const element = card('plan',
    [text.title, kindTag('planned'), yours, field('BLOCK_DIM', blockDim)],
    editor.element, body, code.element);
  blockDim.addEventListener('input', () => onChoose(blockDim.value));

  /** @param {Child} placeholder */
  function withdraw(placeholder) {
    yours.hidden = true;
    code.follow(null);
    fill(body, placeholder);
  }

  return {
    element,
    withTiling: editor.apply,
    /**
     * @param {Plan} reply
     * @param {PlanRequest} request
     */
    show(reply, request) {
      const plan = /** @type {FullPlan} */ (reply);
      const { estimate } = plan;
      showFieldError(element, null);
      editor.showError(null);
      yours.hidden = !request.tiling;
      blockDim.disabled = request.tiling?.blockDim !== undefined;
      blockDim.placeholder = String(plan.block_dim);
      if (document.activeElement !== blockDim) {
        blockDim.value = String(plan.block_dim);
      }
      refill(body, summary(plan), tensorPart(plan), findingsPart(plan),
        el('div', { class: 'halves' },
          estimate && coresPart(plan, estimate.cores), estimate && timePart(estimate),
          unifiedBufferPart(plan.ub), fieldsPart(plan, request, editor.edit)));
      code.follow(request);
    },
    clear: () => withdraw(empty(text.none)),
    /**
     * @param {unknown} error
     * @param {() => void} retry
     */
    fail(error, retry) {
      const atBlockDim = showFieldError(element, error);
      blockDim.disabled = false;
      if (editor.showError(error)) {
        withdraw(empty(planStrings().editor.refused));
      } else {
        withdraw(atBlockDim ? empty(text.none) : failure(error, retry));
      }
    },
  };
}
