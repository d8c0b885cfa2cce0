// Starts a benchmark, and shows the progress of live ones.

/** @import { Integer, Ops } from '../../lib/types.js' */
/** @import { StoredRun } from './types.js' */

import { api, asInteger, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard, keepDraft } from '../../lib/drafts.js';
import { setChoices } from '../../lib/fields.js';
import { percent } from '../../lib/format.js';
import { kernelOptions, optionFields } from '../../lib/kernel_options.js';
import { schemeHint, SCHEMES } from '../../lib/schemes.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { isLive } from './calls.js';
import { choice, nameOf, pair, scopedForm, tools } from './parts.js';

/**
 * @param {HTMLSelectElement} chip
 * @param {Ops} ops
 * @param {(id: Integer) => void} onStarted
 * @param {() => void} onCancelled
 */
export function startCard(chip, { ops, dtypes }, onStarted, onCancelled) {
  const { benchmark: text, kernel: fields, common, runs: runText } = strings();
  const form = scopedForm('start');
  const op = choice('op', ops.map(({ name }) => name), 'less_equal');
  const method = choice('method', []);
  const scheme = choice('scheme', SCHEMES);
  const options = kernelOptions();
  const live = el('ul', { class: 'card run-live' });
  let drawn = '';

  function offerMethods() {
    const offered = ops.find(({ name }) => name === op.value)?.methods ?? [];
    setChoices(method, [...new Set(['auto', ...offered])].map((name) => ({ name })), 'auto');
  }

  function body() {
    const { block_dims: blockDims, repeats, seed, shape2, ...rest } = form.values();
    const listed = blockDims.split(/[\s,、]+/).filter(Boolean).map(asInteger);
    return {
      ...rest,
      ...optionFields(options.values()),
      shape2: shape2 || undefined,
      block_dims: listed.length > 0 ? listed : undefined,
      repeats: repeats ? asInteger(repeats) : undefined,
      seed: seed ? asInteger(seed) : undefined,
    };
  }

  /** @param {StoredRun} run */
  function liveRow(run) {
    return el('li', {}, el('span', {}, runText.name(run.id)),
      el('progress', { 'aria-label': nameOf(run) }), el('span', { class: 'hint' }),
      button(common.cancel, () => api.cancelRun(run.id).then(onCancelled, form.report),
        { 'class': 'quiet', 'data-key': `cancel-${run.id}` }));
  }

  op.addEventListener('change', offerMethods);
  offerMethods();
  form.onSubmit(async () => onStarted((await request('POST', 'runs', undefined, body())).id));
  fill(form.element,
    el('p', { class: 'hint' }, text.about),
    pair(form.labelled(fields.chip, chip), form.labelled(fields.dtype, choice('dtype', dtypes))),
    pair(form.labelled(fields.op, op), form.labelled(fields.method, method)),
    pair(form.input(fields.shape, 'shape', { value: '32,128,1024' }),
      form.input(fields.shape2, 'shape2', { placeholder: fields.sameShape })),
    pair(form.input(text.blockDims, 'block_dims', { value: '8, 24, 48, 49', placeholder: text.wholeSweep }),
      form.input(text.repeats, 'repeats', { inputmode: 'numeric', value: 3 })),
    form.labelled(fields.scheme, scheme, schemeHint(scheme)),
    pair(form.input(text.label, 'label', { placeholder: common.optional }),
      form.input(text.seed, 'seed', { inputmode: 'numeric', placeholder: '0' })),
    options.element, form.problem,
    el('footer', {}, el('button', {}, text.start),
      tools(curlButton(() => ({ method: 'POST', path: 'runs', body: body() })))));

  return {
    element: el('div', { class: 'run-start' },
      foldedCard('run-benchmark', text.title, form.element), live),
    draft: keepDraft('runs.start', form.element),
    /** @param {StoredRun[]} runs */
    showProgress(runs) {
      const shown = runs.filter(isLive).sort((a, b) => Number(a.id) - Number(b.id));
      const ids = shown.map(({ id }) => id).join();
      // Redrawing at every poll would take a button from under the pointer.
      if (ids !== drawn) {
        drawn = ids;
        fill(live, ...shown.map(liveRow));
      }
      shown.forEach(({ status, progress }, index) => {
        const [, bar, figure] = live.children[index].children;
        bar.setAttribute('value', String(progress));
        fill(figure, status === 'queued' ? runText.statuses.queued : percent(progress));
      });
    },
  };
}
