// What the charts draw beyond Chart.js's own lines and points.

/** @import { Chart, Plugin } from 'chart.js' */

/** @typedef {{x: number, label: string, strong?: boolean}} Mark */

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {string} text
 * @property {number} [low]
 * @property {number} [high]
 * @property {boolean} [faulty]
 */

const BAND_OPACITY = 0.16;
const MARK_ROW_HEIGHT = 15;
export const MARKS_HEIGHT = 2 * MARK_ROW_HEIGHT + 6;

/** @param {string} name A custom property of styles/theme.css, without its dashes. */
export function themeValue(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} top
 * @param {number} bottom
 */
function strokeVertical(context, x, top, bottom) {
  context.beginPath();
  context.moveTo(x, top);
  context.lineTo(x, bottom);
  context.stroke();
}

/**
 * @param {Chart} chart
 * @param {Mark[]} marks
 */
function drawMarks({ ctx, chartArea, scales, width }, marks) {
  const rowEnds = [-Infinity, -Infinity];
  ctx.font = `500 12px ${themeValue('font')}`;
  ctx.textAlign = 'center';
  ctx.textBaseline = 'bottom';
  for (const mark of [...marks].sort((a, b) => a.x - b.x)) {
    ctx.fillStyle = ctx.strokeStyle = themeValue(mark.strong ? 'text' : 'muted');
    ctx.setLineDash(mark.strong ? [] : [3, 4]);
    const x = scales.x.getPixelForValue(mark.x);
    const half = ctx.measureText(mark.label).width / 2 + 4;
    const centre = Math.min(Math.max(x, half), width - half);
    const row = centre - half < rowEnds[0] ? 1 : 0; // A label that would collide moves up.
    rowEnds[row] = centre + half;
    strokeVertical(ctx, x, chartArea.top - 6, chartArea.bottom);
    ctx.fillText(mark.label, centre, chartArea.top - 8 - row * MARK_ROW_HEIGHT);
  }
}

/**
 * Labelled vertical lines, in MARKS_HEIGHT of padding above the plot.
 * @param {() => Mark[]} marks
 * @returns {Plugin<'scatter'>}
 */
export function marksPlugin(marks) {
  return {
    id: 'marks',
    beforeDatasetsDraw(chart) {
      chart.ctx.save();
      drawMarks(/** @type {Chart} */ (chart), marks());
      chart.ctx.restore();
    },
  };
}

/**
 * A ring around the chosen point.
 * @param {() => Point | undefined} chosen
 * @returns {Plugin<'scatter'>}
 */
export function chosenPlugin(chosen) {
  return {
    id: 'chosen',
    afterDatasetsDraw({ ctx, scales }) {
      const point = chosen();
      if (point) {
        ctx.save();
        ctx.strokeStyle = themeValue('text');
        ctx.lineWidth = 2;
        ctx.beginPath();
        ctx.arc(scales.x.getPixelForValue(point.x), scales.y.getPixelForValue(point.y), 6.5,
          0, 2 * Math.PI);
        ctx.stroke();
        ctx.restore();
      }
    },
  };
}

/**
 * @param {Chart} chart
 * @param {Required<Point>[]} points
 */
function fillBand({ ctx, scales }, points) {
  const outline = [
    ...points.map(({ x, high }) => [x, high]),
    ...points.map(({ x, low }) => [x, low]).reverse(),
  ];
  ctx.beginPath();
  for (const [x, y] of outline) {
    ctx.lineTo(scales.x.getPixelForValue(x), scales.y.getPixelForValue(y));
  }
  ctx.globalAlpha = BAND_OPACITY;
  ctx.fill();
  ctx.globalAlpha = 1;
}

/**
 * Shows `low` to `high` where points have them: as a band along a line, else as a bar through each.
 * @type {Plugin<'scatter'>}
 */
export const rangePlugin = {
  id: 'range',
  beforeDatasetsDraw(chart) {
    const { ctx, scales, data } = chart;
    ctx.save();
    ctx.lineWidth = 1.5;
    for (const dataset of data.datasets) {
      ctx.fillStyle = ctx.strokeStyle = String(dataset.borderColor);
      const ranged = /** @type {Required<Point>[]} */ (dataset.data)
        .filter(({ low, high }) => low !== undefined && high !== undefined);
      if ('showLine' in dataset && dataset.showLine) {
        fillBand(/** @type {Chart} */ (chart), ranged);
      } else {
        ranged.forEach(({ x, low, high }) => strokeVertical(ctx, scales.x.getPixelForValue(x),
          scales.y.getPixelForValue(high), scales.y.getPixelForValue(low)));
      }
    }
    ctx.restore();
  },
};
