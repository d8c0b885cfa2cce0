// The form: what is compared, on which tensors, and how they are tiled.

/** @import { Chip, Ops } from '../../lib/types.js' */
/** @import { Assignment } from './files.js' */
/** @import { OnChange, State, Tensor } from './state.js' */

import { button, el, fill } from '../../lib/dom.js';
import { dropZone } from '../../lib/drop_zone.js';
import { field, setChoices, textInput } from '../../lib/fields.js';
import { bytes } from '../../lib/format.js';
import { card } from '../../lib/parts.js';
import { schemeHint, SCHEMES } from '../../lib/schemes.js';
import { strings } from '../../lib/strings.js';
import { assignFiles, fieldsForFiles, isNpy, swapped } from './files.js';
import { fold, reportEdits, setNames, setTexts } from './parts.js';
import { BLANK, generatedInputs, keptFile, TENSORS } from './state.js';
import { compareStrings } from './strings.js';

/**
 * A raw file says neither its type nor its shape, so this says how it is being read.
 * @param {Tensor} tensor
 * @param {Readonly<State>} state
 */
function fileNote(tensor, state) {
  const text = compareStrings().files;
  const file = keptFile(tensor, state[tensor]);
  if (!file || isNpy(file) || tensor === 'y' || !state.dtype) {
    return file && bytes(file.size);
  }
  const shape = tensor === 'x1' ? state.shape : state.shape2;
  return text.readAs(bytes(file.size), state.dtype, shape);
}

/**
 * The three tensors, each typed or from a file.
 * @param {AbortSignal} lifetime
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
function tensorFields(lifetime, state, onChange) {
  const { inputs: text, files: fileText } = compareStrings();
  const examples = { x1: '1, 2, inf', x2: '2', y: strings().common.optional };
  const inputs = TENSORS.map((name) => textInput(name, { placeholder: examples[name] }));
  const notes = TENSORS.map(() => el('span'));
  const report = el('div', { class: 'assignment', role: 'status' });
  const rows = TENSORS.map((name, i) => el('div', { class: 'tensor' },
    field(name === 'y' ? text.device : name, inputs[i], notes[i]),
    dropZone({ label: text.file(name), accept: '.bin,.npy' }, ([file]) => take({ [name]: file }))));

  /**
   * @param {Assignment} assigned
   * @param {string[]} refusals
   */
  function take(assigned, refusals = []) {
    const fields = fieldsForFiles(assigned, state);
    const used = TENSORS.flatMap((name) => (assigned[name] ? `${assigned[name].name} → ${name}` : []));
    const cleared = /** @type {const} */ (['shape', 'shape2', 'y'])
      .some((name) => state[name] && fields[name] === '');
    if (used.length > 0) {
      onChange(fields, 'chosen');
    }
    fill(report, used.length > 0 && el('p', {}, used.join(', ')),
      cleared && el('p', { class: 'hint' }, fileText.cleared),
      ...refusals.map((refusal) => el('p', { class: 'error' }, refusal)));
  }

  /**
   * @param {File[]} files
   * @param {Node | null} target Where they were dropped.
   */
  function takeAny(files, target) {
    const aimedAt = files.length === 1 && TENSORS.find((_, i) => rows[i].contains(target));
    const { assigned, refusals } = aimedAt
      ? { assigned: { [aimedAt]: files[0] }, refusals: [] }
      : assignFiles(files, state);
    take(assigned, refusals);
  }

  reportEdits(inputs, onChange);
  let reportedOn = '';
  return {
    parts: [
      dropZone({ label: text.drop, accept: '.bin,.npy', multiple: true, lifetime }, takeAny),
      report, ...rows,
    ],
    update() {
      setTexts(inputs, state);
      TENSORS.forEach((name, i) => fill(notes[i], fileNote(name, state)));
      const tensors = JSON.stringify(TENSORS.map((name) => state[name]));
      if (tensors !== reportedOn) {
        reportedOn = tensors;
        fill(report);
      }
    },
  };
}

/**
 * @param {AbortSignal} lifetime
 * @param {Chip[]} chips
 * @param {Ops} catalogue
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
export function inputsCard(lifetime, chips, { ops, dtypes }, state, onChange) {
  const text = compareStrings().inputs;
  const { kernel, terms } = strings();
  const selects = ['chip', 'op', 'dtype', 'scheme'].map((name) => el('select', { name }));
  const [chip, op, dtype, scheme] = selects;
  const inputs = ['shape', 'shape2', 'block_dim', 'tile_length']
    .map((name) => textInput(name, { placeholder: text.automatic }));
  const [shape, shape2, blockDim, tileLength] = inputs;
  const chipChoices = chips
    .map(({ name, family }) => ({ name, group: family ?? kernel.otherFamily }));
  const comparisons = ops.filter(({ kind }) => kind === 'comparison').map(({ name }) => name);
  const tensors = tensorFields(lifetime, state, onChange);
  const tiling = fold('tiling', text.tiling,
    field(kernel.scheme, scheme, schemeHint(scheme)),
    el('div', { class: 'pair' }, field('BLOCK_DIM', blockDim), field(terms.tileLength, tileLength)));
  reportEdits([...selects, ...inputs], onChange);

  return {
    element: card('inputs', [
      text.title,
      button(text.generate, () => onChange(generatedInputs(state), 'chosen'), { class: 'quiet' }),
      button(text.swap, () => onChange(swapped(state), 'chosen'), { class: 'quiet' }),
    ], el('form', {},
      el('div', { class: 'triple' },
        field(kernel.chip, chip), field(kernel.op, op), field(kernel.dtype, dtype)),
      ...tensors.parts,
      el('div', { class: 'pair' }, field(text.shape, shape), field(kernel.shape2, shape2)),
      tiling.element)),
    update() {
      setChoices(chip, chipChoices, state.chip);
      setNames(op, comparisons, state.op);
      setNames(dtype, dtypes, state.dtype);
      dtype.querySelector('[value=""]')?.append(text.notChosen);
      setNames(scheme, SCHEMES, state.scheme);
      scheme.dispatchEvent(new Event('change'));
      setTexts(inputs, state);
      tensors.update();
      tiling.openWhen(state.scheme !== BLANK.scheme || state.block_dim + state.tile_length !== '');
    },
  };
}
