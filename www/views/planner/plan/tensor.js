// The output tensor as blocks, a block as tiles, and each finding where the server placed it.
// Positions are BigInts, since a close-up may show 16 elements at an offset beyond 2^53.

/** @import { Child } from '../../../lib/dom.js' */
/** @import { Finding, Integer } from '../../../lib/types.js' */
/** @import { BlockRun, FullPlan, Place, Range } from './types.js' */

/** @typedef {{kind: string, start: bigint, length: bigint, count: bigint, first?: bigint}} Row */
/** @typedef {Finding & Place} Fault */

import { el } from '../../../lib/dom.js';
import { integer } from '../../../lib/format.js';
import { table } from '../../../lib/parts.js';
import { strings } from '../../../lib/strings.js';
import { coverageOf, max, min } from './coverage.js';
import { axis, box, hint, indices, numbers, section } from './parts.js';
import { planStrings } from './strings.js';

/** More equal boxes than this could not be told apart, and are drawn as one. */
const MOST_BOXES = 128n;
/** A fault gets a close-up when its block is this many times as long. */
const CLOSE_UP_RATIO = 40n;
/** A close-up shows this many lengths of the fault on either side of it. */
const CLOSE_UP_MARGIN = 4n;
const SVG = 'http://www.w3.org/2000/svg';

/** @type {(a: Range, b: Range) => Range} */
const hull = (a, b) => ({ start: min(a.start, b.start), end: max(a.end, b.end) });
/** @type {(view: Range, position: bigint) => number} */
const fraction = ({ start, end }, position) => Number(position - start) / Number(end - start);
/** @param {bigint} value */
const digits = (value) => integer(String(value));
/** @param {Row} row */
const extent = ({ start, length, count }) => ({ start, end: start + length * count });
/** @param {{offset: Integer, length: Integer}} place */
const rangeOf = ({ offset, length }) =>
  ({ start: BigInt(offset), end: BigInt(offset) + BigInt(length) });

/**
 * The part of `range` that is in `view`, if any.
 * @param {Range} view
 * @param {string} kind
 * @param {Range} range
 * @param {string} [label]
 */
function clipped(view, kind, { start, end }, label) {
  const [from, to] = [max(start, view.start), min(end, view.end)];
  return from < to && box(kind, fraction(view, from), fraction(view, to), label);
}

/**
 * @param {Range} view
 * @param {Row} row Equal boxes side by side, numbered if it has a `first`.
 */
function boxes(view, row) {
  const { kind, start, length, count, first } = row;
  if (length === 0n) {
    return [];
  }
  const skipped = max(0n, (view.start - start) / length);
  const shown = min(count, (view.end - start) / length + 1n) - skipped;
  if (shown > MOST_BOXES) {
    return [clipped(view, `${kind} dense`, extent(row))];
  }
  return Array.from({ length: Number(shown) }, (_, step) => {
    const index = skipped + BigInt(step);
    const from = start + index * length;
    const label = first === undefined ? undefined : String(first + index);
    return clipped(view, kind, { start: from, end: from + length }, label);
  });
}

/**
 * One path, since there may be thousands. Its outline keeps the thinnest in sight.
 * @param {Range} view
 * @param {Range[]} ranges
 */
function marks(view, ranges) {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS(SVG, tag));
  /** @param {bigint} position */
  const at = (position) => fraction(view, position).toFixed(6);
  svg.setAttribute('viewBox', '0 0 1 1');
  svg.setAttribute('preserveAspectRatio', 'none');
  path.setAttribute('d', ranges.map(({ start, end }) => `M${at(start)} 0H${at(end)}V1H${at(start)}z`).join(''));
  svg.classList.toggle('sparse', ranges.length <= MOST_BOXES);
  svg.append(path);
  return svg;
}

/**
 * A lane for every range that is lost, and one for every range that is written twice.
 * @param {FullPlan} plan
 * @param {Range} view
 */
function coverageLanes(plan, view) {
  const text = planStrings().tensor;
  const codes = plan.findings.map(({ code }) => code);
  if (!codes.includes('uncovered') && !codes.includes('overlap')) {
    return [];
  }
  const { lost, twice, riddled } = coverageOf(plan, view);
  /** @type {(kind: 'lost' | 'twice', ranges: Range[], bands: Range[]) => Child[]} */
  const lane = (kind, ranges, bands) => (ranges.length + bands.length === 0
    ? []
    : [el('span', { class: `hint ${kind}` }, text[kind]),
        el('div', {
          class: `lane ${kind}`,
          role: 'img',
          title: bands.length > 0 ? text.riddled : text.ranges(integer(ranges.length)),
        }, ...bands.map((band) => clipped(view, 'fault', band)), marks(view, ranges))]);
  return [
    ...codes.includes('uncovered') ? lane('lost', lost, riddled) : [],
    ...codes.includes('overlap') ? lane('twice', twice, []) : [],
  ];
}

/**
 * One named lane and its axis, for a `.lanes`.
 * @param {FullPlan} plan
 * @param {{name: string, view: Range, rows: Row[], faults: Fault[], caption?: string}} content
 */
function strip(plan, { name, view, rows, faults, caption }) {
  const beyond = { start: BigInt(plan.elements), end: view.end };
  return [
    hint(name),
    el('div', { 'class': 'lane', 'aria-hidden': 'true' },
      ...rows.flatMap((row) => boxes(view, row)),
      ...faults.map((fault) => clipped(view, `fault ${fault.severity}`, rangeOf(fault))),
      clipped(view, 'beyond', beyond)),
    ...faults.length === 0 ? coverageLanes(plan, view) : [],
    axis(digits(view.start), digits(view.end), caption),
  ];
}

/**
 * @param {BlockRun} run
 * @param {number} index
 * @returns {Row}
 */
function blockRow({ first, count, offset, length }, index) {
  return {
    kind: `shade-${index % 2}`,
    start: BigInt(offset),
    length: BigInt(length),
    count: BigInt(count),
    first: BigInt(first),
  };
}

/**
 * A block's tiles, and a view that holds both it and them.
 * @param {FullPlan} plan
 * @param {BlockRun} run
 * @param {bigint} index
 */
function tilesOf(plan, run, index) {
  const start = BigInt(run.offset) + (index - BigInt(run.first)) * BigInt(run.length);
  const count = BigInt(run.full_tiles);
  const full = { kind: 'shade-0', start, length: BigInt(plan.tile_length), count, first: 0n };
  const tail = {
    kind: count === 0n ? 'shade-0' : 'shade-2',
    start: extent(full).end,
    length: BigInt(run.last_tile),
    count: 1n,
    first: count,
  };
  const view = hull({ start, end: start + BigInt(run.length) }, extent(tail));
  return { rows: [full, tail], view };
}

/**
 * The first block of a run, which stands for all of it.
 * @param {FullPlan} plan
 * @param {BlockRun} run
 */
function runStrip(plan, run) {
  const text = planStrings().tensor;
  const full = text.tiles(integer(run.full_tiles), integer(plan.tile_length));
  const tail = run.last_tile === 0 ? '' : ` + ${text.tail(integer(run.last_tile))}`;
  const caption = run.full_tiles === 0 ? text.tiles('1', integer(run.last_tile)) : full + tail;
  const tiles = tilesOf(plan, run, BigInt(run.first));
  return strip(plan, { name: text.block(String(run.first)), ...tiles, faults: [], caption });
}

/**
 * The fault in its block, and closer still if it would be a sliver there.
 * @param {FullPlan} plan
 * @param {Fault} fault
 */
function zoom(plan, fault) {
  const text = planStrings().tensor;
  const [block, range] = [BigInt(fault.block), rangeOf(fault)];
  const run = plan.blocks.find(({ first, count }) =>
    BigInt(first) <= block && block < BigInt(first) + BigInt(count));
  const tiles = run ? tilesOf(plan, run, block) : { rows: [], view: range };
  const view = hull(tiles.view, range);
  const margin = BigInt(fault.length) * CLOSE_UP_MARGIN;
  const near = {
    start: max(view.start, range.start - margin), end: min(view.end, range.end + margin),
  };
  const caption = [
    text.range(digits(range.start), digits(range.end - 1n)),
    fault.elements && text.inAll(integer(fault.elements)),
  ].filter(Boolean).join(' · ');
  const shared = { rows: tiles.rows, faults: [fault] };
  const sliver = BigInt(fault.length) * CLOSE_UP_RATIO < view.end - view.start;
  return el('div', { class: 'lanes zoom' },
    ...strip(plan, { name: text.block(String(block)), view, caption, ...shared }),
    ...(sliver ? strip(plan, { name: text.closeUp, view: near, ...shared }) : []));
}

/** @param {FullPlan} plan */
export function findingsPart(plan) {
  const { plan: text, terms } = strings();
  if (plan.findings.length === 0) {
    return el('p', { class: 'hint' }, text.noFindings);
  }
  const placed = plan.findings.some((finding) => 'offset' in finding);
  return section('verdicts', [terms.findings, placed && hint(planStrings().tensor.firstOnly)],
    el('ul', { class: 'findings' }, ...plan.findings.map((finding) => el('li', {},
      el('span', { class: `tag ${finding.severity}` }, text.severities[finding.severity]),
      el('div', {},
        el('p', {}, el('code', {}, finding.code), ' ', finding.message),
        finding.fix && el('p', { class: 'fix' }, finding.fix),
        'offset' in finding && zoom(plan, finding))))));
}

/** @param {FullPlan} plan */
export function tensorPart(plan) {
  const text = planStrings().tensor;
  const { blocks: title, blockColumns } = strings().plan;
  const rows = plan.blocks.map(blockRow);
  const faults = plan.findings.filter((finding) => 'offset' in finding)
    .filter((fault) => fault.elements);
  const view = [...rows.map(extent), ...faults.map(rangeOf)]
    .reduce(hull, { start: 0n, end: BigInt(plan.elements) });
  return section('tensor blocks', [text.title, hint(text.elements(integer(plan.elements)))],
    el('div', { class: 'lanes' },
      ...strip(plan, { name: text.whole, view, rows, faults: [] }),
      ...plan.blocks.flatMap((run) => runStrip(plan, run))),
    numbers('blocks', table(title, blockColumns, plan.blocks.map((run) =>
      [indices(run), integer(run.count), integer(run.offset), integer(run.length)]))));
}
