// Forms and folds that stay as the user left them, when a view is built anew or reloaded.

/** @import { Child } from './dom.js' */

import { recall, remember } from './memory.js';
import { disclosure } from './parts.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * Restores a form's fields, and remembers each change to them.
 * @param {string} name
 * @param {HTMLElement} form
 */
export function keepDraft(name, form) {
  const controls = /** @type {Control[]} */ ([...form.querySelectorAll('.field > [name]')]);
  const values = () => Object.fromEntries(controls.map((each) => [each.name, each.value]));
  const blank = values();
  const save = () => remember(`draft.${name}`, values());

  /** @param {Record<string, string | undefined>} wanted A choice not on offer is ignored. */
  function set(wanted) {
    for (const control of controls) {
      const value = wanted[control.name] ?? control.value;
      const isOffered = !(control instanceof HTMLSelectElement)
        || [...control.options].some((option) => option.value === value);
      if (isOffered && value !== control.value) {
        control.value = value;
        // They do not bubble, so a listener on the form hears only the user.
        ['input', 'change'].forEach((type) => control.dispatchEvent(new Event(type)));
      }
      const folded = control.closest('details');
      if (folded && control.value !== blank[control.name] && form.contains(folded)) {
        folded.open = true;
      }
    }
    save();
  }

  set(recall(`draft.${name}`, {}));
  form.addEventListener('input', save);
  form.addEventListener('change', save);
  return { set, blank };
}

/**
 * @param {string} name
 * @param {string} summary
 * @param {Child[]} children
 */
export function keptFold(name, summary, ...children) {
  const element = disclosure(summary, ...children);
  element.open = recall(`fold.${name}`, false);
  element.addEventListener('toggle', () => remember(`fold.${name}`, element.open));
  return element;
}

/**
 * A card of which only the title shows until it is opened.
 * @param {string} name Its class.
 * @param {string} title
 * @param {Child[]} children
 */
export function foldedCard(name, title, ...children) {
  const element = keptFold(name, title, ...children);
  element.className = `card folded-card ${name}`;
  return element;
}
