// The selected runs' time per BLOCK_DIM, on one chart for the host, another for the device,
// and two for sweeps.

/** @import { Series } from '../../charts/block_dim_chart.js' */
/** @import { FullRun, Kind, SweepRun } from './types.js' */
/** @import { Change } from './view.js' */

import { blockDimChart, runLook, swatch } from '../../charts/block_dim_chart.js';
import { themeValue } from '../../charts/plugins.js';
import { button, el, fill } from '../../lib/dom.js';
import { duration } from '../../lib/format.js';
import { card, disclosure, messageOf } from '../../lib/parts.js';
import { pngButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { exportButtons, kernelOf, nameOf, timeTag, tools } from './parts.js';
import { pointsTable, seriesOf } from './points.js';
import { words } from './strings.js';
import { sweepCharts } from './sweep_charts.js';

const AXIS_STEP = 8;

/**
 * One slow sample would otherwise set the scale, and flatten every median.
 * @param {Series[]} series
 * @returns {Series[]}
 */
function withShortBars(series) {
  const limit = 2 * series.flatMap(({ points }) => points).reduce((a, { y }) => Math.max(a, y), 0);
  return series.map((each) => ({
    ...each,
    points: each.points.map((point) =>
      ({ ...point, high: point.high && Math.min(point.high, limit) })),
  }));
}

/**
 * A copy of a chart with a legend on it, so that a saved picture still says whose time it shows.
 * @param {HTMLCanvasElement} canvas
 */
function withLegend(canvas) {
  const chart = /** @type {any} */ (window).Chart.getChart(canvas);
  const copy = el('canvas', { width: canvas.width, height: canvas.height });
  const labels = { color: themeValue('text'), usePointStyle: true };
  chart.options.plugins.legend = { display: true, position: 'bottom', labels };
  chart.update();
  copy.getContext('2d')?.drawImage(canvas, 0, 0);
  chart.options.plugins.legend = { display: false };
  chart.update();
  return copy;
}

/** @param {FullRun} run */
function wrongTag({ points }) {
  return points.some(({ mismatches }) => Number(mismatches) > 0)
    && el('span', { class: 'tag error' }, words().compare.wrong);
}

/**
 * @param {AbortSignal} lifetime
 * @param {Kind} kind
 */
function panel(lifetime, kind) {
  const text = words().overlay;
  const chart = blockDimChart(lifetime, `run-${kind}`, { formatY: duration });
  const canvas = /** @type {HTMLCanvasElement} */ (chart.element.querySelector('canvas'));
  const legend = el('ul', { class: 'legend' });
  const tables = el('div', { class: 'run-stack' });
  const element = el('div', { class: 'run-stack', hidden: true },
    el('header', {}, timeTag(kind), el('span', { class: 'hint' }, text.bars),
      tools(pngButton(`runs-${kind}.png`, () => withLegend(canvas)))),
    chart.element, legend, disclosure(strings().sweep.table, tables));

  /** @param {FullRun[]} selected Of both kinds, since a run's place there gives it its look. */
  function draw(selected) {
    const own = selected.map((run, index) => ({ run, series: seriesOf(run, runLook(index)) }))
      .filter(({ run }) => run.kind === kind);
    const series = withShortBars(own.flatMap((each) => each.series));
    const highest = series.flatMap(({ points }) => points).reduce((a, { x }) => Math.max(a, x), 0);
    element.hidden = own.length === 0;
    chart.draw({
      series,
      last: (Math.floor(highest / AXIS_STEP) + 1) * AXIS_STEP,
      description: `${text.title}: ${words().times[kind]}`,
    });
    fill(legend, ...own.flatMap(({ run, series: drawn }) => (drawn.length === 0
      ? [el('li', { class: 'hint' }, text.nothingToDraw(nameOf(run)))]
      : drawn.map(({ label, look }, index) => el('li', {}, swatch(look), label,
          index === 0 && el('span', { class: 'hint' }, kernelOf(run)), wrongTag(run))))));
    fill(tables, ...own.flatMap(({ run }) => [el('h3', {}, nameOf(run)), pointsTable(run)]));
  }

  return { element, draw };
}

/**
 * @param {AbortSignal} lifetime
 * @param {Change} change
 */
export function overlayCard(lifetime, change) {
  const text = words().overlay;
  const panels = [panel(lifetime, 'device'), panel(lifetime, 'host')];
  const sweeps = sweepCharts(lifetime);
  const problem = el('p', { class: 'error', role: 'alert' });
  /** @type {string[]} */
  let ids = [];
  const compare = button(text.compare, () => change({ compare: ids.join() }));
  const actions = tools(compare,
    ...exportButtons(() => ({ ids: ids.join() }), (error) => fill(problem, messageOf(error))),
    button(text.clear, () => change({ runs: '' }), { class: 'quiet' }));
  const element = card('run-overlay', [text.title, actions], problem,
    sweeps.element, ...panels.map((each) => each.element));
  element.hidden = true;

  return {
    element,
    /** @param {(FullRun | SweepRun)[]} selected */
    show(selected) {
      ids = selected.map(({ id }) => String(id));
      element.hidden = ids.length === 0;
      compare.disabled = ids.length !== 2;
      fill(problem);
      sweeps.draw(selected.filter((run) => run.kind === 'sweep'));
      panels.forEach(({ draw }) => draw(selected.filter((run) => run.kind !== 'sweep')));
    },
  };
}
