// The output, and where it and a device's output differ from the exact answer.

/** @import { State } from './state.js' */
/** @import { Comparison, Device, Mismatches } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { duration, integer } from '../../lib/format.js';
import { card, empty, failure, figures, loading, table } from '../../lib/parts.js';
import { csvButton, curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { faultList, saveButton, verdict } from './parts.js';
import { comparisonCurl, downloadOutput, valueText } from './requests.js';
import { compareStrings } from './strings.js';

const MOST_CELLS = 24;
const UNWRITTEN = 0xCD;
const DOWNLOADS = {
  'y.bin': 'format=bin',
  'y.npy': 'format=npy',
  'golden.bin': 'format=bin&golden=1',
  'golden.npy': 'format=npy&golden=1',
};
const COLUMNS = /** @type {const} */ (['index', 'x1', 'x2', 'got', 'expected', 'block', 'tile', 'position']);

/** @typedef {(index: number) => void} OnTrace */

/**
 * @param {number} count
 * @param {number} elements
 */
function judgement(count, elements) {
  const text = compareStrings().result;
  return count === 0
    ? verdict('exact', text.allRight(integer(elements)))
    : verdict('wrong', text.someWrong(integer(count), integer(elements)));
}

/**
 * The output's first elements, as far as the reply tells which of them are wrong.
 * @param {Comparison} reply
 * @param {OnTrace} onTrace
 */
function outputCells({ y = [], mismatches: { count, first } }, onTrace) {
  const text = compareStrings().result;
  const known = count > first.length ? first[first.length - 1].index + 1 : y.length;
  const cells = y.slice(0, Math.min(known, MOST_CELLS)).map((value, index) => {
    const isWrong = first.some((mismatch) => mismatch.index === index);
    return button(`${isWrong ? '✗ ' : ''}${value}`, () => onTrace(index), {
      'class': isWrong && 'wrong',
      'aria-label': text.cell(index, value, isWrong),
      'title': `y[${index}]`,
      'data-key': `cell-${index}`,
    });
  });
  return cells.length > 0 && el('div', { class: 'cells' }, el('code', {}, 'y'), ...cells,
    cells.length < y.length && el('span', { class: 'hint' }, text.firstOf(cells.length, integer(y.length))));
}

/**
 * @param {string} name For its CSV file, and to tell its buttons from another table's.
 * @param {string} caption
 * @param {Mismatches} mismatches
 * @param {OnTrace} onTrace
 */
function mismatchTable(name, caption, { count, first }, onTrace) {
  const text = compareStrings().result;
  const rows = first.map((mismatch) => COLUMNS.map((key) => valueText(mismatch[key] ?? '')));
  return count > 0 && el('div', { class: name },
    el('header', {},
      el('h3', {}, caption),
      count > first.length && el('span', { class: 'hint' }, text.firstOf(first.length, integer(count))),
      csvButton(`${name}.csv`, () => [[...COLUMNS], ...rows])),
    table(caption, COLUMNS.map((key) => text.columns[key]), first.map(({ index }, i) => [
      button(`y[${index}]`, () => onTrace(index), { 'class': 'link', 'data-key': `${name}-${index}` }),
      ...rows[i].slice(1).map((cell) => cell || '–'),
    ])),
    first.some(({ got }) => got === UNWRITTEN) && el('p', { class: 'hint' }, text.unwritten));
}

/** @type {(first: number | null, last: number | null) => string} */
const span = (first, last) => (first === last ? integer(first) : `${integer(first)} … ${integer(last)}`);

/**
 * @param {Device} device
 * @param {number} elements
 * @param {OnTrace} onTrace
 */
function deviceSection(device, elements, onTrace) {
  const text = compareStrings().result;
  const { count, ranges, range_count: rangeCount, padding } = device;
  const { index, block, tile } = text.columns;
  return el('div', { class: 'device stack' },
    el('header', {}, el('h3', {}, text.device), judgement(count, elements),
      padding > 0 && el('span', { class: 'hint' }, text.padding(integer(padding)))),
    count > 0 && el('div', { class: 'ranges' },
      el('header', {}, el('h3', {}, text.ranges),
        rangeCount > ranges.length && el('span', { class: 'hint' }, text.firstOf(ranges.length, integer(rangeCount)))),
      table(text.ranges, [index, text.wrongCount, block, tile], ranges.map((range) => [
        span(range.first_index, range.last_index),
        integer(range.count),
        span(range.first_block, range.last_block),
        span(range.first_tile, range.last_tile),
      ]))),
    mismatchTable('device_mismatches', text.deviceMismatches, device, onTrace));
}

/**
 * @param {Readonly<State>} state
 * @param {OnTrace} onTrace
 */
export function resultCard(state, onTrace) {
  const text = compareStrings().result;
  const headline = el('p', { class: 'headline', role: 'status' });
  const body = el('div', { class: 'stack' }, loading());
  const saveError = el('p', { class: 'error', role: 'alert' });
  const actions = el('footer', { hidden: true }, el('span', { class: 'hint' }, text.download),
    ...Object.entries(DOWNLOADS).map(([name, query]) =>
      saveButton(name, () => downloadOutput(state, query), saveError)),
    curlButton(() => comparisonCurl(state)));
  const element = card('result', [text.title], headline, body, actions, saveError);

  /** @param {Node} placeholder */
  function showInstead(placeholder) {
    element.setAttribute('aria-busy', 'false');
    actions.hidden = true;
    fill(headline);
    fill(body, placeholder);
  }

  return {
    element,
    wait: () => element.setAttribute('aria-busy', 'true'),
    /** @param {Comparison} reply */
    show(reply) {
      const { plan, mismatches, device } = reply;
      element.setAttribute('aria-busy', 'false');
      actions.hidden = false;
      fill(saveError);
      fill(headline, judgement(mismatches.count, plan.elements));
      fill(body,
        figures([
          [strings().kernel.shape, `[${reply.shape.join(', ')}]`],
          [text.trueCount, integer(reply.true_count)],
          ['BLOCK_DIM', integer(plan.block_dim)],
          [strings().terms.tileLength, integer(plan.tile_length)],
          [strings().kinds.host, duration(reply.host.kernel_ms)],
        ]),
        outputCells(reply, onTrace),
        faultList(plan.findings),
        mismatchTable('mismatches', text.mismatches, mismatches, onTrace),
        device && deviceSection(device, plan.elements, onTrace));
    },
    /** @param {string} message */
    clear: (message) => showInstead(empty(message)),
    /** @type {(error: unknown, retry: () => void) => void} */
    fail: (error, retry) => showInstead(failure(error, retry)),
  };
}
