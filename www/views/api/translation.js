// The OpenAPI document in the page's language. zh.json has the Chinese for each English text, so
// a text that is new or has changed stays in English until it has a line there. The test
// browser/reference lists the lines that are missing or left over.

/** @import { OpenApi } from './types.js' */

import { language } from '../../lib/preferences.js';

const PROSE = ['summary', 'description'];

/**
 * @param {OpenApi} api
 * @param {AbortSignal} signal
 * @returns {Promise<OpenApi>}
 */
export async function translated(api, signal) {
  if (language() !== 'zh') {
    return api;
  }
  const table = await fetch('views/api/zh.json', { signal })
    .then((response) => response.json()).catch(() => ({}));
  const chinese = new Map(Object.entries(table));
  return JSON.parse(JSON.stringify(api),
    (key, value) => (PROSE.includes(key) ? chinese.get(value) ?? value : value));
}
