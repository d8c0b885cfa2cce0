// Small pieces that the view's cards share.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Finding } from '../../lib/types.js' */
/** @import { OnChange, State } from './state.js' */
/** @import { Verdict } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { setChoices } from '../../lib/fields.js';
import { recall, remember } from '../../lib/memory.js';
import { disclosure, messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';

const MARKS = { exact: '✓', wrong: '✗', unknown: '?' };

/**
 * @param {Verdict} kind
 * @param {string} words
 */
export function verdict(kind, words) {
  return el('span', { class: `verdict ${kind}` },
    el('span', { 'aria-hidden': 'true' }, `${MARKS[kind]} `), words);
}

/**
 * A disclosure that stays as the user left it when it is built anew.
 * @param {string} name
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(name, summary, ...children) {
  const element = disclosure(summary, el('div', { class: 'stack' }, ...children));
  element.open = recall(`compare.fold.${name}`, false);
  element.firstElementChild?.addEventListener('click',
    () => remember(`compare.fold.${name}`, !element.open));
  let wasNeeded = false;
  return {
    element,
    /** @param {boolean} isNeeded It opens as this becomes true, and the user may close it again. */
    openWhen(isNeeded) {
      element.open ||= isNeeded && !wasNeeded;
      wasNeeded = isNeeded;
    },
  };
}

/**
 * A button that saves a reply, and says in `status` why it could not.
 * @param {string} label
 * @param {() => Promise<unknown>} save
 * @param {HTMLElement} status
 */
export function saveButton(label, save, status) {
  return button(label, () => {
    fill(status);
    save().catch((error) => fill(status, messageOf(error)));
  }, { class: 'quiet' });
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {string} value
 */
export function setNames(select, names, value) {
  setChoices(select, names.map((name) => ({ name })), value);
}

/**
 * Reports each edit of controls that are named after fields of the state.
 * @param {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]} controls
 * @param {OnChange} onChange
 */
export function reportEdits(controls, onChange) {
  for (const control of controls) {
    const how = control instanceof HTMLSelectElement ? 'chosen' : 'typed';
    control.addEventListener('input', () => onChange({ [control.name]: control.value }, how));
  }
}

/**
 * Leaves alone an input that is right already, whose caret would otherwise jump.
 * @param {HTMLInputElement[]} inputs
 * @param {State} state
 */
export function setTexts(inputs, state) {
  for (const input of inputs) {
    const value = state[/** @type {keyof State} */ (input.name)];
    if (input.value !== value) {
      input.value = value;
    }
  }
}

/** @param {Finding[]} findings Notes are left to the planner, except for what was not checked. */
export function faultList(findings) {
  const { severities } = strings().plan;
  const items = findings.filter(({ code, severity }) => severity !== 'note' || code === 'unchecked')
    .map(({ severity, message, fix }) => el('li', {},
      el('span', { class: `tag ${severity}` }, severities[severity]),
      el('p', {}, message, ' ', fix && el('span', { class: 'fix' }, fix))));
  return items.length > 0 && el('ul', { class: 'findings' }, ...items);
}
