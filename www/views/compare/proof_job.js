// The latest proof. It belongs to the page and not to the view, so it goes on in another tab.

/** @import { State } from './state.js' */
/** @import { Proof } from './types.js' */

import { kept } from '../../lib/memory.js';
import { language } from '../../lib/preferences.js';
import { prove, recipeKey } from './requests.js';

class ProofJob extends EventTarget {
  #key = '';
  #language = '';
  #controller = new AbortController();
  /** @type {{isRunning?: boolean, proof?: Proof, error?: unknown}} */
  #progress = {};

  /** @param {State} state Nothing is known of any recipe but the one that was asked about. */
  progressFor(state) {
    return recipeKey(state) === this.#key ? this.#progress : {};
  }

  /** @param {State} state */
  start(state) {
    this.#report({ isRunning: true });
    this.#ask(state).catch((error) => error.name === 'AbortError' || this.#report({ error }));
  }

  cancel() {
    this.#controller.abort();
    this.#report({});
  }

  /**
   * Stops a proof of another recipe than this. A verdict in another language is asked for again,
   * which is quick because the server remembers it.
   * @param {State} state
   */
  follow(state) {
    const { isRunning, proof } = this.#progress;
    if (recipeKey(state) !== this.#key) {
      if (isRunning) {
        this.cancel();
      }
    } else if (proof && proof.verdict !== 'unknown' && this.#language !== language()) {
      this.#ask(state).catch(() => {}); // The verdict stands in the language that it has.
    }
  }

  /** @param {State} state */
  async #ask(state) {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#key = recipeKey(state);
    this.#language = language();
    this.#report({ proof: await prove(state, this.#controller.signal) });
  }

  /** @param {{isRunning?: boolean, proof?: Proof, error?: unknown}} progress */
  #report(progress) {
    this.#progress = progress;
    queueMicrotask(() => this.dispatchEvent(new Event('change')));
  }
}

export const proofJob = () => kept('compare.proof', () => new ProofJob());
