// What the server says about an operator. configs/openapi.json describes each reply in full.

/** @import { Estimate, Integer } from '../../lib/types.js' */
/** @import { CheckFinding, CheckReport, CheckRun } from '../runs/types.js' */

/** @typedef {{path: string, text: string}} SourceFile */
/** @typedef {{file: string | null, line: number | null}} Place */
/** @typedef {(place: Place) => void} OnLine */
/** @typedef {Record<string, unknown>} LaunchBody What POST /operators/{id}/launches takes. */

/**
 * @typedef {object} Signature
 * @property {{name: string, dtypes: (string | null)[]}[]} inputs
 * @property {{name: string}[]} outputs
 * @property {{name: string}[]} attributes
 * @property {string[]} socs
 */

/**
 * @typedef {object} StoredOperator
 * @property {Integer} id
 * @property {string} name
 * @property {string} style
 * @property {string} created_at
 * @property {Signature} signature
 */

/**
 * @typedef {CheckFinding & {launch?: LaunchBody | null, dtypes?: string[],
 *   chips?: string[]}} Finding
 */

/**
 * @typedef {Omit<CheckReport, 'findings'> & {findings: Finding[], reference?: string | null,
 *   language?: string, coverage: {chip: string, dtype: string | null, cases: number}[]}} Report
 */

/**
 * @typedef {Omit<CheckRun, 'report'> & {report?: Report, operator_id: Integer,
 *   failed_cases?: number}} Check
 */

/**
 * @typedef {object} VariantProof
 * @property {string} dtype
 * @property {'exact' | 'wrong' | 'unknown'} verdict
 * @property {string} [reason]
 * @property {string} scope
 * @property {Record<string, {counterexample?: {x1: unknown, x2: unknown, got: unknown,
 *   expected: unknown, astray: Place & {reason: string}}}>} classes
 */

/**
 * @typedef {object} Proof
 * @property {'pass' | 'fail' | 'unknown'} verdict
 * @property {VariantProof[]} proofs
 * @property {Finding[]} findings
 * @property {string[]} unchecked
 */

/**
 * @typedef {object} TimedSide
 * @property {'pass' | 'fail' | 'unknown'} verdict
 * @property {number | null} block_dim
 * @property {number | null} core_utilization
 * @property {Estimate | null} estimate
 */

/**
 * @typedef {object} Replacement
 * @property {string} name
 * @property {SourceFile[]} files
 * @property {{chip: string, shape: Integer[], note: string, cases: {dtype: string,
 *   original: TimedSide, replacement: TimedSide, conclusion: string}[]}} comparison
 */

export {};
