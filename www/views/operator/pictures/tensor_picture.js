// One tensor: a lane for the blocks that write it, and one for each thing that goes wrong.

/** @import { Scale } from './parts.js' */
/** @import { ElementSet, TensorFootprint, Trail } from './types.js' */

import { el } from '../../../lib/dom.js';
import { integer } from '../../../lib/format.js';
import { disclosure } from '../../../lib/parts.js';
import { hint, lane, placed, rangeText } from './parts.js';
import { words } from './strings.js';

const LISTED_AT_ONCE = 4;
const LEAST_BAR = 0.25;
const LEAST_OUTSIDE = 0.08;
const LABELLED_SHARE = 0.05;

/** @typedef {{trail: Trail, set: ElementSet}} Fault */

/**
 * What lies outside the tensor gets enough room to be seen, and never crowds the tensor out.
 * @param {number} length
 * @param {Fault[]} faults
 * @returns {Scale}
 */
function scaleOf(length, faults) {
  const ranges = faults.flatMap(({ set }) => set.buckets ?? set.ranges);
  const before = -Math.min(0, ...ranges.map(({ begin }) => begin));
  const after = Math.max(length, ...ranges.map(({ end }) => end)) - length;
  const inside = Math.max(length, 1);
  const [left, right] = [before, after]
    .map((size) => size && Math.min(Math.max(size / inside, LEAST_OUTSIDE), 1));
  return (position) => {
    const within = Math.min(Math.max(position, 0), length) / inside;
    const early = position < 0 ? left * position / before : 0;
    const late = position > length ? right * (position - length) / after : 0;
    return (left + early + within + late) / (left + 1 + right);
  };
}

/**
 * @param {ElementSet} set
 * @param {Scale} scale
 */
function marksOf({ ranges, buckets }, scale) {
  if (!buckets) {
    return ranges.map((range) => placed(el('i', { title: rangeText(range) }), range, scale));
  }
  return buckets.elements.map((count, index) => {
    const begin = buckets.begin + index * buckets.size;
    const end = Math.min(begin + buckets.size, buckets.end);
    const mark = count > 0 && placed(el('i', { class: 'bucket' }), { begin, end }, scale);
    if (mark) {
      mark.style.height = `${100 * Math.max(count / (end - begin), LEAST_BAR)}%`;
    }
    return mark;
  });
}

/** @param {ElementSet} set */
function listOf({ ranges, range_count: count, buckets }) {
  const text = words().tensor;
  const list = el('p', { class: 'ranges hint' }, ranges.map(rangeText).join('; '));
  const title = buckets
    ? text.firstRanges(integer(ranges.length), integer(count))
    : text.allRanges(integer(count));
  return [
    buckets && hint(text.bucketed(integer(buckets.size))),
    count > LISTED_AT_ONCE ? disclosure(title, list) : list,
  ];
}

/**
 * @param {TensorFootprint} tensor
 * @param {Scale} scale
 */
const sharesOf = ({ blocks }, scale) => blocks.map((share) => placed(
  el('i', { class: `shade-${share.block % 2}`, title: words().tensor.share(share.block, rangeText(share)) },
    scale(share.end) - scale(share.begin) >= LABELLED_SHARE && String(share.block)),
  share, scale));

/**
 * @param {TensorFootprint} tensor
 * @param {Fault[]} faults
 */
export function tensorPicture(tensor, faults) {
  const text = words().tensor;
  const { name, length, blocks, blocks_are_sampled: isSampled } = tensor;
  const scale = scaleOf(length, faults);
  const body = () => placed(el('b'), { begin: 0, end: length }, scale);
  const writers = new Set(blocks.map(({ block }) => block)).size;
  return el('figure', { class: 'tensor-picture' },
    ...faults.map(({ trail, set }) => el('div', { 'class': 'trail', 'data-trail': trail },
      el('p', { class: 'finding-line' }, text.trails[trail](integer(set.elements), name)),
      ...listOf(set),
      lane('marks', body(), ...marksOf(set, scale)))),
    blocks.length > 0 && lane('shares', body(), ...sharesOf(tensor, scale)),
    el('figcaption', { class: 'hint' }, writers > 0 && !isSampled
      ? text.title(name, integer(length), integer(writers))
      : text.plainTitle(name, integer(length))),
    isSampled && hint(text.sampled),
    tensor.raw_writes && hint(text.raw));
}
