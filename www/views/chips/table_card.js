// Every chip's cores and memories, in one table that sorts and filters.

/** @import { Integer } from '../../lib/types.js' */
/** @import { ChipFacts } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { field, textInput } from '../../lib/fields.js';
import { bytes, integer } from '../../lib/format.js';
import { card, empty } from '../../lib/parts.js';
import { csvButton, curlButton } from '../../lib/share.js';
import { sourceTag } from './detail_card.js';
import { text } from './text.js';

/** @typedef {{chip: string, sort: string, filter: string}} Listing A `-` in `sort` descends. */
/**
 * @typedef {object} Column
 * @property {keyof ReturnType<typeof text>['columns']} key
 * @property {(chip: ChipFacts) => Integer | null} value
 * @property {(value: Integer | null) => string} [format] Only a column of numbers has one.
 */

/** @type {Column[]} */
const COLUMNS = [
  { key: 'name', value: (chip) => chip.name },
  { key: 'family', value: (chip) => chip.also_called ?? chip.family },
  { key: 'core_num', value: (chip) => chip.core_num, format: integer },
  { key: 'cube_cores', value: (chip) => chip.cube_cores, format: integer },
  { key: 'vector_cores', value: (chip) => chip.vector_cores, format: integer },
  { key: 'frequency_mhz', value: (chip) => chip.frequency_mhz, format: integer },
  { key: 'ub', value: (chip) => chip.memory.ub, format: bytes },
  { key: 'l1', value: (chip) => chip.memory.l1, format: bytes },
  { key: 'l2', value: (chip) => chip.memory.l2, format: bytes },
  { key: 'hbm', value: (chip) => chip.memory.hbm, format: bytes },
];

/** It compares runs of digits as numbers, which suits names and sizes alike. */
const collator = new Intl.Collator('en', { numeric: true });

/**
 * @param {ChipFacts[]} chips
 * @param {Listing} listing
 */
function arrange(chips, { sort, filter }) {
  const wanted = filter.normalize('NFKC').trim().toLowerCase();
  const { value } = COLUMNS.find(({ key }) => key === sort.replace(/^-/, '')) ?? COLUMNS[0];
  const direction = sort.startsWith('-') ? -1 : 1;
  return chips
    .filter((chip) => [chip.name, chip.family, chip.also_called]
      .some((name) => name?.toLowerCase().includes(wanted)))
    .sort((a, b) => direction * collator.compare(String(value(a) ?? ''), String(value(b) ?? '')));
}

/** @param {(change: Partial<Listing>) => void} onChange */
export function tableCard(onChange) {
  /** @type {ChipFacts[]} */
  let shown = [];
  const filter = textInput('filter', { type: 'search', placeholder: text().filterHint });
  filter.addEventListener('input', () => onChange({ filter: filter.value }));
  const body = el('div', { class: 'scroller' });
  const csvRows = () => [
    COLUMNS.map(({ key }) => key), ...shown.map((chip) => COLUMNS.map(({ value }) => value(chip))),
  ];

  /**
   * @param {Column} column
   * @param {string} sort
   */
  function heading({ key }, sort) {
    const order = { [key]: 'ascending', [`-${key}`]: 'descending' }[sort];
    return el('th', { 'scope': 'col', 'aria-sort': order },
      button(text().columns[key], () => onChange({ sort: sort === key ? `-${key}` : key }),
        { 'data-key': `sort-${key}` }));
  }

  /**
   * @param {ChipFacts} chip
   * @param {boolean} isChosen
   */
  function row(chip, isChosen) {
    const name = el('button',
      { 'type': 'button', 'data-key': `chip-${chip.name}`, 'aria-pressed': String(isChosen) },
      chip.name);
    const origin = chip.source !== 'bundled' && sourceTag(chip);
    const element = el('tr', { class: isChosen && 'chosen' }, el('td', {}, name, origin),
      ...COLUMNS.slice(1).map(({ value, format }) =>
        el('td', {}, format?.(value(chip)) ?? String(value(chip) ?? '–'))));
    element.addEventListener('click', () => onChange({ chip: chip.name }));
    return element;
  }

  return {
    element: card('chip-table', [
      text().title, field(text().filter, filter), csvButton('chips.csv', csvRows),
      curlButton(() => ({ method: 'GET', path: 'chips' })),
    ], body),

    /**
     * @param {ChipFacts[]} chips
     * @param {Listing} listing
     */
    show(chips, listing) {
      shown = arrange(chips, listing);
      filter.value = listing.filter;
      fill(body, shown.length === 0
        ? empty(text().noMatch)
        : el('table', { 'aria-label': text().title },
            el('thead', {}, el('tr', {}, ...COLUMNS.map((each) => heading(each, listing.sort)))),
            el('tbody', {}, ...shown.map((chip) => row(chip, chip.name === listing.chip)))));
    },

    /** Scrolls the table alone, and only if the chosen row is out of its sight. */
    revealChosen() {
      const frame = body.getBoundingClientRect();
      const top = body.querySelector('.chosen')?.getBoundingClientRect().top ?? frame.top;
      if (top < frame.top || top > frame.bottom) {
        body.scrollTop += top - frame.top - frame.height / 2;
      }
    },
  };
}
