// The stored runs: filters, one page of rows, and their export.

/** @import { StoredRun } from './types.js' */
/** @import { Change, State } from './view.js' */

import { download } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { keptFold } from '../../lib/drafts.js';
import { moment } from '../../lib/format.js';
import { card, empty, failure, loading, table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { statusTags } from '../planner/run_row.js';
import { loadPage, polled, withQuery } from './calls.js';
import { choice, exportButtons, isFaulty, kernelOf, nameOf, scopedForm, tools } from './parts.js';
import { words } from './strings.js';

/** @typedef {{chips: [string, string][], dtypes: string[]}} Offer */

export const NO_FILTERS = {
  search: '', kind: '', status: '', chip: '', op: '', dtype: '', shape: '', since: '', until: '',
};
const TYPING_MS = 250;

/**
 * @param {State} state
 * @param {Offer} offer
 */
function filterForm(state, { chips, dtypes }) {
  const { history: text, kinds } = words();
  const { kernel: fields, runs: { statuses } } = strings();
  const form = scopedForm('filter');
  /** @type {(label: string, name: keyof State, choices: (string | [string, string])[]) => Node} */
  const select = (label, name, choices) =>
    form.labelled(label, choice(name, [['', text.any], ...choices], state[name]));
  /** @type {(label: string, name: keyof State, type?: string) => Node} */
  const input = (label, name, type) => form.input(label, name, { type, value: state[name] });
  const more = keptFold('runs.filters', text.more, el('div', { class: 'run-filters' },
    select(text.kind, 'kind', Object.entries(kinds)),
    select(text.status, 'status', Object.entries(statuses)), select(fields.chip, 'chip', chips),
    input(fields.op, 'op'), select(fields.dtype, 'dtype', dtypes), input(fields.shape, 'shape'),
    input(text.since, 'since', 'date'), input(text.until, 'until', 'date')));
  more.open ||= Object.entries(state)
    .some(([key, value]) => key in NO_FILTERS && key !== 'search' && value);
  fill(form.element, input(text.search, 'search', 'search'), more, form.problem);
  return form;
}

/**
 * @param {StoredRun} run
 * @param {State} state
 * @param {Change} change
 */
function row(run, state, change) {
  const { history: text, kinds } = words();
  const id = String(run.id);
  const chosen = state.runs.split(',').filter(Boolean);
  const box = el('input', {
    'type': 'checkbox', 'checked': chosen.includes(id), 'aria-label': text.select(nameOf(run)),
    'data-key': `select-${id}`, 'disabled': run.kind === 'check',
  });
  box.addEventListener('change', () => change({
    runs: (box.checked ? [...chosen, id] : chosen.filter((other) => other !== id)).join(),
  }));
  const open = button(nameOf(run), () => change({ run: id }),
    { 'class': 'run-name', 'aria-current': state.run === id && 'true', 'data-key': `open-${id}` });
  return [el('div', { class: 'run-choice' }, box, open),
    el('span', { class: 'run-tags' }, ...statusTags(run)), kernelOf(run),
    el('span', { class: `tag ${run.kind}` }, kinds[run.kind]),
    moment(run.created_at, strings().locale)];
}

/** @param {StoredRun[]} runs */
function badNews(runs) {
  const faulty = runs.filter(isFaulty).length;
  return faulty > 0 && words().history.faulty(faulty, runs.length);
}

/** @param {(error: unknown) => void} report */
function backupButton(report) {
  const text = words().history;
  const element = button(text.backup, async () => {
    // A large database takes a while, and `disabled` would throw the focus away.
    if (element.getAttribute('aria-disabled') !== 'true') {
      element.setAttribute('aria-disabled', 'true');
      report(null);
      await download('GET', 'backup').catch(report);
      element.removeAttribute('aria-disabled');
    }
  }, { class: 'quiet', title: text.backupHint });
  return element;
}

/**
 * @param {AbortSignal} lifetime
 * @param {State} state
 * @param {Offer} offer
 * @param {Change} change
 * @param {(runs: StoredRun[]) => void} onListed
 */
export function historyCard(lifetime, state, offer, change, onListed) {
  const text = words().history;
  const form = filterForm(state, offer);
  const news = el('p', { class: 'run-verdict fail' });
  const body = el('div', {}, loading());
  const filters = () =>
    Object.fromEntries(Object.entries(state).filter(([key]) => key in NO_FILTERS));
  /** @type {{runs: StoredRun[], next: string} | null} */
  let page = null;
  let drawn = '';
  let typing = 0;
  /** @type {HTMLInputElement | null} */
  let typedIn = null;

  /** @param {AbortSignal} signal */
  const load = (signal) => loadPage(filters(), state.cursor, signal);
  const loader = polled(lifetime, load, (loaded) => {
    page = loaded;
    form.report(null);
    draw();
    onListed(loaded.runs);
  }, (error) => {
    page = null;
    drawn = '';
    fill(news);
    form.report(error);
    fill(form.problem);
    const atField = form.element.querySelector('[aria-invalid="true"]');
    fill(body, atField ? empty(text.fixFilter) : failure(error, loader.start), pager(''));
  });

  /** @param {string} next */
  function pager(next) {
    /** @type {(label: string, cursor: string, key: string) => Node} */
    const turn = (label, cursor, key) =>
      button(label, () => change({ cursor }), { 'class': 'quiet', 'data-key': key });
    return tools(state.cursor && turn(text.newest, '', next ? 'newest' : 'turn'),
      next && turn(text.older, next, 'turn'));
  }

  function draw() {
    const marks = page?.runs.map((run) => [run.id, run.status, run.label, run.wrong_output]);
    const wanted = JSON.stringify([marks, page?.next, state]);
    if (page && wanted !== drawn) {
      drawn = wanted;
      const narrowed = state.cursor || Object.values(filters()).some(Boolean);
      const rows = page.runs.map((run) => row(run, state, change));
      fill(news, badNews(page.runs));
      fill(body,
        rows.length > 0
          ? table(text.title, text.columns, rows)
          : empty(narrowed ? text.noMatch : text.none),
        el('footer', {}, rows.length > 0 && el('p', { class: 'hint' }, words().overlay.none),
          pager(page.next)));
    }
  }

  form.element.addEventListener('input', ({ target }) => {
    const apply = () => {
      // Back undoes a typed filter as a whole, not letter by letter.
      change({ ...form.values(), cursor: '' }, target === typedIn ? 'replace' : 'push');
      typedIn = target instanceof HTMLInputElement ? target : null;
    };
    clearTimeout(typing);
    typing = setTimeout(apply, target instanceof HTMLSelectElement ? 0 : TYPING_MS);
  });
  form.element.addEventListener('focusout', () => {
    typedIn = null;
  });

  const actions = tools(...exportButtons(filters, form.report), backupButton(form.report),
    curlButton(() => ({ method: 'GET', path: withQuery('runs', filters()) })));
  const element = card('run-history', [text.title, actions], news, form.element, body);
  return { element, load: loader.start, draw };
}
