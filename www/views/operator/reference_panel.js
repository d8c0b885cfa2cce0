// The right answer as a NumPy expression, and the other things that a check can be told.

/** @import { CheckOptions } from './requests.js' */
/** @import { Bench } from './state.js' */

import { el } from '../../lib/dom.js';
import { showFieldError } from '../../lib/fields.js';
import { disclosure } from '../../lib/parts.js';
import { textField, valuesOf } from './parts.js';
import { words } from './strings.js';

/**
 * @param {Bench} bench
 * @param {unknown} error Of the last request for a check.
 * @param {{onChange: () => void, onCheck: () => void}} listeners
 */
export function referencePanel({ project, state, change }, error, { onChange, onCheck }) {
  const text = words().reference;
  const { inputs = [], attributes = [] } = project.stored?.signature ?? {};
  const names = [...inputs, ...attributes].map(({ name }) => name).join(', ');
  /** @param {keyof CheckOptions} name */
  const option = (name) => textField(text.fields[name], name, state[name]);
  /** @type {(keyof CheckOptions)[]} */
  const narrowing = ['chips', 'dtypes', 'shapes', 'attributes'];
  if (project.stored?.style !== 'operator') {
    narrowing.push('block_dim');
  }
  const more = disclosure(text.narrow, el('div', { class: 'stack' }, ...narrowing.map(option)));
  more.open = narrowing.some((name) => state[name]) || narrowing.includes('block_dim');
  const form = el('form', { class: 'reference' },
    el('p', {}, text.about),
    option('expect'),
    el('p', { class: 'hint' }, text.names(names)),
    el('div', { class: 'pair' }, option('ranges'), option('tolerance')),
    more,
    el('div', {}, el('button', { class: 'primary' }, text.check)));
  form.addEventListener('input', () => {
    change(valuesOf(form));
    onChange();
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    onCheck();
  });
  showFieldError(form, error);
  return form;
}
