// One run: its points, its label and note, and its removal.

/** @import { FullRun } from './types.js' */

import { api, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { moment } from '../../lib/format.js';
import { card, empty } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { link } from '../../lib/url_state.js';
import { isLive, runPath } from './calls.js';
import { exportButtons, kernelOf, nameOf, scopedForm, shapesOf, timeTag, tools } from './parts.js';
import { pointsTable } from './points.js';
import { words } from './strings.js';

/**
 * @typedef {object} Listeners
 * @property {() => void} onSaved
 * @property {(id: string) => void} onDeleted
 * @property {() => void} onClose
 */

/** @param {FullRun} run */
function plannerLink(run) {
  const { id, chip, op, dtype, method } = run;
  const kernel = { chip, op, dtype: dtype ?? '', method: method ?? 'auto', ...shapesOf(run) };
  return run.request && el('a', { href: link({ view: 'planner', ...kernel, runs: String(id) }) },
    words().detail.toPlanner);
}

/**
 * Deleting takes two clicks, since a measurement cannot be brought back.
 * @param {() => void} remove
 */
function removal(remove) {
  const text = words().detail;
  const element = tools();
  const keyed = { 'class': 'quiet', 'data-key': 'remove' };
  const ask = () => fill(element,
    button(text.confirmRemove, remove, { class: 'quiet error' }), button(text.keep, offer, keyed));

  function offer() {
    fill(element, button(text.remove, ask, keyed));
  }

  offer();
  return element;
}

/**
 * Made once for each run that is opened, so that polling never disturbs typing.
 * @param {FullRun} run
 * @param {Listeners} listeners
 */
function editor(run, { onSaved, onDeleted }) {
  const { detail: text, fields } = words();
  const form = scopedForm('edit');
  const saved = el('span', { class: 'hint', role: 'status' });
  const remove = removal(() =>
    form.attempt(() => api.deleteRun(run.id).then(() => onDeleted(String(run.id)))));
  form.element.addEventListener('input', () => fill(saved));
  form.onSubmit(async () => {
    await request('PATCH', runPath(run.id), undefined, form.values());
    fill(saved, text.saved);
    onSaved();
  });
  fill(form.element,
    el('div', { class: 'run-edit' }, form.input(fields.label, 'label', { value: run.label }),
      form.labelled(text.note, el('textarea', { name: 'note', rows: 2 }, run.note))),
    form.problem,
    el('footer', {}, el('button', {}, text.save), saved, plannerLink(run),
      tools(...exportButtons(() => ({ ids: String(run.id) }), form.report),
        curlButton(() => ({ method: 'GET', path: runPath(run.id) })), remove)));
  return { id: run.id, element: form.element, remove };
}

/** @param {Listeners} listeners */
export function detailCard(listeners) {
  const title = el('span');
  const tags = el('span', { class: 'run-tags' });
  const body = el('div', { class: 'run-stack' });
  const slot = el('div');
  const element = card('run-detail',
    [title, tags, tools(button(words().close, listeners.onClose, { class: 'quiet' }))], body, slot);
  element.hidden = true;
  element.tabIndex = -1;
  /** @type {ReturnType<typeof editor> | undefined} */
  let editing;

  /**
   * @param {string} id Empty if no run is open.
   * @param {FullRun | undefined} run
   */
  function show(id, run) {
    element.hidden = !id;
    if (editing?.id !== run?.id) {
      editing = run && editor(run, listeners);
      fill(slot, editing?.element);
    }
    if (!run || !editing) {
      fill(title, words().run(id));
      fill(tags);
      fill(body, empty(words().detail.missing));
      return;
    }
    const facts = [kernelOf(run), run.kernel_name, run.method, run.scheme, run.host?.cpu,
      moment(run.created_at, strings().locale)];
    editing.remove.hidden = isLive(run);
    fill(title, nameOf(run));
    fill(tags, timeTag(run.kind),
      el('span', { class: `tag ${run.status}` }, words().statuses[run.status]));
    fill(body, el('p', { class: 'hint' }, facts.filter(Boolean).join(' · ')),
      run.error && el('p', { class: 'error' }, run.error), pointsTable(run));
  }

  return { element, show };
}
