// The data behind the pictures. configs/openapi.json describes it in full.

/** @import { Integer } from '../../../lib/types.js' */
/** @import { LaunchBody, Place } from '../types.js' */

/** @typedef {'failed' | 'warned' | 'passed' | 'declined'} Outcome */

/**
 * @typedef {object} Band
 * @property {Outcome} outcome
 * @property {number} cases
 * @property {Integer} least
 * @property {Integer} most
 * @property {LaunchBody | null} launch
 */

/** @typedef {{chip: string, dtype: string | null, variant?: number, sizes?: Band[]}} Coverage */

/** @typedef {{begin: number, end: number}} Range Up to `end`, but without it. */

/**
 * @typedef {object} ElementSet
 * @property {number} elements
 * @property {number} range_count
 * @property {Range[]} ranges
 * @property {Range & {size: number, elements: number[]} | null} buckets
 */

/** @typedef {'unwritten' | 'written_twice' | 'written_outside' | 'read_outside' | 'wrong'} Trail */

/**
 * @typedef {Record<Trail, ElementSet | null> & {name: string, role: string, length: number,
 *   raw_writes: boolean, blocks: (Range & {block: number})[],
 *   blocks_are_sampled: boolean}} TensorFootprint
 */

/**
 * @typedef {Place & {offset: number, bytes: number, in_queue: boolean,
 *   written_outside: Range & Place | null, read_outside: Range & Place | null}} UbBuffer
 */

/**
 * @typedef {{block: number, bytes: number, used: number, buffer_count: number,
 *   buffers: UbBuffer[]}} Ub
 */

/**
 * @typedef {object} FootprintReply
 * @property {'pass' | 'fail' | 'unknown'} verdict
 * @property {(Place & {code: string, severity: string})[]} findings
 * @property {{finished: boolean, tensors: TensorFootprint[], ub: Ub} | null} footprint
 */

/** @typedef {'copy_in' | 'vector' | 'copy_out' | 'scalar'} Pipe */
/** @typedef {Place & {call: string, pipe: Pipe}} TimedLine */
/** @typedef {{line: TimedLine, start: number, end: number}} Slice In microseconds. */

/**
 * @typedef {object} TimelineReply
 * @property {{busiest_core: number, cores: {time_us: number}[],
 *   lines: (TimedLine & {calls: number, share: number})[]} | null} timing
 * @property {{lines: TimedLine[], slices: number[], dropped_slices: number} | null} timeline
 */

export {};
