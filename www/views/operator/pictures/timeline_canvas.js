// Draws cores' slices, each pipe in a lane of its own.

/** @import { Pipe, Slice } from './types.js' */

import { el } from '../../../lib/dom.js';

/** @type {Pipe[]} From the top. */
export const PIPES = ['copy_in', 'vector', 'copy_out', 'scalar'];
const COLOURS = { copy_in: '--accent', vector: '--series-2', copy_out: '--series-1', scalar: '--series-3' };
const PARTED_WIDTH = 4;

/** @typedef {{start: number, length: number, chosen: Slice | null}} View In microseconds. */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Slice[]} slices Of one core.
 * @param {View} view
 * @param {{top: number, lane: number, width: number, colour: (name: string) => string}} area
 */
function drawCore(context, slices, view, { top, lane, width, colour }) {
  const margin = Math.floor(lane / 8);
  PIPES.forEach((pipe, row) => {
    const y = top + row * lane + margin;
    let drawn = -Infinity;
    context.fillStyle = colour(COLOURS[pipe]);
    for (const slice of slices) {
      const left = Math.max((slice.start - view.start) / view.length * width, -1);
      const right = Math.min((slice.end - view.start) / view.length * width, width + 1);
      if (slice.line.pipe === pipe && left < width && right > Math.max(drawn, 0)) {
        const size = right - left > PARTED_WIDTH ? right - left - 1 : Math.max(right - left, 1);
        context.fillRect(left, y, size, lane - 2 * margin);
        drawn = left + size;
      }
    }
  });
}

/**
 * @param {AbortSignal} signal
 * @param {() => Slice[][]} cores
 * @param {View} view
 * @param {number} lane Its height in pixels.
 */
export function timelineCanvas(signal, cores, view, lane) {
  const canvas = el('canvas');
  const gap = cores().length > 1 ? 2 : 0;
  const pitch = PIPES.length * lane + gap;
  canvas.style.height = `${cores().length * pitch}px`;

  function draw() {
    const { clientWidth: width, clientHeight: height } = canvas;
    const context = canvas.getContext('2d');
    const style = getComputedStyle(canvas);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(name);
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    if (!context) {
      return;
    }
    context.scale(devicePixelRatio, devicePixelRatio);
    cores().forEach((slices, index) =>
      drawCore(context, slices, view, { top: index * pitch, lane, width, colour }));
    if (view.chosen && gap === 0) {
      const { start, end, line } = view.chosen;
      context.strokeStyle = colour('--text');
      context.lineWidth = 2;
      context.strokeRect((start - view.start) / view.length * width,
        PIPES.indexOf(line.pipe) * lane + 1,
        Math.max((end - start) / view.length * width, 2), lane - 2);
    }
  }

  const [sizes, themes] = [new ResizeObserver(draw), new MutationObserver(draw)];
  sizes.observe(canvas);
  themes.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  signal.addEventListener('abort', () =>
    [sizes, themes].forEach((observer) => observer.disconnect()));

  /** @param {MouseEvent} event */
  const pointedAt = ({ offsetX, offsetY }) => ({
    core: Math.min(Math.max(Math.floor(offsetY / pitch), 0), cores().length - 1),
    pipe: PIPES[Math.floor(offsetY % pitch / lane)],
    time: view.start + offsetX / canvas.clientWidth * view.length,
    pixel: view.length / canvas.clientWidth,
  });
  return { canvas, draw, pointedAt };
}
