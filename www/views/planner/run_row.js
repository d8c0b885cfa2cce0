// One stored run in a list.

/** @import { Look } from '../../charts/block_dim_chart.js' */
/** @import { KernelForm, RunSummary } from '../../lib/types.js' */

import { swatch } from '../../charts/block_dim_chart.js';
import { button, el, fill } from '../../lib/dom.js';
import { moment } from '../../lib/format.js';
import { strings } from '../../lib/strings.js';
import { link } from '../../lib/url_state.js';

/** @typedef {(run: RunSummary) => void} RunAction */
/** @typedef {Record<'toggle' | 'load' | 'cancel' | 'remove', RunAction>} RunActions */

/** @param {RunSummary} run */
export function isActive({ status }) {
  return status === 'queued' || status === 'running';
}

/** @param {Pick<RunSummary, 'id' | 'label'>} run */
export function runName({ id, label }) {
  const name = strings().runs.name(id);
  return label ? `${name} · ${label}` : name;
}

/**
 * What the run states of its kernel, as the form holds it: an empty `shape2` follows `shape`.
 * @param {RunSummary} run
 * @returns {Partial<KernelForm>}
 */
export function runFields({ chip, op, dtype, method, scheme, shape, shape2 }) {
  const [first, second] = [shape, shape2 ?? shape].map((each) => each && `[${each.join(',')}]`);
  const fields = {
    chip, op, dtype, method, scheme, shape: first, shape2: second === first ? '' : second,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

/** @param {RunSummary} run */
const isOfOperator = ({ kind }) => kind === 'check' || kind === 'sweep';

/** @param {RunSummary} run */
export function runKernel(run) {
  const name = isOfOperator(run) && { op: run.kernel_name };
  return Object.values({ ...runFields(run), ...name }).filter(Boolean).join(' · ');
}

/**
 * "Done" would read as a pass, so a verdict or a wrong output takes its place.
 * @param {Pick<RunSummary, 'status' | 'verdict' | 'wrong_output'>} run
 */
export function statusTags({ status, verdict, wrong_output: wrong }) {
  const text = strings().runs;
  return [
    wrong && el('span', { class: 'tag error' }, text.wrongOutput),
    !(wrong && status === 'done') && el('span', { class: `tag ${verdict ?? status}` },
      verdict ? text.verdicts[verdict] : text.statuses[status]),
  ];
}

/**
 * Deleting takes two clicks, since a measurement cannot be brought back.
 * @param {RunSummary} run
 * @param {RunActions} actions
 */
function buttons(run, actions) {
  const text = strings().runs;
  const element = el('div', { class: 'actions' });
  const plain = { class: 'quiet' };
  const keyed = { ...plain, 'data-key': `remove-${run.id}` };
  let sent = false;

  /** @param {'cancel' | 'remove'} action A double click sends it once. */
  const once = (action) => () => {
    if (!sent) {
      sent = true;
      actions[action](run);
    }
  };

  function offer() {
    const isKernel = !isOfOperator(run) && run.request && run.shape;
    fill(element, isKernel && button(text.load, () => actions.load(run), plain),
      isActive(run)
        ? button(strings().common.cancel, once('cancel'), keyed)
        : button(text.remove, ask, keyed));
  }

  function ask() {
    fill(element, button(text.confirmRemove, once('remove'), { class: 'quiet error' }),
      button(text.keep, offer, keyed));
  }

  offer();
  return element;
}

/**
 * @param {RunSummary} run
 * @param {Look | undefined} look How the chart draws it, if it does.
 * @param {RunActions} actions
 */
export function runRow(run, look, actions) {
  const { runs: text, locale } = strings();
  const shown = el('input', {
    'type': 'checkbox', 'checked': Boolean(look), 'title': text.show, 'data-key': `show-${run.id}`,
  });
  shown.addEventListener('change', () => actions.toggle(run));
  const origin = [moment(run.created_at, locale), run.host?.cpu].filter(Boolean).join(' · ');
  return el('li', { 'data-run': run.id },
    el('div', { class: 'about' },
      isOfOperator(run)
        ? el('a', { class: 'name', href: link({ view: 'runs', run: String(run.id) }) }, runName(run))
        : el('label', {}, shown, el('span', { class: 'name' }, runName(run)), look && swatch(look)),
      el('p', { class: 'hint' }, runKernel(run)),
      el('p', { class: 'hint' }, origin),
      run.error && el('p', { class: 'error' }, run.error)),
    el('div', { class: 'state' },
      run.status === 'running'
      && el('progress', { 'value': run.progress, 'aria-label': runName(run) }),
      el('span', { class: `tag ${run.kind}` }, text.kinds[run.kind]),
      ...statusTags(run),
      buttons(run, actions)));
}
