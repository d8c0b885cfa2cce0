// Folds that stay as the user left them, and forms that keep what was typed.

/** @import { Child } from '../../lib/dom.js' */

import { keptFold } from '../../lib/drafts.js';
import { recall, remember } from '../../lib/memory.js';

/**
 * A fold that is drawn anew with each plan. It stays open, and keeps the keyboard's focus.
 * @param {string} name Its class.
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(name, summary, ...children) {
  const element = keptFold(`planner.${name}`, summary, ...children);
  element.className = name;
  element.firstElementChild?.setAttribute('data-key', `fold-${name}`);
  return element;
}

/**
 * Gives inputs what the user last typed into them. One that was never touched keeps its default.
 * @param {string} form
 * @param {HTMLInputElement[]} inputs
 */
export function keepTyped(form, ...inputs) {
  for (const input of inputs) {
    const key = `planner.${form}.${input.name}`;
    const property = input.type === 'checkbox' ? 'checked' : 'value';
    const typed = recall(key, null);
    Object.assign(input, typed !== null && { [property]: typed });
    input.addEventListener('input', () => remember(key, input[property]));
  }
}
