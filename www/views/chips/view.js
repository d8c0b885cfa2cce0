// The Chips view: the table of all chips beside the chosen one's details.

/** @import { Listing } from './table_card.js' */
/** @import { ChipFacts, Problem, Support } from './types.js' */

import { request } from '../../lib/api.js';
import { el, fill } from '../../lib/dom.js';
import { setFocus, takeFocus } from '../../lib/focus.js';
import { latest } from '../../lib/latest.js';
import { card, failure, loading } from '../../lib/parts.js';
import { readState, writeState } from '../../lib/url_state.js';
import { chipPath, detailCard, typesCard } from './detail_card.js';
import { tableCard } from './table_card.js';
import { text } from './text.js';
import { uploadCard } from './upload_card.js';

const DEFAULTS = { view: 'chips', chip: 'Ascend910B1', sort: 'name', filter: '' };

/** @param {Problem[]} problems */
function problemsCard(problems) {
  return problems.length > 0 && card('chip-problems', [text().problems], el('ul', {},
    ...problems.map(({ file, message }) => el('li', {}, el('code', {}, file), ' ', message))));
}

/** @param {AbortSignal} lifetime */
export async function chipsView(lifetime) {
  /** @type {() => Promise<{chips: ChipFacts[], problems: Problem[]}>} */
  const fetchChips = () => request('GET', 'chips', lifetime);
  const state = readState(DEFAULTS);
  const catalogue = await fetchChips();
  let { chips } = catalogue;
  const names = () => chips.map(({ name }) => name);
  const followed = takeFocus('chips').chip;
  if (followed && names().includes(followed) && !lifetime.aborted) {
    writeState(Object.assign(state, { chip: followed }), DEFAULTS, 'replace');
  }

  const listing = tableCard(change);
  const detail = el('div', {}, loading());
  const types = el('div');
  const chosen = latest(lifetime, fetchChosen, showChosen, (error) => {
    fill(detail, el('div', { class: 'card' }, failure(error, () => chosen.start())));
    fill(types);
  });

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<[ChipFacts, Support]>}
   */
  async function fetchChosen(signal) {
    const chip = await request('GET', chipPath(state.chip), signal);
    const query = new URLSearchParams({ chip: chip.name });
    return [chip, await request('GET', `ops?${query}`, signal)];
  }

  /** @param {[ChipFacts, Support]} replies */
  function showChosen([chip, support]) {
    fill(detail, detailCard(chip, () => remove(chip.name)));
    fill(types, typesCard(chip, support));
    listing.revealChosen();
  }

  /** @param {Partial<Listing>} changes */
  function change(changes) {
    if (lifetime.aborted) {
      return; // A late reply must not write this view's URL over another's.
    }
    Object.assign(state, changes);
    writeState(state, DEFAULTS, 'filter' in changes ? 'replace' : 'push');
    listing.show(chips, state);
    if ('chip' in changes) {
      setFocus('chips', changes);
      chosen.start();
    }
  }

  /** @param {string} name Chosen afterwards, if there is such a chip. */
  async function reload(name) {
    ({ chips } = await fetchChips());
    change({ chip: names().includes(name) ? name : DEFAULTS.chip });
  }

  /** @param {string} name */
  async function remove(name) {
    await request('DELETE', chipPath(name));
    await reload(name);
  }

  listing.show(chips, state);
  chosen.start();
  return el('div', { class: 'view chips' },
    el('div', { class: 'column' }, problemsCard(catalogue.problems), listing.element, types),
    el('div', { class: 'column' }, detail, uploadCard(lifetime, names, ({ name }) => reload(name))));
}
