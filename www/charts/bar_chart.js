// A bar for each of some numbered things, such as cores.

/** @import { ChartOptions } from 'chart.js' */

import { el } from '../lib/dom.js';
import { themeValue } from './plugins.js';

/**
 * @typedef {object} Bars
 * @property {number[]} values
 * @property {string} item What one bar stands for.
 * @property {string} title Drawn on the chart, so that a saved picture still says what it shows.
 * @property {string} colour
 */

/** @type {{Chart: typeof import('chart.js').Chart}} Set by vendor/chart.js. */
const { Chart } = /** @type {any} */ (window);

/**
 * @param {Bars} bars
 * @param {(value: number) => string} format
 * @returns {ChartOptions<'bar'>}
 */
function options({ item, title }, format) {
  const color = themeValue('muted');
  const font = { family: themeValue('font'), size: 12 };
  const grid = { color: themeValue('grid'), borderColor: themeValue('line') };
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: 'index', intersect: false },
    scales: {
      x: {
        grid: { ...grid, display: false },
        ticks: { color, font, maxRotation: 0, autoSkipPadding: 14 },
        title: { display: true, text: item, color, font, padding: 0 },
      },
      y: {
        grid: { ...grid, drawBorder: false },
        ticks: { color, font, maxTicksLimit: 5, callback: (value) => format(Number(value)) },
      },
    },
    plugins: {
      legend: { display: false },
      title: {
        display: true, text: title, align: 'start', color, font: { ...font, weight: 'normal' },
      },
      tooltip: {
        displayColors: false,
        callbacks: {
          title: ([{ label }]) => `${item} ${label}`,
          label: ({ parsed }) => format(parsed.y),
        },
      },
    },
  };
}

/**
 * @param {AbortSignal} lifetime
 * @param {string} name Its class.
 * @param {(value: number) => string} format
 */
export function barChart(lifetime, name, format) {
  /** @type {Bars} */
  let bars = { values: [], item: '', title: '', colour: 'accent' };
  const canvas = el('canvas', { role: 'img' });
  const element = el('div', { class: `chart ${name}` }, canvas);
  const chart = new Chart(canvas, { type: 'bar', data: { datasets: [] }, options: options(bars, format) });

  function redraw() {
    canvas.setAttribute('aria-label', bars.title);
    chart.data.labels = [...bars.values.keys()];
    chart.data.datasets = [{
      label: bars.title,
      data: bars.values,
      backgroundColor: themeValue(bars.colour),
      maxBarThickness: 40,
    }];
    chart.options = options(bars, format);
    chart.update();
  }

  window.addEventListener('themechange', redraw, { signal: lifetime });
  lifetime.addEventListener('abort', () => chart.destroy());

  return {
    element,
    canvas,
    /** @param {Bars} next */
    draw(next) {
      bars = next;
      redraw();
    },
  };
}
