// Chooses msprof files and sends them. Files, options and a running import outlive the view.

/** @import { Integer } from '../../lib/types.js' */
/** @import { ImportReport } from './types.js' */

import { request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { keepDraft } from '../../lib/drafts.js';
import { dropZone } from '../../lib/drop_zone.js';
import { bytes } from '../../lib/format.js';
import { kept } from '../../lib/memory.js';
import { card, disclosure, loading } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { undoImport, withQuery } from './calls.js';
import { choice, pair, scopedForm, tools } from './parts.js';
import { words } from './strings.js';

/**
 * @typedef {object} Work
 * @property {File[]} files They stay after an import, to be sent again, until new ones come.
 * @property {boolean} sent
 * @property {Integer | null} importId Of what these files added.
 * @property {Promise<ImportReport> | null} reply Until a view has shown it.
 */

/**
 * @param {ReturnType<typeof scopedForm>} form
 * @param {string[]} dtypes
 */
function options(form, dtypes) {
  const text = words().import;
  const { kernel: fields, benchmark, controls } = strings();
  return disclosure(text.options, el('div', { class: 'run-stack' },
    el('p', { class: 'hint' }, text.fallbacks),
    form.labelled(fields.dtype, choice('dtype', [['', '–'], ...dtypes])),
    pair(form.input(fields.shape, 'shape'), form.input(fields.shape2, 'shape2')),
    form.input(benchmark.label, 'label'),
    form.input(text.ops, 'ops', { placeholder: 'Add,MatMulV2' }),
    form.input(text.map, 'map', { placeholder: 'MyCompare:less_equal' }),
    pair(form.labelled(text.cache, choice('cache', Object.entries(text.caches))),
      form.labelled(text.decimal, choice('decimal', Object.entries(text.decimals)))),
    form.input(controls.encoding, 'encoding', { placeholder: controls.usualEncodings })));
}

/**
 * Files wait for the Import button, since a drop under the wrong chip would store wrong runs.
 * @param {AbortSignal} lifetime
 * @param {HTMLSelectElement} chip
 * @param {string[]} dtypes
 * @param {{onImported: (report: ImportReport) => void, onUndone: (id: Integer) => void}} listeners
 */
export function importCard(lifetime, chip, dtypes, { onImported, onUndone }) {
  const text = words().import;
  const form = scopedForm('import');
  let isNewPage = false;
  const work = kept('runs.import', /** @returns {Work} */ () => {
    isNewPage = true;
    return { files: [], sent: false, importId: null, reply: null };
  });
  const list = el('ul', { class: 'run-files' });
  const waiting = el('div');
  const send = el('button');
  const folded = options(form, dtypes);
  const path = () => withQuery('runs/import', form.values());

  fill(form.element,
    dropZone({ label: text.drop, accept: '.csv,.tsv,.txt', multiple: true, lifetime }, add),
    list, form.labelled(text.chip, chip), folded, send, form.problem, waiting);
  const draft = keepDraft('runs.import', form.element);
  if (isNewPage) {
    startAfresh(); // A reload keeps the options, but not the files that they described.
  }

  function draw() {
    send.disabled = work.files.length === 0;
    send.className = work.sent ? '' : 'primary';
    fill(send, work.importId ? text.sendAgain : text.send);
    fill(list, ...work.files.map((file) => el('li', {},
      el('span', {}, file.name), el('span', { class: 'hint' }, bytes(file.size)),
      button(text.remove, () => remove(file),
        { 'class': 'quiet', 'aria-label': `${text.remove} ${file.name}`, 'data-key': 'file' }))));
  }

  /** The options described the earlier files, so they go with them. */
  function startAfresh() {
    Object.assign(work, { files: [], sent: false, importId: null });
    draft.set({ ...draft.blank, chip: chip.value });
    form.report(null);
  }

  /** @param {File[]} files */
  function add(files) {
    if (work.sent) {
      startAfresh();
    }
    work.files = [...work.files, ...files];
    draw();
  }

  /** @param {File} file */
  function remove(file) {
    work.files = work.files.filter((other) => other !== file);
    if (work.files.length === 0) {
      startAfresh();
    }
    draw();
  }

  /** @returns {Promise<ImportReport>} */
  async function upload() {
    const { files, importId: earlier } = work;
    const [target, body] = [path(), new FormData()];
    files.forEach((file) => body.append('file', file));
    if (earlier) {
      await undoImport(earlier);
      onUndone(earlier);
    }
    const report = await request('POST', target, undefined, body);
    if (work.files === files) {
      Object.assign(work, { sent: true, importId: report.import_id });
    }
    return report;
  }

  /** @param {Promise<ImportReport>} reply */
  async function follow(reply) {
    work.reply = reply;
    fill(waiting, loading());
    await Promise.allSettled([reply]);
    if (!lifetime.aborted) {
      work.reply = null;
      fill(waiting);
      draw();
      onImported(await reply);
    }
  }

  form.onSubmit(() => follow(upload()));
  draw();
  const running = work.reply;
  if (running) {
    form.attempt(() => follow(running));
  }

  const curl = curlButton(() => ({
    method: 'POST',
    path: path(),
    files: Object.fromEntries((work.files.length > 0 ? work.files : [{ name: 'op_summary.csv' }])
      .map(({ name }, index) => [`file${index || ''}`, name])),
  }));
  return {
    element: card('run-import', [strings().controls.importRuns, tools(curl)], form.element),
    draft,
    /** @param {Integer} id Whether this import's files are still here, to be sent again. */
    holds: (id) => String(work.importId) === String(id),
    /** @param {string} name */
    sendFor(name) {
      draft.set({ chip: name });
      chip.dispatchEvent(new Event('change', { bubbles: true }));
      form.element.requestSubmit();
    },
    openOptions() {
      folded.open = true;
      folded.querySelector('select')?.focus();
    },
    /** @param {Integer} id */
    forget(id) {
      if (String(work.importId) === String(id)) {
        work.importId = null;
        draw();
      }
    },
  };
}
