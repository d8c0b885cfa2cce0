// Reads the routes of an OpenAPI document, each with the requests that its examples make up.

/** @import { Call } from '../../lib/share.js' */
/** @import { Body, Content, OpenApi, Operation, Parameter, Reply, Route } from './types.js' */

import { fieldOf, follow } from './schemas.js';

/**
 * @param {OpenApi} api
 * @param {Parameter} parameter
 */
function parameterField(api, { name, schema, description, required }) {
  return fieldOf(api, name, { ...schema, ...description && { description } }, required);
}

/**
 * @param {OpenApi} api
 * @param {Content} content
 * @returns {Body[]}
 */
function bodiesOf(api, content = {}) {
  return Object.entries(content).map(([mediaType, { schema = {} }]) => {
    const whole = fieldOf(api, mediaType, schema);
    return { mediaType, description: whole.schema.description, fields: whole.members };
  });
}

/**
 * @param {OpenApi} api
 * @param {Operation} operation
 * @returns {Reply[]}
 */
function repliesOf(api, { responses }) {
  return Object.entries(responses).map(([status, response]) => {
    const { description, headers = {}, content } = follow(api, response);
    return {
      status,
      description,
      headers: Object.entries(headers)
        .map(([name, header]) => parameterField(api, { ...follow(api, header), name })),
      bodies: bodiesOf(api, content),
    };
  });
}

/**
 * @param {string} path
 * @param {Parameter[]} parameters
 */
function examplePath(path, parameters) {
  const query = new URLSearchParams();
  for (const { name, in: place, example } of parameters.filter((each) => 'example' in each)) {
    if (place === 'path') {
      path = path.replace(`{${name}}`, encodeURIComponent(String(example)));
    } else {
      query.set(name, String(example));
    }
  }
  return String(query) ? `${path}?${query}` : path;
}

/**
 * @param {Content} content
 * @returns {Partial<Call>[]} Those that send files come last. At least an empty one.
 */
function exampleBodies(content = {}) {
  const bodies = Object.entries(content).flatMap(([mediaType, { example }]) => {
    if (typeof example === 'string') {
      return { text: example };
    }
    return example ? { body: example, ...mediaType === 'multipart/form-data' && { files: {} } } : [];
  });
  const uploads = Object.values(content).flatMap((media) => media['x-file-example'] ?? []);
  return bodies.length + uploads.length > 0 ? [...bodies, ...uploads] : [{}];
}

/**
 * @param {OpenApi} api
 * @param {string} method
 * @param {string} path
 * @param {Operation} operation
 * @returns {Route}
 */
function routeOf(api, method, path, operation) {
  const { operationId: id, tags: [tag], summary, description = '', requestBody } = operation;
  const parameters = (operation.parameters ?? []).map((each) => follow(api, each));
  const replies = repliesOf(api, operation);
  const successes = replies.filter(({ status }) => status.startsWith('2'));
  const call = {
    method,
    // The server's URL is relative to the document, which lies in api/v1/ as a call's path does.
    path: api.servers[0].url + examplePath(path, parameters),
    isPublic: operation.security?.length === 0,
    savesFile: successes.every(({ bodies }) =>
      bodies.every(({ mediaType }) => !/^text\/|json$/.test(mediaType))),
  };
  return {
    id, method, path, tag, summary, description, successes,
    errors: replies.filter((reply) => !successes.includes(reply)),
    parameters: parameters.map((each) => parameterField(api, each)),
    bodies: bodiesOf(api, requestBody?.content),
    examples: exampleBodies(requestBody?.content).map((body) => ({ ...call, ...body })),
  };
}

/** @param {OpenApi} api */
export function routesOf(api) {
  return Object.entries(api.paths).flatMap(([path, operations]) => Object.entries(operations)
    .map(([method, operation]) => routeOf(api, method.toUpperCase(), path, operation)));
}
