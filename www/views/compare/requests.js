// Turns the state into requests. Values travel as text in a form, so the page rounds none of them.

/** @import { State } from './state.js' */
/** @import { Comparison, Pair, Proof, Step, Value } from './types.js' */

import { ApiError, download, request } from '../../lib/api.js';
import { namesOf } from '../../lib/kernel_options.js';
import { keptFile, TENSORS } from './state.js';
import { compareStrings } from './strings.js';

const FLOAT32_DIGITS = 9;
const PAGE_LENGTH = 50;
/** The most mismatches that the server lists in one reply. */
export const LONGEST_LIST = 65536;

/** @param {string} text A Chinese keyboard types full-width commas and brackets. */
const plain = (text) => text.normalize('NFKC').replaceAll('−', '-').trim();

/**
 * Text that reads back as the same value: integers in full, floats in the digits that tell any two
 * float32 apart, and -0 with its sign.
 * @param {Value} value
 */
export function valueText(value) {
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    return String(Number(value.toPrecision(FLOAT32_DIGITS)));
  }
  return Object.is(value, -0) ? '-0' : String(value);
}

/**
 * Values as people type them or NumPy prints them, such as `1, inf` or `[[1 2] [3 4]]`, as JSON
 * whose values are strings. An object is JSON already.
 * @param {string} typed
 */
function tensorJson(typed) {
  const text = plain(typed);
  if (text === '' || text.startsWith('{')) {
    return text;
  }
  const tokens = text.match(/[[\]]|[^\s,、"'[\]]+/g) ?? [];
  const json = tokens.map((token, i) => {
    const comma = i > 0 && token !== ']' && tokens[i - 1] !== '[' ? ',' : '';
    return comma + ('[]'.includes(token) ? token : JSON.stringify(token));
  }).join('');
  return tokens.length === 1 || tokens[0] === '[' ? json : `[${json}]`;
}

/**
 * All that a proof depends on.
 * @param {State} state
 */
export function recipeFields({ chip, op, dtype, method, saturate, source, names }) {
  return {
    chip,
    op,
    dtype: dtype || undefined,
    saturate: saturate ? saturate === 'true' : undefined,
    ...source.trim() ? { source, names: namesOf(names) } : { method },
  };
}

/** @param {State} state */
export const recipeKey = (state) => JSON.stringify(recipeFields(state));

/**
 * @param {Record<string, unknown>} fields Empty ones are left out.
 * @returns {Record<string, string>}
 */
function textParts(fields) {
  return Object.fromEntries(Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]));
}

/** @param {State} state */
function comparisonParts(state) {
  const typed = /** @type {const} */ (['shape', 'shape2', 'scheme', 'block_dim', 'tile_length']);
  const onDisk = TENSORS.filter((name) => state[name].startsWith('@'));
  return {
    onDisk,
    fields: textParts({
      ...recipeFields(state),
      ...Object.fromEntries(typed.map((name) => [name, plain(state[name])])),
      ...Object.fromEntries(TENSORS.filter((name) => !onDisk.includes(name))
        .map((name) => [name, tensorJson(state[name])])),
    }),
  };
}

/** @param {Record<string, string>} fields */
function formOf(fields) {
  const form = new FormData();
  Object.entries(fields).forEach(([name, value]) => form.set(name, value));
  return form;
}

/**
 * @param {State} state
 * @param {Record<string, unknown>} [more] Further fields.
 */
function comparisonForm(state, more = {}) {
  const { fields, onDisk } = comparisonParts(state);
  const form = formOf({ ...fields, ...textParts(more) });
  /** @param {keyof State} field */
  const notInLink = (field) =>
    new ApiError(compareStrings().inputs.notInLink(state[field]), 0, { field });
  if (state.source.startsWith('@')) {
    throw notInLink('source');
  }
  for (const name of onDisk) {
    const file = keptFile(name, state[name]);
    if (!file) {
      throw notInLink(name);
    }
    form.set(name, file);
  }
  return form;
}

/**
 * @param {State} state
 * @param {Pair} pair
 * @param {AbortSignal} signal
 * @returns {Promise<Comparison>}
 */
function tracePair(state, { x1, x2 }, signal) {
  const fields = { ...recipeFields(state), x1: valueText(x1), x2: valueText(x2), trace: 0 };
  return request('POST', 'compare', signal, fields);
}

/**
 * Compares, and traces the chosen element, or else the first wrong one on the page, or else the
 * first. A device's wrong element comes before the emulator's.
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Comparison>}
 */
export async function compare(state, signal) {
  const chosen = plain(state.trace);
  /** @type {(trace?: string) => Promise<Comparison>} */
  const post = (trace) => request('POST', 'compare', signal,
    comparisonForm(state, { trace, mismatch_from: state.from, mismatch_limit: PAGE_LENGTH }));
  const reply = await post(chosen || '0').catch((error) => {
    const isEmpty = !chosen && error instanceof ApiError && error.field === 'trace';
    return isEmpty ? post() : Promise.reject(error);
  });
  const wrong = reply.device?.first[0] ?? reply.mismatches.first[0];
  if (chosen || !wrong?.index) {
    return reply;
  }
  // The pair alone has the same steps, and spares sending the files again.
  const { trace, element } = await tracePair({ ...state, dtype: reply.dtype }, wrong, signal);
  const emulated = reply.mismatches.first.find(({ index }) => index === wrong.index);
  const isFromTiling = reply.mismatches.count > 0 && element?.got !== emulated?.got;
  return !element || isFromTiling
    ? post(String(wrong.index))
    : { ...reply, trace, element: { ...element, index: wrong.index } };
}

/** @type {(state: State) => Promise<Comparison>} */
export const listMismatches = async (state) => request('POST', 'compare', undefined,
  comparisonForm(state, { mismatch_from: state.from, mismatch_limit: LONGEST_LIST }));

/** @param {State} state */
export function comparisonCurl(state) {
  const { fields, onDisk } = comparisonParts(state);
  return {
    method: 'POST',
    path: 'compare',
    body: { ...fields, ...textParts({ trace: plain(state.trace), mismatch_from: state.from }) },
    files: Object.fromEntries(onDisk.map((name) => [name, state[name].slice(1)])),
  };
}

/** @type {(state: State, query: string) => Promise<unknown>} */
export const downloadOutput = async (state, query) =>
  download('POST', `compare?${query}`, comparisonForm(state));

/** @type {(state: State, signal: AbortSignal) => Promise<Proof>} */
export const prove = (state, signal) => request('POST', 'proofs', signal, recipeFields(state));

/** @type {(state: State) => Promise<unknown>} */
export const downloadSmt = (state) => download('POST', 'proofs?format=smt', recipeFields(state));
