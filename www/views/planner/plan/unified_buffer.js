// The UB budget as a stacked bar.

/** @import { FullPlan } from './types.js' */

import { el } from '../../../lib/dom.js';
import { bytes, integer } from '../../../lib/format.js';
import { strings } from '../../../lib/strings.js';
import { box, hint, section } from './parts.js';
import { planStrings } from './strings.js';

/** @param {FullPlan['ub']} ub */
export function unifiedBufferPart({ items, used, usable }) {
  const text = strings().plan;
  const excess = Number(used) - Number(usable);
  const scale = Math.max(Number(used), Number(usable));
  let filled = 0;
  const segments = items.flatMap((item, index) => Array.from({ length: item.copies }, () => {
    const from = filled;
    filled += Number(item.bytes) / scale;
    return box(`shade-${index % 4}`, from, filled, item.name);
  }));
  return section('ub', [text.ub, hint(text.ubUse(bytes(used), bytes(usable)))],
    el('div', { 'class': 'lane', 'aria-hidden': 'true' },
      ...segments, excess > 0 && box('beyond', Number(usable) / scale, 1)),
    excess > 0 && el('p', { class: 'hint error' }, planStrings().ubOver(bytes(excess))),
    el('ul', {}, ...items.map((item) => el('li', {},
      el('code', {}, item.name), ` ${item.copies} × ${integer(item.bytes)} B`))));
}
