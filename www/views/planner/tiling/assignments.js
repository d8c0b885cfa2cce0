// Finds what is given to which name in JSON, C++ or a log. JSON.parse would round a 64-bit value,
// so one scanner serves all three.

/** @typedef {{name: string, expression: string, line: number}} Assignment */

const COMMENT = /(?<!\w:)\/\/.*|\/\*[^]*?\*\/|^[ \t]*#(?!\s*define).*/gm;
/** A log's "add_tiling.cpp:42", "2025-01-31T08:15" and colours, which look like fields. */
const LOG_NOISE = /\.(?:cc|cpp|h|hpp|py):\d+|\dT\d\d:\d\d|\p{Cc}\[[\d;]*m/gu;
/** The code that writes a log holds no values. */
const FORMAT = /"[^"\n]*%l*[duz][^"\n]*"|\b\w*(?:LOG[A-Z]?|printf)\([^;"]*"[^"\n]*"/g;
const START = new RegExp([
  String.raw`#\s*define\s+(\w+)[ \t]+`,
  String.raw`\b[sS]et_?(\w+)\s*\(`,
  String.raw`\b([A-Za-z_]\w*)["']?[ \t]*(?:=(?!=)|(?=[-+*/%]=)|(?::|\bis\b:?|\]:?(?=[ \t]+\d+\s*$))(?=[ \t"'[]*-?\d)|\[(?=\d+\][,.\s]))`,
].join('|'), 'gm');
/** In a log, words or other numbers may follow a value. */
const LOGGED_NUMBER = /^[ \t]*["'[]?(\d\w*)(?=["\]]|'(?!\d)|\.?[ \t]*$|\.?[ \t]+[\p{L}[|]|,(?!\d))/u;
const LONGEST_EXPRESSION = 400;

/**
 * @param {string} rest The text after a name and its sign.
 * @param {boolean} isArgument
 */
function expressionIn(rest, isArgument) {
  const logged = !isArgument && rest.split('\n')[0].match(LOGGED_NUMBER);
  if (logged && !/^[^\n=:]*\|[^\n=:]*;/.test(rest)) {
    return logged[1];
  }
  // A statement of C++ may go on over several lines, up to its semicolon.
  const goesOn = /^(?:[^;{}=]|[=!<>]=)*;/.test(rest);
  let depth = 0;
  const end = rest.split('').findIndex((character, index) => {
    depth += Number(character === '(') - Number(character === ')');
    const breaks = character === '\n' && !(goesOn && isUnfinished(rest, index, depth));
    const parts = character === ',' && depth === 0 && !/\d/.test(rest[index + 1] ?? '');
    return depth < 0 || breaks || parts || ';}'.includes(character);
  });
  return end < 0 ? rest : rest.slice(0, end);
}

/**
 * @param {string} text
 * @param {number} index Of a line's end.
 * @param {number} depth Of brackets.
 */
function isUnfinished(text, index, depth) {
  return depth > 0 || /(^|[-+*/%?:&|<>])\s*$/.test(text.slice(0, index))
    || /^\s*[-+*/%?:&|]/.test(text.slice(index));
}

/**
 * @param {string} pasted
 * @returns {Assignment[]}
 */
export function findAssignments(pasted) {
  const text = pasted.normalize('NFKC').replace(/\r\n?/g, '\n')
    .replace(COMMENT, (comment) => comment.replace(/.+/g, ' '))
    .replace(FORMAT, ' ').replace(LOG_NOISE, ' ');
  let [line, counted] = [1, 0];
  return [...text.matchAll(START)].map(({ 0: start, 1: macro, 2: setter, 3: plain, index }) => {
    line += text.slice(counted, index).split('\n').length - 1;
    counted = index;
    const from = index + start.length;
    const rest = (start.endsWith('[') ? '[' : '') + text.slice(from, from + LONGEST_EXPRESSION);
    const expression = expressionIn(rest, Boolean(setter));
    return { name: macro ?? setter ?? plain, expression, line };
  });
}
