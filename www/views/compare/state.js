// What the view is asked, and how the URL holds it. A URL has no room for a file or a huge text, so
// it says "@name", as curl does, and the thing itself is kept here for as long as the page lives.

/** @import { Focus } from '../../lib/focus.js' */

import { readState, stateOf, writeState } from '../../lib/url_state.js';

/** Holds the longest source that the server takes, and keeps a URL within Firefox's 1 MiB. */
const LONGEST_IN_URL = 200_000;
const GENERATED_SHAPE = '8,2048';

export const TENSORS = /** @type {const} */ (['x1', 'x2', 'y']);
export const SHAPE_OF = /** @type {const} */ ({ x1: 'shape', x2: 'shape2' });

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
  from: '',
};

/** @typedef {typeof BLANK} State */
/** @typedef {typeof TENSORS[number]} Tensor */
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
const generated = (shape, seed) => JSON.stringify({ shape, seed });

/** @param {State} state */
const hasGeneratedInputs = ({ x1, x2 }) =>
  [x1, x2].every((value) => /^\{"shape":"[^"]*","seed":\d+\}$/.test(value));

/** @param {State} state */
export function generatedInputs({ shape, shape2 }) {
  const first = shape.normalize('NFKC') || GENERATED_SHAPE;
  return { x1: generated(first, 1), x2: generated(shape2.normalize('NFKC') || first, 2), y: '' };
}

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

/** @param {State} state It may be on any chip. */
export function exampleOf(state) {
  const bare = JSON.stringify({ ...state, chip: BLANK.chip, trace: '', from: '' });
  return /** @type {(keyof typeof EXAMPLES)[]} */ (Object.keys(EXAMPLES))
    .find((name) => JSON.stringify(EXAMPLES[name]) === bare);
}

/**
 * The state after a change, without what held only for the state before it.
 * @param {State} state
 * @param {Partial<State>} fields
 * @returns {State}
 */
export function changed(state, fields) {
  const next = { ...state };
  if (!('trace' in fields)) {
    next.from = '';
  }
  // An element was chosen in these tensors, and others may not have it.
  if ([...TENSORS, 'shape', 'shape2'].some((name) => name in fields)) {
    next.trace = '';
  }
  for (const tensor of /** @type {const} */ (['x1', 'x2'])) {
    const value = fields[tensor];
    if (state[tensor].startsWith('@') && value !== undefined && !value.startsWith('@')) {
      next[SHAPE_OF[tensor]] = '';
    }
  }
  Object.assign(next, fields);
  const isReshaped = ('shape' in fields || 'shape2' in fields) && !('x1' in fields || 'x2' in fields);
  return isReshaped && hasGeneratedInputs(state) ? { ...next, ...generatedInputs(next) } : next;
}

/**
 * What to take over from another view. Files keep their own type, and the user's own values their
 * shape. An example gives way to generated data, since its values suit no other type or shape.
 * @param {State} state
 * @param {Focus} focus
 * @returns {Partial<State>}
 */
export function followingFocus(state, { chip, dtype, shape }) {
  const hasFiles = TENSORS.some((tensor) => state[tensor].startsWith('@'));
  const fields = { ...chip && { chip }, ...dtype && !hasFiles && { dtype } };
  const isOtherData = shape || (dtype && dtype !== state.dtype);
  if (isOtherData && exampleOf(state)) {
    const fresh = { ...BLANK, chip: state.chip, ...fields, shape: shape ?? '' };
    return { ...fresh, ...generatedInputs(fresh) };
  }
  return shape && hasGeneratedInputs(state) && !state.y ? { ...fields, shape, shape2: '' } : fields;
}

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
  const stated = Object.keys(stateOf()).some((key) => key in BLANK);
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
