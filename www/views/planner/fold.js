// Folds that stay as the user left them, and forms that keep what was typed.

/** @import { Child } from '../../lib/dom.js' */

import { recall, remember } from '../../lib/memory.js';
import { disclosure } from '../../lib/parts.js';

/**
 * @param {string} name Its class, and what it is remembered by.
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(name, summary, ...children) {
  const element = disclosure(summary, ...children);
  element.className = name;
  element.open = recall(`planner.fold.${name}`, false);
  element.firstElementChild?.setAttribute('data-key', `fold-${name}`);
  element.addEventListener('toggle', () => remember(`planner.fold.${name}`, element.open));
  return element;
}

/** @type {typeof fold} */
export const foldedCard = (name, ...rest) => fold(`card ${name}`, ...rest);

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
