// A kernel's rarer fields, folded away. An empty one is left to the planner.

/** @import { Kernel, KernelForm, KernelOptions } from './types.js' */

import { el } from './dom.js';
import { field, textInput } from './fields.js';
import { disclosure } from './parts.js';
import { strings } from './strings.js';
import { link } from './url_state.js';

export { SCHEMES } from './schemes.js';

/** @type {KernelOptions} */
export const NO_OPTIONS = {
  tile_length: '', buffers: '', copy: '', kernel_type: '', saturate: '', source: '', names: '',
};

const NAMES = /** @type {(keyof KernelOptions)[]} */ (Object.keys(NO_OPTIONS));
const ROLES = ['x1', 'x2', 'y'];

/** @param {string} typed The names of x1, x2 and y in that order, or the API's own object. */
export function namesOf(typed) {
  const names = typed.normalize('NFKC').replace(/[{}"'\s]/g, '').split(',')
    .map((item, i) => (item.includes(':') ? item.split(':') : [ROLES[i] ?? item, item]))
    .filter(([, name]) => name);
  return names.length > 0 ? Object.fromEntries(names) : undefined;
}

/**
 * The request's fields for what was typed.
 * @param {KernelOptions} typed
 * @returns {Partial<Kernel>}
 */
export function optionFields(typed) {
  const plain = NAMES.map((name) => [name, typed[name].normalize('NFKC').trim() || undefined]);
  return {
    ...Object.fromEntries(plain),
    ...typed.saturate && { saturate: typed.saturate === 'true' },
    ...typed.source.trim()
      ? { source: typed.source, names: namesOf(typed.names), method: undefined }
      : { names: undefined },
  };
}

/**
 * The options of a stored request, as they would be typed.
 * @param {Record<string, any> | null} request
 * @returns {Partial<KernelForm>}
 */
export function statedOptions(request) {
  const names = ROLES.map((role) => request?.names?.[role] ?? role).join(', ');
  /** @type {Record<string, unknown>} */
  const values = { ...request, names: names !== ROLES.join(', ') && names };
  // A stored request spells out the defaults `false` and `vector`, which need no mention in a form.
  const stated = NAMES.filter((name) => values[name] && values[name] !== 'vector');
  return {
    ...Object.fromEntries(stated.map((name) => [name, String(values[name])])),
    ...request?.source && { method: 'auto' },
  };
}

/**
 * @param {string} name
 * @param {Record<string, string>} labels By value.
 */
function choice(name, labels) {
  return el('select', { name },
    ...Object.entries(labels).map(([value, label]) => el('option', { value }, label)));
}

export function saturateChoice() {
  const { chipDefault, on, off } = strings().options;
  return choice('saturate', { '': chipDefault, 'true': on, 'false': off });
}

export function namesInput() {
  return textInput('names', { placeholder: 'xLocal, yLocal, zLocal' });
}

/**
 * Says how little of a pasted Compute() is checked, and leads to the check of a whole operator.
 * @param {HTMLTextAreaElement} source
 */
export function sourceNotice(source) {
  const text = strings().options;
  const element = el('p', { class: 'source-notice' }, text.onlyArithmetic, ' ',
    el('a', { href: link({ view: 'operator' }) }, text.checkWhole));
  const follow = () => element.toggleAttribute('hidden', !source.value.trim());
  source.addEventListener('input', follow);
  follow();
  return { element, follow };
}

export function kernelOptions() {
  const { options: text, terms } = strings();
  const number = { inputmode: 'numeric', placeholder: text.auto };
  const controls = {
    tile_length: textInput('tile_length', number),
    buffers: textInput('buffers', number),
    copy: choice('copy', { '': text.auto, 'pad': 'DataCopyPad', 'plain': 'DataCopy' }),
    kernel_type: choice('kernel_type',
      { '': text.auto, 'vector': 'vector', 'vector_sync': 'vector_sync', 'mix': 'mix' }),
    saturate: saturateChoice(),
    source: el('textarea',
      { name: 'source', rows: 4, spellcheck: 'false', placeholder: text.sourceHint }),
    names: namesInput(),
  };
  const notice = sourceNotice(controls.source);
  const element = disclosure(text.title, el('div', { class: 'kernel-options' },
    el('div', { class: 'pair' },
      field(terms.tileLength, controls.tile_length), field(terms.buffers, controls.buffers)),
    el('div', { class: 'pair' },
      field(text.copy, controls.copy), field(text.kernelType, controls.kernel_type)),
    field(text.saturate, controls.saturate),
    field(text.source, controls.source), notice.element,
    field(text.names, controls.names, text.namesHint)));

  return {
    element,
    values: () => /** @type {KernelOptions} */ (
      Object.fromEntries(NAMES.map((name) => [name, controls[name].value]))),
    /** @param {KernelOptions} options */
    setValues(options) {
      for (const name of NAMES) {
        controls[name].value = options[name];
        element.open ||= options[name] !== '';
      }
      notice.follow();
    },
  };
}
