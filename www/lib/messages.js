// Turns the server's English into Chinese, by matching it against the server's own printf formats.
// A message is read from left to right, a format at a time. What fits no format stays as it is.
import { ASSEMBLED, FORMATS } from '../strings/messages/all.js';

const CONVERSION = /%[\d.*]*[jzL]?([a-zA-Z%])/g;
const PLACE = /\{(\d)(\*?)\}/g;
const NUMBER = /^-?(0x)?([\da-f.]+(e[+-]\d+)?|inf|nan)$/i;
const SENTENCE_END = /[.?] /;
/** The server's messages are shorter than this, and the limit bounds the work. */
const LONGEST = 1024;
const CACHE_SIZE = 4096;

/**
 * @typedef {object} Pattern
 * @property {string} head The text before the first argument.
 * @property {{ isNumber: boolean, tail: string }[]} places Each argument and the text after it.
 * @property {number} weight The length of the fixed text. Of two that fit, the heavier is meant.
 * @property {boolean} isSentence Whether more may follow it. A phrase must fit the whole text.
 * @property {string} chinese
 */

/**
 * @param {import('../strings/messages/all.js').Translation} translation
 * @returns {Pattern}
 */
function compile([format, chinese]) {
  const [head, ...pieces] = format.split(CONVERSION);
  const start = { tail: head };
  /** @type {Pattern['places']} */
  const places = [];
  for (let i = 0; i < pieces.length; i += 2) {
    if (pieces[i] === '%') {
      (places.at(-1) ?? start).tail += `%${pieces[i + 1]}`;
    } else {
      places.push({ isNumber: !'sc'.includes(pieces[i]), tail: pieces[i + 1] });
    }
  }
  const weight = [start, ...places].reduce((sum, { tail }) => sum + tail.length, 0);
  return { head: start.tail, places, weight, isSentence: /[.?]$/.test(format), chinese };
}

const PATTERNS = [...FORMATS, ...ASSEMBLED].map(compile).sort((a, b) => b.weight - a.weight);

/** @type {Map<string, Pattern[]>} */
const byInitial = new Map();

/**
 * The patterns that can fit a text with this first character, heaviest first.
 * @param {string} initial
 */
function patternsFor(initial) {
  const patterns = byInitial.get(initial)
    ?? PATTERNS.filter(({ head }) => !head || head[0] === initial);
  byInitial.set(initial, patterns);
  return patterns;
}

/**
 * Where the text that closes a pattern starts, or -1.
 * @param {string} text
 * @param {number} from
 * @param {string} tail
 * @param {boolean} isSentence
 */
function findClosing(text, from, tail, isSentence) {
  const beforeMore = isSentence ? text.indexOf(`${tail} `, from) : -1;
  const last = text.length - tail.length;
  return beforeMore < 0 && last >= from && text.endsWith(tail) ? last : beforeMore;
}

/**
 * Fits a pattern to the start of a text. Each argument ends where the text after it first shows,
 * so nothing is tried twice.
 * @param {Pattern} pattern
 * @param {string} text
 */
function fit({ head, places, isSentence, chinese }, text) {
  if (!text.startsWith(head) || (places.length > 0 && !text.includes(places[0].tail))) {
    return null;
  }
  /** @type {string[]} */
  const values = [];
  let at = head.length;
  for (const [index, { isNumber, tail }] of places.entries()) {
    let end = text.indexOf(tail, at);
    if (index === places.length - 1) {
      end = findClosing(text, at, tail, isSentence);
    } else if (isNumber && !tail) {
      end = at + text.slice(at).search(/\D|$/);
    }
    const value = text.slice(at, end);
    if (end < 0 || (isNumber && !NUMBER.test(value)) || (at === 0 && !isSubject(value))) {
      return null;
    }
    values.push(value);
    at = end + tail.length;
  }
  const ends = at === text.length || (isSentence && text[at] === ' ');
  const spansSentences = places.some(({ tail }, i) => tail && SENTENCE_END.test(values[i]));
  return ends ? { chinese, values, spansSentences, rest: text.slice(at + 1) } : null;
}

/**
 * An argument that opens a sentence is a name or a quotation, not the words that come before.
 * @param {string} value
 */
function isSubject(value) {
  return /^"[^"]*"$/.test(value) || !/[.?:] |["`]/.test(value);
}

/**
 * The first sentence or sentences of a text, in Chinese if a pattern fits, and what follows them.
 * @param {string} text
 */
function translateStart(text) {
  const fits = patternsFor(text[0]).flatMap((pattern) => fit(pattern, text) ?? []);
  // An argument with a full stop in it may be a user's, but more often it has run on too far.
  const found = fits.find(({ spansSentences }) => !spansSentences) ?? fits[0];
  if (found) {
    const start = found.chinese.replace(PLACE, (_, number, nested) => {
      const value = found.values[number - 1];
      return nested ? translate(value) : value;
    });
    return { start, rest: found.rest };
  }
  const end = SENTENCE_END.test(text) ? text.search(SENTENCE_END) + 2 : text.length;
  return { start: text.slice(0, end), rest: text.slice(end) };
}

/**
 * @param {string} text
 * @returns {string}
 */
function translate(text) {
  let result = '';
  for (let left = text; left;) {
    const { start, rest } = translateStart(left);
    result += start;
    left = rest;
  }
  return result;
}

/** @type {Map<string, string>} */
const cache = new Map();

/**
 * A message of the server in Chinese. Names, values and users' text within it stay as they are.
 * @param {string} text
 */
export function translateMessage(text) {
  if (text.length > LONGEST) {
    return text;
  }
  if (cache.size >= CACHE_SIZE) {
    cache.clear();
  }
  const chinese = cache.get(text) ?? translate(text);
  cache.set(text, chinese);
  return chinese;
}
