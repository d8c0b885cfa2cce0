// One chip: what the platform API would answer on it, and which types it can run.

/** @import { Integer } from '../../lib/types.js' */
/** @import { ChipFacts, Support } from './types.js' */

import { confirmedButton } from '../../lib/confirm.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard, keptFold } from '../../lib/drafts.js';
import { setFocus } from '../../lib/focus.js';
import { bytes, integer } from '../../lib/format.js';
import { recall } from '../../lib/memory.js';
import { card, figures, messageOf, table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { link, navigate, stateOf } from '../../lib/url_state.js';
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

/** @param {string} chip The planner keeps the kernel that the user left there. */
function plan(chip) {
  const left = stateOf(recall('place.planner', '?'));
  setFocus('chips', { chip });
  navigate(link({ ...left, view: 'planner', chip, ...left.chip !== chip && { block_dim: '' } }));
}

/** @param {ChipFacts} chip */
export function sourceTag({ source, hides_original: hides }) {
  return el('span', { class: hides ? 'tag warning' : 'tag' },
    hides ? text().hides : text().sources[source]);
}

/**
 * @param {ChipFacts} chip
 * @param {() => Promise<void>} remove
 */
export function detailCard(chip, remove) {
  const notice = el('p', { class: 'error', role: 'alert' });
  const about = [chip.family, chip.also_called, text().architectures[chip.architecture]];
  const removal = confirmedButton(chip.hides_original ? text().restore : text().remove,
    () => remove().catch((error) => fill(notice, messageOf(error))));
  return card('chip-detail',
    [chip.name, sourceTag(chip), curlButton(() => ({ method: 'GET', path: chipPath(chip.name) }))],
    el('p', { class: 'hint' }, about.filter(Boolean).join(' · ')),
    chip.hint && el('p', { class: 'caution' }, chip.hint),
    !chip.rules.known_family && el('p', { class: 'caution' }, text().unknownFamily),
    figures([[text().cores, integer(chip.core_num)], [text().ub, bytes(chip.memory.ub_usable)]]),
    el('footer', {},
      button(text().plan, () => plan(chip.name), { class: 'primary' }),
      chip.source === 'uploaded' && removal),
    notice,
    keptFold('chips.answers', text().answers, answersTable(chip)),
    keptFold('chips.rules', text().rules, rulesTable(chip)));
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
  return foldedCard('chip-types', `${text().types} · ${chip.name}`,
    el('p', { class: 'hint' }, text().typesNote),
    table(text().types, [text().operator, ...dtypes], rows));
}
