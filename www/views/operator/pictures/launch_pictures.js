/** @import { LaunchBody, OnLine } from '../types.js' */

import { el } from '../../../lib/dom.js';

/** @type {(signal: AbortSignal, id: string, launch: LaunchBody, onLine: OnLine) => HTMLElement} */
export const launchPictures = () => el('div');
