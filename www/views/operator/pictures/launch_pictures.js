// Where the estimated time of one case goes, and how it divides UB.

/** @import { LaunchBody, OnLine } from '../types.js' */
/** @import { FootprintReply, TimelineReply } from './types.js' */

import { download } from '../../../lib/api.js';
import { el } from '../../../lib/dom.js';
import { integer, percent } from '../../../lib/format.js';
import { table } from '../../../lib/parts.js';
import { problemLine, workButton } from '../parts.js';
import { awaited, launchPath, launched } from './launches.js';
import { fold, hint, shortLink } from './parts.js';
import { words } from './strings.js';
import { timelinePicture } from './timeline.js';
import { ubPicture } from './ub_picture.js';

/**
 * Values are made only for a kernel that cannot run to its end without them.
 * @param {string} id
 * @param {LaunchBody} launch
 * @returns {Promise<TimelineReply & {body: LaunchBody}>}
 */
async function timed(id, launch) {
  const body = { ...launch, addresses_only: true };
  const reply = await launched(id, 'timeline', body);
  return reply.timeline
    ? { ...reply, body }
    : { ...await launched(id, 'timeline', launch), body: launch };
}

/**
 * @param {NonNullable<TimelineReply['timing']>} timing
 * @param {OnLine} onLine
 */
function costlyLines({ lines }, onLine) {
  const text = words().timeline;
  return lines.length > 0 && fold('costly', text.costly, table(text.costly, text.columns,
    lines.map((line) =>
      [shortLink(line, onLine), line.call, text.pipes[line.pipe], percent(line.share)])));
}

/** @type {(signal: AbortSignal, id: string, launch: LaunchBody, onLine: OnLine) => HTMLElement} */
export const launchPictures = (signal, id, launch, onLine) => awaited(signal, async () => {
  const { timeline, timing, body } = await timed(id, launch);
  const text = words().timeline;
  if (!timeline || !timing || signal.aborted) {
    return [hint(text.none)];
  }
  const problem = problemLine();
  return [
    el('h3', {}, text.title, ' ', el('span', { class: 'tag planned' }, text.estimated)),
    timelinePicture(signal, timeline, timing, onLine),
    timeline.dropped_slices > 0 && hint(text.dropped(integer(timeline.dropped_slices))),
    hint(text.basis),
    costlyLines(timing, onLine),
    awaited(signal, async () => {
      /** @type {FootprintReply} */
      const { footprint } = await launched(id, 'footprint', body);
      return [footprint && footprint.ub.buffers.length > 0
        && fold('ub', words().ub.folded, ubPicture(footprint.ub, false, onLine))];
    }),
    el('div', {}, workButton(text.download, () => download('POST', launchPath(id, 'trace'), body), problem), problem),
  ];
});
