// The view's forms as the fields of requests. The server judges what is typed.

/** @import { Chip } from '../../lib/types.js' */
/** @import { StoredOperator } from './types.js' */

import { currentFocus } from '../../lib/focus.js';

const USUAL_CHIPS = ['Ascend910B1', 'Ascend910_9391', 'Ascend310B4', 'Ascend310P3', 'Ascend910A'];

export const COMPARISONS = ['less_equal', 'greater_equal', 'less', 'greater', 'equal', 'not_equal'];
export const KNOWN_OPERATORS = [...COMPARISONS, 'add', 'sub', 'mul', 'maximum', 'minimum'];

export const NO_CHECK_OPTIONS = {
  expect: '', tolerance: '', ranges: '', chips: '', dtypes: '', shapes: '', attributes: '', block_dim: '',
};

/** @typedef {typeof NO_CHECK_OPTIONS} CheckOptions */

/**
 * A Chinese keyboard types full-width commas and brackets.
 * @param {string} text
 * @param {RegExp} separator
 */
const items = (text, separator) =>
  text.normalize('NFKC').split(separator).map((item) => item.trim()).filter(Boolean);

/** @param {string} text As it is, unless it is a number, a bool or a list. */
function valueOf(text) {
  try {
    return JSON.parse(text.includes(',') && !text.startsWith('[') ? `[${text}]` : text);
  } catch {
    return text;
  }
}

/**
 * @param {string} text Such as "axis=0; scale=2".
 * @param {(value: string) => unknown} convert
 */
function namedValues(text, convert) {
  const pairs = items(text, /[;\n]/).map((item) => item.split(/\s*=\s*(.*)/));
  return pairs.length > 0
    ? Object.fromEntries(pairs.map(([name, value = '']) => [name, convert(value)]))
    : undefined;
}

/**
 * @template Item
 * @param {Item[]} list
 */
const unlessEmpty = (list) => (list.length > 0 ? list : undefined);

/** @param {CheckOptions} options */
export function checkFields(options) {
  const { expect, tolerance, ranges, chips, dtypes, shapes, attributes } = options;
  return {
    expect: expect.trim() || undefined,
    tolerance: tolerance.trim() ? valueOf(tolerance.trim()) : undefined,
    ranges: namedValues(ranges, valueOf),
    chips: unlessEmpty(items(chips, /[,;\s]/)),
    dtypes: unlessEmpty(items(dtypes, /[,;\s]/)),
    shapes: shapes.includes('=') ? namedValues(shapes, String) : unlessEmpty(items(shapes, /[;\n]/)),
    attributes: namedValues(attributes, valueOf),
    block_dim: options.block_dim.trim() || undefined,
  };
}

/**
 * One case, as a sweep and a launch take it.
 * @param {CheckOptions & {chip: string, dtype: string, shape: string}} state
 */
export function caseFields({ chip, dtype, shape, attributes, block_dim: blockDim }) {
  return {
    chip,
    dtype: dtype || undefined,
    ...shape.includes('=') ? { shapes: namedValues(shape, String) } : { shape: shape.normalize('NFKC') },
    attributes: namedValues(attributes, valueOf),
    block_dim: blockDim.trim() || undefined,
  };
}

/** @type {(stored: unknown, fields: object) => boolean} A run keeps the body that started it. */
export const isSameRequest = (stored, fields) => JSON.stringify(stored) === JSON.stringify(fields);

/**
 * The chips of the families that it declares, or all if it declares none that is known.
 * @param {Chip[]} chips
 * @param {StoredOperator | null} stored
 */
export function chipsFor(chips, stored) {
  const socs = (stored?.signature.socs ?? []).map((soc) => soc.toLowerCase());
  const declared = chips.filter(({ family }) => socs.includes(family?.toLowerCase() ?? ''));
  return (declared.length > 0 ? declared : chips).map(({ name }) => name);
}

/** @param {StoredOperator | null} stored */
export const dtypesOf = (stored) =>
  [...new Set(stored?.signature.inputs[0]?.dtypes.flatMap((dtype) => dtype ?? []))];

/**
 * The case that the user is working on, as far as this operator takes it.
 * @param {Chip[]} chips
 * @param {StoredOperator | null} stored
 * @param {{chip: string, dtype: string, shape: string}} wanted
 */
export function usualCase(chips, stored, wanted) {
  const [names, dtypes, focus] = [chipsFor(chips, stored), dtypesOf(stored), currentFocus()];
  return {
    chip: [wanted.chip, focus.chip, ...USUAL_CHIPS].find((name) => names.includes(name ?? '')) ?? names[0],
    dtype: [wanted.dtype, focus.dtype].find((name) => dtypes.includes(name ?? '')) ?? dtypes[0] ?? '',
    shape: wanted.shape || focus.shape || '1024,2048',
  };
}
