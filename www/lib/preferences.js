// Language and theme. They belong to the reader, so they are kept in the browser and not in the
// URL, and follow the browser's settings until switched.

import { load, save } from './storage.js';

const systemDark = matchMedia('(prefers-color-scheme: dark)');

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
