// Pieces that the pictures share.

/** @import { Child } from '../../../lib/dom.js' */
/** @import { OnLine, Place } from '../types.js' */
/** @import { Range } from './types.js' */

import { button, el } from '../../../lib/dom.js';
import { integer } from '../../../lib/format.js';
import { kept } from '../../../lib/memory.js';
import { disclosure } from '../../../lib/parts.js';
import { words } from './strings.js';

/** @typedef {(position: number) => number} Scale Gives a share of the width. */

const openFolds = kept('operator.pictures.folds', () => /** @type {Set<string>} */ (new Set()));

/**
 * A disclosure that stays as the user left it.
 * @param {string} name
 * @param {string} summary
 * @param {Child[]} children
 */
export function fold(name, summary, ...children) {
  const element = disclosure(summary, el('div', { class: 'stack' }, ...children));
  element.open = openFolds.has(name);
  element.addEventListener('toggle', () => (element.open ? openFolds.add(name) : openFolds.delete(name)));
  return element;
}

/** @param {Range} range */
export const rangeText = ({ begin, end }) => words().span(integer(begin), integer(end - 1));

/** @param {Child} text */
export const hint = (text) => el('p', { class: 'hint' }, text);

/**
 * Without its folder, since a picture has little room.
 * @param {Place} at
 * @param {OnLine} onLine
 */
export const shortLink = ({ file, line }, onLine) => file && button(
  [file.split('/').at(-1), line].filter(Boolean).join(':'), () => onLine({ file, line }),
  { class: 'link place', title: file });

/**
 * Puts an element in its place in a lane.
 * @param {HTMLElement} element
 * @param {Range} range
 * @param {Scale} scale
 */
export function placed(element, { begin, end }, scale) {
  element.style.setProperty('--from', `${100 * scale(begin)}%`);
  element.style.setProperty('--width', `${100 * (scale(end) - scale(begin))}%`);
  return element;
}

/**
 * A picture whose facts are also given in words.
 * @param {string} look
 * @param {Child[]} marks
 */
export const lane = (look, ...marks) => el('div', { 'class': `lane ${look}`, 'aria-hidden': 'true' }, ...marks);
