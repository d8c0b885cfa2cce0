// The recipe: a built-in method's code, which becomes the user's own with the first edit.

/** @import { Ops } from '../../lib/types.js' */
/** @import { OnChange, State } from './state.js' */
/** @import { Comparison } from './types.js' */

import { ApiError } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { field } from '../../lib/fields.js';
import { namesInput, saturateChoice, sourceNotice } from '../../lib/kernel_options.js';
import { card } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { fold, reportEdits, setNames, setTexts } from './parts.js';
import { compareStrings } from './strings.js';

const FEWEST_ROWS = 6;

/** A text area with numbered lines, and an error that points into it. */
function codeEditor() {
  const text = compareStrings().recipe;
  const area = el('textarea', {
    'name': 'source',
    'wrap': 'off',
    'spellcheck': 'false',
    'autocapitalize': 'off',
    'aria-label': text.code,
    'aria-describedby': 'source-error',
  });
  const gutter = el('div', { 'class': 'gutter', 'aria-hidden': 'true' });
  const problem = el('div', { id: 'source-error', class: 'problem', role: 'alert' });
  let faultyLine = 0;

  function number() {
    area.rows = Math.max(area.value.split('\n').length, FEWEST_ROWS);
    gutter.replaceChildren();
    for (let line = 1; line <= area.rows; line++) {
      gutter.append(el('div', { class: line === faultyLine && 'faulty' }, String(line)));
    }
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  function excerpt(line, column) {
    const lines = area.value.split('\n');
    const characters = [...lines[line - 1] ?? ''];
    const before = characters.slice(0, column - 1).join('');
    const [, word, after] = /^(\w+|.?)(.*)$/su.exec(characters.slice(column - 1).join('')) ?? [];
    const start = [...lines.slice(0, line - 1), before].join('\n').length;
    return [
      el('pre', {}, before, el('mark', {}, word || ' '), after),
      button(text.goTo(line, column), () => {
        area.focus();
        area.setSelectionRange(start, start + word.length);
      }),
    ];
  }

  return {
    area,
    element: el('div', {}, el('div', { class: 'editor' }, gutter, area), problem),
    /** @param {string} code */
    setCode(code) {
      if (area.value !== code) {
        area.value = code;
      }
      number();
    },
    /** @param {ApiError | null} error */
    setError(error) {
      faultyLine = error?.line ?? 0;
      area.setAttribute('aria-invalid', String(error !== null));
      fill(problem, error && el('p', { class: 'error' }, error.message),
        ...faultyLine ? excerpt(faultyLine, error?.column ?? 1) : []);
      number();
    },
  };
}

/**
 * @param {Ops} catalogue
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
export function recipeCard({ ops }, state, onChange) {
  const text = compareStrings().recipe;
  const editor = codeEditor();
  const method = el('select', { name: 'method' });
  const saturate = saturateChoice();
  const names = namesInput();
  const namesField = field(strings().options.names, names, strings().options.namesHint);
  const origin = el('span', { class: 'tag' });
  const revert = button(text.revert, () => {
    onChange({ source: '', names: '' }, 'chosen');
    method.focus();
  }, { class: 'quiet' });
  const notice = sourceNotice(editor.area).element;
  const code = fold('code', text.showCode,
    editor.element, notice, el('p', { class: 'hint' }, text.hint), namesField);
  /** @type {{method: string, code: string} | null} */
  let builtIn = null;

  function update() {
    const isOwn = state.source !== '';
    const methods = ops.find(({ name }) => name === state.op)?.methods ?? [];
    setNames(method, ['auto', ...methods], state.method);
    saturate.value = state.saturate;
    setTexts([names], state);
    method.disabled = isOwn;
    revert.hidden = namesField.hidden = notice.hidden = !isOwn;
    code.openWhen(isOwn);
    origin.hidden = !isOwn && !builtIn;
    fill(origin, isOwn ? text.own : builtIn && text.builtIn(builtIn.method));
    // Someone who has just emptied the editor is about to paste, and does not want it refilled.
    const isEmptied = document.activeElement === editor.area && editor.area.value === '';
    editor.setCode(isOwn || isEmptied ? state.source : builtIn?.code ?? '');
  }

  reportEdits([method, saturate, names, editor.area], onChange);
  editor.area.addEventListener('blur', () => state.source || update());

  return {
    element: card('recipe', [text.title, origin, revert], el('div', { class: 'stack' },
      el('div', { class: 'pair' },
        field(strings().kernel.method, method), field(strings().options.saturate, saturate)),
      code.element)),
    update,
    /** @param {Comparison | null} reply Null if the code on show is no longer the method's. */
    show(reply) {
      const isBuiltIn = reply && !state.source.trim();
      builtIn = isBuiltIn ? { method: reply.method, code: reply.plan.recipe } : null;
      update();
    },
    /**
     * @param {unknown} error `null` to clear it.
     * @returns {boolean} Whether the code is at fault.
     */
    showError(error) {
      const fault = error instanceof ApiError && error.field === 'source' ? error : null;
      editor.setError(fault);
      code.element.open ||= fault !== null;
      return fault !== null;
    },
  };
}
