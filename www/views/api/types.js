// The parts of OpenAPI 3.1 that this view reads, and what it makes of them.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {Schema} [items]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [oneOf]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {number} [maxLength]
 */

/**
 * @typedef {object} Parameter A reply's header is one without `name` and `in`.
 * @property {string} name
 * @property {string} in
 * @property {boolean} [required]
 * @property {string} [description]
 * @property {Schema} schema
 * @property {unknown} [example]
 */

/**
 * @typedef {{body?: object, files: Record<string, string>}} FileExample A form, and the file for
 *   each of its other fields. OpenAPI has no way of its own to show one.
 * @typedef {{'schema'?: Schema, 'example'?: unknown, 'x-file-example'?: FileExample}} Media
 * @typedef {Record<string, Media>} Content By media type.
 */

/**
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {unknown[]} [security]
 * @property {Parameter[]} [parameters]
 * @property {{content: Content}} [requestBody]
 * @property {Record<string, {description: string, content?: Content,
 *   headers?: Record<string, Parameter>}>} responses
 */

/**
 * @typedef {object} OpenApi
 * @property {{title: string, version: string, summary: string, description: string}} info
 * @property {{url: string}[]} servers
 * @property {{name: string, description: string}[]} tags
 * @property {Record<string, Record<string, Operation>>} paths
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {boolean} isName Otherwise `name` only tells one form of its parent from the others.
 * @property {string} type
 * @property {boolean} required
 * @property {Schema} schema With its references followed, and its `allOf` merged.
 * @property {Field[]} members
 */

/** @typedef {{mediaType: string, description?: string, fields: Field[]}} Body */

/**
 * @typedef {object} Reply
 * @property {string} status
 * @property {string} description
 * @property {Field[]} headers
 * @property {Body[]} bodies
 */

/**
 * @typedef {object} Route
 * @property {string} id
 * @property {string} method
 * @property {string} path
 * @property {string} tag
 * @property {string} summary
 * @property {string} description
 * @property {Field[]} parameters
 * @property {Body[]} bodies
 * @property {Reply[]} successes
 * @property {Reply[]} errors
 * @property {import('../../lib/share.js').Call[]} examples
 */

export {};
