// What a sweep says in words: its headline, its marks, and how far its estimates can be trusted.

/** @import { Mark } from '../../charts/plugins.js' */
/** @import { Sweep, SweepPoint } from '../../lib/types.js' */

import { el } from '../../lib/dom.js';
import { percent } from '../../lib/format.js';
import { strings } from '../../lib/strings.js';

/** The BLOCK_DIM that most sample operators hard-code. */
export const USUAL_BLOCK_DIM = 8;

/** A smaller gain is within the time model's error. */
const NOTABLE_GAIN = 1.05;

/** @param {SweepPoint} point */
export function isFaulty({ findings }) {
  return findings.some(({ severity }) => severity === 'error');
}

/**
 * What the usual BLOCK_DIM costs, and what to use instead.
 * @param {Sweep} sweep
 */
export function reading({ points, cores, recommended_block_dim: best, estimated_gain: gains }) {
  const text = strings().sweep;
  const usual = points.find((point) => point.block_dim === USUAL_BLOCK_DIM);
  const gain = gains.over_block_dim_8;
  if (best === null) {
    return text.noneSound;
  }
  if (!usual || isFaulty(usual)) {
    return text.faultyUsual + text.instead(best);
  }
  const cost = best < Math.min(USUAL_BLOCK_DIM, cores)
    ? text.tooMany
    : text.uses(USUAL_BLOCK_DIM, percent(usual.core_utilization), cores);
  if (best === USUAL_BLOCK_DIM) {
    return cost + text.confirmed;
  }
  if (gain === null) {
    return cost + text.instead(best);
  }
  return cost + (gain < NOTABLE_GAIN ? text.alike(best) : text.faster(best, gain.toFixed(2)));
}

/**
 * @param {Sweep} sweep
 * @returns {Mark[]} One for each place, however many things meet there.
 */
export function marks({ cores, recommended_block_dim: best }) {
  const text = strings().sweep;
  const all = [
    { x: USUAL_BLOCK_DIM, label: text.usual },
    { x: cores, label: text.cores(cores) },
    ...best === null ? [] : [{ x: best, label: text.recommended(best) }],
  ];
  return [...new Set(all.map(({ x }) => x))].map((x) => ({
    x,
    label: all.filter((mark) => mark.x === x).map(({ label }) => label).join(' · '),
    strong: x === best,
  }));
}

/** @param {Sweep} sweep */
function validationTag({ points }) {
  const text = strings().sweep;
  const first = points.findIndex(({ estimate }) => !estimate?.validated);
  if (first < 0) {
    return null;
  }
  if (points.slice(first).some(({ estimate }) => estimate?.validated)) {
    return el('span', { class: 'tag warning' }, text.partlyValidated);
  }
  return first === 0
    ? el('span', { class: 'tag warning' }, text.unvalidated)
    : el('span', { class: 'tag' }, text.unvalidatedFrom(points[first].block_dim));
}

/** @param {Sweep} sweep */
export function estimateNotes(sweep) {
  const text = strings().sweep;
  const estimates = sweep.points.flatMap(({ estimate }) => estimate ?? []);
  const checked = estimates.some(({ validated }) => validated);
  return [
    el('span', { class: 'tag planned' }, text.estimatedTag),
    validationTag(sweep),
    estimates.some(({ calibrated }) => calibrated) && el('span', { class: 'tag' }, text.calibrated),
    el('span', { class: 'hint' }, text.logarithmic, checked && text.bandNote),
  ];
}
