// Pictures of one case. Those that show its fault come first, and the others are folded.

/** @import { LaunchBody, OnLine } from '../types.js' */
/** @import { FootprintReply, TensorFootprint, Trail, Ub } from './types.js' */

import { el } from '../../../lib/dom.js';
import { awaited, launched } from './launches.js';
import { fold, hint, shortLink } from './parts.js';
import { words } from './strings.js';
import { tensorPicture } from './tensor_picture.js';
import { ubPicture } from './ub_picture.js';

/**
 * The finding that makes each trail a fault. Without it the trail is harmless, as is a read past
 * the end whose values are never used.
 * @type {[Trail, string][]}
 */
const TRAILS = [
  ['unwritten', 'uncovered'],
  ['written_twice', 'overlap'],
  ['written_outside', 'gm_out_of_bounds'],
  ['read_outside', 'gm_out_of_bounds'],
  ['wrong', 'wrong_result'],
];

/**
 * @param {TensorFootprint} tensor
 * @param {Set<string>} codes
 */
const faultsOf = (tensor, codes) => TRAILS.flatMap(([trail, code]) => {
  const set = tensor[trail];
  return set && set.elements > 0 && codes.has(code) ? [{ trail, set }] : [];
}).filter(({ trail, set }, _, [first]) => // Lost elements are wrong too, which is no news.
  trail !== 'wrong' || first.trail !== 'unwritten' || JSON.stringify(set) !== JSON.stringify(first.set));

/** @param {Ub} ub */
const hasOverrun = ({ buffers }) =>
  buffers.some((each) => each.written_outside || each.read_outside);

/**
 * @param {FootprintReply} reply
 * @param {OnLine} onLine
 */
function summaryOf({ verdict, findings }, onLine) {
  const text = words();
  const remarks = findings.filter(({ severity }) => severity !== 'note').filter(({ code }, index, all) =>
    all.findIndex((each) => each.code === code) === index);
  if (remarks.length === 0) {
    return verdict !== 'fail' && el('p', { class: 'case-summary' }, text.verdicts[verdict]);
  }
  return el('p', { class: 'case-summary' }, text.inThisCase, ...remarks.map((finding) => el('span', {},
    el('span', { class: `tag ${finding.severity}` }, text.faults[finding.code] ?? finding.code), ' ',
    shortLink(finding, onLine))));
}

/**
 * @param {FootprintReply} reply
 * @param {OnLine} onLine
 */
function picturesOf({ findings, footprint }, onLine) {
  if (!footprint) {
    return [];
  }
  const text = words();
  const codes = new Set(findings.map(({ code }) => code));
  const tensors = footprint.tensors.map((tensor) => ({ tensor, faults: faultsOf(tensor, codes) }));
  const faulty = tensors.filter(({ faults }) => faults.length > 0);
  const writesOutside = faulty.some(({ tensor }) => tensor.written_outside?.elements);
  const minor = faulty.filter(({ faults }) =>
    writesOutside && faults.every(({ trail }) => trail === 'read_outside'));
  const sound = tensors.filter(({ tensor, faults }) =>
    faults.length === 0 && tensor.role === 'output' && tensor.blocks.length > 0);
  const stopped = () => !footprint.finished && hint(text.tensor.stopped);
  const ub = footprint.ub.buffers.length > 0 && ubPicture(footprint.ub, codes.has('ub_out_of_bounds'), onLine);
  const isUbFaulty = codes.has('ub_overflow') || (codes.has('ub_out_of_bounds') && hasOverrun(footprint.ub));
  /** @param {typeof tensors} list */
  const draw = (list) => list.map(({ tensor, faults }) => tensorPicture(tensor, faults));
  return [
    isUbFaulty && ub,
    ...draw(faulty.filter((each) => !minor.includes(each))),
    faulty.length > 0 && stopped(),
    minor.length > 0 && fold('reads', text.tensor.foldedReads, ...draw(minor)),
    sound.length > 0 && fold('outputs', text.tensor.folded, ...draw(sound), stopped()),
    !isUbFaulty && ub && fold('ub', text.ub.folded, ub),
  ];
}

/** @type {(signal: AbortSignal, id: string, launch: LaunchBody, onLine: OnLine) => HTMLElement} */
export const casePictures = (signal, id, launch, onLine) => awaited(signal, async () => {
  const reply = await launched(id, 'footprint', launch);
  return [summaryOf(reply, onLine), ...picturesOf(reply, onLine)];
});
