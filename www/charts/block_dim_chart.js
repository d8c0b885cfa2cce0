// A chart of some figure per BLOCK_DIM. Stacked ones line up, so they read as sharing an axis.

/** @import { ChartDataset, ChartOptions, PointStyle } from 'chart.js' */
/** @import { Mark, Point } from './plugins.js' */

import { el } from '../lib/dom.js';
import { chosenPlugin, MARKS_HEIGHT, marksPlugin, rangePlugin, themeValue } from './plugins.js';

/** @typedef {{colour: string, shape: PointStyle, joined: boolean}} Look */
/** @typedef {{label: string, look: Look, points: Point[]}} Series */

/**
 * @typedef {object} Content
 * @property {Series[]} series
 * @property {number} last The end of the BLOCK_DIM axis.
 * @property {string} description For those who cannot see the chart.
 * @property {Mark[]} [marks]
 */

/**
 * @typedef {object} Settings
 * @property {(value: number) => string} formatY
 * @property {number} [maxY]
 * @property {(blockDim: number) => void} [onChoose] Lets users pick a point of the first series.
 */

/** @type {{Chart: typeof import('chart.js').Chart}} Set by vendor/chart.js. */
const { Chart } = /** @type {any} */ (window);

const Y_AXIS_WIDTH = 60;
const RUN_COLOURS = ['series-1', 'series-2', 'series-3', 'series-4'];
/** @type {PointStyle[]} */
const RUN_SHAPES = ['rectRot', 'triangle', 'rect'];

/** @type {Look} */
export const PLANNED_LOOK = { colour: 'accent', shape: 'circle', joined: true };

/**
 * Runs differ in shape as well as colour, and no line joins their points: nothing was measured
 * between them.
 * @param {number} index
 * @returns {Look}
 */
export function runLook(index) {
  return {
    colour: RUN_COLOURS[index % RUN_COLOURS.length],
    shape: RUN_SHAPES[index % RUN_SHAPES.length],
    joined: false,
  };
}

/** @param {Look} look */
export function swatch({ colour, shape }) {
  const element = el('span', { class: `swatch ${shape}` });
  element.style.background = `var(--${colour})`;
  return element;
}

/**
 * @param {Series} series
 * @returns {ChartDataset<'scatter'>}
 */
function dataset({ label, look, points }) {
  const colour = themeValue(look.colour);
  /** @param {{chart: {width: number}}} context */
  const lineRadius = ({ chart }) => (chart.width > 7 * points.length ? 2 : 0);
  return {
    label,
    data: [...points].sort((a, b) => a.x - b.x),
    order: look.joined ? 1 : 0,
    showLine: look.joined,
    fill: look.joined && { target: 'origin', above: themeValue('accent-wash') },
    clip: 10,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 1.75,
    borderJoinStyle: 'round',
    pointStyle: look.shape,
    pointRadius: look.joined ? lineRadius : 5,
    pointHoverRadius: look.joined ? 4 : 6,
  };
}

/**
 * @param {Content} content
 * @param {Settings} settings
 * @returns {ChartOptions<'scatter'>}
 */
function options({ last, marks, series }, { formatY, maxY }) {
  const color = themeValue('muted');
  const font = { family: themeValue('font'), size: 12 };
  const grid = { color: themeValue('grid'), borderColor: themeValue('line'), tickLength: 6 };
  const stepSize = 2 ** Math.max(0, Math.ceil(Math.log2(last / 16)));
  const highs = series.flatMap(({ points }) => points.map(({ high }) => high ?? 0));
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { autoPadding: false, padding: { top: marks ? MARKS_HEIGHT : 10, right: 12 } },
    interaction: { mode: 'nearest', axis: 'x', intersect: false },
    scales: {
      x: {
        min: 0,
        max: last,
        grid: { ...grid, drawOnChartArea: false },
        ticks: { color, font, maxRotation: 0, autoSkipPadding: 14, stepSize },
        title: { display: true, text: 'BLOCK_DIM', color, font, padding: 0 },
      },
      y: {
        min: 0,
        max: maxY,
        suggestedMax: highs.reduce((a, b) => Math.max(a, b), 0),
        grid: { ...grid, drawBorder: false },
        ticks: { color, font, maxTicksLimit: 6, callback: (value) => formatY(Number(value)) },
        afterFit(scale) {
          scale.width = Y_AXIS_WIDTH;
        },
      },
    },
    plugins: {
      legend: { display: false },
      tooltip: {
        usePointStyle: true,
        boxPadding: 4,
        padding: 8,
        callbacks: {
          title: ([item]) => `BLOCK_DIM ${item.parsed.x}`,
          label: (item) => `${item.dataset.label}: ${/** @type {Point} */ (item.raw).text}`,
        },
      },
    },
  };
}

/**
 * @param {AbortSignal} lifetime
 * @param {string} name Its class.
 * @param {Settings} settings
 */
export function blockDimChart(lifetime, name, settings) {
  /** @type {Content} */
  let content = { series: [], last: 16, description: '' };
  /** @type {number | null} */
  let chosen = null;
  const choices = () => content.series[0]?.points ?? [];

  const canvas = el('canvas', { role: 'img', tabindex: settings.onChoose && 0 });
  const element = el('div', { class: `chart ${name}` }, canvas);
  const chart = new Chart(canvas, {
    type: 'scatter',
    data: { datasets: [] },
    options: options(content, settings),
    plugins: [
      rangePlugin,
      marksPlugin(() => content.marks ?? []),
      chosenPlugin(() => choices().find(({ x }) => x === chosen)),
    ],
  });

  function redraw() {
    canvas.setAttribute('aria-label', content.description);
    chart.data.datasets = content.series.map(dataset);
    chart.options = options(content, settings);
    chart.update();
  }

  /** @param {number} target */
  function chooseNearest(target) {
    const [nearest] = choices().map(({ x }) => x)
      .sort((a, b) => Math.abs(a - target) - Math.abs(b - target));
    if (nearest !== undefined) {
      settings.onChoose?.(nearest);
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const from = chosen ?? 0;
    const targets = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: content.last };
    if (event.key in targets && !event.altKey && !event.metaKey) {
      event.preventDefault();
      chooseNearest(targets[/** @type {keyof typeof targets} */ (event.key)]);
    }
  }

  canvas.addEventListener('keydown', onKey);
  canvas.addEventListener('click',
    (event) => chooseNearest(chart.scales.x.getValueForPixel(event.offsetX) ?? 0));
  window.addEventListener('themechange', redraw, { signal: lifetime });
  lifetime.addEventListener('abort', () => chart.destroy());

  return {
    element,
    /** @param {Content} next */
    draw(next) {
      content = next;
      redraw();
    },
    /** @param {number | null} blockDim */
    choose(blockDim) {
      chosen = blockDim;
      chart.render();
    },
  };
}
