/** @import { LaunchBody, Report } from '../types.js' */

import { el } from '../../../lib/dom.js';

/** @type {(report: Report, onCase: (launch: LaunchBody) => void) => HTMLElement} */
export const sizeMap = () => el('div');
