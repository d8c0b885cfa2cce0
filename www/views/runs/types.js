// The parts of the API's replies that the runs view reads.

/** @import { Integer, Verdict } from '../../lib/types.js' */

/** @typedef {'host' | 'device'} Kind */

/**
 * A run of any kind. A profile may not state its kernel's type, shapes or method.
 * @typedef {object} StoredRun
 * @property {Integer} id
 * @property {Kind | 'check' | 'sweep'} kind
 * @property {'queued' | 'running' | 'done' | 'failed' | 'cancelled' | 'interrupted'} status
 * @property {number} progress
 * @property {string} label
 * @property {string} note
 * @property {string} created_at
 * @property {string | null} error
 * @property {boolean | null} wrong_output
 * @property {string} [caveat]
 * @property {Integer | null} [import_id]
 * @property {string} [no_estimate_because]
 * @property {'built_in' | 'custom' | 'unknown'} [origin]
 * @property {Integer} [operator_id]
 * @property {{hides_original?: boolean} | null} [chip_figures]
 * @property {string | null} [kernel_symbol]
 * @property {string | null} [input_types]
 * @property {Verdict | null} [verdict] Of a check or a sweep, as is the next.
 * @property {number} [cases]
 * @property {string | null} chip
 * @property {number} cores
 * @property {string} op
 * @property {string | null} kernel_name
 * @property {string | null} dtype
 * @property {string | null} method
 * @property {string | null} scheme
 * @property {Integer[] | null} shape
 * @property {Integer[] | null} shape2
 * @property {Record<string, any> | null} request Null if the planner cannot take the kernel.
 * @property {number} [repeats]
 * @property {Integer} [seed]
 * @property {{cpu: string, threads: number, isa: string}} [host]
 */

/**
 * @typedef {object} Estimate
 * @property {number} time_us
 * @property {number} low_us
 * @property {number} high_us
 * @property {boolean} validated
 * @property {boolean} calibrated
 */

/**
 * It has the host's figures or the device's, by the run's kind.
 * @typedef {object} StoredPoint
 * @property {number | null} block_dim
 * @property {number | null} core_utilization
 * @property {string | null} error
 * @property {number | null} host_ms
 * @property {number | null} host_min_ms
 * @property {number | null} host_max_ms
 * @property {number | null} host_core_utilization
 * @property {number[]} [block_ms]
 * @property {Integer | null} mismatches
 * @property {number | null} device_us
 * @property {number | null} device_min_us
 * @property {number | null} device_max_us
 * @property {number | null} device_core_utilization
 * @property {number[]} [core_us]
 * @property {Integer | null} samples
 * @property {Estimate | null} estimate
 * @property {number | null} estimate_error
 */

/**
 * @typedef {object} CheckFinding
 * @property {string} code
 * @property {'error' | 'warning' | 'note'} severity
 * @property {string} message
 * @property {string | null} fix
 * @property {string | null} pattern
 * @property {string | null} repeat
 * @property {string | null} file
 * @property {number | null} line
 * @property {{file: string | null, line: number | null}} [other]
 * @property {{chip: string, dtype: string | null, shapes: (Integer[] | null)[],
 *   attributes?: Record<string, unknown>} | null} case
 */

/**
 * @typedef {object} CheckReport
 * @property {Verdict} verdict
 * @property {number} cases
 * @property {CheckFinding[]} findings
 * @property {string[]} unchecked
 * @property {string[]} covered
 */

/** @typedef {StoredRun & {kind: Kind, points: StoredPoint[]}} FullRun */
/**
 * @typedef {StoredRun & {kind: 'check', phase: 'building' | 'searching' | 'shrinking' | null,
 *   report?: CheckReport}} CheckRun
 */

/**
 * @typedef {object} SweepPoint
 * @property {number} reported_cores
 * @property {number | null} block_dim
 * @property {Verdict} verdict
 * @property {number | null} core_utilization
 * @property {Estimate | null} estimate
 */

/**
 * @typedef {object} ProfiledPoint
 * @property {number} block_dim
 * @property {Integer} run
 * @property {string} label
 * @property {string | null} kernel
 * @property {number} device_us
 * @property {number | null} device_core_utilization
 */

/**
 * @typedef {object} SweepReport
 * @property {Verdict} verdict
 * @property {CheckFinding[]} findings
 * @property {string[]} unchecked
 * @property {number | null} block_dim
 * @property {number | null} core_utilization
 * @property {Estimate | null} estimate
 * @property {number | null} recommended_block_dim
 * @property {string | null} reason
 * @property {(SweepPoint & {findings: CheckFinding[]})[]} points
 * @property {{advice: {file: string | null, line: number | null, message: string,
 *   fix: string}[]} | null} timing
 */

/**
 * @typedef {StoredRun & {kind: 'sweep', phase: 'building' | 'sweeping' | null,
 *   report?: SweepReport, points: SweepPoint[], device_points: ProfiledPoint[]}} SweepRun
 */

/** @typedef {FullRun | CheckRun | SweepRun} AnyRun */

/**
 * @typedef {object} SimulatedSide
 * @property {number | null} block_dim
 * @property {number | null} estimated_us
 * @property {number | null} core_utilization
 * @property {Verdict} verdict
 */

/**
 * @typedef {object} PairedSweepPoint
 * @property {number} reported_cores
 * @property {SimulatedSide | null} a
 * @property {SimulatedSide | null} b
 * @property {number | null} ratio
 */

/**
 * @typedef {object} PairedPoint
 * @property {number | null} block_dim
 * @property {'a' | 'b' | null} only_in
 * @property {StoredPoint | null} a
 * @property {StoredPoint | null} b
 * @property {number | null} ratio
 * @property {boolean | null} exceeds_spread
 */

/**
 * @typedef {object} ComparedRuns
 * @property {{id: Integer, label: string}} a
 * @property {{id: Integer, label: string}} b
 * @property {{field: string, a: string | null, b: string | null}[]} differences
 * @property {string[]} unknown
 */

/**
 * @typedef {ComparedRuns & ({kind: Kind, points: PairedPoint[]}
 *   | {kind: 'sweep', points: PairedSweepPoint[]})} Comparison
 */

/**
 * @typedef {object} ImportReport
 * @property {Integer | null} import_id
 * @property {{code: string, message: string}[]} warnings
 * @property {string[]} likely_chips
 * @property {FullRun[]} runs
 * @property {number} runs_added
 * @property {boolean} duplicate
 * @property {Integer} rows_read
 * @property {Integer} rows_imported
 * @property {{reason: string, count: Integer, operators: string | null}[]} rows_skipped
 */

/** @typedef {{median: number, ninetieth: number}} Errors */

/**
 * @typedef {object} Calibration
 * @property {boolean} applied
 * @property {string | null} created_at
 * @property {{launch: number, core: number, memory: number}} factors
 * @property {{runs: number, points: number, before: Errors, after: Errors, improves: boolean}}
 *   left_out_error
 * @property {Record<'custom' | 'unknown_origin' | 'no_recipe' | 'other', number> | null}
 *   unused_runs
 */

export {};
