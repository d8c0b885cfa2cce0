// Pieces that the view's panels share.

/** @import { Child } from '../../lib/dom.js' */
/** @import { OnLine, Place } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { field, setChoices, textInput } from '../../lib/fields.js';
import { messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { place } from '../runs/check_report.js';
import { words } from './strings.js';

/**
 * @param {Place} at
 * @param {OnLine} onLine
 */
export const lineLink = (at, onLine) =>
  at.file && button(place(at), () => onLine(at), { class: 'link place' });

/**
 * @param {string} label
 * @param {string} name
 * @param {string[]} choices
 * @param {string} value
 */
export function choiceField(label, name, choices, value) {
  const select = el('select', { name });
  setChoices(select, choices.map((each) => ({ name: each })), value);
  return field(label, select);
}

/**
 * What the operator computes, for one whose name does not say so.
 * @param {string[]} choices
 * @param {string} value
 */
export function operatorField(choices, value) {
  const select = el('select', { name: 'op' }, el('option', { value: '' }, words().byName),
    ...choices.map((name) => el('option', { value: name }, name)));
  select.value = value;
  return field(strings().kernel.op, select);
}

/**
 * @param {[label: string, placeholder: string, hint?: string]} words
 * @param {string} name
 * @param {string} value
 */
export const textField = ([label, placeholder, hint], name, value) =>
  field(label, textInput(name, { value, placeholder }), hint);

/** @param {HTMLFormElement} form */
export const valuesOf = (form) =>
  /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/**
 * A button that ignores presses while its work goes on, and shows a failure in `problem`.
 * @param {Child} label
 * @param {() => Promise<unknown>} work
 * @param {Element} problem
 * @param {string} [look]
 */
export function workButton(label, work, problem, look) {
  const element = button(label, async () => {
    if (element.getAttribute('aria-disabled') !== 'true') {
      element.setAttribute('aria-disabled', 'true');
      fill(problem);
      await work().catch((error) => fill(problem, messageOf(error)));
      element.removeAttribute('aria-disabled');
    }
  }, { class: look });
  return element;
}

export const problemLine = () => el('p', { class: 'error', role: 'alert' });

/** @param {string} message */
export const working = (message) => el('p', { class: 'placeholder loading', role: 'status' }, message);
