// The ways into the workbench, for this view and for the others.

/** @import { SourceFile } from './types.js' */

import { request } from '../../lib/api.js';
import { link, navigate } from '../../lib/url_state.js';
import { upload } from './project.js';

/**
 * Stores an operator and opens it, which starts its check.
 * @param {FormData | {files: SourceFile[]}} body
 * @param {Record<string, string>} [state] More of the view's state.
 */
export async function openOperator(body, state = {}) {
  navigate(link({ view: 'operator', operator: await upload(body), ...state }));
  window.scrollTo(0, 0);
}

/** @param {object} fields Those of POST /exports. */
export async function openExport(fields) {
  const { files } = await request('POST', 'exports', undefined, fields);
  await openOperator({ files });
}

/** @param {string} path Below examples/. */
async function fetchExample(path) {
  const response = await fetch(`examples/${path}`);
  if (!response.ok) {
    throw new Error(`examples/${path}: ${response.status}`);
  }
  return response;
}

/**
 * @param {string} name Its folder in www/examples.
 * @param {Record<string, string>} [state]
 */
export async function openExample(name, state) {
  /** @type {Record<string, string[]>} */
  const index = await (await fetchExample('index.json')).json();
  const files = await Promise.all(index[name].map(async (path) =>
    ({ path, text: await (await fetchExample(`${name}/${path}`)).text() })));
  await openOperator({ files }, state);
}
