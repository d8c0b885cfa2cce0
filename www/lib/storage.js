// What the page remembers between visits.

/** @type {Map<string, string>} Stands in for localStorage where the browser withholds it. */
const unsaved = new Map();

/** @param {string} key */
export function load(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`tilescope.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(`tilescope.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(`tilescope.${key}`);
  } catch {
    // Then nothing was stored there.
  }
}
