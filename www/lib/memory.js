// What a view keeps when it is built anew: after another tab, another language, or a reload.

/** @type {Map<string, unknown>} */
const objects = new Map();

/**
 * One object for as long as the page lives, such as files, results and the state of a form.
 * @template Value
 * @param {string} name
 * @param {() => Value} make Called the first time.
 * @returns {Value}
 */
export function kept(name, make) {
  if (!objects.has(name)) {
    objects.set(name, make());
  }
  return /** @type {Value} */ (objects.get(name));
}

/**
 * What `remember` was given, also after a reload of this browser tab.
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(name, fallback) {
  return kept(`json ${name}`, () => {
    try {
      return JSON.parse(sessionStorage.getItem(`tilescope.${name}`) ?? 'null');
    } catch {
      return null;
    }
  }) ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value Any JSON. `null` forgets it.
 */
export function remember(name, value) {
  objects.set(`json ${name}`, value);
  try {
    sessionStorage.setItem(`tilescope.${name}`, JSON.stringify(value));
  } catch {
    // The browser withholds its storage, or that is full. The value then lasts until a reload.
  }
}
