// Compare: holds the state, asks the server, and hands the replies to its cards.

/** @import { OnChange, State } from './state.js' */
/** @import { Comparison } from './types.js' */

import { api } from '../../lib/api.js';
import { button, el } from '../../lib/dom.js';
import { showFieldError } from '../../lib/fields.js';
import { setFocus, takeFocus } from '../../lib/focus.js';
import { latest } from '../../lib/latest.js';
import { messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { answerBanner } from './answer.js';
import { inputsCard } from './inputs_card.js';
import { proofCard } from './proof_card.js';
import { proofJob } from './proof_job.js';
import { recipeCard } from './recipe_card.js';
import { compare, recipeKey } from './requests.js';
import { resultCard } from './result_card.js';
import { changed, exampleOf, EXAMPLES, followingFocus, loadState, saveState } from './state.js';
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
      const current = state.chip === EXAMPLES.infinity.chip && exampleOf(state);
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
  const job = proofJob();
  /** @type {Comparison | string} Or why there is none. */
  let outcome = strings().common.loading;
  let shownRecipe = '';
  let typingTimer = 0;
  /** A counterexample opened since the last change is newer than that change's reply. */
  let tracesProof = false;

  const examples = exampleBar(state, change);
  const answer = answerBanner();
  const inputs = inputsCard(lifetime, chips, ops, state, change);
  const recipe = recipeCard(ops, state, change);
  const trace = traceCard(state, change);
  const result = resultCard(state, change, (index) => {
    change({ trace: String(index) }, 'chosen');
    trace.reveal();
  });
  const proof = proofCard(state, change, (example, reveal) => {
    tracesProof = true;
    trace.showCounterexample(example);
    if (reveal) {
      trace.reveal();
    }
  });
  const element = el('div', { class: 'view compare' },
    examples.element, answer.element,
    el('div', { class: 'column' }, inputs.element, recipe.element),
    el('div', { class: 'column' }, proof.element, result.element, trace.element));
  const loader = latest(lifetime, (signal) => compare({ ...state }, signal), showReply, (error) => {
    const isAtField = showError(error);
    showNothing(isAtField ? text.noResult(messageOf(error)) : text.failed);
    if (!isAtField) {
      result.fail(error, load);
    }
  });

  function update() {
    job.follow(state);
    [examples, inputs, recipe, trace, proof].forEach((part) => part.update());
    answer.show(outcome, job.progressFor(state).proof);
  }

  /** @param {Comparison} reply */
  function showReply(reply) {
    // A link may spell a name in any way that the API accepts, and a .npy brings its own type.
    const settled = { chip: reply.plan.chip, op: reply.plan.op, dtype: reply.dtype };
    if (JSON.stringify(state) !== JSON.stringify({ ...state, ...settled })) {
      saveState(Object.assign(state, settled), 'replace');
    }
    shownRecipe = recipeKey(state);
    outcome = reply;
    element.setAttribute('aria-busy', 'false');
    showError(null);
    recipe.show(reply);
    result.show(reply);
    if (!tracesProof) {
      trace.showElement(reply);
    }
    update();
  }

  /**
   * @param {unknown} error `null` to clear them all.
   * @returns {boolean} Whether it was shown at a field.
   */
  function showError(error) {
    return [showFieldError(element, error), recipe.showError(error)].includes(true);
  }

  /** @param {string} why */
  function showNothing(why) {
    outcome = why;
    element.setAttribute('aria-busy', 'false');
    result.clear();
    if (!tracesProof) {
      trace.clear();
    }
    if (shownRecipe !== recipeKey(state)) {
      recipe.show(null);
    }
    update();
  }

  function load() {
    if (state.x1.trim() && state.x2.trim()) {
      element.setAttribute('aria-busy', 'true');
      loader.start();
    } else {
      showError(null);
      showNothing(text.needInputs);
    }
  }

  function settle() {
    typingTimer = 0;
    saveState(state, 'replace');
    load();
  }

  /**
   * @param {Partial<State>} fields
   * @param {'typed' | 'chosen'} how
   */
  function change(fields, how) {
    // An example or a file sets several fields at once, and those are not the user's own choice.
    if (Object.keys(fields).length === 1) {
      setFocus('compare', fields);
    }
    Object.assign(state, changed(state, fields));
    // Browsers limit how often the URL may change, so further keys wait for a pause.
    if (how === 'chosen' || !typingTimer) {
      saveState(state, how === 'typed' ? 'replace' : 'push');
    }
    tracesProof = false;
    update();
    loader.cancel();
    element.setAttribute('aria-busy', 'true');
    clearTimeout(typingTimer);
    typingTimer = setTimeout(settle, how === 'typed' ? TYPING_PAUSE_MS : 0);
  }

  const followed = followingFocus(state, takeFocus('compare'));
  if (Object.keys(followed).length > 0) {
    saveState(Object.assign(state, changed(state, followed)), 'replace');
  }
  job.addEventListener('change', update, { signal: lifetime });
  lifetime.addEventListener('abort', () => clearTimeout(typingTimer));
  update();
  load();
  return element;
}
