// The parts of the API's replies that the page reads.

/** @typedef {number | string} Integer A string beyond 2^53, which must not become a Number. */

/**
 * @typedef {object} Chip
 * @property {string} name
 * @property {string | null} family
 * @property {string | null} also_called
 * @property {string | null} hint
 * @property {Integer | null} cube_cores
 * @property {Integer | null} vector_cores
 * @property {Integer} core_num
 * @property {{ub: Integer | null}} memory
 */

/** @typedef {{name: string, fields: {name: string, aliases: string[]}[]}} Scheme */

/**
 * @typedef {object} Ops
 * @property {{name: string, kind: string, methods: string[]}[]} ops
 * @property {string[]} dtypes
 * @property {Scheme[]} schemes
 */

/**
 * @typedef {object} Kernel
 * @property {string} chip
 * @property {string} [op]
 * @property {string} [dtype]
 * @property {string} [method]
 * @property {unknown} [operands] In place of `op` and `method`.
 * @property {string} shape
 * @property {string} [shape2]
 * @property {string} scheme
 * @property {string} cache
 * @property {string} [tile_length]
 * @property {string} [buffers]
 * @property {string} [copy]
 * @property {string} [kernel_type]
 * @property {boolean} [saturate]
 * @property {string} [source]
 * @property {Record<string, string>} [names]
 */

/**
 * @typedef {Record<'tile_length' | 'buffers' | 'copy' | 'kernel_type' | 'saturate' | 'source'
 *   | 'names', string>} KernelOptions
 */

/** @typedef {Record<keyof Kernel, string>} KernelForm As typed. */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {'error' | 'warning' | 'note'} severity
 * @property {string} message
 * @property {string | null} fix
 */

/**
 * @typedef {object} Estimate
 * @property {number} time_us
 * @property {number} low_us
 * @property {number} high_us
 * @property {string} bound
 * @property {boolean} validated
 * @property {boolean} calibrated
 */

/**
 * @typedef {object} SweepPoint
 * @property {number} block_dim
 * @property {number} core_utilization
 * @property {number} balance
 * @property {Integer} rounds
 * @property {Integer} tile_length
 * @property {number} buffers
 * @property {Estimate | null} estimate
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} Measured Host fields or device fields, by the kind of its run.
 * @property {number} block_dim
 * @property {number | null} [host_ms]
 * @property {number | null} [host_min_ms]
 * @property {number | null} [host_max_ms]
 * @property {number | null} [host_core_utilization]
 * @property {Integer | null} [mismatches]
 * @property {number | null} [device_us]
 * @property {number | null} [device_core_utilization]
 * @property {Integer} [samples]
 * @property {string | null} [error] Why it was not measured, which leaves the rest null.
 */

/** @typedef {Measured & {run: Integer, label: string | null}} StoredPoint */

/**
 * @typedef {object} Sweep
 * @property {string} chip
 * @property {string} [op] A kernel that is described by its operands has none.
 * @property {string} [dtype]
 * @property {number} cores
 * @property {Integer} elements
 * @property {string} method
 * @property {number | null} recommended_block_dim
 * @property {string | null} reason
 * @property {string} scheme
 * @property {{over_block_dim_8: number | null}} estimated_gain
 * @property {SweepPoint[]} points
 * @property {boolean} [own] The page sets this if the sweep is of the user's own tiling numbers.
 * @property {StoredPoint[]} host_points
 * @property {(StoredPoint & {kernel: string | null})[]} device_points
 */

/**
 * @typedef {object} PlanParts
 * @property {{first: Integer, count: Integer, offset: Integer, length: Integer}[]} blocks
 * @property {{usable: Integer, used: Integer, items: UbItem[]}} ub
 */

/** @typedef {{name: string, dtype: string, bytes: Integer, copies: number}} UbItem */
/** @typedef {SweepPoint & PlanParts} Plan */

/** @typedef {'pass' | 'fail' | 'unknown'} Verdict */

/**
 * @typedef {object} RunSummary
 * @property {Integer} id
 * @property {'queued' | 'running' | 'done' | 'failed' | 'cancelled' | 'interrupted'} status
 * @property {number} progress
 * @property {string | null} label
 * @property {string} created_at
 * @property {string | null} error
 * @property {'host' | 'device' | 'check' | 'sweep'} kind
 * @property {Verdict | null} [verdict] Of a check or a sweep.
 * @property {string | null} kernel_name
 * @property {string | null} chip
 * @property {string | null} op An imported run has only what its file states.
 * @property {string | null} dtype
 * @property {string | null} method
 * @property {string | null} scheme
 * @property {Integer[] | null} shape
 * @property {Integer[] | null} shape2
 * @property {{cpu: string, threads: number, isa: string} | null} host
 * @property {boolean | null} wrong_output
 * @property {Record<string, unknown> | null} request
 */

/** @typedef {RunSummary & {kind: 'host' | 'device', points: Measured[]}} Run */

export {};
