// A chart of some figure per BLOCK_DIM. Stacked ones line up, so they read as sharing an axis.

/** @import { ChartDataset, ChartOptions, PointStyle } from 'chart.js' */
/** @import { Mark, Point } from './plugins.js' */

import { el } from '../lib/dom.js';
import { chosenPlugin, MARKS_HEIGHT, marksPlugin, rangePlugin, themeValue } from './plugins.js';

/**
 * @typedef {object} Look
 * @property {string} colour
 * @property {PointStyle} shape
 * @property {boolean} joined
 * @property {boolean} [filled] Down to the axis.
 * @property {number[]} [dash]
 */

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
 * @property {boolean} [logarithmic]
 * @property {(blockDim: number) => void} [onChoose] Lets users pick a point of the first series.
 */

/** @type {{Chart: typeof import('chart.js').Chart}} Set by vendor/chart.js. */
const { Chart } = /** @type {any} */ (window);

const Y_AXIS_WIDTH = 60;
const RUN_COLOURS = ['series-1', 'series-2', 'series-3', 'series-4'];
const DASHES = [[7, 3], [2, 3], [9, 3, 2, 3], [13, 4]];
/** @type {PointStyle[]} */
const RUN_SHAPES = ['rectRot', 'triangle', 'rect'];

/** @type {Look} */
export const PLANNED_LOOK = { colour: 'accent', shape: 'circle', joined: true, filled: true };
/** @type {Look} */
export const ESTIMATED_LOOK = { ...PLANNED_LOOK, filled: false };
/** @type {Look} */
export const DEVICE_LOOK = { colour: 'text', shape: 'star', joined: false };
/** @type {Look} */
export const FAULTY_LOOK = { colour: 'error', shape: 'crossRot', joined: false };

/**
 * Overlaid curves differ in their dashes as well as colour.
 * @param {number} index
 * @returns {Look}
 */
export function overlayLook(index) {
  return {
    ...ESTIMATED_LOOK,
    colour: RUN_COLOURS[index % RUN_COLOURS.length],
    dash: DASHES[index % DASHES.length],
  };
}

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
export function swatch({ colour, shape, dash }) {
  const element = el('span', { class: `swatch ${shape}${dash ? ' dashed' : ''}` });
  const paint = `var(--${colour})`;
  let end = 0;
  const stops = dash?.map((length, index) =>
    `${index % 2 ? 'transparent' : paint} ${end}px ${end += length}px`);
  element.style.background = stops ? `repeating-linear-gradient(90deg, ${stops.join()})` : paint;
  return element;
}

/**
 * @param {Series} series
 * @returns {ChartDataset<'scatter'>}
 */
function dataset({ label, look, points }) {
  const colour = themeValue(look.colour);
  const data = [...points].sort((a, b) => a.x - b.x);
  // An overlay's crosses keep its colour, lest they be taken for faults of the curve they lie on.
  const faultColour = look.dash ? colour : themeValue(FAULTY_LOOK.colour);
  /** @param {{chart: {width: number}, dataIndex: number}} context */
  const lineRadius = ({ chart, dataIndex }) => {
    const roomy = chart.width > 7 * points.length;
    if (data[dataIndex]?.faulty) {
      return roomy ? 4 : 2.5;
    }
    return roomy && !look.dash ? 2 : 0;
  };
  return {
    label,
    data,
    order: look.joined ? 1 : 0,
    showLine: look.joined,
    fill: Boolean(look.filled) && { target: 'origin', above: themeValue('accent-wash') },
    clip: 10,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 1.75,
    borderDash: look.dash,
    borderJoinStyle: 'round',
    pointStyle: ({ dataIndex }) => (data[dataIndex]?.faulty ? FAULTY_LOOK : look).shape,
    pointBorderColor: ({ dataIndex }) => (data[dataIndex]?.faulty ? faultColour : colour),
    pointRadius: look.joined ? lineRadius : 5,
    pointHoverRadius: look.joined ? 4 : 6,
  };
}

/**
 * A logarithmic scale that just holds the points and their ranges, with a few round ticks.
 * @param {Point[]} points
 */
function logarithmicScale(points) {
  const values = points.flatMap(({ y, low, high }) => [low ?? y, y, high ?? y])
    .filter((value) => value > 0).sort((a, b) => a - b);
  const [min, max] = [(values[0] ?? 1) / 1.1, (values.at(-1) ?? 1) * 1.1];
  const first = Math.floor(Math.log10(min));
  const decades = Array.from({ length: Math.ceil(Math.log10(max)) - first },
    (_, index) => 10 ** (first + index));
  const choices = [[1], [1, 2, 5], [1, 1.5, 2, 3, 4, 5, 6, 8]].map((steps) => decades
    .flatMap((decade) => steps.map((step) => step * decade))
    .filter((value) => value >= min && value <= max));
  const ticks = choices.find(({ length }) => length >= 3) ?? choices[2];
  return {
    type: /** @type {'linear'} */ ('logarithmic'), // The same options serve both.
    min,
    max,
    /** @param {{ticks: {value: number}[]}} scale */
    afterBuildTicks(scale) {
      scale.ticks = ticks.map((value) => ({ value }));
    },
  };
}

/**
 * @param {Content} content
 * @param {Settings} settings
 * @returns {ChartOptions<'scatter'>}
 */
function options({ last, marks, series }, { formatY, maxY, logarithmic }) {
  const color = themeValue('muted');
  const font = { family: themeValue('font'), size: 12 };
  const grid = { color: themeValue('grid'), borderColor: themeValue('line'), tickLength: 6 };
  const stepSize = 2 ** Math.max(0, Math.ceil(Math.log2(last / 16)));
  const highs = series.flatMap(({ points }) => points.map(({ high }) => high ?? 0));
  const top = marks?.some(({ label }) => label) ? MARKS_HEIGHT : 10;
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { autoPadding: false, padding: { top, right: 12 } },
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
        ...logarithmic && logarithmicScale(series.flatMap(({ points }) => points)),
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
    canvas,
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
