// The box for the user's own tiling numbers. It is built once, so replies never disturb typing.

/** @import { PlanRequest } from './types.js' */

import { ApiError } from '../../../lib/api.js';
import { button, el, fill } from '../../../lib/dom.js';
import { disclosure } from '../../../lib/parts.js';
import { link } from '../../../lib/url_state.js';
import { strings } from '../../../lib/strings.js';
import { planStrings } from './strings.js';
import { formatTiling, parseTiling } from './tiling_text.js';

/** Of a longer text, a link keeps only the fields. */
const LONGEST_IN_LINK = 1000;
const SCHEME = /\b(balanced|even|former_tail|big_small|elewise)\b/;

/**
 * A refusal names the scheme that a stray field belongs to. The link goes there with the numbers.
 * @param {string} [refusal]
 */
function schemeLink(refusal) {
  const scheme = refusal?.match(SCHEME)?.[0];
  if (!scheme) {
    return null;
  }
  const href = link({ ...Object.fromEntries(new URLSearchParams(location.search)), scheme });
  return el('a', { href }, planStrings().editor.useScheme(scheme));
}

/**
 * @param {string} initial
 * @param {(text: string) => void} onChange
 */
export function tilingEditor(initial, onChange) {
  const text = planStrings().editor;
  const input = el('textarea', {
    'name': 'tiling',
    'rows': 5,
    'spellcheck': 'false',
    'autocapitalize': 'off',
    'placeholder': 'blockDim = 8;\ntileLength = 144;',
    'aria-label': strings().controls.tiling,
    'aria-describedby': 'tiling-error tiling-hint',
  }, initial);
  const error = el('p', { id: 'tiling-error', class: 'error', role: 'alert' });
  const understood = el('p', { class: 'hint understood' });
  const element = disclosure(text.title, el('div', { class: 'halves' },
    input,
    el('div', { class: 'notes' },
      el('p', { id: 'tiling-hint', class: 'hint' }, text.hint),
      understood, error, button(text.clear, () => edit('')))));
  element.className = 'own-tiling';
  element.open = initial !== '';
  let parsed = parseTiling(initial);

  /** @param {string} [refusal] The server's. */
  function report(refusal) {
    const { tiling, skipped, problem } = parsed;
    const message = problem ? text.problems[problem.kind](problem.line, problem.name) : refusal;
    fill(understood, tiling && el('code', {}, formatTiling(tiling)), ' ',
      Boolean(skipped?.length) && text.skipped(String(skipped?.join(', '))));
    fill(error, message, message && ' ', schemeLink(refusal));
    input.setAttribute('aria-invalid', String(Boolean(message)));
  }

  function read() {
    parsed = parseTiling(input.value);
    report();
    const { value } = input;
    onChange(value.length > LONGEST_IN_LINK ? formatTiling(parsed.tiling ?? {}) : value);
  }

  /** @param {string} value */
  function edit(value) {
    element.open = true;
    input.value = value;
    input.focus();
    read();
  }

  input.addEventListener('input', read);
  report();

  return {
    element,
    edit,
    /**
     * A pasted BLOCK_DIM takes the place of the chosen one, which the server would call a conflict.
     * @template {PlanRequest} Fields
     * @param {Fields} fields
     * @returns {Fields}
     */
    apply(fields) {
      const { tiling } = parsed;
      if (!tiling) {
        return fields;
      }
      return { ...fields, tiling, block_dim: 'blockDim' in tiling ? undefined : fields.block_dim };
    },
    /**
     * @param {unknown} failure `null` when there is none.
     * @returns {boolean} Whether it is about the tiling, and so is shown here.
     */
    showError(failure) {
      const ours = failure instanceof ApiError && /^tiling\b/.test(failure.field ?? '');
      report(ours ? failure.message : undefined);
      element.open ||= ours;
      return ours;
    },
  };
}
