// Pieces that every view is made of.

/** @import { Child } from './dom.js' */

import { button, el } from './dom.js';
import { strings } from './strings.js';

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

export function loading() {
  return el('p', { class: 'placeholder loading', role: 'status' }, strings().common.loading);
}

/** @param {string} message */
export function empty(message) {
  return el('p', { class: 'placeholder' }, message);
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  return el('div', { class: 'placeholder', role: 'alert' },
    el('p', { class: 'error' }, messageOf(error)), button(strings().common.retry, retry));
}

/**
 * @param {string} name Its class.
 * @param {Child[]} heading The title, and whatever stands beside it.
 * @param {Child[]} children
 */
export function card(name, [title, ...beside], ...children) {
  return el('section', { class: `card ${name}` },
    el('header', {}, el('h2', {}, title), ...beside), ...children);
}

/**
 * Says which kind of number a card shows.
 * @param {'planned' | 'host'} kind
 */
export function kindTag(kind) {
  return el('span', { class: `tag ${kind}` }, strings().kinds[kind]);
}

/** @param {[string, string][]} entries Each a name and its value. */
export function figures(entries) {
  return el('dl', { class: 'figures' },
    ...entries.map(([name, value]) => el('div', {}, el('dt', {}, name), el('dd', {}, value))));
}

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(caption, headings, rows) {
  return el('div', { 'class': 'scroller', 'tabindex': 0, 'role': 'group', 'aria-label': caption },
    el('table', {},
      el('thead', {}, el('tr', {}, ...headings.map((name) => el('th', { scope: 'col' }, name)))),
      el('tbody', {},
        ...rows.map((row) => el('tr', {}, ...row.map((cell) => el('td', {}, cell)))))));
}

/**
 * @param {string} summary
 * @param {Child[]} children
 */
export function disclosure(summary, ...children) {
  return el('details', {}, el('summary', {}, summary), ...children);
}
