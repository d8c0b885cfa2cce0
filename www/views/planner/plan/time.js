// The estimate, and how the stages of the busiest core's tiles overlap in it.

/** @import { Estimate, Stage, Timeline } from './types.js' */

import { el } from '../../../lib/dom.js';
import { duration, integer } from '../../../lib/format.js';
import { table } from '../../../lib/parts.js';
import { csvButton } from '../../../lib/share.js';
import { axis, box, hint, numbers, section } from './parts.js';
import { planStrings } from './strings.js';

/** @type {{stage: Stage, name: string}[]} */
const STAGES = [
  { stage: 'copy_in', name: 'CopyIn' },
  { stage: 'vector', name: 'Compute' },
  { stage: 'copy_out', name: 'CopyOut' },
];

/** @param {number} us */
const time = (us) => duration(us / 1000);

/** @param {Timeline['tiles']} tiles */
function lanes(tiles) {
  const start = tiles[0].copy_in[0];
  const end = Math.max(...tiles.map((tile) => tile.copy_out[1]));
  /** @param {number} us */
  const at = (us) => (us - start) / (end - start || 1);
  return el('div', { 'class': 'lanes', 'aria-hidden': 'true' },
    ...STAGES.flatMap(({ stage, name }) => [
      hint(name),
      el('div', { class: 'lane' }, ...tiles.map(({ [stage]: [from, to] }, index) =>
        box(index % 2 ? 'shade-2' : 'shade-0', at(from), at(to), String(index)))),
    ]),
    axis(time(start), time(end)));
}

/**
 * @param {Timeline} timeline
 * @param {number} launchUs
 */
function timelineOf({ core, tile_count: tileCount, tiles }, launchUs) {
  const text = planStrings().time;
  const rows = tiles.map((tile, index) =>
    [index, tile.length, ...STAGES.flatMap(({ stage }) => tile[stage])].map(String));
  const headings = [text.tile, text.length, ...STAGES.flatMap(({ name }) => text.columns(name))];
  const csvHeadings = ['tile', 'elements',
    ...STAGES.flatMap(({ stage }) => [`${stage}_start_estimated_us`, `${stage}_end_estimated_us`])];
  return [
    lanes(tiles),
    hint(text.caption(core, tiles.length, integer(tileCount), time(launchUs))),
    numbers('timeline',
      table(text.title, headings, rows), csvButton('timeline.csv', () => [csvHeadings, ...rows])),
  ];
}

/** @param {Estimate} estimate */
export function timePart(estimate) {
  const { time: text, estimated } = planStrings();
  const { timeline, unvalidated_because: doubt } = estimate;
  return section('time',
    [text.title, el('span', { class: 'tag' }, estimated),
      estimate.calibrated && el('span', { class: 'tag' }, text.calibrated)],
    el('p', { class: 'verdict' },
      el('strong', {}, `≈ ${time(estimate.time_us)}`),
      el('span', {}, text.band(time(estimate.low_us), time(estimate.high_us))),
      el('span', {}, text.bounds[estimate.bound])),
    doubt && hint(el('span', { class: 'tag warning' }, text.unvalidated), ' ', doubt),
    ...(timeline?.tiles.length ? timelineOf(timeline, estimate.launch_us) : []));
}
