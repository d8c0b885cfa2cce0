// The kernel's rarer fields, folded away. An empty one is left to the planner.

import { el } from '../../lib/dom.js';
import { field, textInput } from '../../lib/fields.js';
import { disclosure } from '../../lib/parts.js';
import { translations } from '../../lib/strings.js';

export const NO_OPTIONS = { tile_length: '', buffers: '', copy: '', kernel_type: '', source: '' };

/** @typedef {typeof NO_OPTIONS} Options */

const NAMES = /** @type {(keyof Options)[]} */ (Object.keys(NO_OPTIONS));

const text = translations({
  title: 'More options',
  auto: 'auto',
  tile_length: 'Tile length',
  buffers: 'Buffers',
  copy: 'Copy instruction',
  kernel_type: 'Kernel type',
  source: 'Your own Compute()',
  sourceHint: 'Takes the method’s place',
}, {
  title: '更多选项',
  auto: '自动',
  tile_length: 'Tile 长度',
  buffers: '缓冲份数',
  copy: '搬运指令',
  kernel_type: '核函数类型',
  source: '自己的 Compute()',
  sourceHint: '填写后取代实现方法',
});

/**
 * The request's fields for what was typed.
 * @param {Options} typed
 * @returns {Partial<Options> & {method?: string}}
 */
export function optionFields(typed) {
  const stated = NAMES.filter((name) => typed[name].trim()).map((name) =>
    [name, name === 'source' ? typed[name] : typed[name].normalize('NFKC').trim()]);
  return { ...Object.fromEntries(stated), ...typed.source.trim() && { method: undefined } };
}

/**
 * @param {string} name
 * @param {Record<string, string>} labels By value.
 */
function choice(name, labels) {
  return el('select', { name }, ...Object.entries({ '': text().auto, ...labels })
    .map(([value, label]) => el('option', { value }, label)));
}

export function kernelOptions() {
  const number = { inputmode: 'numeric', placeholder: text().auto };
  const controls = {
    tile_length: textInput('tile_length', number),
    buffers: textInput('buffers', number),
    copy: choice('copy', { pad: 'DataCopyPad', plain: 'DataCopy' }),
    kernel_type: choice('kernel_type', { vector: 'vector', mix: 'mix' }),
    source: el('textarea',
      { name: 'source', rows: 4, spellcheck: 'false', placeholder: text().sourceHint }),
  };
  /** @param {keyof Options} name */
  const labelled = (name) => field(text()[name], controls[name]);
  const element = disclosure(text().title, el('div', { class: 'options' },
    el('div', { class: 'pair' }, labelled('tile_length'), labelled('buffers')),
    el('div', { class: 'pair' }, labelled('copy'), labelled('kernel_type')),
    labelled('source')));

  return {
    element,
    values: () => /** @type {Options} */ (
      Object.fromEntries(NAMES.map((name) => [name, controls[name].value]))),
    /** @param {Options} options */
    setValues(options) {
      for (const name of NAMES) {
        controls[name].value = options[name];
        element.open ||= options[name] !== '';
      }
    },
  };
}
