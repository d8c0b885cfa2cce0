// From what is on the screen to the fields of a request. Every card asks with these.

/** @import { Chip, Integer, Kernel, KernelForm, Scheme } from '../../lib/types.js' */
/** @import { Reading } from './tiling/text.js' */

import { optionFields } from '../../lib/kernel_options.js';
import { needsDtype, operandsOf } from './operands.js';
import { parseTiling } from './tiling/text.js';

/** @typedef {Kernel & {block_dim?: Integer, tiling?: Record<string, Integer>}} Request */

/**
 * @typedef {object} Subject What is being checked.
 * @property {Kernel} template The kernel without the pasted numbers.
 * @property {Request} fields The kernel with them.
 * @property {Integer} [pinned] The BLOCK_DIM that they state. They may be wrong for any other.
 * @property {Reading} reading
 * @property {bigint} elements
 */

/**
 * @param {KernelForm} typed
 * @returns {Kernel}
 */
function kernelOf({ chip, op, dtype, method, operands, shape, shape2, scheme, cache, ...options }) {
  // A Chinese keyboard types full-width commas and brackets.
  const [first, second] = [shape, shape2].map((text) => text.normalize('NFKC').trim());
  return {
    chip,
    ...operands.trim() ? { operands: operandsOf(operands) } : { op, method },
    ...needsDtype(operands) && { dtype },
    shape: first, shape2: second || undefined, scheme, cache,
    ...optionFields(options),
  };
}

/** @param {Kernel} kernel The server refuses shapes that are malformed or do not broadcast. */
function elementsOf({ shape, shape2 = '' }) {
  const [first, second] = [shape, shape2]
    .map((text) => [...text.match(/\d+/g) ?? []].map(BigInt).reverse());
  return Array.from({ length: Math.max(first.length, second.length) },
    (_, axis) => ((first[axis] ?? 1n) === 1n ? second[axis] ?? 1n : first[axis]))
    .reduce((product, length) => product * length, 1n);
}

/**
 * @param {KernelForm & {tiling: string}} state
 * @param {Scheme[]} schemes
 * @param {Chip[]} chips
 * @returns {Subject}
 */
export function subjectOf(state, schemes, chips) {
  const template = kernelOf(state);
  const elements = elementsOf(template);
  const chip = chips.find(({ name }) => name === state.chip);
  const reading = parseTiling(state.tiling,
    { schemes, scheme: state.scheme, dtype: template.dtype ?? '', elements, chip });
  const { tiling } = reading;
  return { template, fields: { ...template, tiling }, pinned: tiling?.blockDim, reading, elements };
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSameRequest = (a, b) => JSON.stringify(a) === JSON.stringify(b);
