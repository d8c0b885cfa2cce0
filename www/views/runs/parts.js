// Pieces that the cards of the runs view share.

/** @import { Attributes, Child } from '../../lib/dom.js' */
/** @import { Integer } from '../../lib/types.js' */
/** @import { Kind, StoredRun } from './types.js' */

import { download } from '../../lib/api.js';
import { chipLabel } from '../../lib/chip_label.js';
import { button, el, fill } from '../../lib/dom.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { withQuery } from './calls.js';
import { words } from './strings.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {{id: Integer, label: string}} run */
export function nameOf({ id, label }) {
  return [strings().runs.name(id), label].filter(Boolean).join(' · ');
}

/** @param {StoredRun} run */
export function shapesOf({ shape, shape2 }) {
  const [first, second] = [shape, shape2].map((each) => (each ? `[${each.join(',')}]` : ''));
  return { shape: first, shape2: second === first ? '' : second };
}

/** @param {StoredRun} run */
export function kernelOf(run) {
  const types = run.input_types ?? run.dtype;
  const name = ['check', 'sweep'].includes(run.kind) ? run.kernel_name : run.op;
  const chip = run.chip && chipLabel({ ...run.chip_figures, name: run.chip });
  return [chip, name, types, ...Object.values(shapesOf(run))].filter(Boolean).join(' · ');
}

/** @param {StoredRun['request']} request Its own tiling numbers as C++, or nothing. */
export function tilingText(request) {
  return Object.entries({ ...request?.tiling, compare_count: request?.compare_count })
    .flatMap(([name, value]) => (value === undefined ? [] : [`${name} = ${value};`])).join('\n');
}

/** @param {StoredRun} run */
export const isFaulty = ({ wrong_output: wrong, verdict }) => Boolean(wrong) || verdict === 'fail';

/** @param {StoredRun['kind']} kind */
export function timeTag(kind) {
  return el('span', { class: `tag ${kind}` }, words().times[kind]);
}

/**
 * @param {string} name
 * @param {(string | [string, string])[]} choices Each a value, or a value and its wording.
 * @param {string} [value] Added if it is not on offer: the server judges it.
 */
export function choice(name, choices, value) {
  const pairs = choices.map((each) => (Array.isArray(each) ? each : [each, each]));
  if (value && pairs.every(([offered]) => offered !== value)) {
    pairs.push([value, value]);
  }
  return el('select', { name }, ...pairs.map(([offered, wording]) =>
    el('option', { value: offered, selected: offered === value }, wording)));
}

/**
 * A form that shows each refusal at its field, or else in `problem`.
 * @param {string} scope Keeps ids apart, since several forms here have a field named `chip`.
 */
export function scopedForm(scope) {
  const element = el('form');
  const problem = el('p', { class: 'error', role: 'alert' });
  let busy = false;

  /**
   * @param {string} label
   * @param {Control} control
   * @param {Child} [hint]
   */
  function labelled(label, control, hint) {
    const { name } = control;
    control.name = `${scope}-${name}`;
    const made = field(label, /** @type {HTMLInputElement} */ (control), hint);
    control.name = name;
    return made;
  }

  /** @param {unknown} error `null` to clear it. */
  function report(error) {
    fill(problem, !showFieldError(element, error) && error !== null && messageOf(error));
  }

  /** @param {() => Promise<unknown>} action Dropped during another, as on a double click. */
  async function attempt(action) {
    if (!busy) {
      busy = true;
      report(null);
      await action().catch(report);
      busy = false;
    }
  }

  element.addEventListener('submit', (event) => event.preventDefault());
  return {
    element, problem, labelled, report, attempt,
    /** @type {(label: string, name: string, attributes?: Attributes) => HTMLElement} */
    input: (label, name, attributes) => labelled(label, textInput(name, attributes)),
    /** @param {() => Promise<unknown>} action */
    onSubmit: (action) => element.addEventListener('submit', () => attempt(action)),
    /** @returns {Record<string, string>} */
    values: () => Object.fromEntries([...element.querySelectorAll('.field > [name]')].map((each) => {
      const { name, value } = /** @type {Control} */ (each);
      // A Chinese keyboard types full-width commas and digits; prose keeps them.
      const prose = ['label', 'note', 'search'].includes(name);
      return [name, prose ? value : value.normalize('NFKC').trim()];
    })),
  };
}

/** @param {Child[]} children */
export const pair = (...children) => el('div', { class: 'pair' }, ...children);

/** @param {Child[]} children */
export const tools = (...children) => el('div', { class: 'run-tools' }, ...children);

/**
 * @param {() => Record<string, string>} query Filters, or `ids`.
 * @param {(error: unknown) => void} onError
 */
export function exportButtons(query, onError) {
  return ['json', 'csv'].map((format) => button(words().exportAs(format.toUpperCase()),
    () => download('GET', withQuery('runs/export', { ...query(), format })).catch(onError),
    { class: 'quiet' }));
}
