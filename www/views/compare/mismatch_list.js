// The wrong elements of an output, a page at a time.

/** @import { OnChange, State } from './state.js' */
/** @import { Mismatch, Mismatches } from './types.js' */

import { button, el } from '../../lib/dom.js';
import { integer } from '../../lib/format.js';
import { table } from '../../lib/parts.js';
import { saveCsv } from '../../lib/share.js';
import { saveButton } from './parts.js';
import { listMismatches, LONGEST_LIST, valueText } from './requests.js';
import { compareStrings } from './strings.js';

const UNWRITTEN = 0xCD;
const COLUMNS = /** @type {const} */ (['index', 'x1', 'x2', 'got', 'expected', 'block', 'tile', 'position']);

/** @param {Mismatch} mismatch */
const cellsOf = (mismatch) => COLUMNS.map((key) => valueText(mismatch[key] ?? ''));

/**
 * @param {string} name
 * @param {Mismatches} mismatches
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
function pager(name, { count, first, next }, state, onChange) {
  const text = compareStrings().result;
  /** @param {number | string} index */
  const listFrom = (index) => onChange({ from: String(index || ''), trace: '' }, 'chosen');
  const start = el('input', {
    'inputmode': 'numeric', 'placeholder': '0', 'value': state.from, 'data-key': `${name}-from`,
  });
  start.addEventListener('change', () =>
    listFrom(start.value.normalize('NFKC').replace(/\D/g, '').slice(0, 15)));
  return first.length < count && el('div', { class: 'pager' },
    el('span', { class: 'hint' }, text.listed(first.length, integer(count))),
    el('label', {}, text.from, start),
    button(text.firstPage, () => listFrom(''), { 'disabled': !state.from, 'data-key': `${name}-first` }),
    button(text.nextPage, () => listFrom(next ?? ''), { 'disabled': !next, 'data-key': `${name}-next` }));
}

/**
 * @param {'mismatches' | 'device'} list The member of the reply.
 * @param {Mismatches} mismatches
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 * @param {(index: number) => void} onTrace
 */
export function mismatchList(list, mismatches, state, onChange, onTrace) {
  const text = compareStrings().result;
  const { count, first } = mismatches;
  const [name, caption] = list === 'device'
    ? ['device_mismatches', text.deviceMismatches]
    : ['mismatches', text.mismatches];
  const problem = el('p', { class: 'error', role: 'alert' });
  const isTooLong = count > LONGEST_LIST;

  async function save() {
    const reply = await listMismatches({ ...state, from: isTooLong ? state.from : '' });
    saveCsv(`${name}.csv`, [[...COLUMNS], ...reply[list]?.first.map(cellsOf) ?? []]);
  }

  return count > 0 && el('div', { class: name },
    el('header', {}, el('h3', {}, caption),
      saveButton(isTooLong ? text.partAsCsv(integer(LONGEST_LIST)) : text.allAsCsv, save, problem)),
    problem,
    table(caption, COLUMNS.map((key) => text.columns[key]), first.map((mismatch) => [
      button(`y[${mismatch.index}]`, () => onTrace(mismatch.index),
        { 'class': 'link', 'data-key': `${name}-${mismatch.index}` }),
      ...cellsOf(mismatch).slice(1).map((cell) => cell || '–'),
    ])),
    list === 'mismatches' && first.some(({ got }) => got === UNWRITTEN)
    && el('p', { class: 'hint' }, text.unwritten),
    pager(name, mismatches, state, onChange));
}
