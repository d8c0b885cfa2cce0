// The plan as an Ascend C operator. It is generated only while the card is open.

/** @import { Chip } from '../../lib/types.js' */
/** @import { Operator } from './plan/types.js' */
/** @import { Request } from './request.js' */

import { ApiError, download, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard } from '../../lib/drafts.js';
import { textInput } from '../../lib/fields.js';
import { latest } from '../../lib/latest.js';
import { failure, loading, messageOf } from '../../lib/parts.js';
import { copyButton, curlButton } from '../../lib/share.js';
import { openExport } from '../operator/open.js';
import { keepTyped } from './fold.js';
import { planStrings } from './plan/strings.js';

const ARCHIVE_PATH = 'exports?format=tar';

/** @param {unknown} error Trying again does not help with a refusal. */
const isRefusal = (error) => error instanceof ApiError && [400, 422].includes(error.status);

/**
 * Boxes for what else the operator should serve. The plan's own is always ticked.
 * @param {string} legend
 * @param {{name: string, label: string}[]} choices
 */
function extras(legend, choices) {
  const boxes = choices.map(({ name }) => el('input', { type: 'checkbox', name }));
  const labels = boxes.map((box, index) => el('label', {}, box, choices[index].label));
  const own = el('span');
  keepTyped('export', ...boxes);
  return {
    element: el('fieldset', {}, el('legend', {}, legend),
      el('label', {}, el('input', { type: 'checkbox', checked: true, disabled: true }), own),
      ...labels),
    /** @param {string} label */
    setOwn(label) {
      fill(own, label);
      labels.forEach((each, index) => each.toggleAttribute('hidden', choices[index].label === label));
    },
    ticked: () => boxes.filter((box, index) => box.checked && !labels[index].hidden)
      .map(({ name }) => name),
  };
}

/** @param {Chip} chip */
const familyLabel = ({ name, family, also_called: alias }) =>
  (alias ? `${family} (${alias})` : family ?? name);

/** @param {Chip[]} chips One of each family stands for all of it. */
function families(chips) {
  return chips
    .filter((chip) => chip.family && chip === chips.find(({ family }) => family === chip.family))
    .map((chip) => ({ name: chip.name, label: familyLabel(chip) }));
}

/**
 * @param {AbortSignal} lifetime
 * @param {Chip[]} chips
 * @param {string[]} dtypes
 */
export function exportCard(lifetime, chips, dtypes) {
  const text = planStrings().code;
  const name = textInput('name');
  const fixed = el('input', { type: 'checkbox', name: 'fixed', checked: true });
  const balanced = el('input', { type: 'checkbox', name: 'balanced' });
  const balancedLabel = el('label', {}, balanced, text.balanced);
  const moreTypes = extras(text.types, dtypes.map((dtype) => ({ name: dtype, label: dtype })));
  const moreChips = extras(text.families, families(chips));
  const settings = el('div', { class: 'choices' }, moreTypes.element, moreChips.element,
    el('div', { class: 'actions' },
      el('label', {}, text.name, name), el('label', {}, fixed, text.fixed), balancedLabel));
  const output = el('div', { class: 'output' });
  const element = foldedCard('export', text.title, settings, output);
  element.hidden = true;
  /** @type {Request | null} */
  let planned = null;
  /** @type {number | null} Paths change with the name, and their order does not. */
  let chosen = null;

  function body() {
    const { chip, dtype, block_dim: blockDim, tiling, ...rest } = /** @type {Request} */ (planned);
    const { blockDim: pinned, ...numbers } = tiling ?? {};
    return {
      chips: [chip, ...moreChips.ticked()],
      dtypes: dtype && [dtype, ...moreTypes.ticked()],
      ...rest,
      ...balanced.checked && !balancedLabel.hidden
        ? { scheme: 'balanced' }
        : Object.keys(numbers).length > 0 && { tiling: numbers },
      block_dim: fixed.checked ? pinned ?? blockDim : undefined,
      name: name.value.trim() || undefined,
    };
  }

  /** @param {unknown} error */
  function fail(error) {
    output.inert = false;
    fill(output, isRefusal(error)
      ? el('p', { class: 'refusal', role: 'alert' }, messageOf(error))
      : failure(error, load));
  }

  /** @param {Operator} operator */
  function show(operator) {
    const { files } = operator;
    const file = files[chosen ?? -1] ?? files.find(({ path }) => path.startsWith('op_kernel/')) ?? files[0];
    const tabs = files.map((each, index) => button(each.path, () => {
      chosen = index;
      show(operator);
    }, { 'aria-pressed': String(each === file), 'data-key': `file-${index}` }));
    name.placeholder = operator.name;
    output.inert = false;
    fill(output,
      ...operator.warnings.map(({ message }) => el('p', { class: 'refusal', role: 'alert' }, message)),
      el('div', { class: 'actions' },
        button(text.open, () => openExport(body()).catch(fail)),
        button(text.archive, () => download('POST', ARCHIVE_PATH, body()).catch(fail)),
        copyButton(() => file.text),
        curlButton(() => ({ method: 'POST', path: 'exports', body: body() }))),
      el('div', { 'class': 'files', 'role': 'group', 'aria-label': text.files }, ...tabs),
      el('pre', { 'tabindex': 0, 'role': 'group', 'aria-label': file.path }, file.text),
      el('p', { class: 'hint' }, text.untried));
  }

  const loader = latest(lifetime,
    (signal) => request('POST', 'exports', signal, body()), show, fail);

  function load() {
    if (planned && element.open) {
      loader.start();
    } else {
      loader.cancel();
      fill(output, loading());
    }
  }

  keepTyped('export', name, fixed, balanced);
  element.addEventListener('toggle', load);
  settings.addEventListener('input', load);

  return {
    element,
    /** The plan is about to change, so the code on show must not be taken. */
    wait() {
      loader.cancel();
      output.inert = true;
    },
    /** @param {Request | null} fields The request behind the plan on show, if there is one. */
    follow(fields) {
      const chip = chips.find((each) => each.name === fields?.chip);
      planned = fields;
      element.hidden = !fields;
      balancedLabel.hidden = fields?.scheme === 'balanced' && !fields.tiling;
      moreTypes.element.hidden = !fields?.dtype;
      moreTypes.setOwn(fields?.dtype ?? '');
      moreChips.setOwn(chip ? familyLabel(chip) : '');
      load();
    },
  };
}
