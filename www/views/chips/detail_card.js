// One chip: what the platform API would answer on it, and which types it can run.

/** @import { Integer } from '../../lib/types.js' */
/** @import { ChipFacts, Support } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { integer } from '../../lib/format.js';
import { card, messageOf, table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { link } from '../../lib/url_state.js';
import { text } from './text.js';

/** @param {string} name */
export const chipPath = (name) => `chips/${encodeURIComponent(name)}`;

/**
 * @param {Integer | null} value
 * @param {string} [unit]
 */
const amount = (value, unit) => (value !== null && unit ? `${integer(value)} ${unit}` : integer(value));

/** @param {ChipFacts} chip */
function answersTable(chip) {
  const { memory, bytes_per_cycle: rates } = chip;
  const sizes = {
    UB: memory.ub_usable,
    L1: memory.l1_usable,
    L0_A: memory.l0a,
    L0_B: memory.l0b,
    L0_C: memory.l0c,
    L2: memory.l2,
    HBM: memory.hbm,
  };
  const answers = [
    ['GetCoreNum()', amount(chip.core_num)],
    ['GetCoreNumAic()', amount(chip.core_num_aic)],
    ['GetCoreNumAiv()', amount(chip.core_num_aiv)],
    ['GetCoreNumVector()', amount(chip.core_num_vector)],
    ...Object.entries(sizes).map(([name, size]) => [`GetCoreMemSize(${name})`, amount(size, 'B')]),
    ['GetCoreMemBw(L2)', amount(rates.l2, text().perCycle)],
    ['GetCoreMemBw(HBM)', amount(rates.hbm, text().perCycle)],
  ];
  return table(text().answers, text().answerColumns,
    answers.map(([call, answer]) => [el('code', {}, call), answer]));
}

/** @param {ChipFacts} chip */
function rulesTable({ memory, rules }) {
  return table(text().rules, text().ruleColumns, [
    [text().ubWithSelect, amount(memory.ub_usable_with_select, 'B')],
    [text().queueBuffers, integer(rules.queue_buffers)],
    [el('code', {}, 'DataCopyPad'), rules.data_copy_pad ? text().yes : text().no],
  ]);
}

/**
 * It asks once more before it deletes.
 * @param {() => Promise<void>} remove
 * @param {HTMLElement} notice
 */
function removeButton(remove, notice) {
  const element = button(text().remove, () => {
    if (element.classList.toggle('error')) {
      fill(element, text().confirmRemove);
    } else {
      fill(element, text().remove);
      remove().catch((error) => fill(notice, messageOf(error)));
    }
  }, { class: 'quiet' });
  return element;
}

/**
 * @param {ChipFacts} chip
 * @param {() => Promise<void>} remove
 */
export function detailCard(chip, remove) {
  const notice = el('p', { class: 'error', role: 'alert' });
  const about = [chip.family, chip.also_called, text().architectures[chip.architecture]];
  return card('chip-detail',
    [
      chip.name, el('span', { class: 'tag' }, text().sources[chip.source]),
      curlButton(() => ({ method: 'GET', path: chipPath(chip.name) })),
    ],
    el('p', { class: 'hint' }, about.filter(Boolean).join(' · ')),
    chip.hint && el('p', { class: 'caution' }, chip.hint),
    !chip.rules.known_family && el('p', { class: 'caution' }, text().unknownFamily),
    el('h3', {}, text().answers), answersTable(chip),
    el('h3', {}, text().rules), rulesTable(chip),
    el('footer', {},
      el('a', { href: link({ view: 'planner', chip: chip.name }) }, text().plan),
      chip.source === 'uploaded' && removeButton(remove, notice)),
    notice);
}

/**
 * @param {ChipFacts} chip
 * @param {Support} reply
 */
export function typesCard(chip, { dtypes, support }) {
  const rows = Object.entries(support[chip.name]).map(([op, types]) => [
    op,
    ...dtypes.map((dtype) =>
      el('span', { title: types[dtype]?.methods.join(', ') }, types[dtype]?.auto ?? '–')),
  ]);
  return card('chip-types',
    [`${text().types} · ${chip.name}`, el('span', { class: 'hint' }, text().typesNote)],
    table(text().types, [text().operator, ...dtypes], rows));
}
