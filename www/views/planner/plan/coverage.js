// Every range of the output that a plan's tiles never write, or that several blocks write.

/** @import { FullPlan, Range } from './types.js' */

import { sizeOf } from '../tiling/expression.js';

/**
 * @typedef {object} Coverage
 * @property {Range[]} lost
 * @property {Range[]} twice
 * @property {Range[]} riddled Each tile here loses its end, and they are too many to draw apart.
 */

const COPY_UNIT_BYTES = 32n;
const MOST_TILES = 8192n;
const RECIPE_ROLES = ['input', 'input', 'output'];

/** @type {(a: bigint, b: bigint) => bigint} */
export const min = (a, b) => (a < b ? a : b);
/** @type {(a: bigint, b: bigint) => bigint} */
export const max = (a, b) => (a > b ? a : b);

/** @param {FullPlan} plan DataCopy rounds a tile down to so many elements of the output. */
function copyUnit({ copy, operands, ub }) {
  const roles = operands?.map(({ role }) => role) ?? RECIPE_ROLES;
  const written = roles.includes('output') ? 'output' : 'input';
  const narrowest = ub.items.filter((_, slot) => roles[slot] === written)
    .map(({ dtype }) => sizeOf(dtype) ?? 1n).reduce(min);
  return copy === 'pad' ? 1n : COPY_UNIT_BYTES / narrowest;
}

/**
 * The full tiles and the last tile of each block, as far as they meet `view`.
 * @param {FullPlan} plan
 * @param {Range} view
 * @returns {{start: bigint, count: bigint, length: bigint}[]}
 */
function tileRows(plan, view) {
  const tile = BigInt(plan.tile_length);
  return plan.blocks.flatMap((run) => Array.from({ length: Number(run.count) }, (_, block) => {
    const start = BigInt(run.offset) + BigInt(block) * BigInt(run.length);
    const count = BigInt(run.full_tiles);
    return [{ start, count, length: tile },
      { start: start + count * tile, count: 1n, length: BigInt(run.last_tile) }];
  }).flat()).filter(({ length }) => length > 0n).map(({ start, count, length }) => {
    const skipped = max(0n, (view.start - start) / length);
    const reached = min(count, (view.end - start + length - 1n) / length);
    return { start: start + skipped * length, count: reached - skipped, length };
  }).filter(({ count }) => count > 0n);
}

/**
 * @param {Range[]} ranges
 * @param {Range} view
 * @param {(depth: number) => boolean} isWanted Given how many ranges cover a place.
 */
function where(ranges, view, isWanted) {
  const edges = ranges.flatMap(({ start, end }) => [{ at: start, step: 1 }, { at: end, step: -1 }])
    .sort((a, b) => Number(a.at - b.at));
  /** @type {Range[]} */
  const found = [];
  let [start, depth] = [view.start, 0];
  for (const { at, step } of [...edges, { at: view.end, step: 0 }]) {
    const end = max(start, min(at, view.end));
    if (start < end && isWanted(depth)) {
      const joined = found.at(-1)?.end === start ? found.pop() : undefined;
      found.push({ start: joined?.start ?? start, end });
    }
    [start, depth] = [end, depth + step];
  }
  return found;
}

/**
 * @param {FullPlan} plan
 * @param {Range} shown
 * @returns {Coverage}
 */
export function coverageOf(plan, shown) {
  const view = { start: shown.start, end: min(shown.end, BigInt(plan.elements)) };
  const unit = copyUnit(plan);
  const rows = tileRows(plan, view).filter(({ length }) => length >= unit);
  const gapped = rows.filter(({ count, length }) => count > 1n && length % unit > 0n);
  const gaps = gapped.reduce((sum, { count }) => sum + count, 0n);
  const dense = new Set(gaps > MOST_TILES ? gapped : []);
  /** @param {(typeof rows)[number]} row */
  const span = ({ start, count, length }) =>
    ({ start, end: start + count * length - length % unit });
  const written = rows.flatMap((row) => (row.length % unit === 0n || dense.has(row)
    ? [span(row)]
    : Array.from({ length: Number(row.count) }, (_, tile) =>
        span({ ...row, start: row.start + BigInt(tile) * row.length, count: 1n }))));
  return {
    lost: where(written, view, (depth) => depth === 0),
    twice: where(written, view, (depth) => depth > 1),
    riddled: where([...dense].map(span), view, (depth) => depth > 0),
  };
}
