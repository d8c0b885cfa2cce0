// Which pasted names are fields of a scheme, and which are nearly so.

/** @import { Scheme } from '../../../lib/types.js' */

/** From this length on, a name may be two slips away from the field that was meant. */
const LONG_NAME = 12;

/** @param {string} name As the server compares names: `TILE_NUM` is `tileNum_`. */
export const folded = (name) => name.replaceAll('_', '').toLowerCase();

/**
 * @param {Scheme} scheme
 * @returns {Map<string, string>} Each field's name, by all its folded spellings.
 */
export function fieldsOf({ fields }) {
  /** @type {Record<string, string>} These are fields of a request too, and are spelt as in C++. */
  const spelt = { block_dim: 'blockDim', buffers: 'bufferNum' };
  return new Map(fields.flatMap(({ name, aliases }) =>
    [name, ...aliases].map((spelling) => [folded(spelling), spelt[name] ?? name])));
}

/**
 * Whether so many insertions, deletions, replacements and swaps turn one text into the other.
 * @param {string} a
 * @param {string} b
 * @param {number} slips
 * @returns {boolean}
 */
function isWithin(a, b, slips) {
  if (a === b || slips === 0 || Math.abs(a.length - b.length) > slips) {
    return a === b;
  }
  if (a[0] === b[0]) {
    return isWithin(a.slice(1), b.slice(1), slips);
  }
  const swapped = a[0] === b[1] && a[1] === b[0];
  return [[1, 0], [0, 1], [1, 1], ...swapped ? [[2, 2]] : []]
    .some(([i, j]) => isWithin(a.slice(i), b.slice(j), slips - 1));
}

/**
 * @param {string} name
 * @param {Map<string, string>} fields
 */
export function fieldMeantBy(name, fields) {
  const slips = name.length < LONG_NAME ? 1 : 2;
  return [...fields].find(([spelling]) => isWithin(folded(name), spelling, slips))?.[1];
}
