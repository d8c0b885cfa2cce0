// One run: its points and their load or its report, its label and note, and its removal.

/** @import { AnyRun, FullRun, StoredRun } from './types.js' */

import { api } from '../../lib/api.js';
import { confirmedButton } from '../../lib/confirm.js';
import { button, el, fill } from '../../lib/dom.js';
import { duration, integer, moment } from '../../lib/format.js';
import { statedOptions } from '../../lib/kernel_options.js';
import { card, disclosure, empty } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { link } from '../../lib/url_state.js';
import { statusTags } from '../planner/run_row.js';
import { isLive, runPath } from './calls.js';
import { checkReport } from './check_report.js';
import { loadChart } from './load_chart.js';
import { exportButtons, kernelOf, nameOf, tilingText, timeTag, tools } from './parts.js';
import { pointsTable, TIMES } from './points.js';
import { runEditor } from './run_editor.js';
import { runLink } from './run_link.js';
import { words } from './strings.js';
import { sweepCharts } from './sweep_charts.js';
import { sweepDetails, sweepSummary } from './sweep_report.js';

/**
 * @typedef {object} Listeners
 * @property {() => void} onSaved
 * @property {(id: string) => void} onDeleted
 * @property {() => void} onClose
 * @property {(blockDim: string) => void} onChoose
 */

/**
 * What a run was asked to do, beyond its kernel.
 * @param {FullRun} run
 */
function settings({ request: fields, repeats, seed }) {
  const { terms, benchmark, kernel, options } = strings();
  const [stated, tiling] = [statedOptions(fields), tilingText(fields)];
  const shown = [
    [terms.tileLength, stated.tile_length], [terms.buffers, stated.buffers],
    [options.copy, stated.copy], [options.kernelType, stated.kernel_type],
    [options.saturate, stated.saturate && options.on],
    [kernel.cache, fields?.cache === 'warm' ? words().import.caches.warm : null],
    [benchmark.repeats, repeats], [benchmark.seed, seed],
  ].filter(([, value]) => value !== undefined && value !== null);
  return [
    shown.length > 0 && el('p', { class: 'hint' }, shown.map((each) => each.join(' ')).join(' · ')),
    tiling && disclosure(strings().controls.tiling, el('pre', {}, tiling)),
    stated.source && disclosure(options.source, el('pre', {}, stated.source)),
  ];
}

/** @param {FullRun} run Wrong output first, since it makes the times worthless. */
function headline({ kind, points, wrong_output: isWrong }) {
  const text = words().detail;
  const wrong = points.filter(({ mismatches }) => Number(mismatches) > 0);
  if (isWrong && wrong.length > 0) {
    return el('p', { class: 'run-verdict fail' }, text.wrong(integer(wrong[0].mismatches),
      integer(wrong[0].block_dim), wrong.length, points.length));
  }
  const [best] = points.map((point) => ({ ...point, ms: TIMES[kind](point)[0] }))
    .filter(({ ms }) => ms !== null).sort((a, b) => Number(a.ms) - Number(b.ms));
  const at = best?.block_dim ? text.at(best.block_dim, points.length > 1) : '';
  return best && el('p', { class: 'run-verdict' }, text.fastest[kind](duration(best.ms), at));
}

/** @param {FullRun} run */
function measurements(run) {
  const facts = [kernelOf(run), run.kernel_name, run.kernel_symbol, run.method, run.scheme,
    run.host?.cpu, moment(run.created_at, strings().locale)];
  return [headline(run), run.error && el('p', { class: 'error' }, run.error),
    run.no_estimate_because && el('p', { class: 'run-caution' }, run.no_estimate_because),
    el('p', { class: 'hint' }, facts.filter(Boolean).join(' · ')), ...settings(run),
    run.caveat && el('p', { class: 'hint' }, run.caveat), pointsTable(run)];
}

/** @param {AnyRun} run */
function summary(run) {
  if (run.kind === 'check') {
    return checkReport(run);
  }
  return run.kind === 'sweep' ? sweepSummary(run) : measurements(run);
}

/**
 * Made once for each run that is opened, so that polling never disturbs typing.
 * @param {StoredRun} run
 * @param {Listeners} listeners
 */
function editor(run, { onSaved, onDeleted }) {
  const text = strings().runs;
  const { form, follow, controls } = runEditor(run, onSaved);
  const remove = confirmedButton({ offer: text.remove, confirm: text.confirmRemove }, () =>
    form.attempt(() => api.deleteRun(run.id).then(() => onDeleted(String(run.id)))));
  form.element.append(el('footer', {}, ...controls,
    tools(...exportButtons(() => ({ ids: String(run.id) }), form.report),
      curlButton(() => ({ method: 'GET', path: runPath(run.id) })), remove)));
  return { id: run.id, element: form.element, remove, follow };
}

/**
 * @param {AbortSignal} lifetime
 * @param {Listeners} listeners
 */
export function detailCard(lifetime, listeners) {
  const title = el('span');
  const tags = el('span', { class: 'run-tags' });
  const body = el('div', { class: 'run-stack' });
  const load = loadChart(lifetime, listeners.onChoose);
  const sweep = sweepCharts(lifetime);
  const details = el('div', { class: 'run-stack run-sweeps' });
  const slot = el('div');
  const element = card('run-detail',
    [title, tags, tools(button(words().close, listeners.onClose, { class: 'quiet' }))],
    body, load.element, sweep.element, details, slot);
  element.hidden = true;
  element.tabIndex = -1;
  /** @type {ReturnType<typeof editor> | undefined} */
  let editing;

  /**
   * @param {string} id Empty if no run is open.
   * @param {AnyRun | undefined} run
   * @param {string} blockDim The point whose cores or blocks are drawn.
   */
  function show(id, run, blockDim) {
    element.hidden = !id;
    load.show(run?.kind === 'check' || run?.kind === 'sweep' ? undefined : run, blockDim);
    sweep.draw(run?.kind === 'sweep' ? [run] : []);
    fill(details, ...run?.kind === 'sweep' ? sweepDetails(run) : []);
    if (editing?.id !== run?.id) {
      editing = run && editor(run, listeners);
      fill(slot, editing?.element);
    }
    if (!run || !editing) {
      fill(title, strings().runs.name(id));
      fill(tags);
      fill(body, empty(words().detail.missing));
      return;
    }
    editing.remove.hidden = isLive(run);
    editing.follow(run);
    fill(title, nameOf(run));
    fill(tags, ...statusTags(run), timeTag(run.kind));
    fill(body, ...summary(run), el('footer', {}, runLink(run), run.import_id
      ? el('a', { href: link({ view: 'runs', import: String(run.import_id) }) }, words().detail.toImport)
      : null));
  }

  return { element, show };
}
