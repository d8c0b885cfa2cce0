// A view's state is its URL, so a link shares it and Back undoes it. Long values, such as pasted
// code, are in the fragment: it is never sent, so no server or proxy can refuse it for its length.

const LONGEST_IN_QUERY = 600;

/** @param {string} [href] */
export function stateOf(href = location.href) {
  const { search, hash } = new URL(href, location.href);
  const parts = [search, hash.slice(1)].flatMap((part) => [...new URLSearchParams(part)]);
  return Object.fromEntries(parts);
}

/**
 * @template {Record<string, string>} State
 * @param {State} defaults Names the keys to read, too.
 * @returns {State}
 */
export function readState(defaults) {
  const stated = stateOf();
  const entries = Object.entries(defaults).map(([key, value]) => [key, stated[key] ?? value]);
  return Object.fromEntries(entries);
}

/** @param {Record<string, string>} state */
export function link(state) {
  /** @param {boolean} long */
  const part = (long) => new URLSearchParams(Object.entries(state)
    .filter((entry) => (String(new URLSearchParams([entry])).length > LONGEST_IN_QUERY) === long))
    .toString().replaceAll('%2C', ',');
  return part(true) ? `?${part(false)}#${part(true)}` : `?${part(false)}`;
}

/**
 * A key is left out only if it and its default are both empty: a link then keeps its meaning when
 * a later version changes the defaults.
 * @param {Record<string, string>} state
 * @param {Record<string, string>} defaults
 * @param {'push' | 'replace'} entry Whether Back returns to the state before this one.
 */
export function writeState(state, defaults, entry) {
  const stated = Object.entries(state).filter(([key, value]) => value || defaults[key]);
  const href = link(Object.fromEntries(stated));
  if (href !== location.search + location.hash) {
    history[entry === 'push' ? 'pushState' : 'replaceState'](null, '', href);
    window.dispatchEvent(new Event('statewritten'));
  }
}

/**
 * Opens a view without loading the page again.
 * @param {string} href
 */
export function navigate(href) {
  history.pushState(null, '', href);
  window.dispatchEvent(new PopStateEvent('popstate'));
}
