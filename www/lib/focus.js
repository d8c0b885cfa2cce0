// The chip, type and shape that the user is working on. They follow the user from view to view.

import { recall, remember } from './memory.js';

/** @typedef {{chip?: string, dtype?: string, shape?: string}} Focus */

/** @returns {Focus} The latest of each that the user chose in any view. */
export const currentFocus = () => recall('focus', {});

/**
 * Call this when the user chooses one of them. Other keys and empty values are ignored.
 * @param {string} view
 * @param {Focus} fields
 */
export function setFocus(view, { chip, dtype, shape }) {
  const chosen = Object.fromEntries(Object.entries({ chip, dtype, shape })
    .filter(([, value]) => value));
  remember('focus', { ...currentFocus(), ...chosen });
  remember(`focus.${view}`, { ...recall(`focus.${view}`, {}), ...chosen });
}

/**
 * What was chosen in other views since this one was last open. It is empty unless the view was
 * opened by its tab, because a link, Back and a reload each say exactly what to show.
 * @param {string} view
 * @returns {Focus}
 */
export function takeFocus(view) {
  /** @type {Record<string, string>} */
  const seen = recall(`focus.${view}`, {});
  const byTab = recall('tab', '') === view;
  remember('tab', null);
  remember(`focus.${view}`, currentFocus());
  return Object.fromEntries(Object.entries(currentFocus())
    .filter(([key, value]) => byTab && seen[key] !== value));
}

/** @param {string} view Its tab was pressed. */
export const enterByTab = (view) => remember('tab', view);
