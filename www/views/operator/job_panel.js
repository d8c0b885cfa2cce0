// A panel that asks the server for something slow. The work goes on while another panel, view or
// language is open, and its result is kept with the operator.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Bench } from './state.js' */

import { request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { showFieldError } from '../../lib/fields.js';
import { messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { valuesOf, working } from './parts.js';
import { operatorPath } from './project.js';

/**
 * @typedef {object} Job
 * @property {Record<string, string>} values
 * @property {AbortController} stop
 * @property {Promise<any>} reply
 */

/**
 * @template Reply
 * @param {AbortSignal} signal
 * @param {Bench} bench
 * @param {object} kind
 * @param {string} kind.route Below the operator's path.
 * @param {{about: string, start: string, running: string}} kind.text
 * @param {(values: Record<string, string>) => Child[]} kind.fields Given the last job's values.
 * @param {(reply: Reply) => Child[]} kind.draw
 */
export function jobPanel(signal, { project }, { route, text, fields, draw }) {
  const path = `${operatorPath(project.id)}/${route}`;
  const form = el('form', { class: 'case-form' }, ...fields(project.notes.get(path)?.values ?? {}),
    el('button', { class: 'primary' }, text.start));
  const output = el('div', { class: 'stack', role: 'status' });

  function drop() {
    project.notes.get(path)?.stop.abort();
    project.notes.delete(path);
    showFieldError(form, null);
    fill(output);
  }

  /** @param {Job} job */
  function follow({ stop, reply }) {
    const isWanted = () => !signal.aborted && !stop.signal.aborted;
    fill(output, working(text.running), el('div', {}, button(strings().common.cancel, drop)));
    reply.then((result) => isWanted() && fill(output, ...draw(result)),
      (error) => isWanted() && fill(output,
        !showFieldError(form, error) && el('p', { class: 'error' }, messageOf(error))));
  }

  form.addEventListener('change', drop);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    drop();
    const [values, stop] = [valuesOf(form), new AbortController()];
    const body = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
    project.notes.set(path, { values, stop, reply: request('POST', path, stop.signal, body) });
    follow(project.notes.get(path));
  });
  if (project.notes.has(path)) {
    follow(project.notes.get(path));
  }
  return el('div', { class: 'stack' }, el('p', {}, text.about), form, output);
}
