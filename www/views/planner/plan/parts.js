// What the pictures of a plan share. They are plain boxes, so they follow the theme and the width.

/** @import { Child } from '../../../lib/dom.js' */
/** @import { Integer } from '../../../lib/types.js' */

import { el } from '../../../lib/dom.js';
import { fold } from '../fold.js';
import { planStrings } from './strings.js';

/**
 * @param {string} name Its class.
 * @param {Child[]} heading The title, and whatever stands beside it.
 * @param {Child[]} children
 */
export function section(name, [title, ...beside], ...children) {
  return el('div', { class: `part ${name}` },
    el('header', {}, el('h3', {}, title), ...beside), ...children);
}

/** @param {Child[]} children */
export function hint(...children) {
  return el('span', { class: 'hint' }, ...children);
}

/**
 * A box in a `.lane`, from one fraction of its width to another.
 * @param {string} kind Its class.
 * @param {number} from
 * @param {number} to
 * @param {string} [label] The style sheet hides it if the box is too narrow.
 */
export function box(kind, from, to, label) {
  const element = el('span', { class: kind }, label && el('span', {}, label));
  element.style.left = `${100 * from}%`;
  element.style.width = `${100 * (to - from)}%`;
  return element;
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Child} [between]
 */
export function axis(from, to, between) {
  return el('div', { class: 'axis' },
    el('span', {}, from), el('span', {}, between), el('span', {}, to));
}

/**
 * The table behind a picture.
 * @param {string} key Keeps it open for the next plan.
 * @param {Child[]} children
 */
export function numbers(key, ...children) {
  return fold(`numbers of-${key}`, planStrings().numbers, ...children);
}

/** Marks a result that was got with other settings than those on the screen. */
export function staleTag() {
  return el('span', { class: 'tag warning' }, planStrings().stale);
}

/** @param {{first: Integer, count: Integer}} run */
export function indices({ first, count }) {
  return count === 1 ? String(first) : `${first} – ${BigInt(first) + BigInt(count) - 1n}`;
}
