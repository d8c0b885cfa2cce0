// The parts of the API's replies that the Chips view reads.

/** @import { Integer } from '../../lib/types.js' */

/**
 * @typedef {'ub' | 'ub_usable' | 'ub_usable_with_select' | 'l1' | 'l1_usable' | 'l0a' | 'l0b'
 *   | 'l0c' | 'l2' | 'hbm'} Memory
 */

/**
 * @typedef {object} ChipFacts
 * @property {string} name
 * @property {string | null} family
 * @property {string | null} also_called
 * @property {string | null} hint
 * @property {boolean} [hides_original]
 * @property {'split' | 'coupled'} architecture
 * @property {'bundled' | 'cann' | 'uploaded'} source
 * @property {Integer | null} cube_cores
 * @property {Integer | null} vector_cores
 * @property {Integer} core_num
 * @property {Integer | null} core_num_aic
 * @property {Integer | null} core_num_aiv
 * @property {Integer | null} core_num_vector
 * @property {Integer | null} frequency_mhz
 * @property {Record<Memory, Integer | null>} memory
 * @property {Record<'l2' | 'hbm', Integer | null>} bytes_per_cycle
 * @property {{known_family: boolean, data_copy_pad: boolean, queue_buffers: number}} rules
 */

/** @typedef {{file: string, message: string}} Problem A chip file that could not be read. */

/** @typedef {Record<string, {auto: string, methods: string[]} | undefined>} TypeSupport */

/**
 * @typedef {object} Support
 * @property {string[]} dtypes
 * @property {Record<string, Record<string, TypeSupport>>} support By chip, then by operator.
 */

export {};
