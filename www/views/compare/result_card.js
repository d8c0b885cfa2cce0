// Where a device's output and the emulator's differ from the exact answer.

/** @import { OnChange, State } from './state.js' */
/** @import { Comparison, Device } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { duration, integer } from '../../lib/format.js';
import { card, failure, figures, loading, table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { mismatchList } from './mismatch_list.js';
import { faultList, fold, saveButton } from './parts.js';
import { comparisonCurl, downloadOutput } from './requests.js';
import { compareStrings } from './strings.js';

const MOST_CELLS = 24;
const DOWNLOADS = {
  'y.bin': 'format=bin',
  'y.npy': 'format=npy',
  'golden.bin': 'format=bin&golden=1',
  'golden.npy': 'format=npy&golden=1',
};

/** @typedef {(index: number) => void} OnTrace */

/**
 * The output's first elements. The first page of mismatches has all the wrong ones among them.
 * @param {Comparison} reply
 * @param {OnTrace} onTrace
 */
function outputCells({ y = [], mismatches: { first } }, onTrace) {
  const text = compareStrings().result;
  const cells = y.slice(0, MOST_CELLS).map((value, index) => {
    const isWrong = first.some((mismatch) => mismatch.index === index);
    return button(`${isWrong ? '✗ ' : ''}${value}`, () => onTrace(index), {
      'class': isWrong && 'wrong',
      'aria-label': text.cell(index, value, isWrong),
      'title': `y[${index}]`,
      'data-key': `cell-${index}`,
    });
  });
  return cells.length > 0 && el('div', { class: 'cells' }, el('span', { class: 'hint' }, text.emulated),
    ...cells,
    cells.length < y.length && el('span', { class: 'hint' }, text.firstOf(cells.length, integer(y.length))));
}

/** @type {(first: number | null, last: number | null) => string} */
const span = (first, last) => (first === last ? integer(first) : `${integer(first)} … ${integer(last)}`);

/** @param {Device} device */
function wrongRanges({ ranges, range_count: rangeCount }) {
  const text = compareStrings().result;
  const { index, block, tile } = text.columns;
  return ranges.length > 0 && el('div', { class: 'ranges' },
    el('header', {}, el('h3', {}, text.ranges),
      rangeCount > ranges.length && el('span', { class: 'hint' }, text.firstOf(ranges.length, integer(rangeCount)))),
    table(text.ranges, [index, text.wrongCount, block, tile], ranges.map((range) => [
      span(range.first_index, range.last_index),
      integer(range.count),
      span(range.first_block, range.last_block),
      span(range.first_tile, range.last_tile),
    ])));
}

/**
 * @param {Comparison} reply
 * @param {Readonly<State>} state
 */
function particulars({ shape, true_count: ones, plan, host }, state) {
  const text = compareStrings().result;
  const problem = el('p', { class: 'error', role: 'alert' });
  return fold('particulars', text.particulars,
    figures([
      [strings().kernel.shape, `[${shape.join(', ')}]`],
      [text.trueCount, integer(ones)],
      ['BLOCK_DIM', integer(plan.block_dim)],
      [strings().terms.tileLength, integer(plan.tile_length)],
      [strings().kinds.host, duration(host.kernel_ms)],
    ]),
    el('footer', {}, el('span', { class: 'hint' }, text.download),
      ...Object.entries(DOWNLOADS).map(([name, query]) =>
        saveButton(name, () => downloadOutput(state, query), problem)),
      curlButton(() => comparisonCurl(state))),
    problem).element;
}

/**
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 * @param {OnTrace} onTrace
 */
export function resultCard(state, onChange, onTrace) {
  const text = compareStrings().result;
  const body = el('div', { class: 'stack' }, loading());
  const element = card('result', [text.title], body);

  return {
    element,
    /** @param {Comparison} reply */
    show(reply) {
      const { plan, mismatches, device } = reply;
      element.hidden = false;
      fill(body,
        device && wrongRanges(device),
        device && mismatchList('device', device, state, onChange, onTrace),
        device && device.padding > 0 && el('p', { class: 'hint' }, text.padding(integer(device.padding))),
        faultList(plan.findings),
        mismatchList('mismatches', mismatches, state, onChange, onTrace),
        !state.from && outputCells(reply, onTrace),
        particulars(reply, state));
    },
    clear() {
      element.hidden = true;
      fill(body);
    },
    /** @type {(error: unknown, retry: () => void) => void} */
    fail(error, retry) {
      element.hidden = false;
      fill(body, failure(error, retry));
    },
  };
}
