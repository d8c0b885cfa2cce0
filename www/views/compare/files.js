// Which tensor each dropped file is, and which settings outlive the files that they were made for.
//
// Names decide: x1, x2 and y, or input_x, input_y and output_z, or else the order of the names.
// A raw file's type and shape are cleared when a file of another name or size replaces it.

/** @import { State, Tensor } from './state.js' */

import { BLANK, exampleOf, keepFile, keptFile, SHAPE_OF, TENSORS } from './state.js';
import { compareStrings } from './strings.js';

/** @typedef {Partial<Record<Tensor, File>>} Assignment */

const NOT_A_TENSOR = /\.(c|cc|cpp|h|hpp|asc|py|zip|tar|t?gz|xz|bz2|zst)$/i;
const GOLDEN = /golden|expect/i;

/** @param {File} file */
const stemOf = ({ name }) => name.toLowerCase().replace(/\.[^.]*$/, '').replace(/[\W_]+/g, ' ');

/** @param {File} file */
export const isNpy = ({ name }) => /\.npy$/i.test(name);

/**
 * Huawei's samples call their tensors x, y and z, so y is an input beside an x.
 * @param {File} file
 * @param {File[]} all Those that came with it.
 * @returns {Tensor | undefined} If its name says so.
 */
function namedTensor(file, all) {
  /** @type {(pattern: RegExp) => boolean} */
  const anyIs = (pattern) => all.some((other) => pattern.test(stemOf(other)));
  const countsFromZero = anyIs(/\b(x|in|input) ?0\b/);
  /** @type {[RegExp, Tensor][]} */
  const rules = [
    [/\b(out|output|actual|device|result|z)\d*\b/, 'y'],
    [/\b(x|in|input) ?2\b|\b(in|input) y\b/, 'x2'],
    [/\b(x|in|input) ?1\b/, countsFromZero ? 'x2' : 'x1'],
    [/\bx\b|\b(x|in|input) ?0\b/, 'x1'],
    [/\by\b/, anyIs(/\bx\b(?! \d)/) ? 'x2' : 'y'],
  ];
  return rules.find(([pattern]) => pattern.test(stemOf(file)))?.[1];
}

/**
 * Files whose names say nothing fill the places that are left, in the order of their names.
 * @param {File[]} files
 * @param {Readonly<State>} state
 * @returns {{assigned: Assignment, refusals: string[]}} A refusal for each file that is not used.
 */
export function assignFiles(files, state) {
  const text = compareStrings().files;
  /** @type {Assignment} */
  const assigned = {};
  const refusals = [];
  const unnamed = [];
  for (const file of [...files].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    const tensor = namedTensor(file, files);
    if (NOT_A_TENSOR.test(file.name)) {
      refusals.push(text.notATensor(file.name));
    } else if (GOLDEN.test(file.name)) {
      refusals.push(text.golden(file.name));
    } else if (!tensor) {
      unnamed.push(file);
    } else if (assigned[tensor]) {
      refusals.push(text.taken(file.name, tensor, assigned[tensor].name));
    } else {
      assigned[tensor] = file;
    }
  }
  // A file that comes alone joins those that are there. Several start afresh.
  const free = TENSORS.filter((tensor) =>
    !assigned[tensor] && (files.length > 1 || !keptFile(tensor, state[tensor])));
  for (const file of unnamed) {
    const tensor = free.shift();
    if (tensor) {
      assigned[tensor] = file;
    } else {
      refusals.push(text.noPlace(file.name));
    }
  }
  return { assigned, refusals };
}

/**
 * The change of state that takes these files. What was set for the files that they replace goes,
 * unless a file has the same name and size as before, as after a script has run again.
 * @param {Assignment} assigned
 * @param {Readonly<State>} state
 */
export function fieldsForFiles(assigned, state) {
  /** @type {Partial<State>} */
  const fields = {};
  if (exampleOf(state) === 'infinity') {
    fields.method = BLANK.method; // The view opens on this faulty one, which nobody chose.
  }
  for (const tensor of /** @type {const} */ (['x1', 'x2'])) {
    const [file, earlier] = [assigned[tensor], keptFile(tensor, state[tensor])];
    if (!file) {
      continue;
    }
    const isOther = earlier && (earlier.name !== file.name || earlier.size !== file.size);
    if (isOther || isNpy(file)) {
      fields[SHAPE_OF[tensor]] = '';
    }
    // A .npy knows its type, except for bfloat16, which may be saved as integer bits.
    if (isOther || (isNpy(file) && state.dtype !== 'bfloat16')) {
      fields.dtype = '';
    }
  }
  if (assigned.x1 && assigned.x2) {
    fields.y = '';
  }
  for (const [tensor, file] of Object.entries(assigned)) {
    Object.assign(fields, { [tensor]: keepFile(tensor, file) });
  }
  return fields;
}

/**
 * @param {Readonly<State>} state
 * @returns {Partial<State>} With x1 and x2 in each other's place.
 */
export function swapped({ x1, x2, shape, shape2 }) {
  const [first, second] = [keptFile('x1', x1), keptFile('x2', x2)];
  return {
    x1: second ? keepFile('x1', second) : x2,
    x2: first ? keepFile('x2', first) : x1,
    ...shape2 && { shape: shape2, shape2: shape },
  };
}
