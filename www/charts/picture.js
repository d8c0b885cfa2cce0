// Stacks charts into one picture with their headings and legends, so that a saved image still says
// which numbers are planned, estimated or measured.

/** @import { Look } from './block_dim_chart.js' */

import { el } from '../lib/dom.js';
import { themeValue } from './plugins.js';

/** @typedef {{label: string, look: Look}} Key */
/** @typedef {{heading: string, canvas: HTMLCanvasElement, keys: Key[]}} Part */

const MARGIN = 16;
const LINE_HEIGHT = 20;
const KEY_WIDTH = 34;
const MIN_WIDTH = 720;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look} look
 * @param {number} y
 */
function drawKey(context, { colour, shape, joined, dash }, y) {
  context.fillStyle = context.strokeStyle = themeValue(colour);
  context.lineWidth = 2;
  context.setLineDash(dash ?? []);
  if (joined) {
    context.beginPath();
    context.moveTo(0, y);
    context.lineTo(KEY_WIDTH - 8, y);
    context.stroke();
  } else {
    const { drawPoint } = /** @type {any} */ (window).Chart.helpers;
    drawPoint(context, { pointStyle: shape, radius: 5, borderWidth: 2 }, KEY_WIDTH / 2 - 4, y);
  }
}

/**
 * @param {string} title
 * @param {Part[]} parts
 */
export function stackedPicture(title, parts) {
  const width = Math.max(MIN_WIDTH, ...parts.map(({ canvas }) => canvas.clientWidth));
  const height = parts.reduce((sum, { canvas, keys }) =>
    sum + canvas.clientHeight + (keys.length + 2) * LINE_HEIGHT, LINE_HEIGHT);
  const picture = el('canvas', {
    width: Math.ceil((width + 2 * MARGIN) * devicePixelRatio),
    height: Math.ceil((height + 2 * MARGIN) * devicePixelRatio),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext('2d'));
  context.fillStyle = themeValue('card');
  context.fillRect(0, 0, picture.width, picture.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN, MARGIN);
  context.textBaseline = 'middle';

  /** @type {(line: string, font: string, indent: number) => void} */
  const write = (line, font, indent) => {
    context.font = `${font} ${themeValue('font')}`;
    context.fillStyle = themeValue('text');
    context.fillText(line, indent, LINE_HEIGHT / 2, width - indent);
    context.translate(0, LINE_HEIGHT);
  };

  write(title, '600 15px', 0);
  for (const { heading, canvas, keys } of parts) {
    context.translate(0, LINE_HEIGHT);
    write(heading, '600 12px', 0);
    context.drawImage(canvas, 0, 0, canvas.clientWidth, canvas.clientHeight);
    context.translate(0, canvas.clientHeight);
    for (const { label, look } of keys) {
      drawKey(context, look, LINE_HEIGHT / 2);
      write(label, '12px', KEY_WIDTH);
    }
  }
  return picture;
}
