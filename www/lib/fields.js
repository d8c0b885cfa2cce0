// Form fields. A control is named as in the API, which is how an error finds its field.

/** @import { Attributes, Child } from './dom.js' */

import { ApiError } from './api.js';
import { choiceLabel } from './chip_label.js';
import { el, fill } from './dom.js';

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  const id = `field-${control.name}`;
  control.id = id;
  control.dataset.key = id;
  control.setAttribute('aria-describedby', hint ? `${id}-error ${id}-hint` : `${id}-error`);
  return el('div', { class: 'field' },
    el('label', { for: id }, label),
    control,
    el('p', { id: `${id}-error`, class: 'error', role: 'alert' }),
    hint && el('div', { id: `${id}-hint`, class: 'hint' }, hint));
}

/**
 * @param {string} name
 * @param {Attributes} [attributes]
 */
export function textInput(name, attributes) {
  return el('input', {
    name, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes,
  });
}

/**
 * A value that is not on offer, from a link for instance, is added: the server judges it.
 * @param {HTMLSelectElement} select
 * @param {{name: string, group?: string}[]} choices
 * @param {string} value
 */
export function setChoices(select, choices, value) {
  /** @param {{name: string}} choice */
  const option = ({ name }) => el('option', { value: name }, choiceLabel(name));
  const groups = [...new Set(choices.map(({ group }) => group))];
  fill(select,
    choices.every(({ name }) => name !== value) && option({ name: value }),
    ...groups.flatMap(/** @returns {Child[]} */ (label) => {
      const options = choices.filter(({ group }) => group === label).map(option);
      return label ? [el('optgroup', { label }, ...options)] : options;
    }));
  select.value = value;
}

/**
 * Shows an error at its field, and clears the others.
 * @param {HTMLElement} form
 * @param {unknown} error `null` to clear them all.
 * @returns {boolean} Whether the form has that field.
 */
export function showFieldError(form, error) {
  const fault = error instanceof ApiError ? error : null;
  const name = fault?.field?.match(/^\w+/)?.[0]; // "shape[1]" belongs to "shape"
  let shown = false;
  for (const control of form.querySelectorAll('.field > [name]')) {
    const invalid = control.getAttribute('name') === name;
    control.setAttribute('aria-invalid', String(invalid));
    fill(/** @type {Element} */ (control.nextElementSibling), invalid && fault?.message);
    if (invalid) {
      control.closest('details')?.setAttribute('open', '');
      shown = true;
    }
  }
  return shown;
}
