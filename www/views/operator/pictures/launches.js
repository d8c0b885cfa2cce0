// Launches for pictures. A stored operator never changes, and no picture shows a sentence of the
// server's, so a reply serves every later view in either language.

/** @import { Child } from '../../../lib/dom.js' */
/** @import { LaunchBody } from '../types.js' */

import { request } from '../../../lib/api.js';
import { el, fill } from '../../../lib/dom.js';
import { kept } from '../../../lib/memory.js';
import { failure } from '../../../lib/parts.js';
import { working } from '../parts.js';
import { operatorPath } from '../project.js';
import { words } from './strings.js';

const MAX_KEPT = 24;

const replies = kept('operator.launches', () => /** @type {Map<string, Promise<any>>} */ (new Map()));

/** @type {(id: string, format: string) => string} */
export const launchPath = (id, format) => `${operatorPath(id)}/launches?format=${format}`;

/**
 * @param {string} id
 * @param {'footprint' | 'timeline'} format
 * @param {LaunchBody} body
 */
export function launched(id, format, body) {
  const key = JSON.stringify([id, format, body]);
  const reply = replies.get(key) ?? request('POST', launchPath(id, format), undefined, body);
  replies.delete(key);
  replies.set(key, reply);
  reply.catch(() => replies.delete(key));
  [...replies.keys()].slice(0, -MAX_KEPT).forEach((oldest) => replies.delete(oldest));
  return reply;
}

/**
 * An element that waits for its contents, and offers to try again if they do not come.
 * @param {AbortSignal} signal
 * @param {() => Promise<Child[]>} make
 */
export function awaited(signal, make) {
  const element = el('div', { class: 'stack pictures' });
  function start() {
    fill(element, working(words().running));
    make().catch((error) => [failure(error, start)])
      .then((children) => signal.aborted || fill(element, ...children));
  }
  start();
  return element;
}
