// A run's label and note. Unsaved text outlives the view, and never overwrites a teammate's unseen.

/** @import { StoredRun } from './types.js' */

import { ApiError, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { textInput } from '../../lib/fields.js';
import { recall, remember } from '../../lib/memory.js';
import { strings } from '../../lib/strings.js';
import { runPath } from './calls.js';
import { scopedForm } from './parts.js';
import { words } from './strings.js';

const CONFLICT = 409;

/** @typedef {{text: string, previous: string}} Draft `previous` is the text that was edited. */

/**
 * @param {StoredRun} run
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {() => void} onChange
 */
function sharedText(run, control, onChange) {
  const text = words().detail;
  const name = /** @type {'label' | 'note'} */ (control.name);
  const key = `runs.${run.id}.${run.created_at}.${name}`;
  const conflict = el('div', { class: 'run-conflict', role: 'alert' });
  let stored = run[name];
  /** @type {() => Draft | null} */
  const draft = () => recall(key, null);

  /** @param {Draft | null} wanted */
  function keep(wanted) {
    const kept = wanted?.text === stored ? null : wanted;
    remember(key, kept);
    if (control.value !== (kept?.text ?? stored)) {
      control.value = kept?.text ?? stored;
    }
    conflict.hidden = !kept || kept.previous === stored;
    fill(conflict, ...kept && !conflict.hidden ? choices(kept.text) : []);
  }

  /** @param {string} mine */
  function choices(mine) {
    /** @type {(label: string, result: string) => Node} */
    const settle = (label, result) => button(label, () => {
      keep({ text: result, previous: stored });
      control.focus();
      onChange();
    });
    const both = [stored, mine].filter(Boolean).join(name === 'note' ? '\n' : '; ');
    return [el('p', {}, text.conflict[name]), el('pre', {}, stored || '–'), el('footer', {},
      settle(text.keepBoth, both), settle(text.keepMine, mine), settle(text.keepTheirs, stored))];
  }

  control.addEventListener('input', () => {
    keep({ text: control.value, previous: draft()?.previous ?? stored });
    onChange();
  });
  keep(draft());

  return {
    conflict,
    /** @returns {Record<string, string>} Its part of a request. Empty if it is unchanged. */
    change() {
      const kept = draft();
      return kept ? { [name]: kept.text, [`previous_${name}`]: kept.previous } : {};
    },
    /**
     * @param {StoredRun} latest
     * @param {Record<string, string>} saved The request that made it so, if that was the user's.
     */
    follow(latest, saved) {
      const kept = draft();
      stored = latest[name];
      keep(kept && name in saved ? { ...kept, previous: stored } : kept);
    },
  };
}

/**
 * @param {StoredRun} run
 * @param {() => void} reload
 */
export function runEditor(run, reload) {
  const text = words().detail;
  const form = scopedForm('edit');
  const status = el('span', { class: 'hint', role: 'status' });
  const [label, note] = [textInput('label'), el('textarea', { name: 'note', rows: 2 })];
  const texts = [label, note].map((control) => sharedText(run, control, showStatus));
  /** @type {() => Record<string, string>} */
  const changes = () => Object.assign({}, ...texts.map(({ change }) => change()));
  const isChanged = () => Object.keys(changes()).length > 0;

  function showStatus() {
    form.report(null);
    fill(status, isChanged() && text.unsaved);
  }

  /** @type {(latest: StoredRun, saved?: Record<string, string>) => void} */
  const follow = (latest, saved = {}) => texts.forEach((each) => each.follow(latest, saved));

  /** @param {unknown} error */
  async function showConflict(error) {
    if (!(error instanceof ApiError && error.status === CONFLICT)) {
      throw error;
    }
    follow(await request('GET', runPath(run.id)));
  }

  form.onSubmit(async () => {
    const body = changes();
    if (isChanged()) {
      await request('PATCH', runPath(run.id), undefined, body)
        .then((latest) => follow(latest, body), showConflict);
      reload();
    }
    fill(status, isChanged() ? text.unsaved : text.saved);
  });
  fill(form.element,
    el('div', { class: 'run-edit' },
      form.labelled(strings().benchmark.label, label), form.labelled(text.note, note)),
    ...texts.map(({ conflict }) => conflict), form.problem);
  showStatus();
  return { form, follow, controls: [el('button', {}, text.save), status] };
}
