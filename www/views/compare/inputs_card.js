// The form: what is compared, on which tensors, and how they are tiled.

/** @import { Chip, Ops } from '../../lib/types.js' */
/** @import { OnChange, State } from './state.js' */

import { button, el } from '../../lib/dom.js';
import { dropZone } from '../../lib/drop_zone.js';
import { field, setChoices, textInput } from '../../lib/fields.js';
import { SCHEMES } from '../../lib/kernel_options.js';
import { card } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { reportEdits, setNames, setTexts } from './parts.js';
import { generated, keepFile, TENSORS } from './state.js';
import { compareStrings } from './strings.js';

const GENERATED_SHAPE = '8,2048';

/**
 * @param {Chip[]} chips
 * @param {Ops} catalogue
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
export function inputsCard(chips, { ops, dtypes }, state, onChange) {
  const text = compareStrings().inputs;
  const { kernel } = strings();
  const selects = ['chip', 'op', 'dtype', 'scheme'].map((name) => el('select', { name }));
  const [chip, op, dtype, scheme] = selects;
  const inputs = Object.entries({
    x1: '1, 2, inf',
    x2: '2',
    y: strings().common.optional,
    shape: text.automatic,
    shape2: text.automatic,
    block_dim: text.automatic,
    tile_length: text.automatic,
  }).map(([name, placeholder]) => textInput(name, { placeholder }));
  const [shape, shape2, blockDim, tileLength] = inputs.slice(TENSORS.length);
  const chipChoices = chips
    .map(({ name, family }) => ({ name, group: family ?? kernel.otherFamily }));
  const comparisons = ops.filter(({ kind }) => kind === 'comparison').map(({ name }) => name);

  /**
   * @param {typeof TENSORS[number]} name
   * @param {File} file
   */
  function takeFile(name, file) {
    // A .npy knows its type, except for bfloat16, which may be saved as integer bits.
    const givesType = name !== 'y' && /\.npy$/i.test(file.name) && state.dtype !== 'bfloat16';
    onChange({ [name]: keepFile(name, file), dtype: givesType ? '' : state.dtype }, 'chosen');
  }

  function generate() {
    const first = state.shape.normalize('NFKC') || GENERATED_SHAPE;
    const second = state.shape2.normalize('NFKC') || first;
    onChange({ x1: generated(first, 1), x2: generated(second, 2), y: '' }, 'chosen');
  }

  const tensors = TENSORS.map((name, i) => el('div', { class: 'tensor' },
    field(name === 'y' ? text.device : name, inputs[i]),
    dropZone({ label: text.file(name), accept: '.bin,.npy', multiple: false },
      ([file]) => takeFile(name, file))));
  reportEdits([...selects, ...inputs], onChange);

  return {
    element: card('inputs', [text.title], el('form', {},
      field(kernel.chip, chip),
      el('div', { class: 'pair' }, field(kernel.op, op), field(kernel.dtype, dtype)),
      el('header', {}, el('h3', {}, text.tensors), button(text.generate, generate, { class: 'quiet' })),
      ...tensors,
      el('p', { class: 'hint' }, text.hint),
      el('div', { class: 'pair' }, field(text.shape, shape), field(kernel.shape2, shape2)),
      el('header', {}, el('h3', {}, text.tiling)),
      field(strings().kernel.scheme, scheme),
      el('div', { class: 'pair' },
        field('BLOCK_DIM', blockDim), field(strings().terms.tileLength, tileLength)))),
    update() {
      setChoices(chip, chipChoices, state.chip);
      setNames(op, comparisons, state.op);
      setNames(dtype, dtypes, state.dtype);
      dtype.querySelector('[value=""]')?.append(text.fromFile);
      setNames(scheme, SCHEMES, state.scheme);
      setTexts(inputs, state);
    },
  };
}
