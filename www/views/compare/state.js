// What the view is asked, and how the URL holds it. A URL has no room for a file or a long text, so
// it says "@name", as curl does, and the thing itself is kept here for as long as the page lives.

import { readState, writeState } from '../../lib/url_state.js';

/** Leaves a URL with several long fields well inside what servers and proxies accept. */
const LONGEST_IN_URL = 3000;

export const TENSORS = /** @type {const} */ (['x1', 'x2', 'y']);

export const BLANK = {
  chip: 'Ascend910B1',
  op: 'less_equal',
  dtype: 'float16',
  method: 'auto',
  saturate: '',
  source: '',
  names: '',
  x1: '',
  x2: '',
  y: '',
  shape: '',
  shape2: '',
  scheme: 'balanced',
  block_dim: '',
  tile_length: '',
  trace: '',
};

/** @typedef {typeof BLANK} State */
/** @typedef {(fields: Partial<State>, how: 'typed' | 'chosen') => void} OnChange */

const PUBLISHED_FLOAT32 = `LocalTensor<float> t;
LocalTensor<half> as_half;
Max(t, x1, x2);
Sub(t, x2, t);
Abs(t, t);
Mins(t, t, (float)0x1p-126);
Muls(t, t, (float)0x1p63);
Muls(t, t, (float)0x1p63);
Adds(t, t, (float)-1);
Abs(t, t);
Cast(as_half, t, RoundMode::CAST_NONE);
Cast(y, as_half, RoundMode::CAST_ROUND);
`;

/**
 * @param {string} shape
 * @param {number} seed
 */
export const generated = (shape, seed) => JSON.stringify({ shape, seed });

export const EXAMPLES = {
  infinity: { ...BLANK, method: 'arithmetic', x1: '1, 2, 3, 0, -inf', x2: '2, 2, 2, inf, -inf' },
  wrap: {
    ...BLANK,
    op: 'greater_equal',
    dtype: 'int32',
    method: 'arithmetic',
    x1: '5, -7, -2000000000',
    x2: '3, 7, 2000000000',
  },
  tiny: {
    ...BLANK,
    dtype: 'float32',
    source: PUBLISHED_FLOAT32,
    x1: '1, 2, 1.1754945e-38',
    x2: '2, 1, 1.17549435e-38',
  },
  tail: {
    ...BLANK, x1: generated('16389', 1), x2: generated('16389', 2), scheme: 'even', block_dim: '8',
  },
};

/** @type {Map<string, File>} */
const files = new Map();
/** @type {Map<string, string>} */
const longTexts = new Map();

/**
 * @param {string} tensor
 * @param {File} file
 * @returns {string} What stands for it in the state.
 */
export function keepFile(tensor, file) {
  files.set(`${tensor}=@${file.name}`, file);
  return `@${file.name}`;
}

/**
 * @param {string} tensor
 * @param {string} value
 */
export const keptFile = (tensor, value) => files.get(`${tensor}=${value}`);

/** @param {string} text */
function shorten(text) {
  if (new URLSearchParams({ text }).toString().length <= LONGEST_IN_URL) {
    return text;
  }
  // The time keeps a name from before a reload from meaning a text typed after it.
  const name = [...longTexts].find(([, kept]) => kept === text)?.[0]
    ?? `@text-${Date.now().toString(36)}-${longTexts.size}`;
  longTexts.set(name, text);
  return name;
}

/**
 * @param {State} state
 * @param {(value: string) => string} convert
 */
function mapValues(state, convert) {
  const entries = Object.entries(state).map(([key, value]) => [key, convert(value)]);
  return /** @type {State} */ (Object.fromEntries(entries));
}

/** A URL that says nothing opens the first example. */
export function loadState() {
  const query = new URLSearchParams(location.search);
  const stated = Object.keys(BLANK).some((key) => query.has(key));
  return mapValues(readState(stated ? BLANK : EXAMPLES.infinity),
    (value) => longTexts.get(value) ?? value);
}

/**
 * @param {State} state
 * @param {'push' | 'replace'} entry
 */
export function saveState(state, entry) {
  writeState({ view: 'compare', ...mapValues(state, shorten) }, BLANK, entry);
}
