// The operator view: the start page, or the operator that the URL names. Both take dropped files.

/** @import { State } from './state.js' */

import { ApiError, api, request } from '../../lib/api.js';
import { el, fill } from '../../lib/dom.js';
import { acceptDrops } from '../../lib/drop_zone.js';
import { takeFocus } from '../../lib/focus.js';
import { messageOf } from '../../lib/parts.js';
import { readState, writeState } from '../../lib/url_state.js';
import { droppedForm } from './intake.js';
import { openOperator } from './open.js';
import { working } from './parts.js';
import { loadProject } from './project.js';
import { startPage } from './start_page.js';
import { DEFAULTS } from './state.js';
import { words } from './strings.js';
import { workbench } from './workbench.js';

const NOT_FOUND = 404;

/** @param {AbortSignal} lifetime */
export async function operatorView(lifetime) {
  const text = words();
  const state = { ...readState(DEFAULTS), ...takeFocus('operator') };
  const notice = el('div', { class: 'notice' });
  /** @param {string} message */
  const complain = (message) => fill(notice, el('p', { class: 'card error', role: 'alert' }, message));
  let isOpening = false;

  /** @param {() => Promise<void>} work */
  async function open(work) {
    if (!isOpening) {
      isOpening = true;
      fill(notice, el('div', { class: 'drop-cover' }, working(text.start.opening)));
      await work().catch((error) => complain(messageOf(error)));
      isOpening = false;
    }
  }

  /** @param {Partial<State>} changes */
  function change(changes) {
    Object.assign(state, changes);
    if (!lifetime.aborted) {
      writeState(state, DEFAULTS, 'replace');
    }
  }

  /** @param {unknown} error */
  function unlessMissing(error) {
    if (error instanceof ApiError && error.status === NOT_FOUND) {
      return null;
    }
    throw error;
  }

  acceptDrops(lifetime, text.start.drop,
    (transfer) => open(async () => openOperator(await droppedForm(transfer))));
  const project = state.operator
    && await loadProject(state.operator, lifetime).catch(unlessMissing);
  if (project) {
    const { chips } = await api.chips(lifetime);
    return el('div', { class: 'view operator workbench' }, notice,
      ...workbench(lifetime, { project, state, chips, change }));
  }
  if (state.operator) {
    complain(text.start.missing);
  }
  return el('div', { class: 'view operator start' }, notice,
    ...startPage(await request('GET', 'operators', lifetime), open));
}
