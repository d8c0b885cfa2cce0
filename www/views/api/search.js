// Finds routes by their own words, and by those of their fields.

/** @import { Field, Route } from './types.js' */

/** @param {string} search */
export function termsOf(search) {
  return search.normalize('NFKC').toLowerCase().split(/\s+/).filter(Boolean);
}

/**
 * @param {unknown[]} texts
 * @param {string} term
 */
const mention = (texts, term) => texts.join('\n').toLowerCase().includes(term);

/** @param {Field} field */
const textsOf = ({ name, schema }) => [name, schema.description, ...schema.enum ?? []];

/**
 * @param {Field} field
 * @param {string[]} terms
 */
export function isHit(field, terms) {
  return terms.some((term) => mention(textsOf(field), term));
}

/**
 * @param {Field[]} fields
 * @returns {Field[]} With their members, at any depth.
 */
export function flattened(fields) {
  return fields.flatMap((field) => [field, ...flattened(field.members)]);
}

/**
 * Errors are not searched: all routes have the same.
 * @param {Route} route
 * @param {string[]} terms
 * @returns {{fieldTerms: string[], names: string[]} | null} The terms that only fields mention,
 *   and the names of those fields. `null` unless every term is somewhere.
 */
export function match(route, terms) {
  const { method, path, summary, description, parameters, bodies, successes } = route;
  const own = [method, path, summary, description];
  const fieldTerms = terms.filter((term) => !mention(own, term));
  const allBodies = [...bodies, ...successes.flatMap((reply) => reply.bodies)];
  const hits = flattened([
    ...parameters, ...allBodies.flatMap(({ fields }) => fields),
    ...successes.flatMap(({ headers }) => headers),
  ]).filter((field) => isHit(field, fieldTerms));
  return fieldTerms.every((term) => hits.some((field) => isHit(field, [term])))
    ? { fieldTerms, names: [...new Set(hits.map(({ name }) => name))] }
    : null;
}
