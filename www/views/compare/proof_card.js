// Proves the recipe for every pair of inputs, on request, since that can take a while.

/** @import { OnChange, State } from './state.js' */
/** @import { Counterexample, Proof, Ruling } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { integer } from '../../lib/format.js';
import { card, messageOf, table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { faultList, fold, saveButton, verdict } from './parts.js';
import { proofJob } from './proof_job.js';
import { downloadSmt, recipeFields } from './requests.js';
import { compareStrings } from './strings.js';

/**
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 * @param {(example: Counterexample, reveal: boolean) => void} onCounterexample
 */
export function proofCard(state, onChange, onCounterexample) {
  const text = compareStrings().proof;
  const job = proofJob();
  const status = el('div', { role: 'status' });
  const body = el('div', { class: 'stack' });
  const problem = el('p', { class: 'error', role: 'alert' });
  const toggle = button(text.prove,
    () => (job.progressFor(state).isRunning ? job.cancel() : job.start(state)));
  const tools = fold('smt', text.elsewhere, el('footer', {},
    saveButton(text.smt, () => downloadSmt(state), problem),
    curlButton(() => ({ method: 'POST', path: 'proofs', body: recipeFields(state) }))));
  /** @type {ReturnType<typeof job.progressFor> | null} */
  let shown = null;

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
  function particulars({ verdict: kind, classes, engine, exact_method: exact, scope, findings }) {
    const reasons = new Set(Object.values(classes).flatMap(({ reason }) => reason ?? []));
    return [
      faultList(findings),
      table(text.byClass, text.columns, Object.entries(classes).map(classRow)),
      ...[...reasons].map((reason) => el('p', {}, reason)),
      kind !== 'exact' && exact && el('p', {}, text.exactMethod(exact), ' ',
        button(text.use(exact), () => {
          onChange({ method: exact, source: '', names: '' }, 'chosen');
          toggle.focus();
        }, { class: 'link' })),
      el('p', { class: 'hint' }, `${text.engines[engine]} ${scope}`),
    ];
  }

  function update() {
    const progress = job.progressFor(state);
    if (progress === shown) {
      return;
    }
    const { isRunning, proof, error } = progress;
    toggle.classList.toggle('primary', !isRunning && !proof);
    fill(toggle, isRunning ? text.cancel : text.prove);
    fill(status, proof
      ? el('p', { class: 'ruling' }, verdict(proof.verdict, text.headlines[proof.verdict]))
      : el('p', { class: isRunning ? 'placeholder loading' : 'hint' }, isRunning ? text.running : text.invitation));
    fill(body, ...proof ? particulars(proof) : []);
    fill(problem, error !== undefined && messageOf(error));
    const example = Object.values(proof?.classes ?? {}).find((each) => each.counterexample);
    if (example?.counterexample && shown?.isRunning) {
      onCounterexample(example.counterexample, false);
    }
    shown = progress;
  }

  return { element: card('proof', [text.title, toggle], status, body, problem, tools.element), update };
}
