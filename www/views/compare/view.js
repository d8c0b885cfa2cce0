// Compare: holds the state, asks the server, and hands the replies to its cards.

/** @import { OnChange, State } from './state.js' */

import { api } from '../../lib/api.js';
import { button, el } from '../../lib/dom.js';
import { showFieldError } from '../../lib/fields.js';
import { latest } from '../../lib/latest.js';
import { inputsCard } from './inputs_card.js';
import { proofCard } from './proof_card.js';
import { recipeCard } from './recipe_card.js';
import { compare, recipeFields } from './requests.js';
import { resultCard } from './result_card.js';
import { EXAMPLES, loadState, saveState } from './state.js';
import { compareStrings } from './strings.js';
import { traceCard } from './trace_card.js';

const TYPING_PAUSE_MS = 250;

/**
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
function exampleBar(state, onChange) {
  const text = compareStrings().examples;
  const names = /** @type {(keyof typeof EXAMPLES)[]} */ (Object.keys(EXAMPLES));
  const buttons = names.map((name) => button(text[name].name, () => onChange(EXAMPLES[name], 'chosen')));
  const story = el('p', { class: 'hint' });
  return {
    element: el('div', { 'class': 'examples', 'role': 'group', 'aria-label': text.title },
      el('h2', {}, text.title), ...buttons, story),
    update() {
      const current = names.find((name) =>
        JSON.stringify(EXAMPLES[name]) === JSON.stringify({ ...state, trace: '' }));
      buttons.forEach((each, i) => each.setAttribute('aria-pressed', String(names[i] === current)));
      story.textContent = current ? text[current].story : '';
    },
  };
}

/** @param {AbortSignal} lifetime */
export async function compareView(lifetime) {
  const [{ chips }, ops] = await Promise.all([api.chips(lifetime), api.ops(lifetime)]);
  const text = compareStrings().result;
  const state = loadState();
  const recipeKey = () => JSON.stringify(recipeFields(state));
  let shownRecipe = '';
  let typingTimer = 0;
  /** A counterexample opened since the last change is newer than that change's reply. */
  let tracesProof = false;

  const examples = exampleBar(state, change);
  const inputs = inputsCard(chips, ops, state, change);
  const recipe = recipeCard(ops, state, change);
  const trace = traceCard(state, change);
  const result = resultCard(state, (index) => {
    change({ trace: String(index) }, 'chosen');
    trace.element.scrollIntoView({ block: 'nearest' });
  });
  const proof = proofCard(lifetime, state, change, (example, reveal) => {
    tracesProof = true;
    trace.showCounterexample(example);
    if (reveal) {
      trace.element.focus();
    }
  });
  const element = el('div', { class: 'view compare' },
    examples.element,
    el('div', { class: 'column' }, inputs.element),
    el('div', { class: 'column' }, recipe.element, proof.element),
    el('div', { class: 'column' }, result.element, trace.element));
  const update = () => [examples, inputs, recipe, trace].forEach((part) => part.update());

  const loader = latest(lifetime, (signal) => compare({ ...state }, signal),
    (reply) => {
      // A link may spell a name in any way that the API accepts, and a .npy brings its own type.
      Object.assign(state, { chip: reply.plan.chip, op: reply.plan.op, dtype: reply.dtype });
      shownRecipe = recipeKey();
      showError(null);
      recipe.show(reply);
      result.show(reply);
      if (!tracesProof) {
        trace.showElement(reply);
      }
      update();
    },
    (error) => {
      showNothing(text.fixField);
      if (!showError(error)) {
        result.fail(error, load);
      }
    });

  /**
   * @param {unknown} error `null` to clear them all.
   * @returns {boolean} Whether it was shown at a field.
   */
  function showError(error) {
    return [showFieldError(element, error), recipe.showError(error)].includes(true);
  }

  /** @param {string} why */
  function showNothing(why) {
    result.clear(why);
    if (!tracesProof) {
      trace.clear();
    }
    if (shownRecipe !== recipeKey()) {
      recipe.show(null);
    }
  }

  function load() {
    if (state.x1.trim() && state.x2.trim()) {
      result.wait();
      loader.start();
    } else {
      showError(null);
      showNothing(text.needInputs);
    }
  }

  /** @param {'push' | 'replace'} entry */
  function commit(entry) {
    saveState(state, entry);
    load();
  }

  /**
   * @param {Partial<State>} fields
   * @param {'typed' | 'chosen'} how
   */
  function change(fields, how) {
    const before = recipeKey();
    // An element was chosen in these tensors, and others may not have it.
    const isOtherData = ['x1', 'x2', 'shape', 'shape2'].some((name) => name in fields);
    Object.assign(state, isOtherData && { trace: '' }, fields);
    if (recipeKey() !== before) {
      proof.reset();
    }
    tracesProof = false;
    update();
    loader.cancel();
    result.wait();
    clearTimeout(typingTimer);
    if (how === 'typed') {
      typingTimer = setTimeout(commit, TYPING_PAUSE_MS, 'replace');
    } else {
      commit('push');
    }
  }

  lifetime.addEventListener('abort', () => clearTimeout(typingTimer));
  update();
  load();
  return element;
}
