// One case at each core count, and what the cores' pipes do at the operator's own choice.

/** @import { SweepRun } from '../runs/types.js' */
/** @import { Bench } from './state.js' */

import { api, request } from '../../lib/api.js';
import { el, fill } from '../../lib/dom.js';
import { showFieldError } from '../../lib/fields.js';
import { setFocus } from '../../lib/focus.js';
import { integer, percent } from '../../lib/format.js';
import { failure } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { isLive, loadRuns, polled } from '../runs/calls.js';
import { estimateText } from '../runs/points.js';
import { words as runWords } from '../runs/strings.js';
import { sweepCharts } from '../runs/sweep_charts.js';
import { choiceField, lineLink, textField, valuesOf, working } from './parts.js';
import { launchPictures } from './pictures/launch_pictures.js';
import { operatorPath } from './project.js';
import { caseFields, chipsFor, dtypesOf, isSameRequest, usualCase } from './requests.js';
import { words } from './strings.js';

/**
 * @param {SweepRun} run
 * @param {Bench['onLine']} onLine
 */
function summaryOf({ report, error }, onLine) {
  const { sweep } = runWords();
  if (!report) {
    return [el('p', { class: 'error' }, error ?? sweep.unfinished)];
  }
  const { estimate = null, core_utilization: share = null } = report;
  const remarks = [...report.findings, ...report.timing?.advice ?? []];
  return [
    el('p', { class: `lead ${report.verdict}` }, report.verdict === 'pass' && estimate
      ? words().speed.lead(integer(report.block_dim), percent(share), estimateText(estimate))
      : sweep.verdicts[report.verdict]),
    report.reason && el('p', {}, report.reason),
    el('ul', { class: 'run-sentences' }, ...remarks.map((each) =>
      el('li', {}, lineLink(each, onLine), ` ${each.message} ${each.fix ?? ''}`))),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {Bench} bench
 */
export function speedPanel(signal, { project, state, chips, change, onLine }) {
  const text = words().speed;
  const { kernel } = strings();
  change(usualCase(chips, project.stored, state));
  const form = el('form', { class: 'case-form' },
    choiceField(kernel.chip, 'chip', chipsFor(chips, project.stored), state.chip),
    state.dtype && choiceField(kernel.dtype, 'dtype', dtypesOf(project.stored), state.dtype),
    textField(text.shape, 'shape', state.shape));
  const [summary, pictures, notes] = [1, 2, 3].map(() => el('div', { class: 'stack' }));
  const charts = sweepCharts(signal);
  /** @type {SweepRun | null} */
  let shown = null;

  /** @param {AbortSignal} step Starts a sweep, unless the URL names one of this very case. */
  async function load(step) {
    const fields = caseFields(state);
    /** @type {any[]} */
    let [run] = await loadRuns([state.sweep], step);
    if (String(run?.operator_id) !== project.id || !isSameRequest(run.request, fields)) {
      const { id } = await request('POST', `${operatorPath(project.id)}/sweeps`, step, fields);
      change({ sweep: String(id) });
      run = await request('GET', `runs/${id}`, step);
    }
    return { runs: [(run)] };
  }

  const loader = polled(signal, load, ({ runs: [run] }) => {
    shown = run;
    showFieldError(form, null);
    if (isLive(run)) {
      const { queued, sweeping } = runWords().sweep;
      fill(summary, working(run.status === 'queued' ? queued : sweeping(String(run.cases ?? 0))));
      return;
    }
    fill(summary, ...summaryOf(run, onLine));
    charts.draw([run]);
    fill(pictures,
      run.report?.timing && launchPictures(signal, project.id, caseFields(state), onLine));
    fill(notes, ...[text.kinds, ...run.report?.unchecked ?? []].map((each) => el('p', { class: 'hint' }, each)));
  }, (error) => fill(summary, !showFieldError(form, error) && failure(error, start)));

  function start() {
    if (shown && isLive(shown)) {
      api.cancelRun(shown.id).catch(() => {}); // It would only hold up the next one.
    }
    charts.draw([]);
    [pictures, notes].forEach((part) => fill(part));
    fill(summary, working(strings().common.loading));
    loader.start();
  }

  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('change', () => {
    const values = valuesOf(form);
    change({ ...values, sweep: '' });
    setFocus('operator', { ...values, shape: values.shape.includes('=') ? '' : values.shape });
    start();
  });
  start();
  return el('div', { class: 'stack' }, form, summary, charts.element, pictures, notes);
}
