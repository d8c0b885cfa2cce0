// The numbers of the chosen plan.

/** @import { Finding, Plan } from '../../lib/types.js' */

import { el, fill } from '../../lib/dom.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { bytes, integer, percent } from '../../lib/format.js';
import { card, empty, failure, figures, kindTag, loading, table } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';

/** A smaller part of the UB bar has no room for its name. */
const LABELLED_SHARE = 0.04;

/** @param {Plan} plan */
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

/** @param {Plan['blocks']} runs */
function blocks(runs) {
  const text = strings().plan;
  const rows = runs.map(({ first, count, offset, length }) => [
    count === 1 ? String(first) : `${first} – ${Number(first) + Number(count) - 1}`,
    integer(count), integer(offset), integer(length),
  ]);
  return el('div', { class: 'blocks' },
    el('h3', {}, text.blocks), table(text.blocks, text.blockColumns, rows));
}

/** @param {Plan['ub']} ub */
function unifiedBuffer({ items, used, usable }) {
  const text = strings().plan;
  const segments = items.flatMap((item, index) => Array.from({ length: item.copies }, () => {
    const share = Number(item.bytes) / Number(usable);
    const segment = el('span', { class: `shade-${index % 4}` },
      share > LABELLED_SHARE && item.name);
    segment.style.width = `${100 * share}%`;
    return segment;
  }));
  return el('div', { class: 'ub' },
    el('h3', {}, text.ub, el('span', { class: 'hint' }, text.ubUse(bytes(used), bytes(usable)))),
    el('div', { 'class': 'bar', 'aria-hidden': 'true' }, ...segments),
    el('ul', {}, ...items.map((item) => el('li', {},
      el('code', {}, item.name), ` ${item.copies} × ${integer(item.bytes)} B`))));
}

/** @param {Finding[]} list */
function findings(list) {
  const text = strings().plan;
  if (list.length === 0) {
    return el('p', { class: 'hint' }, text.noFindings);
  }
  return el('ul', { class: 'findings' }, ...list.map(({ severity, code, message, fix }) =>
    el('li', {},
      el('span', { class: `tag ${severity}`, title: code }, text.severities[severity]),
      el('p', {}, message, ' ', fix && el('span', { class: 'fix' }, fix)))));
}

/** @param {(blockDim: string) => void} onChoose Given '' for the recommended one. */
export function planCard(onChoose) {
  const text = strings().plan;
  const blockDim = textInput('block_dim', { type: 'number', min: 1 });
  const body = el('div', { class: 'body' }, loading());
  const element = card('plan', [text.title, kindTag('planned'), field('BLOCK_DIM', blockDim)], body);
  blockDim.addEventListener('input', () => onChoose(blockDim.value));

  return {
    element,
    /** @param {Plan} plan */
    show(plan) {
      showFieldError(element, null);
      blockDim.placeholder = String(plan.block_dim);
      if (document.activeElement !== blockDim) {
        blockDim.value = String(plan.block_dim);
      }
      fill(body, summary(plan),
        el('div', { class: 'halves' }, blocks(plan.blocks), unifiedBuffer(plan.ub)),
        findings(plan.findings));
    },
    clear: () => fill(body, empty(text.none)),
    /**
     * @param {unknown} error
     * @param {() => void} retry
     */
    fail(error, retry) {
      fill(body, showFieldError(element, error) ? empty(text.none) : failure(error, retry));
    },
  };
}
