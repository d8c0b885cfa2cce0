// The server's access token: remembering it, and getting one when a request is refused.
// The refused request is then repeated. The token travels only in the Authorization header, for
// downloads too, and a copied curl command reads it from $TILESCOPE_TOKEN.

import { load, remove, save } from './storage.js';
import { askForToken } from './token_dialog.js';

/** localStorage keeps origins apart, but servers behind one proxy differ only in their path. */
const KEY = `token.${new URL('.', location.href).pathname}`;

/** Says `change` when the token is saved or forgotten, and `cancel` when the user gives none. */
export const tokenEvents = new EventTarget();

/** @type {Promise<boolean> | null} */
let asking = null;

export function savedToken() {
  return load(KEY);
}

export function forgetToken() {
  remove(KEY);
  tokenEvents.dispatchEvent(new Event('change'));
}

/** @param {Parameters<typeof askForToken>[0]} accepts */
async function ask(accepts) {
  const hadToken = savedToken() !== null;
  forgetToken();
  const token = await askForToken(accepts, hadToken);
  asking = null;
  if (token) {
    save(KEY, token);
  }
  tokenEvents.dispatchEvent(new Event(token ? 'change' : 'cancel'));
  return token !== null;
}

/**
 * Requests that are refused together wait for one answer.
 * @param {string | null} refused The token that the request carried.
 * @param {Parameters<typeof askForToken>[0]} accepts
 * @returns {Promise<boolean>} Whether there is now another token to try.
 */
export async function replaceToken(refused, accepts) {
  const current = savedToken();
  if (current !== null && current !== refused) {
    return true;
  }
  asking ??= ask(accepts);
  return asking;
}
