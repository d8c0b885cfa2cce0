// A view's state is the URL's query, so a link shares it and Back undoes it.

/**
 * @template {Record<string, string>} State
 * @param {State} defaults Names the keys to read, too.
 * @returns {State}
 */
export function readState(defaults) {
  const query = new URLSearchParams(location.search);
  const entries = Object.entries(defaults).map(([key, value]) => [key, query.get(key) ?? value]);
  return Object.fromEntries(entries);
}

/** @param {Record<string, string>} state */
export function link(state) {
  return `?${new URLSearchParams(state).toString().replaceAll('%2C', ',')}`;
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
  const query = link(Object.fromEntries(stated));
  if (query !== location.search) {
    history[entry === 'push' ? 'pushState' : 'replaceState'](null, '', query);
  }
}
