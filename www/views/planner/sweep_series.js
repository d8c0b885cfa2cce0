// Turns a sweep, its overlays and the measured runs into the charts' series.

/** @import { Look, Series } from '../../charts/block_dim_chart.js' */
/** @import { Point } from '../../charts/plugins.js' */
/** @import { Integer, Measured, Sweep, SweepPoint } from '../../lib/types.js' */
/** @import { Overlay } from './overlay.js' */
/** @import { ShownRun } from './runs_card.js' */

import { DEVICE_LOOK, ESTIMATED_LOOK, PLANNED_LOOK, runLook } from '../../charts/block_dim_chart.js';
import { duration, percent } from '../../lib/format.js';
import { strings } from '../../lib/strings.js';
import { planStrings } from './plan/strings.js';
import { runKernel, runName } from './run_row.js';
import { isFaulty } from './sweep_reading.js';

/** @typedef {{sweep: Sweep, overlay?: Overlay}} Curve */

/**
 * @typedef {object} Measurement
 * @property {'host' | 'device'} kind
 * @property {string} label
 * @property {Look} look
 * @property {(Measured & {run: Integer})[]} points
 */

/** @typedef {{curves: Curve[], measurements: Measurement[], last: number}} SweepData */

/** @param {number | null | undefined} us */
export const microseconds = (us) => duration(typeof us === 'number' ? us / 1000 : null);

/**
 * A ticked run may be of any kernel, so its label says which, and what went wrong in it.
 * @param {ShownRun} shown
 */
function tickedLabel({ run, stale }) {
  const { sweep: text, runs } = strings();
  return [
    (run.kind === 'host' ? text.measured : text.onDevice)(runName(run)),
    runKernel(run),
    stale && planStrings().stale,
    run.points.some(({ mismatches }) => Number(mismatches) > 0) && runs.wrong,
    run.points.some(({ error }) => error) && runs.skipped,
  ].filter(Boolean).join(' · ');
}

/**
 * The ticked runs, then whatever else is stored for the sweep's kernel. Separate captures of one
 * kernel form one series, while each host run has its own.
 * @param {Sweep} sweep
 * @param {ShownRun[]} ticked
 * @returns {Measurement[]}
 */
function measurementsOf(sweep, ticked) {
  const text = strings().sweep;
  /** @param {{run: unknown}} point */
  const isUnticked = (point) => ticked.every(({ run }) => run.id !== point.run);
  // What is stored was not measured with the numbers that are pasted now.
  const host = sweep.own ? [] : sweep.host_points.filter(isUnticked);
  const device = sweep.device_points.filter(isUnticked);
  const kernels = [...new Set(device.map(({ kernel }) => kernel))].sort(
    (a, b) => (a ?? '').localeCompare(b ?? ''));
  const hostRuns = [...new Map(host.map(({ run, label }) => [run, label]))];
  /** @type {Measurement[]} */
  const all = [
    ...ticked.map(({ run, look, stale }) => ({
      kind: run.kind,
      label: tickedLabel({ run, look, stale }),
      look,
      // A capture may not state its BLOCK_DIM.
      points: run.points.filter((point) => point.block_dim > 0)
        .map((point) => ({ ...point, run: run.id })),
    })),
    ...hostRuns.map(([id, label], index) => ({
      kind: /** @type {const} */ ('host'),
      label: text.measured(runName({ id, label })),
      look: runLook(ticked.length + index),
      points: host.filter(({ run }) => run === id),
    })),
    ...kernels.map((name, index) => ({
      kind: /** @type {const} */ ('device'),
      label: text.onDevice(name ?? text.imported),
      look: index === 0 ? DEVICE_LOOK : runLook(ticked.length + hostRuns.length + index - 1),
      points: device.filter(({ kernel }) => kernel === name),
    })),
  ];
  return all.filter(({ points }) => points.length > 0);
}

/**
 * @param {Sweep} sweep
 * @param {Overlay[]} overlays
 * @param {ShownRun[]} ticked
 * @returns {SweepData} The sweep's own curve comes first.
 */
export function gather(sweep, overlays, ticked) {
  const curves = [
    { sweep },
    ...overlays.flatMap((overlay) => (overlay.sweep ? [{ sweep: overlay.sweep, overlay }] : [])),
  ];
  const measurements = measurementsOf(sweep, ticked);
  const last = [...curves.map((curve) => curve.sweep), ...measurements]
    .flatMap(({ points }) => points.map((point) => point.block_dim))
    .reduce((a, b) => Math.max(a, b), 0);
  return { curves, measurements, last };
}

/**
 * @param {Curve} curve
 * @param {string} what
 */
export function curveLabel({ sweep, overlay }, what) {
  return [what, overlay?.name, sweep.own && planStrings().yours].filter(Boolean).join(' · ');
}

/**
 * @param {SweepPoint} point
 * @param {number} y
 * @param {string} value
 * @returns {Point}
 */
function curvePoint(point, y, value) {
  const faulty = isFaulty(point);
  const text = faulty ? `${value} · ${strings().sweep.faulty}` : value;
  return { x: point.block_dim, y, text, faulty };
}

/**
 * @param {Measurement[]} measurements
 * @param {(point: Measured) => number | null | undefined} value
 * @param {(value: number) => string} format
 * @param {(point: Measured) => Pick<Point, 'low' | 'high'>} [range]
 * @returns {Series[]} Only of those that have such values.
 */
function measuredSeries(measurements, value, format, range) {
  return measurements.map(({ label, look, points }) => ({
    label,
    look,
    points: points.flatMap((point) => {
      const y = value(point) ?? null;
      return y === null ? [] : [{ x: point.block_dim, y, text: format(y), ...range?.(point) }];
    }),
  })).filter(({ points }) => points.length > 0);
}

/**
 * @param {SweepData} data
 * @returns {Series[]}
 */
export function utilizationSeries({ curves, measurements }) {
  return [
    ...curves.map((curve) => ({
      label: curveLabel(curve, strings().sweep.planned),
      look: curve.overlay?.look ?? PLANNED_LOOK,
      points: curve.sweep.points.map((point) =>
        curvePoint(point, point.core_utilization, percent(point.core_utilization))),
    })),
    ...measuredSeries(measurements,
      (point) => point.host_core_utilization ?? point.device_core_utilization, percent),
  ];
}

/**
 * Only the sweep's own curve has its band, since several would hide each other.
 * @param {Curve} curve
 * @returns {Series}
 */
function estimatedSeries(curve) {
  const text = strings().sweep;
  const points = curve.sweep.points.flatMap((point) => {
    if (!point.estimate) {
      return [];
    }
    const { time_us: time, low_us: low, high_us: high, validated } = point.estimate;
    const value = `${microseconds(time)} (${microseconds(low)} – ${microseconds(high)})`;
    const plotted = curvePoint(point, time, validated ? value : text.unvalidatedTime(value));
    return [curve.overlay ? plotted : { ...plotted, low, high }];
  });
  const label = curveLabel(curve, text.estimated);
  const trusted = !curve.overlay || curve.sweep.points.some(({ estimate }) => estimate?.validated);
  return {
    label: trusted ? label : text.unvalidatedTime(label),
    look: curve.overlay?.look ?? ESTIMATED_LOOK,
    points,
  };
}

/** @param {SweepData} data */
export function npuTimeSeries({ curves, measurements }) {
  return [
    ...curves.map(estimatedSeries),
    ...measuredSeries(measurements, (point) => point.device_us, microseconds),
  ];
}

/** @param {SweepData} data */
export function hostTimeSeries({ measurements }) {
  return measuredSeries(measurements, (point) => point.host_ms, duration,
    (point) => ({ low: point.host_min_ms ?? undefined, high: point.host_max_ms ?? undefined }));
}
