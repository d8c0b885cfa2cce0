// Numbers as the page writes them. Both languages group digits alike.

/** @import { Integer } from './types.js' */

const MISSING = '–';
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

/** @param {Integer | null} value Exact at any size. */
export function integer(value) {
  return value === null ? MISSING : BigInt(value).toLocaleString('en');
}

/** @param {number | null} fraction */
export function percent(fraction) {
  return fraction === null ? MISSING : `${Number((fraction * 100).toFixed(1))}%`;
}

/** @param {Integer | null} value */
export function bytes(value) {
  if (value === null) {
    return MISSING;
  }
  const power = Math.floor(Math.log2(Math.max(Number(value), 1)) / 10);
  const unit = Math.min(power, BYTE_UNITS.length - 1);
  return `${Number((Number(value) / 1024 ** unit).toFixed(2))} ${BYTE_UNITS[unit]}`;
}

/** @param {number | null} value */
export function milliseconds(value) {
  if (value === null) {
    return MISSING;
  }
  return `${value.toLocaleString('en', { maximumSignificantDigits: 3 })} ms`;
}

/**
 * @param {string} timestamp
 * @param {string} locale
 */
export function moment(timestamp, locale) {
  return new Date(timestamp).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}
