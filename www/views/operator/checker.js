// Stores what the user has edited, starts its check, and follows that to its end.

/** @import { Bench } from './state.js' */
/** @import { Check } from './types.js' */

import { api, request } from '../../lib/api.js';
import { loadRuns, isLive, polled } from '../runs/calls.js';
import { isEdited, operatorPath, storeEdits } from './project.js';
import { checkFields, isSameRequest } from './requests.js';

/**
 * @typedef {object} Progress
 * @property {Check | null} check
 * @property {boolean} isStarting
 * @property {unknown} error Of the last request, or `null`.
 */

/**
 * @param {AbortSignal} lifetime
 * @param {Bench} bench
 * @param {{pinLines: () => () => void, onStored: () => void, onProgress: () => void}} listeners
 */
export function checker(lifetime, { project, state, change }, { pinLines, onStored, onProgress }) {
  /** @type {Progress} */
  const progress = { check: null, isStarting: false, error: null };

  /** @param {Partial<Progress>} news */
  function report(news) {
    Object.assign(progress, news);
    if (!lifetime.aborted) {
      onProgress();
    }
  }

  const follower = polled(lifetime,
    async (signal) => ({ runs: await loadRuns([state.check], signal) }),
    ({ runs: [run] }) => {
      const check = /** @type {Check | undefined} */ (run);
      if (check?.kind === 'check' && String(check.operator_id) === project.id) {
        report({ check, isStarting: false, error: null });
      } else { // The link names a run that has been deleted, or is another operator's.
        progress.isStarting = false;
        start();
      }
    },
    (error) => report({ isStarting: false, error }));

  async function cancel() {
    if (progress.check && isLive(progress.check)) {
      await api.cancelRun(progress.check.id);
    }
  }

  async function store() {
    const usePinnedLines = pinLines();
    await storeEdits(project, lifetime);
    usePinnedLines();
    progress.check = null;
    change({ operator: project.id, check: '', finding: '', sweep: '' });
    onStored();
  }

  /** @param {boolean} withEdits */
  async function start(withEdits = false) {
    if (progress.isStarting) {
      return;
    }
    follower.cancel();
    report({ isStarting: true, error: null });
    try {
      await cancel();
      if (withEdits && (isEdited(project) || project.refusal)) {
        await store();
      }
      if (project.refusal) {
        report({ isStarting: false });
        return;
      }
      const { id } = await request('POST', `${operatorPath(project.id)}/checks`, undefined, checkFields(state));
      change({ check: String(id), finding: '' });
      follower.start();
    } catch (error) {
      report({ isStarting: false, error });
    }
  }

  /** Shows the check that the URL names, or the latest one. With none, it starts one. */
  async function resume() {
    if (project.refusal) {
      report({});
      return;
    }
    report({ isStarting: true });
    if (!state.check) {
      const { runs } = await request('GET', `${operatorPath(project.id)}/checks?limit=1`, lifetime);
      change({ check: String(runs[0]?.id ?? '') });
    }
    follower.start();
  }

  return {
    progress,
    start: () => start(true),
    cancel: () => cancel().catch((error) => report({ error })),
    resume: () => resume().catch((error) => report({ isStarting: false, error })),

    /** Whether the options on the screen are those of the check. */
    hasSameOptions() {
      const asked = progress.check?.request;
      return !asked || isSameRequest(asked, checkFields(state));
    },
  };
}
