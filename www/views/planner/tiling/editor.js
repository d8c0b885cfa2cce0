// The box for the user's own tiling numbers. It is built once, so replies never disturb typing.

/** @import { KernelForm } from '../../../lib/types.js' */
/** @import { Reading } from './text.js' */

import { ApiError } from '../../../lib/api.js';
import { button, el, fill } from '../../../lib/dom.js';
import { foldedCard } from '../../../lib/drafts.js';
import { integer } from '../../../lib/format.js';
import { strings } from '../../../lib/strings.js';
import { afterTyping } from '../typing.js';
import { tilingStrings } from './strings.js';
import { formatTiling } from './text.js';

const IGNORED_LISTED = 12;

/**
 * @param {AbortSignal} lifetime
 * @param {string} initial
 * @param {(text: string) => void} onChange
 * @param {(fields: Partial<KernelForm>) => void} onAdopt Makes the kernel fit the numbers.
 */
export function tilingEditor(lifetime, initial, onChange, onAdopt) {
  const text = tilingStrings();
  const input = el('textarea', {
    'name': 'tiling',
    'rows': 6,
    'spellcheck': 'false',
    'autocapitalize': 'off',
    'placeholder': 'blockDim = 8;\ntileLength = 144;',
    'aria-label': strings().controls.tiling,
    'aria-describedby': 'tiling-error tiling-hint',
  });
  const error = el('p', { id: 'tiling-error', class: 'error', role: 'alert' });
  const notes = el('div', { class: 'notes' });
  const element = foldedCard('own-tiling', text.title, el('div', { class: 'halves' },
    input,
    el('div', { class: 'notes' }, error, notes,
      el('p', { id: 'tiling-hint', class: 'hint' }, text.hint))));
  input.value = initial;
  element.open ||= initial !== '';
  afterTyping(lifetime, input, () => onChange(input.value));

  /** @param {string} [message] */
  function complain(message) {
    fill(error, message);
    input.setAttribute('aria-invalid', String(Boolean(message)));
    element.open ||= Boolean(message);
  }

  /** @param {string} value */
  function edit(value) {
    element.open = true;
    input.value = value;
    input.focus();
    onChange(value);
  }

  return {
    element,
    edit,
    /** @param {string} value */
    setValue(value) {
      input.value = value;
      element.open ||= value !== '';
    },
    /**
     * @param {Reading} reading
     * @param {bigint} elements Of the kernel's shape.
     */
    show({ tiling, total, ignored = [], betterScheme: scheme, problem }, elements) {
      const listed = ignored.slice(0, IGNORED_LISTED);
      const shape = total !== undefined && total !== elements && String(total);
      complain(problem && text.problems[problem.kind](problem));
      fill(notes,
        tiling && el('p', { class: 'hint understood' },
          text.understood, el('code', {}, formatTiling(tiling))),
        listed.length > 0 && el('p', { class: 'ignored' },
          text.ignored(listed.join(', '), ignored.length - listed.length)),
        el('div', { class: 'actions' },
          scheme && button(text.useScheme(scheme), () => onAdopt({ scheme })),
          shape && button(text.useTotal(integer(shape)), () => onAdopt({ shape, shape2: '' })),
          input.value && button(text.clear, () => edit(''), { class: 'quiet' })));
    },
    /**
     * @param {unknown} failure
     * @returns {boolean} Whether it is about the tiling, and so is shown here.
     */
    showError(failure) {
      const ours = failure instanceof ApiError && /^tiling\b/.test(failure.field ?? '');
      if (ours) {
        complain(failure.message);
      }
      return ours;
    },
  };
}
