// Holds requests and replies to configs/openapi.json, more strictly than a client would: an object
// may have no field beyond its documented ones. It also notes what no exchange has shown yet.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import Ajv from 'ajv/dist/2020.js';

export const JSON_TYPE = 'application/json';
export const FORM_TYPE = 'multipart/form-data';
export const document = JSON.parse(readFileSync(new URL('../../../configs/openapi.json', import.meta.url)));

/** The documented fields and replies that no exchange has had so far. */
export const unseen = new Set();

const USUAL_HEADERS = /^(cache-control|connection|content-(length|security-policy|type)|date|keep-alive|x-content-type-options)$/;
// An operation lists these itself. Any other error may come from any route.
const OWN_ERRORS = [400, 404, 409, 422];

const ajv = new Ajv({ strictTypes: false, formats: { binary: true } });
ajv.addKeyword({ keyword: 'place', validate: (place) => unseen.delete(place) || true });

const mapValues = (object, change) => Object.fromEntries(
  Object.entries(object ?? {}).map(([key, value]) => [key, change(value, key)]),
);

const follow = (node) =>
  node.$ref ? node.$ref.split('/').slice(1).reduce((parent, key) => parent[key], document) : node;

/** A schema with its references followed, its allOf merged and its objects closed. */
function tighten(given, where) {
  const { allOf = [], ...schema } = follow(given);
  const at = given.$ref?.split('/').at(-1) ?? where;
  const parts = allOf.map((part) => tighten(part, at));
  const properties = Object.assign(mapValues(schema.properties, (field, name) => {
    const place = `${at}.${name}`;
    unseen.add(place);
    return { ...tighten(field, place), place };
  }), ...parts.map((part) => part.properties));

  for (const key of ['items', 'additionalProperties'].filter((key) => schema[key])) {
    schema[key] = tighten(schema[key], at);
  }
  for (const key of ['oneOf', 'anyOf'].filter((key) => schema[key])) {
    schema[key] = schema[key].map((choice) => tighten(choice, at));
  }
  if (Object.keys(properties).length === 0) {
    return schema;
  }
  const required = [...new Set([schema, ...parts].flatMap((part) => part.required ?? []))];
  return { ...schema, type: 'object', properties, required, additionalProperties: false };
}

const tightenContent = (content, at) =>
  mapValues(content, (media) => ({ ...media, schema: tighten(media.schema, at) }));

function readOperation(path, method, operation) {
  const id = operation.operationId;
  const parameters = (operation.parameters ?? []).map(follow);
  const query = parameters.filter((parameter) => parameter.in === 'query');
  return {
    id,
    path,
    method: method.toUpperCase(),
    open: operation.security?.length === 0,
    parameters,
    query: {
      properties: Object.fromEntries(query.map(({ name, schema }) => [name, tighten(schema, id)])),
      required: query.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    },
    bodies: tightenContent(operation.requestBody?.content, `${id} request`),
    responses: mapValues(operation.responses, (given, status) => {
      const { content, headers = {} } = follow(given);
      Object.keys(content).forEach((type) => unseen.add(`${id} ${status} ${type}`));
      return { headers, content: tightenContent(content, given.$ref ?? `${id} reply`) };
    }),
  };
}

export const operations = Object.entries(document.paths).flatMap(([path, item]) =>
  Object.entries(item).map(([method, operation]) => readOperation(path, method, operation)));

function assertValid(schema, value, what) {
  const validate = ajv.compile(schema);
  assert.ok(validate(value), `${what}: ${JSON.stringify(validate.errors)} in ${JSON.stringify(value)}`);
}

export function checkRequest(operation, { query, type, body }) {
  assertValid(operation.query, query, `The query of ${operation.id}`);
  if (body !== undefined) {
    assertValid(operation.bodies[type].schema, body, `The body of ${operation.id}`);
  }
}

export function checkReply(operation, { status, headers, text }) {
  const listed = status in operation.responses;
  const type = headers.get('Content-Type').split(';')[0];
  const what = `${operation.id} ${listed ? status : 'default'} ${type}`;
  assert.ok(listed || (status > 400 && !OWN_ERRORS.includes(status)),
    `${operation.id} has no ${status}: ${text}`);
  const response = operation.responses[listed ? status : 'default'];
  assert.ok(type in response.content, `${what} is not documented`);

  const documented = Object.keys(response.headers).map((name) => name.toLowerCase());
  for (const name of headers.keys()) {
    assert.ok(USUAL_HEADERS.test(name) || documented.includes(name), `${what} has the header ${name}`);
  }
  assertValid(response.content[type].schema, type === JSON_TYPE ? JSON.parse(text) : text, what);
  unseen.delete(what);
}
