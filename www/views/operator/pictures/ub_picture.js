// One block's UB: its buffers, the free space, and what does not fit.

/** @import { OnLine } from '../types.js' */
/** @import { Ub, UbBuffer } from './types.js' */

import { el } from '../../../lib/dom.js';
import { bytes, integer } from '../../../lib/format.js';
import { table } from '../../../lib/parts.js';
import { hint, lane, placed, rangeText, shortLink } from './parts.js';
import { words } from './strings.js';

const SHADES = 4;
const ENLARGED_BELOW = 0.5;
const OVERRUNS = /** @type {const} */ (['written_outside', 'read_outside']);

/** @param {number} count */
const exactBytes = (count) => `${integer(count)} B`;

/** @param {UbBuffer[]} buffers Those that one InitBuffer makes belong together. */
function groupsOf(buffers) {
  /** @type {UbBuffer[][]} */
  const groups = [];
  for (const buffer of buffers) {
    const last = groups.at(-1)?.at(-1);
    if (last?.line === buffer.line && last.file === buffer.file && last.bytes === buffer.bytes) {
      groups.at(-1)?.push(buffer);
    } else {
      groups.push([buffer]);
    }
  }
  return groups;
}

/** @param {UbBuffer[]} buffers */
const overrunsOf = (buffers) => buffers.flatMap((buffer) =>
  OVERRUNS.flatMap((kind) => (buffer[kind] ? [{ buffer, kind, reach: buffer[kind] }] : [])));

/**
 * @param {ReturnType<typeof overrunsOf>[number]} overrun
 * @param {OnLine} onLine
 */
function overrunLine({ buffer, kind, reach }, onLine) {
  const own = rangeText({ begin: reach.begin - buffer.offset, end: reach.end - buffer.offset });
  return el('p', { class: 'finding-line' }, shortLink(reach, onLine),
    words().ub.overruns[kind](own, exactBytes(buffer.bytes)), shortLink(buffer, onLine));
}

/**
 * @param {Ub} ub
 * @param {boolean} showsOverruns An access past a buffer's end often does no harm.
 * @param {OnLine} onLine
 */
export function ubPicture(ub, showsOverruns, onLine) {
  const { block, bytes: size, used, buffers, buffer_count: count } = ub;
  const text = words().ub;
  const groups = groupsOf(buffers);
  const overruns = showsOverruns ? overrunsOf(buffers) : [];
  const told = groups.flatMap((group) => OVERRUNS.flatMap((kind) =>
    overruns.find((each) => each.kind === kind && group.includes(each.buffer)) ?? []));
  const reached = Math.max(used, ...overruns.map(({ reach }) => reach.end));

  /** @param {number} width In bytes. */
  function lanesOf(width) {
    /** @param {number} address */
    const scale = (address) => Math.max(address, 0) / width;
    const boxes = groups.flatMap((group, index) => group.map(({ offset, bytes: length }) => placed(
      el('i', { class: `shade-${index % SHADES}`, title: exactBytes(length) }),
      { begin: offset, end: offset + length }, scale)));
    const strays = overruns.flatMap(({ buffer, reach }) => [
      { begin: reach.begin, end: Math.min(reach.end, buffer.offset) },
      { begin: Math.max(reach.begin, buffer.offset + buffer.bytes), end: reach.end },
    ]).concat({ begin: size, end: used }).filter(({ begin, end }) => begin < end);
    return lane('shares', placed(el('b'), { begin: 0, end: Math.min(size, width) }, scale), ...boxes,
      ...strays.map((range) => placed(el('i', { class: 'stray' }), range, scale)));
  }

  const rows = groups.map(([first, ...rest], index) => [
    el('span', {}, el('span', { class: `swatch shade-${index % SHADES}` }), shortLink(first, onLine)),
    `${rest.length + 1} × ${exactBytes(first.bytes)}`, integer(first.offset)]);
  const free = used < size ? [[text.free, exactBytes(size - used), integer(used)]] : [];
  const isEnlarged = reached > 0 && reached < size * ENLARGED_BELOW;
  return el('figure', { class: 'ub-picture' },
    used > size && el('p', { class: 'finding-line' }, text.overflow(exactBytes(used - size))),
    ...told.map((overrun) => overrunLine(overrun, onLine)),
    lanesOf(Math.max(size, reached)),
    el('figcaption', { class: 'hint' }, text.title(block, bytes(used), bytes(size))),
    isEnlarged && lanesOf(reached),
    isEnlarged && hint(text.closeUp),
    table(text.folded, text.columns, [...rows, ...free]),
    count > buffers.length && hint(text.partial(integer(buffers.length), integer(count))));
}
