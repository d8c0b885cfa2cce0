// The tiling schemes, and what each name means. docs/tiling.md has the details.

import { el, fill } from './dom.js';
import { translations } from './strings.js';

export const SCHEMES = ['balanced', 'even', 'former_tail', 'big_small', 'elewise'];

/** @type {Record<string, string>} */
const en = {
  balanced: 'Tilescope’s own split: aligned blocks of nearly equal length. It is right for every size.',
  even: 'As in Huawei’s samples: equal blocks and equal tiles. It loses outputs unless every division is exact.',
  former_tail: 'As in the programming guide: the first blocks are 32 B longer than the rest. It breaks if the output type is narrower than the input.',
  big_small: 'As in the tutorial: big and small cores, with tiles sized from UB. It breaks if the output type is narrower than the input.',
  elewise: 'As in Huawei’s own operators: blocks in multiples of 512 elements, so it may launch fewer than BLOCK_DIM. It needs DataCopyPad.',
};

const meanings = translations(en, {
  balanced: 'Tilescope 自己的切分：各块对齐且长度几乎相等，适用于任何尺寸。',
  even: '华为样例的写法：各块等长，各 Tile 等长。只要有一步不能整除，就会漏写输出。',
  former_tail: '编程指南的写法：前面的块比其余的块长 32 B。输出类型比输入窄时会出错。',
  big_small: '教程的写法：分大核与小核，Tile 长度由 UB 大小决定。输出类型比输入窄时会出错。',
  elewise: '华为自有算子的写法：块长为 512 个元素的倍数，实际启动的块数可能少于 BLOCK_DIM。需要 DataCopyPad。',
});

/** @param {string} scheme */
export const schemeMeaning = (scheme) => (SCHEMES.includes(scheme) ? meanings()[scheme] : '');

/**
 * A hint for `field()` that explains the chosen scheme, and follows the user's choice.
 * @param {HTMLSelectElement} select Send it a `change` event after setting its value from code.
 */
export function schemeHint(select) {
  const element = el('span', { class: 'scheme-hint' });
  const explain = () => fill(element, schemeMeaning(select.value));
  select.addEventListener('change', explain);
  explain();
  queueMicrotask(explain); // A form is often given its values just after it is built.
  return element;
}
