// The chart of core utilization, with its reading, its tables and its formula.

/** @import { Mark } from '../../charts/plugins.js' */
/** @import { Series } from '../../charts/block_dim_chart.js' */
/** @import { Run, Sweep } from '../../lib/types.js' */
/** @import { ShownRun } from './runs_card.js' */

import { blockDimChart, PLANNED_LOOK, swatch } from '../../charts/block_dim_chart.js';
import { el, fill } from '../../lib/dom.js';
import { duration, integer, percent } from '../../lib/format.js';
import { card, disclosure, empty, failure, kindTag, loading, table } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { runKernel, runName } from './run_row.js';

/** The BLOCK_DIM that most sample operators hard-code. */
export const USUAL_BLOCK_DIM = 8;

/** @param {Sweep} sweep */
function reading({ points, cores, recommended_block_dim: recommended }) {
  const text = strings().sweep;
  /** @param {number} blockDim */
  const share = (blockDim) =>
    percent(points.find((point) => point.block_dim === blockDim)?.core_utilization ?? null);
  const usual = text.uses(USUAL_BLOCK_DIM, share(USUAL_BLOCK_DIM), cores);
  if (recommended === null) {
    return usual;
  }
  if (recommended < Math.min(USUAL_BLOCK_DIM, cores)) {
    return usual + text.enough(recommended);
  }
  return usual + (recommended === USUAL_BLOCK_DIM
    ? text.confirmed
    : text.instead(recommended, share(recommended)));
}

/**
 * @param {Sweep} sweep
 * @returns {Mark[]} One for each place, however many things meet there.
 */
function marks({ cores, recommended_block_dim: recommended }) {
  const text = strings().sweep;
  const all = [
    { x: USUAL_BLOCK_DIM, label: text.usual },
    { x: cores, label: text.cores(cores) },
    ...recommended === null ? [] : [{ x: recommended, label: text.recommended }],
  ];
  return [...new Set(all.map(({ x }) => x))].map((x) => ({
    x, label: all.filter((mark) => mark.x === x).map(({ label }) => label).join(' · '),
  }));
}

/**
 * @param {Sweep} sweep
 * @returns {Series}
 */
function plannedSeries(sweep) {
  const points = sweep.points
    .map(({ block_dim: x, core_utilization: y }) => ({ x, y, text: percent(y) }));
  return { label: strings().sweep.planned, look: PLANNED_LOOK, points };
}

/**
 * @param {ShownRun} shown
 * @returns {Series}
 */
function hostUtilizationSeries({ run, look }) {
  const points = run.points.flatMap(({ block_dim: x, host_core_utilization: y }) =>
    (y === null ? [] : [{ x, y, text: percent(y) }]));
  return { label: strings().sweep.measured(strings().runs.name(run.id)), look, points };
}

/**
 * @param {ShownRun} shown
 * @returns {Series}
 */
function hostTimeSeries({ run, look }) {
  const points = run.points.flatMap(
    ({ block_dim: x, host_ms: y, host_min_ms: low, host_max_ms: high }) =>
      (y === null ? [] : [{ x, y, low: low ?? y, high: high ?? y, text: duration(y) }]));
  return { label: strings().sweep.measured(strings().runs.name(run.id)), look, points };
}

/** @param {ShownRun[]} runs */
function legendItems(runs) {
  const text = strings();
  return [
    el('li', {}, swatch(PLANNED_LOOK), text.sweep.planned),
    ...runs.map(({ run, look }) => el('li', {},
      swatch(look), text.sweep.measured(runName(run)),
      el('span', { class: 'hint' }, runKernel(run)),
      run.points.some(({ mismatches }) => Number(mismatches) > 0)
      && el('span', { class: 'tag error' }, text.runs.wrong),
      run.points.some(({ error }) => error)
      && el('span', { class: 'tag warning' }, text.runs.skipped))),
  ];
}

/** @param {Sweep} sweep */
function plannedTable({ points }) {
  const { terms, sweep: text } = strings();
  const headings = ['BLOCK_DIM', text.planned, terms.balance, terms.rounds, terms.tileLength,
    terms.buffers, terms.findings];
  return table(text.planned, headings, points.map((point) => [
    String(point.block_dim), percent(point.core_utilization), percent(point.balance),
    integer(point.rounds), integer(point.tile_length), integer(point.buffers),
    point.findings.map(({ code }) => code).join(', '),
  ]));
}

/** @param {Run} run */
function hostTable(run) {
  const text = strings().sweep;
  const title = text.measured(runName(run));
  const headings = ['BLOCK_DIM', text.hostUtilization, text.hostMs, text.hostRange,
    text.mismatches];
  return el('div', {}, el('h3', {}, title), table(title, headings, run.points.map((point) => [
    String(point.block_dim), percent(point.host_core_utilization), duration(point.host_ms),
    `${duration(point.host_min_ms)} – ${duration(point.host_max_ms)}`,
    integer(point.mismatches),
  ])), ...run.points.map(({ block_dim: blockDim, error }) =>
    error && el('p', { class: 'hint' }, `BLOCK_DIM ${blockDim}: ${error}`)));
}

function formula() {
  const text = strings().sweep;
  return disclosure(text.formula, el('div', { class: 'formula' },
    el('code', {}, `core_utilization = W / (${text.allCores} × M)`),
    el('code', {}, `balance = W / (${text.workingCores} × M)`),
    el('p', {}, text.formulaTerms)));
}

/**
 * @param {AbortSignal} lifetime
 * @param {(blockDim: number) => void} onChoose
 */
export function sweepCard(lifetime, onChoose) {
  const text = strings().sweep;
  /** @type {Sweep | null} */
  let sweep = null;
  /** @type {ShownRun[]} */
  let runs = [];

  const utilization = blockDimChart(lifetime, 'utilization',
    { formatY: percent, maxY: 1, onChoose });
  const hostTime = blockDimChart(lifetime, 'host-time', { formatY: duration });
  const headline = el('p', { class: 'reading', role: 'status' });
  const reason = el('p', { class: 'hint' });
  const legend = el('ul', { class: 'legend' });
  const tables = el('div', { class: 'tables' });
  const hostPanel = el('div', { class: 'host-panel', hidden: true },
    el('header', {}, el('h3', {}, text.hostTime), kindTag('host'),
      el('span', { class: 'hint' }, text.hostTimeNote)),
    hostTime.element);
  const content = el('div', { class: 'content', inert: true },
    headline, reason, utilization.element, legend, hostPanel,
    el('footer', {}, disclosure(text.table, tables), formula()));
  const cover = el('div', { class: 'cover' }, loading());
  const element = card('sweep', [text.title, el('span', { class: 'hint' }, text.choose)],
    el('div', { class: 'covered' }, content, cover));

  function draw() {
    if (!sweep) {
      return;
    }
    const series = [plannedSeries(sweep), ...runs.map(hostUtilizationSeries)];
    const last = [...sweep.points, ...runs.flatMap(({ run }) => run.points)]
      .reduce((most, point) => Math.max(most, point.block_dim), 0);
    const description = `${text.title}. ${reading(sweep)} ${text.choose}`;
    utilization.draw({ series, last, description, marks: marks(sweep) });
    hostPanel.hidden = runs.length === 0;
    hostTime.draw({
      series: runs.map(hostTimeSeries),
      last,
      description: `${text.hostTime}. ${strings().kinds.host}`,
    });
    fill(legend, ...legendItems(runs));
    fill(tables, plannedTable(sweep), ...runs.map(({ run }) => hostTable(run)));
  }

  /** @param {HTMLElement | null} notice Covers the chart, which keeps its place on the page. */
  function settle(notice) {
    element.setAttribute('aria-busy', 'false');
    content.inert = notice !== null;
    fill(cover, notice);
  }

  return {
    element,
    choose: utilization.choose,
    wait: () => element.setAttribute('aria-busy', 'true'),
    /** @param {Sweep} reply */
    show(reply) {
      if (reply.points.length === 0) {
        settle(empty(text.emptyTensor));
        return;
      }
      sweep = reply;
      fill(headline, reading(sweep));
      fill(reason, sweep.reason);
      draw();
      settle(null);
    },
    /** @param {ShownRun[]} shown */
    showRuns(shown) {
      runs = shown;
      draw();
    },
    /**
     * @param {unknown} error `null` if the form shows it at its field.
     * @param {() => void} retry
     */
    fail(error, retry) {
      settle(error ? failure(error, retry) : empty(text.fixField));
    },
  };
}
