// The panels beside the code, of which one is open.

/** @import { Child } from '../../lib/dom.js' */

import { button, el, fill } from '../../lib/dom.js';
import { words } from './strings.js';

/** @typedef {keyof ReturnType<typeof words>['tabs']} Tab */

/**
 * @param {AbortSignal} lifetime
 * @param {Record<Tab, (signal: AbortSignal) => Child>} panels Each works until `signal` aborts.
 * @param {(tab: Tab) => void} onTab
 */
export function sidePanel(lifetime, panels, onTab) {
  const names = /** @type {Tab[]} */ (Object.keys(panels));
  const tabs = el('div', { 'class': 'side-tabs', 'role': 'group', 'aria-label': words().panels });
  const body = el('div', { class: 'side-body', tabindex: 0, role: 'region' });
  let current = new AbortController();
  lifetime.addEventListener('abort', () => current.abort());

  return {
    element: el('section', { class: 'card side' }, tabs, body),

    /** @param {string} wanted */
    show(wanted) {
      const tab = names.find((name) => name === wanted) ?? names[0];
      current.abort();
      current = new AbortController();
      fill(tabs, ...names.map((name) => button(words().tabs[name], () => onTab(name),
        { 'aria-pressed': String(name === tab), 'data-key': `tab-${name}` })));
      body.setAttribute('aria-label', words().tabs[tab]);
      fill(body, panels[tab](current.signal));
    },
  };
}
