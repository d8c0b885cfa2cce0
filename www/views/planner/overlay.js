// The same kernel on other chips or in other schemes. The URL lists them as keys such as
// `chip:Ascend310P3` and `scheme:even`.

/** @import { Look } from '../../charts/block_dim_chart.js' */
/** @import { Chip, Sweep } from '../../lib/types.js' */
/** @import { Subject } from './request.js' */

import { overlayLook, swatch } from '../../charts/block_dim_chart.js';
import { api } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { setChoices } from '../../lib/fields.js';
import { messageOf } from '../../lib/parts.js';
import { schemeMeaning, SCHEMES } from '../../lib/schemes.js';
import { strings } from '../../lib/strings.js';
import { chipChoice } from './kernel_card.js';

/**
 * @typedef {object} Overlay
 * @property {string} key
 * @property {string} name
 * @property {Look} look
 * @property {boolean} implied The user did not ask for it.
 * @property {Sweep} [sweep]
 * @property {string} [problem]
 */

/** As many as there are looks that tell them apart. */
const MAX_OVERLAYS = 4;

/** @param {string} listed */
export function overlayKeys(listed) {
  return [...new Set(listed.split(','))].filter((key) => /^(chip|scheme):./.test(key))
    .slice(0, MAX_OVERLAYS);
}

/**
 * One that fails, on a chip without that type for instance, says why and spares the others.
 * Pasted numbers are for one chip and scheme, so overlays go without them. Their own scheme is
 * always overlaid, for comparison.
 * @param {string[]} keys
 * @param {Subject} subject
 * @param {AbortSignal} signal
 * @returns {Promise<Overlay[]>}
 */
export function loadOverlays(keys, { template, fields }, signal) {
  const own = fields.tiling ? [`scheme:${template.scheme}`] : [];
  return Promise.all([...new Set([...own, ...keys])].slice(0, MAX_OVERLAYS).map((key, index) => {
    const [field, value] = key.split(/:(.*)/s);
    const name = fields.tiling ? strings().sweep.withoutOwn(value) : value;
    const overlay = { key, name, look: overlayLook(index), implied: own.includes(key) };
    return api.sweep({ ...template, [field]: value }, signal).then(
      (sweep) => ({ ...overlay, sweep }),
      (error) => ({ ...overlay, problem: messageOf(error) }));
  }));
}

/**
 * @param {Chip[]} chips
 * @param {(keys: string[]) => void} onChange
 */
export function overlayPicker(chips, onChange) {
  const text = strings().sweep;
  const offers = [
    ...SCHEMES.map((name) => ({ name, group: text.schemes, key: `scheme:${name}` })),
    ...chips.map((chip) => ({ ...chipChoice(chip), key: `chip:${chip.name}` })),
  ];
  /** @type {string[]} */
  let keys = [];
  let offered = offers;
  const select = el('select', { 'aria-label': text.overlay });
  const add = button(text.addOverlay, () => {
    const offer = offered.find(({ name }) => name === select.value);
    if (offer && !keys.includes(offer.key)) {
      change([...keys, offer.key].slice(-MAX_OVERLAYS));
    }
  });
  const list = el('ul');

  /** @param {string[]} next */
  function change(next) {
    keys = next;
    onChange(keys);
  }

  /** @param {Overlay} overlay */
  function item({ key, name, look, problem }) {
    const remove = () => {
      select.focus();
      change(keys.filter((other) => other !== key));
    };
    return el('li', { title: schemeMeaning(key.replace('scheme:', '')) }, swatch(look), name, problem && el('span', { class: 'error' }, problem),
      button('×', remove,
        { 'class': 'quiet', 'aria-label': text.removeOverlay(name), 'data-key': key }));
  }

  return {
    element: el('div', { class: 'overlays' }, select, add, list),
    /**
     * @param {Sweep} sweep
     * @param {Overlay[]} overlays
     */
    show({ chip, scheme }, overlays) {
      const asked = overlays.filter(({ implied }) => !implied);
      keys = asked.map(({ key }) => key);
      const drawn = [...keys, `chip:${chip}`, `scheme:${scheme}`];
      offered = offers.filter(({ key }) => !drawn.includes(key));
      const selected = offered.find(({ name }) => name === select.value) ?? offered[0];
      setChoices(select, offered, selected.name);
      fill(list, ...asked.map(item));
    },
  };
}
