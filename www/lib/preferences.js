// Language and theme. They belong to the reader, so they are kept in the browser and not in the
// URL, and follow the browser's settings until switched.

const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** @type {Map<string, string>} Stands in for localStorage where the browser withholds it. */
const unsaved = new Map();

/** @param {string} key */
function load(key) {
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
function save(key, value) {
  try {
    localStorage.setItem(`tilescope.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

export function language() {
  const wanted = [load('language') ?? '', ...navigator.languages];
  return wanted.find((tag) => /^(zh|en)\b/.test(tag))?.startsWith('zh') ? 'zh' : 'en';
}

/** @param {'en' | 'zh'} value */
export function setLanguage(value) {
  save('language', value);
}

export function theme() {
  const chosen = load('theme');
  return (chosen ? chosen === 'dark' : systemDark.matches) ? 'dark' : 'light';
}

/** @param {'light' | 'dark'} value */
export function setTheme(value) {
  save('theme', value);
}

/** @param {() => void} listener */
export function watchSystemTheme(listener) {
  systemDark.addEventListener('change', listener);
}
