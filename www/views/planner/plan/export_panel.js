// The plan as an Ascend C operator. It is generated only while the panel is open.

/** @import { Operator, PlanRequest } from './types.js' */

import { ApiError, download, request } from '../../../lib/api.js';
import { button, el, fill } from '../../../lib/dom.js';
import { textInput } from '../../../lib/fields.js';
import { latest } from '../../../lib/latest.js';
import { disclosure, failure, loading, messageOf } from '../../../lib/parts.js';
import { copyButton, curlButton } from '../../../lib/share.js';
import { planStrings } from './strings.js';

const ARCHIVE_PATH = 'exports?format=tar';

/** @param {unknown} error Trying again does not help with a refusal. */
const isRefusal = (error) => error instanceof ApiError && [400, 422].includes(error.status);

export function exportPanel() {
  const text = planStrings().code;
  const name = textInput('name');
  const fixed = el('input', { type: 'checkbox', checked: true });
  const output = el('div', { class: 'output' });
  const element = disclosure(text.title,
    el('div', { class: 'actions' },
      el('label', {}, text.name, name), el('label', {}, fixed, text.fixed)),
    output);
  element.className = 'export';
  element.hidden = true;
  /** @type {PlanRequest | null} */
  let planned = null;
  /** @type {number | null} Paths change with the name, and their order does not. */
  let chosen = null;

  const body = () => ({
    ...planned,
    block_dim: fixed.checked ? planned?.block_dim : undefined,
    name: name.value.trim() || undefined,
  });

  /** @param {unknown} error */
  function fail(error) {
    fill(output, isRefusal(error)
      ? el('p', { class: 'refusal', role: 'alert' }, messageOf(error))
      : failure(error, load));
  }

  /** @param {Operator} operator */
  function show(operator) {
    const { files } = operator;
    const file = files[chosen ?? -1] ?? files.find(({ path }) => path.startsWith('op_kernel/')) ?? files[0];
    const tabs = files.map((each, index) => button(each.path, () => {
      chosen = index;
      show(operator);
    }, { 'aria-pressed': String(each === file), 'data-key': `file-${index}` }));
    name.placeholder = operator.name;
    fill(output,
      ...operator.warnings.map(({ message }) => el('p', { class: 'refusal', role: 'alert' }, message)),
      el('div', { 'class': 'files', 'role': 'group', 'aria-label': text.files }, ...tabs),
      el('pre', { 'tabindex': 0, 'role': 'group', 'aria-label': file.path }, file.text),
      el('div', { class: 'actions' },
        button(text.archive, () => download('POST', ARCHIVE_PATH, body()).catch(fail)),
        copyButton(() => file.text),
        curlButton(() => ({ method: 'POST', path: 'exports', body: body() }))),
      el('p', { class: 'hint' }, text.untried));
  }

  // A reply that outlives the view fills a detached element, so the loader needs no lifetime.
  const loader = latest(new AbortController().signal,
    (signal) => request('POST', 'exports', signal, body()), show, fail);

  function load() {
    if (planned && element.open) {
      loader.start();
    } else {
      loader.cancel();
      fill(output, loading());
    }
  }

  element.addEventListener('toggle', load);
  name.addEventListener('input', load);
  fixed.addEventListener('change', load);

  return {
    element,
    /** @param {PlanRequest | null} fields The request behind the plan on show, if there is one. */
    follow(fields) {
      planned = fields;
      element.hidden = !fields;
      load();
    },
  };
}
