// The numbers behind the sweep's charts, as tables and as CSV.

/** @import { Curve, Measurement, SweepData } from './sweep_series.js' */

import { el } from '../../lib/dom.js';
import { duration, integer, percent } from '../../lib/format.js';
import { table } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { curveLabel, microseconds } from './sweep_series.js';

/** Named as in the API. Each kind of number has its own column, so none passes for another. */
const CSV_COLUMNS = ['kind', 'chip', 'scheme', 'run', 'block_dim', 'core_utilization', 'balance',
  'estimate_time_us', 'estimate_low_us', 'estimate_high_us', 'estimate_bound', 'estimate_validated',
  'estimate_calibrated', 'errors', 'host_ms', 'host_core_utilization', 'mismatches', 'device_us',
  'device_core_utilization', 'samples'];

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function titledTable(title, headings, rows) {
  return el('div', {}, el('h3', {}, title), table(title, ['BLOCK_DIM', ...headings], rows));
}

/** @param {Curve} curve */
function curveTable(curve) {
  const { terms, kinds, sweep: text } = strings();
  const headings = [text.planned, text.estimated, text.band, text.bound, terms.balance,
    terms.rounds, terms.tileLength, terms.buffers, terms.findings];
  const rows = curve.sweep.points.map(({ estimate, ...point }) => {
    const time = microseconds(estimate?.time_us);
    return [
      String(point.block_dim), percent(point.core_utilization),
      estimate && !estimate.validated ? text.unvalidatedTime(time) : time,
      `${microseconds(estimate?.low_us)} – ${microseconds(estimate?.high_us)}`,
      estimate?.bound ?? '', percent(point.balance), integer(point.rounds),
      integer(point.tile_length), integer(point.buffers),
      [...new Set(point.findings.map(({ code }) => code))].join(', '),
    ];
  });
  return titledTable(curveLabel(curve, kinds.planned), headings, rows);
}

/** @param {Measurement} measurement */
function hostTable({ label, points }) {
  const text = strings().sweep;
  const headings = [text.hostUtilization, text.hostMs, text.hostRange, text.mismatches];
  const element = titledTable(label, headings, points.map((point) => [
    String(point.block_dim), percent(point.host_core_utilization ?? null),
    duration(point.host_ms ?? null),
    point.host_max_ms ? `${duration(point.host_min_ms ?? null)} – ${duration(point.host_max_ms)}` : '–',
    integer(point.mismatches ?? null),
  ]));
  element.append(...points.filter(({ error }) => error).map(({ block_dim: blockDim, error }) =>
    el('p', { class: 'hint' }, `BLOCK_DIM ${blockDim}: ${error}`)));
  return element;
}

/** @param {Measurement} measurement */
function deviceTable({ label, points }) {
  const { sweep: text, runs } = strings();
  const headings = [text.deviceUs, text.deviceUtilization, text.samples, runs.title];
  return titledTable(label, headings, points.map((point) => [
    String(point.block_dim), microseconds(point.device_us),
    percent(point.device_core_utilization ?? null), integer(point.samples ?? null),
    runs.name(point.run),
  ]));
}

/** @param {SweepData} data */
export function sweepTables({ curves, measurements }) {
  return [
    ...curves.map(curveTable),
    ...measurements.map((each) => (each.kind === 'host' ? hostTable : deviceTable)(each)),
  ];
}

/** @param {SweepData} data */
export function csvRows({ curves, measurements }) {
  /** @type {Record<string, unknown>[]} */
  const records = [
    ...curves.flatMap(({ sweep: { chip, scheme, points } }) => points.map((point) => ({
      kind: 'planned',
      chip,
      scheme,
      ...point,
      ...Object.fromEntries(Object.entries(point.estimate ?? {})
        .map(([name, value]) => [`estimate_${name}`, value])),
      errors: point.findings.filter(({ severity }) => severity === 'error')
        .map(({ code }) => code).join(' '),
    }))),
    ...measurements.flatMap(({ kind, points }) => points.map((point) => ({ kind, ...point }))),
  ];
  return [CSV_COLUMNS, ...records.map((record) =>
    CSV_COLUMNS.map((column) => String(record[column] ?? '')))];
}
