// One route: a line that opens on its examples, its request and its replies.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Call } from '../../lib/share.js' */
/** @import { Body, Reply, Route } from './types.js' */

import { el, fill } from '../../lib/dom.js';
import { copyButton, curlPieces } from '../../lib/share.js';
import { fieldList, foldedFields } from './field_list.js';
import { words } from './strings.js';

const NAMES_SHOWN = 6;
const DESTRUCTIVE = ['DELETE', 'PATCH'];

/** @param {Call} call */
function example(call) {
  const command = curlPieces(call).join(' \\\n  ');
  const hasFiles = Object.keys(call.files ?? {}).length > 0;
  return [
    hasFiles && el('p', { class: 'hint' }, words().route.needsFiles),
    el('div', { class: 'api-example' }, el('pre', {}, command), copyButton(() => command)),
  ];
}

/**
 * Only the first body's fields are unfolded: a form has much the same ones as JSON.
 * @param {Body[]} bodies
 * @param {string[]} terms
 */
function bodyParts(bodies, terms) {
  return bodies.flatMap(({ mediaType, description, fields }, index) => [
    el('p', { class: 'api-media' },
      el('code', {}, mediaType), description && el('span', {}, description)),
    fields.length > 0 && (index === 0
      ? fieldList(fields, terms)
      : foldedFields(words().field.members(fields.length), fields, terms)),
  ]);
}

/** @param {Reply} reply */
function statusLine({ status, description }) {
  return el('p', { class: 'api-status' },
    el('span', { class: `tag ${status.startsWith('2') ? 'planned' : 'error'}` },
      status === 'default' ? words().route.otherStatus : status),
    el('span', {}, description));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function section(title, children) {
  return children.some(Boolean) && el('section', {}, el('h3', {}, title), ...children);
}

/**
 * @param {Route} route
 * @param {string[]} terms
 */
function reference(route, terms) {
  const { method, description, examples, parameters, bodies, successes, errors } = route;
  const text = words().route;
  const fault = errors.at(-1); // Every error has the same body.
  return [
    description && el('p', {}, description),
    section(text.example, [...examples.flatMap(example),
      DESTRUCTIVE.includes(method) && el('p', { class: 'hint' }, text.harmless)]),
    section(text.parameters, [parameters.length > 0 && fieldList(parameters, terms)]),
    section(text.body, bodyParts(bodies, terms)),
    section(text.reply, successes.flatMap((reply) => [
      statusLine(reply), ...bodyParts(reply.bodies, terms),
      reply.headers.length > 0 && foldedFields(text.headers, reply.headers, terms),
    ])),
    section(text.errors, [...errors.map(statusLine), fault && foldedFields(text.errorBody,
      [...fault.bodies.flatMap(({ fields }) => fields), ...fault.headers], [])]),
  ];
}

/**
 * @param {Route} route
 * @param {{fieldTerms: string[], names: string[]}} found By the search.
 * @param {boolean} isOpen
 * @param {(isOpen: boolean) => void} onToggle
 */
export function routeRow(route, { fieldTerms, names }, isOpen, onToggle) {
  const shown = [...names.slice(0, NAMES_SHOWN), ...names.length > NAMES_SHOWN ? ['…'] : []];
  const line = el('summary', {},
    el('span', { class: `api-method ${route.method.toLowerCase()}` }, route.method),
    el('code', {}, route.path),
    el('span', { class: 'api-summary' }, route.summary,
      names.length > 0 && el('span', { class: 'hint' }, words().route.foundIn(shown.join(', ')))));
  const body = el('div', { class: 'api-reference' });
  const element = el('details', { class: 'api-route', open: isOpen }, line, body);

  // All routes together have thousands of fields, so each is built when it is first opened.
  function build() {
    if (!body.hasChildNodes()) {
      fill(body, ...reference(route, fieldTerms));
    }
  }

  line.addEventListener('click', () => {
    build();
    onToggle(!element.open);
  });
  if (isOpen) {
    build();
  }
  return element;
}
