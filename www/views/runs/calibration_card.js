// Fits a chip's estimates to its device runs: preview, apply and undo.

/** @import { Calibration } from './types.js' */

import { request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard, keepDraft } from '../../lib/drafts.js';
import { moment, percent } from '../../lib/format.js';
import { latest } from '../../lib/latest.js';
import { table } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { calibrationPath, loadCalibration } from './calls.js';
import { scopedForm, tools } from './parts.js';
import { words } from './strings.js';

/** @param {Calibration} calibration */
function fit(calibration) {
  const { applied, created_at: createdAt, factors, left_out_error: errors } = calibration;
  const unused = calibration.unused_runs;
  const text = words().calibration;
  const { before, after } = errors;
  const scales = [factors.launch, factors.core, factors.memory].map((each) => each.toFixed(2));
  return [
    el('p', {}, applied && createdAt ? text.inForce(moment(createdAt, strings().locale)) : text.previewed),
    table(text.columns[0], text.columns, [
      [text.median, percent(before.median), percent(after.median)],
      [text.ninetieth, percent(before.ninetieth), percent(after.ninetieth)],
    ]),
    el('p', { class: 'hint' }, text.basis(errors.points, errors.runs), ' ',
      text.factors(...scales)),
    unused && Object.values(unused).some(Boolean) && el('p', { class: 'hint' },
      text.unused(unused.custom + unused.unknown_origin, unused.no_recipe, unused.other)),
    !applied && !errors.improves && el('p', {}, text.noGain),
  ];
}

/**
 * @param {AbortSignal} lifetime
 * @param {HTMLSelectElement} chip
 * @param {() => void} onChanged Estimates have changed.
 */
export function calibrationCard(lifetime, chip, onChanged) {
  const text = words().calibration;
  const form = scopedForm('calibration');
  const result = el('div', { class: 'run-stack', role: 'status' });
  const actions = el('footer');
  const previewPath = () => `${calibrationPath(chip.value)}?dry_run=1`;
  let calibrated = false;

  const current = latest(lifetime, (signal) => loadCalibration(chip.value, signal), (inForce) => {
    calibrated = inForce !== null;
    show(inForce);
  }, form.report);
  const preview = latest(lifetime, (signal) => request('POST', previewPath(), signal), show, form.report);

  function reload() {
    preview.cancel();
    current.start();
  }

  /** @type {(method: string, query?: string) => () => void} */
  const write = (method, query = '') => () => form.attempt(async () => {
    await request(method, calibrationPath(chip.value) + query);
    reload();
    onChanged();
  });

  /** @param {Calibration | null} calibration */
  function show(calibration) {
    const proposed = calibration?.applied === false;
    const improves = calibration?.left_out_error.improves;
    fill(result, ...calibration ? fit(calibration) : [el('p', {}, text.none)]);
    fill(actions, el('button', { 'data-key': 'preview' }, text.preview),
      proposed && button(improves ? text.apply : text.force, write('POST', improves ? '' : '?force=1'),
        { 'data-key': 'write' }),
      calibrated && button(text.undo, write('DELETE'), { 'data-key': proposed ? 'undo' : 'write' }),
      tools(curlButton(() => ({ method: 'POST', path: previewPath() }))));
  }

  chip.addEventListener('change', () => {
    form.report(null);
    fill(result);
    fill(actions);
    reload();
  });
  form.onSubmit(async () => preview.start());
  fill(form.element, el('p', { class: 'hint' }, text.about),
    form.labelled(strings().kernel.chip, chip), result, form.problem, actions);
  reload();

  return {
    element: foldedCard('run-calibration', text.title, form.element),
    draft: keepDraft('runs.calibration', form.element),
  };
}
