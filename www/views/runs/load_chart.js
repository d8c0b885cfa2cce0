// How one point's measured time was spread: over a device's cores, or over the host's blocks.

/** @import { FullRun, Kind, StoredPoint } from './types.js' */

import { barChart } from '../../charts/bar_chart.js';
import { el, fill } from '../../lib/dom.js';
import { field } from '../../lib/fields.js';
import { duration, integer } from '../../lib/format.js';
import { disclosure, figures, table } from '../../lib/parts.js';
import { csvButton, pngButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { choice, tools } from './parts.js';
import { words } from './strings.js';

/**
 * @typedef {object} Source
 * @property {(point: StoredPoint) => number[]} times As the API gives them.
 * @property {number} perMs
 * @property {string[]} columns Of the CSV.
 * @property {string} colour
 */

/** @type {Record<Kind, Source>} */
const SOURCES = {
  host: {
    times: (point) => point.block_ms ?? [],
    perMs: 1,
    columns: ['block', 'host_ms'],
    colour: 'series-1',
  },
  device: {
    times: (point) => point.core_us ?? [],
    perMs: 1000,
    columns: ['core', 'device_us'],
    colour: 'accent',
  },
};

/** @param {number[]} times In milliseconds. */
function spread(times) {
  const text = words().load;
  return figures([
    [text.longest, duration(Math.max(...times))],
    [text.mean, duration(times.reduce((sum, time) => sum + time) / times.length)],
    [text.shortest, duration(Math.min(...times))],
  ]);
}

/**
 * @param {AbortSignal} lifetime
 * @param {(blockDim: string) => void} onChoose
 */
export function loadChart(lifetime, onChoose) {
  const chart = barChart(lifetime, 'run-load', duration);
  const [header, summary, numbers] = [el('header'), el('div'), el('div')];
  const element = el('div', { class: 'run-stack run-load', hidden: true },
    header, summary, chart.element, disclosure(strings().sweep.table, numbers));

  /**
   * @param {FullRun} run
   * @param {StoredPoint[]} points Those with times.
   * @param {StoredPoint} point
   */
  function draw({ id, kind }, points, point) {
    const { title, item, measure, about } = words().load.kinds[kind];
    const { times, perMs, columns, colour } = SOURCES[kind];
    const values = times(point).map((time) => time / perMs);
    const picker = choice('block_dim',
      points.map((each) => String(each.block_dim)), String(point.block_dim));
    picker.addEventListener('change', () => onChoose(picker.value));
    const name = `run-${id}-${columns[0]}s`;
    fill(header, el('h3', {}, title), tools(field('BLOCK_DIM', picker),
      pngButton(`${name}.png`, () => chart.canvas),
      csvButton(`${name}.csv`, () => [columns, ...times(point).entries()])));
    fill(summary, spread(values), el('p', { class: 'hint' }, about(values.length, point.block_dim)));
    chart.draw({ values, item, colour, title: `${measure} · BLOCK_DIM ${integer(point.block_dim)}` });
    fill(numbers,
      table(title, [item, measure], values.map((time, index) => [String(index), duration(time)])));
  }

  return {
    element,
    /**
     * @param {FullRun | undefined} run
     * @param {string} blockDim The first point stands in if this one has no times.
     */
    show(run, blockDim) {
      const points = run?.points.filter((point) => SOURCES[run.kind].times(point).length > 0) ?? [];
      const point = points.find((each) => String(each.block_dim) === blockDim) ?? points[0];
      element.hidden = !point;
      if (run && point) {
        draw(run, points, point);
      }
    },
  };
}
