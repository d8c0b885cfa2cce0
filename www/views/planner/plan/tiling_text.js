// Reads tiling fields out of JSON, C++ or a log. JSON.parse would round a 64-bit value, so one
// scanner serves all three. Whether a name is a field of the scheme is for the server to say.

/** @import { Integer } from '../../../lib/types.js' */

/** @typedef {{kind: 'nothing' | 'value' | 'twice', line: number, name: string}} Problem */

const COMMENT = /\/\/.*|\/\*[^]*?\*\/|^[ \t]*#(?!define).*/gm;
/** A log's "add_tiling.cpp:42" and "2025-01-31T08:15", which look like fields. */
const LOG_NOISE = /\.(?:cc|cpp|h|hpp|py):\d+|\dT\d\d:\d\d/g;
const TERM = String.raw`-?[\w.']+`;
const ASSIGNMENT = new RegExp(
  String.raw`(?:#define\s+(\w+)\s+|\b[sS]et_?(\w+)\(|\b([A-Za-z_]\w*)["']?\s*(?:=|(?::|\bis\b:?)(?=[\s"[]*-?\d)))`
  + String.raw`[\s"[]*(${TERM}(?:\s*[*/]\s*${TERM})*)?(\s*[-+*/%<(]|,\d)?`, 'g');
const LITERAL = /^(0x[\da-f]+|\d+)[ul]*\.?$/i;

/** The samples' name for a field. */
const ALIASES = new Map([['useCoreNum', 'blockDim']]);

/** @param {string} name As `TILE_NUM`, `tile_num`, `TileNum` or `tileNum_`. */
function fieldName(name) {
  if (name === 'compare_count') {
    return name;
  }
  const words = (/[a-z]/.test(name) ? name : name.toLowerCase()).split('_').filter(Boolean);
  const camel = words.map((word, index) =>
    (index ? word[0].toUpperCase() : word[0].toLowerCase()) + word.slice(1)).join('');
  return ALIASES.get(camel) ?? camel;
}

/**
 * Multiplies and divides from the left, rounding down as C++ does.
 * @param {string} expression
 * @param {Map<string, bigint>} known
 */
function evaluate(expression, known) {
  let result = 1n;
  for (const [, operator, term] of expression.matchAll(/([*/]?)\s*([^\s*/]+)/g)) {
    const literal = term.replaceAll('\'', '').match(LITERAL);
    const value = literal ? BigInt(literal[1]) : known.get(fieldName(term));
    if (value === undefined || (operator === '/' && value === 0n)) {
      return null;
    }
    result = operator === '/' ? result / value : result * value;
  }
  return result;
}

/**
 * @param {string} text
 * @returns {{tiling?: Record<string, Integer>, skipped?: number[], problem?: Problem}}
 *   Empty for blank text. `skipped` numbers the lines that have digits but no field.
 */
export function parseTiling(text) {
  const lines = text.normalize('NFKC')
    .replace(COMMENT, (comment) => comment.replace(/.+/g, ' ')).replace(LOG_NOISE, ' ').split('\n');
  /** @type {Map<string, bigint>} */
  const known = new Map();
  const skipped = [];
  for (const [index, content] of lines.entries()) {
    const line = index + 1;
    const matches = [...content.matchAll(ASSIGNMENT)];
    if (matches.length === 0 && /\d/.test(content)) {
      skipped.push(line);
    }
    for (const [, macro, setter, plain, expression, unread] of matches) {
      const name = fieldName(macro ?? setter ?? plain);
      const value = expression && !unread ? evaluate(expression, known) : null;
      if (value === null || (known.get(name) ?? value) !== value) {
        return { problem: { kind: value === null ? 'value' : 'twice', line, name } };
      }
      known.set(name, value);
    }
  }
  if (known.size === 0) {
    return text.trim() ? { problem: { kind: 'nothing', line: 1, name: '' } } : {};
  }
  const entries = [...known].map(([name, value]) =>
    [name, value > Number.MAX_SAFE_INTEGER ? String(value) : Number(value)]);
  return { tiling: Object.fromEntries(entries), skipped };
}

/** @param {Record<string, Integer>} tiling */
export function formatTiling(tiling) {
  return Object.entries(tiling).map(([name, value]) => `${name} = ${value};`).join('\n');
}
