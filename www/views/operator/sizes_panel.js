// The sizes that the check tried, and pictures of the one that the user picks.

/** @import { Bench } from './state.js' */
/** @import { Report } from './types.js' */

import { el, fill } from '../../lib/dom.js';
import { casePictures } from './pictures/case_pictures.js';
import { sizeMap } from './pictures/size_map.js';

/**
 * @param {AbortSignal} signal
 * @param {Bench} bench
 * @param {Report} report
 */
export function sizesPanel(signal, { project, onLine }, report) {
  const picked = el('div');
  // The pictures arrive later, so they are brought into sight as they grow.
  const growth = new ResizeObserver(() => picked.firstChild && picked.scrollIntoView({ block: 'nearest' }));
  growth.observe(picked);
  signal.addEventListener('abort', () => growth.disconnect());
  return el('div', { class: 'stack' },
    sizeMap(report, (launch) => {
      fill(picked, launch && casePictures(signal, project.id, launch, onLine));
    }),
    picked);
}
