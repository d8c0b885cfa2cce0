// The parts of a plan that only its card reads.

/** @import { Finding, Integer, Plan } from '../../../lib/types.js' */

/** @typedef {'copy_in' | 'vector' | 'copy_out'} Stage */
/** @typedef {Plan['blocks'][number] & {full_tiles: Integer, last_tile: Integer}} BlockRun */

/**
 * @typedef {object} CoreRun Neighbouring cores with the same work.
 * @property {number} first
 * @property {number} count
 * @property {Integer} blocks
 * @property {Integer} elements
 * @property {number} time_us
 */

/**
 * @typedef {object} Timeline
 * @property {number} core
 * @property {Integer} tile_count
 * @property {({length: Integer} & Record<Stage, [number, number]>)[]} tiles
 */

/**
 * @typedef {object} Estimate
 * @property {number} time_us
 * @property {number} low_us
 * @property {number} high_us
 * @property {number} launch_us
 * @property {Stage | 'launch' | 'memory' | 'scalar'} bound
 * @property {boolean} calibrated
 * @property {string | null} unvalidated_because
 * @property {CoreRun[]} cores
 * @property {Timeline | null} timeline
 */

/** @typedef {{block: Integer, offset: Integer, length: Integer, elements?: Integer}} Place */

/**
 * @typedef {object} Details
 * @property {Integer} elements
 * @property {number} cores
 * @property {number} working_cores
 * @property {Integer} unwritten
 * @property {string} scheme
 * @property {'pad' | 'plain'} copy
 * @property {boolean} sound
 * @property {{role: string}[]} [operands]
 * @property {BlockRun[]} blocks
 * @property {Record<string, Integer>} tiling
 * @property {Estimate | null} estimate
 * @property {(Finding | Finding & Place)[]} findings
 */

/** @typedef {Omit<Plan, keyof Details> & Details} FullPlan */
/** @typedef {{start: bigint, end: bigint}} Range Without its end. */
/**
 * @typedef {object} Operator
 * @property {string} name
 * @property {{code: string, message: string}[]} warnings
 * @property {{path: string, text: string}[]} files
 */

export {};
