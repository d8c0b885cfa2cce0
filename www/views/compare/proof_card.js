// Proves the recipe for every pair of inputs, on request, since that can take a while.

/** @import { OnChange, State } from './state.js' */
/** @import { Counterexample, Proof, Ruling } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { integer } from '../../lib/format.js';
import { latest } from '../../lib/latest.js';
import { card, messageOf, table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { faultList, saveButton, verdict } from './parts.js';
import { downloadSmt, prove, recipeFields } from './requests.js';
import { compareStrings } from './strings.js';

/**
 * @param {AbortSignal} lifetime
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 * @param {(example: Counterexample, reveal: boolean) => void} onCounterexample
 */
export function proofCard(lifetime, state, onChange, onCounterexample) {
  const text = compareStrings().proof;
  const status = el('div', { role: 'status' });
  const body = el('div', { class: 'stack' });
  const problem = el('p', { class: 'error', role: 'alert' });
  const toggle = button(text.prove, () => (isRunning ? reset() : start()));
  let isRunning = false;

  const loader = latest(lifetime, (signal) => prove(state, signal), show, (error) => {
    reset();
    fill(problem, messageOf(error));
  });

  /**
   * @param {boolean} running
   * @param {Node} news
   */
  function setStatus(running, news) {
    isRunning = running;
    toggle.classList.toggle('primary', !running);
    fill(toggle, running ? text.cancel : text.prove);
    fill(status, news);
    fill(body);
    fill(problem);
  }

  function reset() {
    loader.cancel();
    setStatus(false, el('p', { class: 'hint' }, text.invitation));
  }

  function start() {
    setStatus(true, el('p', { class: 'placeholder loading' }, text.running));
    loader.start();
  }

  /** @param {[string, Ruling]} entry */
  function classRow([name, { verdict: kind, pairs, wrong_pairs: wrong, counterexample }]) {
    return [
      text.classes[name] ?? name,
      verdict(kind, text.verdicts[kind]),
      pairs === undefined ? text.notCounted : `${integer(wrong ?? null)} / ${integer(pairs)}`,
      counterexample
        ? button(text.open, () => onCounterexample(counterexample, true), { class: 'link' })
        : '–',
    ];
  }

  /** @param {Proof} proof */
  function show({ verdict: kind, classes, engine, exact_method: exact, scope, findings }) {
    const rulings = Object.values(classes);
    const reasons = new Set(rulings.flatMap(({ reason }) => reason ?? []));
    setStatus(false, el('p', { class: 'headline' }, verdict(kind, text.headlines[kind])));
    fill(body,
      faultList(findings),
      table(text.byClass, text.columns, Object.entries(classes).map(classRow)),
      ...[...reasons].map((reason) => el('p', {}, reason)),
      kind !== 'exact' && exact && el('p', {}, text.exactMethod(exact), ' ',
        button(text.use(exact), () => {
          onChange({ method: exact, source: '', names: '' }, 'chosen');
          toggle.focus();
        }, { class: 'link' })),
      el('p', { class: 'hint' }, `${text.engines[engine]} ${scope}`));
    const example = rulings.find(({ counterexample }) => counterexample)?.counterexample;
    if (example) {
      onCounterexample(example, false);
    }
  }

  reset();
  return {
    element: card('proof', [text.title, toggle], status, body, problem, el('footer', {},
      saveButton(text.smt, () => downloadSmt(state), problem),
      curlButton(() => ({ method: 'POST', path: 'proofs', body: recipeFields(state) })))),
    reset,
  };
}
