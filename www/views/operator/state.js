// What the view's URL holds, and what its parts share.

/** @import { Chip } from '../../lib/types.js' */
/** @import { Project } from './project.js' */
/** @import { OnLine } from './types.js' */

import { NO_CHECK_OPTIONS } from './requests.js';

/** `check` and `sweep` are runs. `chip`, `dtype` and `shape` are the case that is timed. */
export const DEFAULTS = {
  view: 'operator', operator: '', check: '', finding: '', tab: '', sweep: '', chip: '', dtype: '', shape: '',
  ...NO_CHECK_OPTIONS,
};

/** @typedef {typeof DEFAULTS} State */

/**
 * @typedef {object} Bench
 * @property {Project} project
 * @property {Readonly<State>} state
 * @property {Chip[]} chips
 * @property {(changes: Partial<State>) => void} change Writes the URL.
 * @property {OnLine} onLine Shows a line in the editor.
 */
