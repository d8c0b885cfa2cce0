// Finds the words that the server can put in a reply, by reading its C source.
import { readdirSync, readFileSync } from 'node:fs';

const SERVER = new URL('../../../server/', import.meta.url);

const TOKEN = /\/\*[\s\S]*?\*\/|\/\/.*|'(?:\\.|[^'\\])*'|(?:"(?:\\.|[^"\\])*"(?:\s|\\\n)*)+/g;
const LITERAL = /"((?:\\.|[^"\\])*)"/g;
const WORDS = /[a-z] +[a-z%]|%\w+ [a-z]/i;
const SQL = /\b(SELECT|INTO|DELETE|UPDATE|PRAGMA|WHERE|FROM|ORDER|INDEXED|AND|IN|BEGIN)\b/;
const CODE = /\\n|;$|^%s %ju x %ju B$|^Atlas \w+$/;

/** Files whose words go to the terminal, or to a program rather than a reader. */
const UNSHOWN_FILES = new RegExp(`^(${[
  'fit/', 'fit_main', 'main', 'settings', 'token', 'simd/', 'base/(arithmetic|cpu|value)\\.',
  'chip/discover', 'formats/tar', 'api/metrics_route', 'http/(listener|log|roster|server|tally)', 'model/costs', 'prove/smt',
  'recipe/builtin', 'store/(schema|store)',
].join('|')})`);

/** Files that also hold keywords or column names: only their whole sentences are shown. */
const LIST_FILES = /^(codegen\/identifier|formats\/(msprof_columns|tensor_file))/;

/** @param {string} file @param {string} text */
function isShown(file, text) {
  return WORDS.test(text) && !SQL.test(text) && !CODE.test(text) && !UNSHOWN_FILES.test(file)
    && (!LIST_FILES.test(file) || /^(an? |Save|Unzip|Run )|^[^.].*\.$/.test(text))
    && text !== 'grand total' && text !== 'out of memory';
}

/** A %s that stands for whole sentences before or after a format is no part of it. */
const withoutNeighbours = (/** @type {string} */ format) =>
  format.replace(/^%s (?=[A-Z][a-z])|(?<=\.)( %s)+$/g, '').trim();

/** Every string literal of the server, and whether a reply can show it as English prose. */
export function serverStrings() {
  const files = readdirSync(SERVER, { recursive: true, encoding: 'utf8' });
  return files.filter((file) => /\.[ch]$/.test(file)).sort().flatMap((file) => {
    const tokens = readFileSync(new URL(file, SERVER), 'utf8').match(TOKEN) ?? [];
    return tokens.filter((token) => token.startsWith('"')).map((token) => {
      const joined = [...token.matchAll(LITERAL)].map(([, inside]) => inside).join('');
      const format = withoutNeighbours(joined.replace(/\\(["\\])/g, '$1'));
      return { file, format, shown: isShown(file, format) };
    });
  });
}
