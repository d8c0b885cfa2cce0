// The parts of a comparison's and a proof's replies that the view reads.

/** @import { Finding, Integer } from '../../lib/types.js' */

/** @typedef {number | string} Value A string for inf, nan and integers beyond 2^53. */
/** @typedef {{x1: Value, x2: Value, got: number, expected: number}} Pair */

/**
 * @typedef {object} Place Null where the plan has none for the element.
 * @property {number} index
 * @property {number | null} block
 * @property {number | null} tile
 * @property {number | null} position
 */

/** @typedef {Pair & Place} Mismatch */
/** @typedef {{count: number, first: Mismatch[], next?: number | null}} Mismatches */

/**
 * @typedef {object} WrongRange
 * @property {number} count
 * @property {number} first_index
 * @property {number} last_index
 * @property {number | null} first_block
 * @property {number | null} last_block
 * @property {number | null} first_tile
 * @property {number | null} last_tile
 */

/** @typedef {Mismatches & {range_count: number, ranges: WrongRange[], padding: number}} Device */

/**
 * @typedef {object} Step
 * @property {string} call
 * @property {{name: string, value: Value}[]} reads
 * @property {string} dtype
 * @property {Value} value
 * @property {string} bits
 * @property {number | null} line
 */

/**
 * @typedef {object} ComparisonPlan
 * @property {string} chip
 * @property {string} op
 * @property {number} elements
 * @property {number | null} block_dim
 * @property {Integer | null} tile_length
 * @property {string} recipe
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} Comparison
 * @property {Integer[]} shape
 * @property {number[]} [y]
 * @property {number} true_count
 * @property {string} dtype
 * @property {string} method
 * @property {ComparisonPlan} plan
 * @property {Mismatches} mismatches
 * @property {Device} [device]
 * @property {Step[]} [trace]
 * @property {Mismatch & {astray: Astray | null, device_got?: number}} [element] The traced one.
 * @property {{kernel_ms: number}} host
 */

/** @typedef {{step: number | null, reason: string}} Astray */
/** @typedef {Pair & {trace: Step[], astray?: Astray | null}} Counterexample */
/** @typedef {'exact' | 'wrong' | 'unknown'} Verdict */

/**
 * @typedef {object} Ruling
 * @property {Verdict} verdict
 * @property {Integer} [pairs]
 * @property {Integer} [wrong_pairs]
 * @property {Counterexample} [counterexample]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Proof
 * @property {Verdict} verdict
 * @property {Record<string, Ruling>} classes
 * @property {'search' | 'solver'} engine
 * @property {string | null} [exact_method]
 * @property {string} scope
 * @property {Finding[]} findings
 */

export {};
