// Reads a scheme's tiling fields out of pasted text. An unrelated item is ignored and listed. A
// field that cannot be read stops everything, since a check without it would be of another tiling.
// A field cannot be read if it is misspelt, has two values or cannot be worked out. If no
// totalLength is given, it is the shape's element count.

/** @import { Chip, Integer, Scheme } from '../../../lib/types.js' */
/** @import { Assignment } from './assignments.js' */

import { findAssignments } from './assignments.js';
import { bare, evaluate, sizeOf } from './expression.js';
import { fieldMeantBy, fieldsOf, folded } from './names.js';

/**
 * @typedef {object} Problem
 * @property {'nothing' | 'value' | 'missing' | 'twice' | 'misspelt' | 'scheme'} kind
 * @property {number} line
 * @property {string} name
 * @property {string} other The name that is missing or was meant, or the scheme that fits.
 */

/**
 * @typedef {object} Setting What the page says about the kernel.
 * @property {Scheme[]} schemes
 * @property {string} scheme
 * @property {string} dtype
 * @property {bigint} elements
 * @property {Chip} [chip]
 */

/**
 * @typedef {object} Reading Empty for blank text.
 * @property {Record<string, Integer>} [tiling]
 * @property {bigint} [total] The element count, if the text itself states one.
 * @property {string[]} [ignored]
 * @property {string} [betterScheme] It has more of the pasted names than the chosen one.
 * @property {Problem} [problem]
 */

/** Any log may state these facts of the chip, whatever its scheme. */
const CHIP_FACTS = ['corenum', 'ubsize', 'ubbytes'];
const SHAPE_SIZE = /\bGet(?:Origin|Storage)?ShapeSize\s*\(\s*\)\s*\)?\s*$|\bGetInput\w+\(0\)->GetSize\(\)/;
const LARGEST = 2n ** 64n;

class Unreadable extends Error {
  /**
   * @param {Problem['kind']} kind
   * @param {Assignment} assignment
   */
  constructor(kind, { line, name }, other = '') {
    super(kind);
    this.problem = { kind, line, name, other };
  }
}

/** The values of pasted names. Each is worked out when first needed, so their order is free. */
class Values {
  /**
   * @param {Assignment[]} assignments
   * @param {Map<string, string>} fields
   * @param {Setting} setting
   */
  constructor(assignments, fields, setting) {
    this.fields = fields;
    this.setting = setting;
    this.totalName = [...fields.values()][0];
    this.usesShape = false;
    /** @type {Map<string, bigint>} */
    this.known = new Map();
    /** @type {Set<string>} */
    this.pending = new Set();
    /** @type {Map<string, Assignment[]>} */
    this.given = new Map();
    for (const assignment of assignments) {
      const key = this.keyOf(assignment.name);
      const source = bare(assignment.expression).match(/^[\s(]*(?:get_)?(\w+)[\s()]*$/);
      // `this->tileNum = tileNum` and `set_tileNum(TILE_NUM)` only pass a value on.
      if (!source || this.keyOf(source[1]) !== key) {
        this.given.set(key, [...this.given.get(key) ?? [], assignment]);
      }
    }
  }

  /** @param {string} name */
  keyOf(name) {
    return this.fields.get(folded(name)) ?? folded(name);
  }

  elements() {
    this.usesShape = true;
    return this.setting.elements;
  }

  /**
   * @param {string} name
   * @param {Assignment} user The assignment that needs it.
   * @returns {bigint}
   */
  of(name, user) {
    const key = this.keyOf(name);
    if (this.pending.has(key)) {
      throw new Unreadable('twice', user);
    }
    if (!this.known.has(key)) {
      this.pending.add(key);
      this.known.set(key, this.given.has(key) ? this.agreed(key) : this.implied(name, user));
      this.pending.delete(key);
    }
    return /** @type {bigint} */ (this.known.get(key));
  }

  /**
   * @param {string} name
   * @param {Assignment} user
   */
  implied(name, user) {
    if (this.keyOf(name) === this.totalName) {
      return this.elements();
    }
    const { chip, dtype } = this.setting;
    const cores = new Map([['GetCoreNum', chip?.core_num], ['GetCoreNumAiv', chip?.vector_cores]]);
    const value = /^sizeof\((T|D?TYPE_X1?)\)$/.test(name) ? sizeOf(dtype) : cores.get(name);
    if (!value) {
      throw new Unreadable('missing', user, name);
    }
    return BigInt(value);
  }

  /** @param {string} key */
  agreed(key) {
    const all = this.given.get(key) ?? [];
    // A variable is often declared as 0, and given its value later.
    const assignments = all.length > 1 && all[0].expression.trim() === '0' ? all.slice(1) : all;
    const values = assignments.map((assignment) => this.workOut(assignment));
    const differing = values.findIndex((value) => value !== values[0]);
    if (differing >= 0) {
      throw new Unreadable('twice', assignments[differing]);
    }
    return values[0];
  }

  /** @param {Assignment} assignment */
  workOut(assignment) {
    const value = SHAPE_SIZE.test(assignment.expression)
      ? this.elements()
      : evaluate(assignment.expression, (name) => this.of(name, assignment));
    if (value === null || value < 0n || value >= LARGEST) {
      throw new Unreadable('value', assignment);
    }
    return value;
  }
}

/**
 * The scheme that has the most of the pasted names, if that is not the chosen one. It is `certain`
 * if it also has all that the chosen one has.
 * @param {Assignment[]} assignments
 * @param {Scheme[]} schemes
 * @param {Map<string, string>} chosen
 */
function betterScheme(assignments, schemes, chosen) {
  const names = [...new Set(assignments.map(({ name }) => folded(name)))]
    .filter((name) => !CHIP_FACTS.includes(name));
  const own = names.filter((name) => chosen.has(name));
  const [best] = schemes.map((scheme) => {
    const fields = fieldsOf(scheme);
    return { name: scheme.name, found: names.filter((name) => fields.has(name)) };
  }).sort((a, b) => b.found.length - a.found.length);
  const stray = assignments.find(({ name }) =>
    best.found.includes(folded(name)) && !chosen.has(folded(name)));
  return stray && best.found.length > own.length
    ? { name: best.name, stray, certain: own.every((name) => best.found.includes(name)) }
    : undefined;
}

/**
 * @param {Assignment[]} assignments
 * @param {Map<string, string>} fields
 * @param {Setting} setting
 * @returns {Reading}
 */
function readFields(assignments, fields, setting) {
  const values = new Values(assignments, fields, setting);
  /** @type {Map<string, bigint>} */
  const found = new Map();
  for (const assignment of assignments.filter(({ name }) => fields.has(folded(name)))) {
    found.set(values.keyOf(assignment.name), values.of(assignment.name, assignment));
  }
  const unused = assignments.filter(({ name }) => !values.known.has(values.keyOf(name)));
  const isAnyField = new Set(setting.schemes.flatMap((scheme) => [...fieldsOf(scheme).keys()]));
  for (const assignment of unused.filter(({ name }) => !isAnyField.has(folded(name)))) {
    const meant = fieldMeantBy(assignment.name, fields);
    if (meant && !found.has(meant)) {
      throw new Unreadable('misspelt', assignment, meant);
    }
  }
  if (found.size === 0) {
    return { problem: { kind: 'nothing', line: 1, name: '', other: '' } };
  }
  const total = values.usesShape ? undefined : found.get(values.totalName);
  if (values.usesShape && !found.has(values.totalName)) {
    found.set(values.totalName, setting.elements); // A scan must know what the others came from.
  }
  const entries = [...found].map(([name, value]) =>
    [name, value > Number.MAX_SAFE_INTEGER ? String(value) : Number(value)]);
  const ignored = [...new Set(unused.map(({ name }) => name))];
  return { tiling: Object.fromEntries(entries), total, ignored };
}

/**
 * @param {string} text
 * @param {Setting} setting
 * @returns {Reading}
 */
export function parseTiling(text, setting) {
  const scheme = setting.schemes.find(({ name }) => folded(name) === folded(setting.scheme));
  if (!text.trim() || !scheme) { // The server refuses a scheme that it does not have.
    return {};
  }
  const [assignments, fields] = [findAssignments(text), fieldsOf(scheme)];
  const better = betterScheme(assignments, setting.schemes, fields);
  try {
    if (better?.certain) {
      throw new Unreadable('scheme', better.stray, better.name);
    }
    return { ...readFields(assignments, fields, setting), betterScheme: better?.name };
  } catch (error) {
    if (error instanceof Unreadable) {
      return { problem: error.problem, betterScheme: better?.name };
    }
    throw error;
  }
}

/** @param {Record<string, Integer>} tiling */
export function formatTiling(tiling) {
  return Object.entries(tiling).map(([name, value]) => `${name} = ${value};`).join('\n');
}
