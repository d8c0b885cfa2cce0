// Every word that the page says comes from a table in strings/. The type checker holds the tables
// to one shape, so a missing translation fails `npm run typecheck`.

import { en } from '../strings/en.js';
import { zh } from '../strings/zh.js';
import { language } from './preferences.js';

export function strings() {
  return { en, zh }[language()];
}

/**
 * A view's own table, in both languages.
 * @template Table
 * @param {Table} english
 * @param {NoInfer<Table>} chinese
 * @returns {() => Table} The one in the current language.
 */
export function translations(english, chinese) {
  return () => (language() === 'zh' ? chinese : english);
}
