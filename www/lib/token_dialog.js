// The dialog that asks for the access token, and what stands in a view's place without one.

import { button, el, fill } from './dom.js';
import { messageOf } from './parts.js';
import { strings } from './strings.js';

/** Printable ASCII without spaces, as the server demands. A header could carry little else. */
const WELL_FORMED = /^[!-~]+$/;

/**
 * @param {string} token
 * @param {(token: string) => Promise<boolean>} accepts
 * @returns {Promise<string | null>} What is wrong with it.
 */
async function faultOf(token, accepts) {
  const text = strings().token;
  if (!WELL_FORMED.test(token)) {
    return token ? text.malformed : text.missing;
  }
  return accepts(token).then((accepted) => (accepted ? null : text.wrong), messageOf);
}

/**
 * Stays open until the server accepts a token, or the user gives up.
 * @param {(token: string) => Promise<boolean>} accepts Asks the server.
 * @param {boolean} hadToken Whether a remembered one has just been refused.
 * @returns {Promise<string | null>}
 */
export function askForToken(accepts, hadToken) {
  const { token: text, common } = strings();
  // It has no name, so that no submission of the form could put it in a URL.
  const input = el('input', {
    'id': 'token', 'type': 'password', 'autocomplete': 'current-password',
    'aria-describedby': 'token-error',
  });
  const problem = el('p', { id: 'token-error', class: 'error', role: 'alert' });
  const form = el('form', {},
    el('h2', { id: 'token-title' }, text.title),
    el('p', { id: 'token-about' }, hadToken ? text.outdated : text.about),
    el('div', { class: 'field' }, el('label', { for: 'token' }, text.label), input, problem),
    el('p', { class: 'hint' }, text.remembered),
    el('footer', {}, button(common.cancel, () => dialog.close()),
      el('button', { class: 'primary' }, text.submit)));
  const dialog = el('dialog',
    { 'aria-labelledby': 'token-title', 'aria-describedby': 'token-about' }, form);

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    fill(problem);
    const token = input.value.trim();
    const fault = await faultOf(token, accepts);
    if (fault === null) {
      dialog.close(token);
      return;
    }
    fill(problem, fault);
    input.setAttribute('aria-invalid', 'true');
    input.focus();
    input.select();
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener('close', () => {
    dialog.remove();
    resolve(dialog.returnValue || null);
  }));
}

/** @param {() => void} askAgain */
export function lockedNotice(askAgain) {
  const text = strings().token;
  return el('section', { class: 'card placeholder locked' },
    el('h2', {}, text.title), el('p', {}, text.locked),
    button(text.enter, askAgain, { class: 'primary' }));
}
