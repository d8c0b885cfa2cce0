// Imports msprof files, and says what was skipped.

/** @import { ImportReport } from './types.js' */

import { request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { dropZone } from '../../lib/drop_zone.js';
import { bytes, integer } from '../../lib/format.js';
import { card, disclosure, loading } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { withQuery } from './calls.js';
import { choice, pair, scopedForm, tools } from './parts.js';
import { words } from './strings.js';

/** @param {ImportReport} report */
function outcome(report) {
  const text = words().import;
  const skipped = report.rows_skipped.map(({ reason, count, operators }) => el('li', {},
    el('strong', {}, text.skipped(integer(count))), reason,
    operators && el('p', {}, el('code', {}, operators))));
  return [
    el('p', {}, text.summary(report.runs_added, integer(report.rows_imported), integer(report.rows_read))),
    report.duplicate && el('p', {}, text.duplicate),
    skipped.length > 0 && el('ul', { class: 'run-skipped' }, ...skipped),
  ];
}

/**
 * @param {ReturnType<typeof scopedForm>} form
 * @param {string[]} dtypes
 */
function options(form, dtypes) {
  const text = words().import;
  const { kernel: fields, benchmark, controls } = strings();
  return disclosure(text.options, el('div', { class: 'run-stack' },
    form.input(benchmark.label, 'label'),
    form.input(text.ops, 'ops', { placeholder: 'Add,MatMulV2' }),
    form.input(text.map, 'map', { placeholder: 'MyCompare:less_equal' }),
    pair(form.labelled(text.cache, choice('cache', Object.entries(text.caches))),
      form.labelled(text.decimal, choice('decimal', Object.entries(text.decimals)))),
    form.input(controls.encoding, 'encoding', { placeholder: controls.usualEncodings }),
    el('p', { class: 'hint' }, text.fallbacks),
    form.labelled(fields.dtype, choice('dtype', [['', '–'], ...dtypes])),
    pair(form.input(fields.shape, 'shape'), form.input(fields.shape2, 'shape2'))));
}

/**
 * Files wait for the Import button, since a drop under the wrong chip would store wrong runs.
 * @param {HTMLSelectElement} chip
 * @param {string[]} dtypes
 * @param {(report: ImportReport) => void} onImported
 */
export function importCard(chip, dtypes, onImported) {
  const text = words().import;
  const form = scopedForm('import');
  const list = el('ul', { class: 'run-files' });
  const result = el('div', { class: 'run-stack run-result', role: 'status' });
  const send = el('button', { class: 'primary', disabled: true }, text.send);
  const path = () => withQuery('runs/import', form.values());
  /** @type {File[]} */
  let files = [];
  let sent = false;

  /** @param {File[]} chosen */
  function hold(chosen) {
    files = chosen;
    sent = false;
    send.disabled = files.length === 0;
    fill(list, ...files.map((file) => el('li', {},
      el('span', {}, file.name), el('span', { class: 'hint' }, bytes(file.size)),
      button(text.remove, () => hold(files.filter((other) => other !== file)),
        { 'class': 'quiet', 'aria-label': `${text.remove} ${file.name}`, 'data-key': 'file' }))));
  }

  // The files stay after an import, to be sent again with other options, until new ones come.
  form.onSubmit(async () => {
    const body = new FormData();
    files.forEach((file) => body.append('file', file));
    fill(result, loading());
    const report = await request('POST', path(), undefined, body).finally(() => fill(result));
    sent = true;
    fill(result, ...outcome(report));
    onImported(report);
  });
  fill(form.element,
    dropZone({ label: text.drop, accept: '.csv,.tsv,.txt', multiple: true },
      (dropped) => hold([...sent ? [] : files, ...dropped])),
    list, form.labelled(text.chip, chip), options(form, dtypes), send, form.problem, result);

  const curl = curlButton(() => ({
    method: 'POST',
    path: path(),
    files: Object.fromEntries((files.length > 0 ? files : [{ name: 'op_summary.csv' }])
      .map(({ name }, index) => [`file${index || ''}`, name])),
  }));
  return card('run-import', [strings().controls.importRuns, tools(curl)], form.element);
}
