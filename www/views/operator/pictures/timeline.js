// One core's pipes over time, above a smaller picture of every core. The two zoom together.

/** @import { OnLine } from '../types.js' */
/** @import { View } from './timeline_canvas.js' */
/** @import { Slice, TimelineReply } from './types.js' */

import { button, el, fill } from '../../../lib/dom.js';
import { duration } from '../../../lib/format.js';
import { hint, shortLink } from './parts.js';
import { words } from './strings.js';
import { PIPES, timelineCanvas } from './timeline_canvas.js';

const NUMBERS_PER_SLICE = 4;
const LANE = 24;
const ALL_CORES_HEIGHT = 200;
const MAX_ZOOM = 2 ** 16;
const REACH_PIXELS = 6;

/** @param {number} us */
const timeText = (us) => duration(us / 1000);

/** @param {Slice} slice */
const sliceText = ({ line, start, end }) =>
  words().timeline.slice(line.call, timeText(start), timeText(end - start));

/**
 * @param {NonNullable<TimelineReply['timeline']>} timeline
 * @param {number} count
 */
function slicesByCore({ lines, slices: numbers }, count) {
  const cores = Array.from({ length: count }, () => /** @type {Slice[]} */ ([]));
  for (let at = 0; at < numbers.length; at += NUMBERS_PER_SLICE) {
    const start = numbers[at + 2];
    cores[numbers[at]].push({ line: lines[numbers[at + 1]], start, end: start + numbers[at + 3] });
  }
  return cores.map((slices) => slices.sort((a, b) => a.start - b.start));
}

/**
 * @param {Slice[]} slices
 * @param {string} pipe
 * @param {number} time
 * @param {number} reach
 */
function nearest(slices, pipe, time, reach) {
  /** @param {Slice} slice */
  const distance = ({ start, end }) => Math.max(start - time, time - end, 0);
  return slices.filter((slice) => slice.line.pipe === pipe && distance(slice) <= reach)
    .sort((a, b) => distance(a) - distance(b)).at(0);
}

/**
 * @param {AbortSignal} signal
 * @param {NonNullable<TimelineReply['timeline']>} timeline
 * @param {NonNullable<TimelineReply['timing']>} timing
 * @param {OnLine} onLine
 */
export function timelinePicture(signal, timeline, timing, onLine) {
  const text = words().timeline;
  const cores = slicesByCore(timeline, timing.cores.length);
  const total = cores.flat().reduce((most, { end }) => Math.max(most, end), 0) || 1;
  /** @type {View} */
  const view = { start: 0, length: total, chosen: null };
  const chooser = el('select', { 'aria-label': text.chooseCore }, ...cores.map((_, core) =>
    el('option', { selected: core === timing.busiest_core }, text.core(core), core === timing.busiest_core && text.busiest)));
  const shown = () => cores[chooser.selectedIndex];
  const one = timelineCanvas(signal, () => [shown()], view, LANE);
  const all = timelineCanvas(signal, () => cores, view,
    Math.min(Math.max(Math.floor(ALL_CORES_HEIGHT / PIPES.length / cores.length), 1), 4));
  const position = el('input', { 'type': 'range', 'min': 0, 'max': 1, 'step': 'any', 'aria-label': text.position });
  const [axis, pointer] = [el('div', { class: 'time-axis hint' }), el('span', { class: 'core-pointer' }, '▶')];
  const status = el('p', { class: 'slice-choice hint', role: 'status' }, text.help);

  /** @type {(start: number, length?: number) => void} */
  function show(start, length = view.length) {
    view.length = Math.min(Math.max(length, total / MAX_ZOOM), total);
    view.start = Math.min(Math.max(start, 0), total - view.length);
    position.hidden = view.length === total;
    position.valueAsNumber = view.start / (total - view.length || 1);
    pointer.style.top = `${100 * (chooser.selectedIndex + 0.5) / cores.length}%`;
    fill(axis, el('span', {}, timeText(view.start)), el('span', {}, `+${timeText(view.length)}`));
    [one, all].forEach(({ draw }) => draw());
  }

  /** @param {number} factor */
  function zoom(factor) {
    const length = Math.max(view.length / factor, total / MAX_ZOOM);
    show(view.chosen ? view.chosen.start - length / 2 : view.start, length);
  }

  /** @param {Slice | null} slice */
  function choose(slice) {
    view.chosen = slice;
    fill(status, slice ? sliceText(slice) : text.help, slice && shortLink(slice.line, onLine));
    const isHidden = slice && (slice.end < view.start || slice.start > view.start + view.length);
    show(isHidden ? slice.start - view.length / 2 : view.start);
  }

  const openChosen = () => view.chosen?.line.file && onLine(view.chosen.line);

  /** @param {number} by */
  const step = (by) =>
    choose(shown()[view.chosen ? shown().indexOf(view.chosen) + by : 0] ?? view.chosen);

  one.canvas.addEventListener('click', (event) => {
    const { pipe, time, pixel } = one.pointedAt(event);
    choose(nearest(shown(), pipe, time, REACH_PIXELS * pixel) ?? null);
    openChosen();
  });
  one.canvas.addEventListener('keydown', (event) => {
    const action = {
      ArrowLeft: () => step(-1), ArrowRight: () => step(1), Enter: openChosen,
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  });
  all.canvas.addEventListener('click', (event) => {
    chooser.selectedIndex = all.pointedAt(event).core;
    choose(null);
  });
  chooser.addEventListener('change', () => choose(null));
  position.addEventListener('input', () => show(position.valueAsNumber * (total - view.length)));
  Object.assign(one.canvas, { tabIndex: 0, role: 'application', ariaLabel: `${text.title}. ${text.help}` });
  all.canvas.ariaHidden = 'true';
  show(0);
  return el('div', { class: 'pipe-timeline' },
    el('div', { class: 'actions' }, el('div', { class: 'field' }, chooser),
      button(text.zoomIn, () => zoom(2)), button(text.zoomOut, () => zoom(1 / 2))),
    el('div', { class: 'pipe-names hint' }, ...PIPES.map((pipe) => el('span', {}, text.pipes[pipe]))),
    one.canvas, axis, position, status,
    ...cores.length > 1 ? [el('div', { 'class': 'core-names', 'aria-hidden': 'true' }, pointer), all.canvas, hint(text.allCores)] : []);
}
