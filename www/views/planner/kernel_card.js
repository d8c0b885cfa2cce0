// The form that describes the kernel.

/** @import { Chip, KernelForm, Ops, Sweep } from '../../lib/types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { field, setChoices, showFieldError, textInput } from '../../lib/fields.js';
import { bytes, integer } from '../../lib/format.js';
import { kernelOptions, NO_OPTIONS } from '../../lib/kernel_options.js';
import { card, figures } from '../../lib/parts.js';
import { schemeMeaning, SCHEMES } from '../../lib/schemes.js';
import { strings } from '../../lib/strings.js';
import { needsDtype, operandsField } from './operands.js';
import { afterTyping } from './typing.js';

const CACHES = ['cold', 'warm'];

/** @type {KernelForm} */
export const LARGE_EXAMPLE = {
  chip: 'Ascend910B1',
  op: 'less_equal',
  dtype: 'float16',
  method: 'auto',
  operands: '',
  shape: '32,128,1024',
  shape2: '',
  scheme: 'balanced',
  cache: 'cold',
  ...NO_OPTIONS,
};
const SMALL_EXAMPLE = { ...LARGE_EXAMPLE, shape: '4,1024' };

/** @param {string[]} names */
const plainChoices = (names) => names.map((name) => ({ name }));

/** @param {Chip} chip */
export function chipChoice({ name, family, also_called: alias }) {
  const group = family ?? strings().kernel.otherFamily;
  return { name, group: alias ? `${group} (${alias})` : group };
}

/** @param {Sweep} sweep */
export function canonicalNames({ chip, op, dtype, scheme }) {
  return { chip, scheme, ...op && dtype && { op, dtype } };
}

/** @param {Chip} chip */
function chipFacts(chip) {
  return [
    figures([
      ['GetCoreNum', integer(chip.core_num)],
      ['Cube', integer(chip.cube_cores)],
      ['Vector', integer(chip.vector_cores)],
      ['UB', bytes(chip.memory.ub)],
    ]),
    chip.hint && el('p', {}, chip.hint),
  ];
}

/**
 * @param {AbortSignal} lifetime
 * @param {Chip[]} chips
 * @param {Ops} catalogue
 * @param {KernelForm} initial
 * @param {object} listeners
 * @param {(fields: KernelForm, entry: 'push' | 'replace') => void} listeners.onChange
 * @param {(fields: KernelForm) => void} listeners.onExample
 */
export function kernelCard(lifetime, chips, { ops, dtypes }, initial, { onChange, onExample }) {
  const text = strings().kernel;
  const [chip, op, dtype, method, scheme, cache]
    = ['chip', 'op', 'dtype', 'method', 'scheme', 'cache'].map((name) => el('select', { name }));
  const shape = textInput('shape');
  const shape2 = textInput('shape2', { placeholder: text.sameShape });
  const chipHint = el('div');
  const [methodHint, shapeHint, schemeHint] = [el('span'), el('span'), el('span')];
  const options = kernelOptions();
  const operands = operandsField(() => {
    setValues({ ...values(), operands: '' });
    onChange(values(), 'push');
  });
  const [opField, dtypeField, methodField]
    = [field(text.op, op), field(text.dtype, dtype), field(text.method, method, methodHint)];
  const form = el('form', {},
    field(text.chip, chip, chipHint),
    operands.element,
    el('div', { class: 'pair' }, opField, dtypeField),
    field(text.shape, shape, shapeHint),
    field(text.shape2, shape2),
    field(text.scheme, scheme, schemeHint),
    el('div', { class: 'pair' }, methodField, field(text.cache, cache)),
    options.element);
  const examples = el('div', { 'class': 'examples', 'role': 'group', 'aria-label': text.examples },
    button(text.largeExample, () => onExample(LARGE_EXAMPLE)),
    button(text.smallExample, () => onExample(SMALL_EXAMPLE)));
  const opChoices = ops.filter(({ methods }) => methods.length > 0)
    .map(({ name, kind }) => ({ name, group: text.opKinds[kind] ?? kind }));

  /** @param {string} name */
  const methodsOf = (name) => ['auto', ...ops.find((each) => each.name === name)?.methods ?? []];

  const values = () => ({
    chip: chip.value,
    op: op.value,
    dtype: dtype.value,
    method: method.value,
    operands: operands.value(),
    shape: shape.value,
    shape2: shape2.value,
    scheme: scheme.value,
    cache: cache.value,
    ...options.values(),
  });

  /** @param {KernelForm} kernel */
  function setValues(kernel) {
    setChoices(chip, chips.map(chipChoice), kernel.chip);
    setChoices(op, opChoices, kernel.op);
    setChoices(dtype, plainChoices(dtypes), kernel.dtype);
    setChoices(method, plainChoices(methodsOf(kernel.op)), kernel.method);
    setChoices(scheme, plainChoices(SCHEMES), kernel.scheme);
    setChoices(cache, plainChoices(CACHES), kernel.cache);
    shape.value = kernel.shape;
    shape2.value = kernel.shape2;
    options.setValues(kernel);
    operands.setValue(kernel.operands);
    opField.hidden = methodField.hidden = kernel.operands !== '';
    dtypeField.hidden = !needsDtype(kernel.operands);
    fill(schemeHint, schemeMeaning(kernel.scheme));
    const current = chips.find(({ name }) => name === kernel.chip);
    fill(chipHint, ...current ? chipFacts(current) : []);
  }

  afterTyping(lifetime, form, () => {
    if (!operands.element.hidden && !operands.value()) {
      setValues(values());
    }
    onChange(values(), 'replace');
  });
  form.addEventListener('input', ({ target }) => {
    if (target instanceof HTMLSelectElement) {
      const offered = methodsOf(op.value).includes(method.value);
      setValues({ ...values(), method: offered ? method.value : 'auto' });
      onChange(values(), 'push');
    }
  });
  setValues(initial);

  return {
    element: card('kernel', [text.title], examples, form),
    values,
    setValues,
    /** @param {Sweep} sweep */
    show(sweep) {
      // A link may spell a name in any way that the API accepts.
      const canonical = { ...values(), ...canonicalNames(sweep) };
      if (JSON.stringify(canonical) !== JSON.stringify(values())) {
        setValues(canonical);
      }
      showFieldError(form, null);
      fill(methodHint, method.value === 'auto' && sweep.method && text.resolved(sweep.method));
      fill(shapeHint, text.elements(integer(sweep.elements)));
    },
    /**
     * @param {unknown} error
     * @returns {boolean} Whether one of the fields is at fault.
     */
    fail(error) {
      fill(shapeHint);
      return showFieldError(form, error);
    },
  };
}
