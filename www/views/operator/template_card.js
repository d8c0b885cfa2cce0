// Starts a new operator from one of the exports.

import { el } from '../../lib/dom.js';
import { field } from '../../lib/fields.js';
import { currentFocus } from '../../lib/focus.js';
import { recall, remember } from '../../lib/memory.js';
import { disclosure } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { openExport } from './open.js';
import { problemLine, textField, valuesOf, workButton } from './parts.js';
import { KNOWN_OPERATORS } from './requests.js';
import { words } from './strings.js';

const ALONG_AN_AXIS = ['sum', 'mean', 'reduce_max', 'reduce_min', 'softmax'];
const ROLES = /** @type {const} */ (['input', 'output', 'temp']);

/** @param {Record<string, string>} values */
function exportFields({ op, chips, dtypes, name, axis, ...roles }) {
  const operands = ROLES.flatMap((role) => (roles[role].match(/[^,;\s]+/g) ?? []).map((item) => {
    const [own, dtype] = item.split(':');
    return { name: own, role, dtype };
  }));
  return {
    chips, dtypes, name: name.trim() || undefined,
    ...op ? { op, axis: ALONG_AN_AXIS.includes(op) ? axis : undefined } : { operands },
  };
}

export function templateCard() {
  const text = words().template;
  const { chip = 'Ascend910B1' } = currentFocus();
  const values = recall('operator.template', {
    op: '', name: '', chips: chip, dtypes: 'float16, float32', input: 'x1, x2', output: 'y', temp: '', axis: '-1',
  });
  /** @type {(label: string, names: string[]) => HTMLElement} */
  const group = (label, names) => el('optgroup', { label }, ...names.map((name) => el('option', {}, name)));
  const kind = el('select', { name: 'op' }, el('option', { value: '' }, text.general),
    group(text.elementWise, KNOWN_OPERATORS), group(text.alongAxis, ALONG_AN_AXIS));
  kind.value = values.op;
  /** @param {keyof typeof text.fields} name */
  const input = (name) => textField(text.fields[name], name, values[name]);
  const [operands, axis, problem] = [el('div', { class: 'case-form' }, ...ROLES.map(input)), input('axis'), problemLine()];
  const read = () => Object.fromEntries(Object.entries(valuesOf(form))
    .map(([name, value]) => [name, value.normalize('NFKC')]));
  const open = workButton(text.open, () => openExport(exportFields(read())), problem, 'primary');
  const form = el('form', {},
    el('div', { class: 'case-form' }, field(strings().kernel.op, kind), input('name'), axis),
    el('div', { class: 'case-form' }, input('chips'), input('dtypes')),
    operands, el('div', {}, open), problem);

  function follow() {
    operands.hidden = kind.value !== '';
    axis.hidden = !ALONG_AN_AXIS.includes(kind.value);
  }
  form.addEventListener('input', () => {
    remember('operator.template', valuesOf(form));
    follow();
  });
  follow();
  return el('section', { class: 'card template' }, disclosure(text.title, el('p', { class: 'hint' }, text.about), form));
}
