// A tree of fields. Members are folded away, unless the search found one.

/** @import { Field, Schema } from './types.js' */

import { el } from '../../lib/dom.js';
import { integer } from '../../lib/format.js';
import { disclosure } from '../../lib/parts.js';
import { flattened, isHit } from './search.js';
import { words } from './strings.js';

/**
 * @param {number | undefined} least
 * @param {number | undefined} most
 */
function range(least, most) {
  const [low, high] = [least, most].map((bound) => bound !== undefined && integer(bound));
  if (low && high) {
    return `${low} – ${high}`;
  }
  return (low && `≥ ${low}`) || (high && `≤ ${high}`);
}

/** @param {Schema} schema */
function limits({ default: usual, minimum, maximum, minItems, maxItems, maxLength }) {
  const text = words().field;
  const count = range(minItems, maxItems);
  return [
    range(minimum, maximum),
    count && text.items(count),
    maxLength && text.length(integer(maxLength)),
    usual !== undefined && text.usual(String(usual)),
  ].filter(Boolean).join(' · ');
}

/**
 * @param {string} summary
 * @param {Field[]} fields
 * @param {string[]} terms
 */
export function foldedFields(summary, fields, terms) {
  const element = disclosure(summary, fieldList(fields, terms));
  element.open = flattened(fields).some((field) => isHit(field, terms));
  return element;
}

/**
 * @param {Field} field
 * @param {string[]} terms
 */
function row(field, terms) {
  const { name, isName, type, required, schema, members } = field;
  const text = words().field;
  const stated = limits(schema);
  return el('li', {},
    el('div', { class: 'api-name' },
      el(isHit(field, terms) ? 'mark' : 'span', {}, isName ? el('code', {}, name) : text.form(name)),
      required && el('span', { class: 'required', title: text.required }, '*'),
      el('span', { class: 'hint' }, type)),
    el('div', { class: 'api-meaning' },
      schema.description && el('p', {}, schema.description),
      schema.enum && el('p', { class: 'api-values' },
        ...schema.enum.map((value) => el('code', {}, String(value)))),
      stated && el('p', { class: 'hint' }, stated)),
    members.length > 0 && foldedFields(text.members(members.length), members, terms));
}

/**
 * @param {Field[]} fields
 * @param {string[]} terms Of the search.
 * @returns {HTMLElement}
 */
export function fieldList(fields, terms) {
  return el('ul', { class: 'api-fields' }, ...fields.map((field) => row(field, terms)));
}
