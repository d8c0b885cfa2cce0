// Turns JSON Schema into trees of fields.

/** @import { Field, OpenApi, Schema } from './types.js' */

/**
 * What stands beside a reference wins over what it refers to.
 * @template {object} Node
 * @param {OpenApi} api
 * @param {Node} node
 * @returns {Node}
 */
export function follow(api, node) {
  const { $ref: pointer, ...beside } = /** @type {{$ref?: string}} */ (node);
  if (!pointer) {
    return node;
  }
  const target = pointer.split('/').slice(1)
    .reduce((parent, key) => parent[key], /** @type {any} */ (api));
  return { ...follow(api, target), ...beside };
}

/**
 * @param {OpenApi} api
 * @param {Schema} schema
 * @returns {Schema}
 */
function merged(api, schema) {
  const { allOf = [], ...own } = follow(api, schema);
  return [...allOf.map((part) => merged(api, part)), own].reduce((whole, part) => ({
    ...whole,
    ...part,
    properties: { ...whole.properties, ...part.properties },
    required: [...whole.required ?? [], ...part.required ?? []],
  }));
}

/**
 * @param {OpenApi} api
 * @param {Schema} schema
 * @returns {string[]} As TypeScript writes them: `integer[]` is an array of integers.
 */
function typesOf(api, schema) {
  const { type = [], format, items, oneOf } = merged(api, schema);
  if (oneOf) {
    return [...new Set(oneOf.flatMap((form) => typesOf(api, form)))];
  }
  const inner = items ? typesOf(api, items) : [];
  const array = inner.length === 1 ? `${inner[0]}[]` : 'array';
  return format === 'binary' ? ['file'] : [type].flat().map((name) => (name === 'array' ? array : name));
}

/**
 * An array's members are those of its items, and a map's keys are written `*`.
 * @param {OpenApi} api
 * @param {Schema} schema
 * @returns {Field[]}
 */
function membersOf(api, schema) {
  const { properties = {}, required = [], additionalProperties: values, items, oneOf = [] }
    = merged(api, schema);
  const forms = oneOf
    .map((form, index) => fieldOf(api, form.$ref?.split('/').at(-1) ?? String(index + 1), form))
    .filter(({ members }) => members.length > 0);
  return [
    ...Object.entries(properties)
      .map(([name, member]) => fieldOf(api, name, member, required.includes(name))),
    ...typeof values === 'object' ? [fieldOf(api, '*', values)] : [],
    ...items ? membersOf(api, items) : [],
    ...forms.length === 1 ? forms[0].members : forms.map((form) => ({ ...form, isName: false })),
  ];
}

/**
 * @param {OpenApi} api
 * @param {string} name
 * @param {Schema} schema
 * @returns {Field}
 */
export function fieldOf(api, name, schema, required = false) {
  return {
    name,
    isName: true,
    type: typesOf(api, schema).join(' | '),
    required,
    schema: merged(api, schema),
    members: membersOf(api, schema),
  };
}
