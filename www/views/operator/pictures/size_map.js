// The sizes that a check tried: a row for each type and chip, and a column for each power of two.

/** @import { LaunchBody, Report } from '../types.js' */
/** @import { Band, Coverage, Outcome } from './types.js' */

import { button, el, fill } from '../../../lib/dom.js';
import { integer } from '../../../lib/format.js';
import { hint } from './parts.js';
import { words } from './strings.js';

/** @type {Outcome[]} From the top of a row to its bottom. */
const OUTCOMES = ['failed', 'warned', 'passed', 'declined'];
const OCTAVES_PER_LABEL = 5;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PREFIXES = ['', 'K', 'M', 'G', 'T', 'P', 'E'];

/** @param {Band} band An empty tensor has -1. */
const octaveOf = ({ least }) => (Number(least) === 0 ? -1 : BigInt(least).toString(2).length - 1);

/** @param {number} octave */
const tickText = (octave) => `${2 ** (octave % 10)}${PREFIXES[Math.floor(octave / 10)]}`;

/**
 * The octaves from the first to the last. One empty column stands for a long gap.
 * @param {Band[]} bands
 * @returns {(number | null)[]}
 */
function columnsOf(bands) {
  const octaves = [...new Set(bands.map(octaveOf))].sort((a, b) => a - b);
  return octaves.flatMap((octave, index) => {
    const skipped = index > 0 ? octave - octaves[index - 1] - 1 : 0;
    const between = Array.from({ length: skipped }, (_, step) => octave - skipped + step);
    return [...skipped > 2 ? [null] : between, octave];
  });
}

/** @param {(number | null)[]} columns */
function axisOf(columns) {
  const hasRound = columns.some((octave) => octave !== null && octave % OCTAVES_PER_LABEL === 0);
  return el('div', { 'class': 'size-grid size-axis', 'aria-hidden': 'true' }, ...columns.map((octave, index) => {
    if (octave === null) {
      return el('span', {}, index < columns.length - 2 && '…');
    }
    const isLabelled = octave % OCTAVES_PER_LABEL === 0 || !hasRound || columns[index - 1] === null;
    return el('span', {}, octave < 0 ? '0' : isLabelled && tickText(octave));
  }));
}

/**
 * @param {Coverage} row
 * @param {Coverage[]} rows
 */
function nameOf({ chip, dtype, variant = 0 }, rows) {
  const isAmbiguous = rows.filter((each) => each.chip === chip && each.dtype === dtype).length > 1;
  return [dtype, isAmbiguous && words().sizes.variant(variant), chip].filter(Boolean).join(' · ');
}

/**
 * The marks are one stop for the Tab key, and the arrow keys go to the nearest in their direction.
 * @param {HTMLElement} map
 */
function addArrowKeys(map) {
  const marks = [...map.querySelectorAll('button')];
  /** @param {Element | undefined} current */
  const rove = (current) => marks.forEach((mark) => mark.setAttribute('tabindex', mark === current ? '0' : '-1'));
  rove(marks[0]);
  map.addEventListener('focusin', ({ target }) => rove(/** @type {Element} */ (target)));
  map.addEventListener('keydown', (event) => {
    if (!(event.key in ARROWS)) {
      return;
    }
    const [dx, dy] = ARROWS[event.key];
    const from = /** @type {Element} */ (event.target).getBoundingClientRect();
    const ahead = marks.map((mark) => {
      const { x, y } = mark.getBoundingClientRect();
      const along = (x - from.x) * dx + (y - from.y) * dy;
      const across = Math.abs((x - from.x) * dy + (y - from.y) * dx);
      return { mark, along, distance: along + across * (dx ? 100 : 1) };
    }).filter(({ along }) => along > 1);
    ahead.sort((a, b) => a.distance - b.distance)[0]?.mark.focus();
    event.preventDefault();
  });
}

/** @type {(report: Report, onCase: (launch: LaunchBody | null) => void) => HTMLElement} */
export function sizeMap(report, onCase) {
  const text = words().sizes;
  const rows = /** @type {Coverage[]} */ (report.coverage).filter(({ sizes }) => sizes?.length);
  if (rows.length === 0) {
    return hint(text.none);
  }
  const columns = columnsOf(rows.flatMap(({ sizes = [] }) => sizes));
  const chosen = el('p', { class: 'size-choice', role: 'status' }, text.pick);

  /** @type {(band: Band, name: string, lanes: Outcome[]) => HTMLElement} */
  function markOf(band, name, lanes) {
    const { outcome, cases, least, most, launch } = band;
    const sizes = words().span(integer(least), integer(most));
    const label = text.band(name, text.outcomes[outcome], integer(cases), sizes);
    const mark = button(el('span', { class: `size-mark ${outcome}` }), () => {
      map.querySelector('[aria-current]')?.removeAttribute('aria-current');
      mark.setAttribute('aria-current', 'true');
      fill(chosen, label, launch ? text.smallest : text.tooLarge);
      onCase(launch);
    }, { 'title': label, 'aria-label': label, 'data-outcome': outcome });
    mark.style.gridArea = `${lanes.indexOf(outcome) + 1} / ${columns.indexOf(octaveOf(band)) + 1}`;
    return mark;
  }

  /** @param {Coverage} row */
  const worstOf = ({ sizes = [] }) =>
    Math.min(...sizes.map(({ outcome }) => OUTCOMES.indexOf(outcome)));
  const map = el('div', { 'class': 'size-rows', 'role': 'group', 'aria-label': text.title }, axisOf(columns),
    ...[...rows].sort((a, b) => Math.sign(worstOf(a)) - Math.sign(worstOf(b))).map((row) => {
      const [name, bands] = [nameOf(row, rows), row.sizes ?? []];
      const lanes = OUTCOMES.filter((outcome) => bands.some((band) => band.outcome === outcome));
      return el('div', {}, hint(name), el('div', { class: 'size-grid' }, ...bands.map((band) => markOf(band, name, lanes))));
    }));
  map.style.setProperty('--columns', String(columns.length));
  addArrowKeys(map);
  return el('div', { class: 'stack pictures size-map' },
    el('p', { class: 'key' }, ...OUTCOMES.map((outcome) =>
      el('span', {}, el('span', { class: `size-mark ${outcome}` }), text.outcomes[outcome]))),
    map, hint(text.axis), chosen);
}
