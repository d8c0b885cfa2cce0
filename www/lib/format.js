// Numbers as the page writes them. Both languages group digits alike.

/** @import { Integer } from './types.js' */

const MISSING = '–';
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
const TIME_UNITS = [{ unit: 's', size: 1e3 }, { unit: 'ms', size: 1 }, { unit: 'µs', size: 1e-3 }];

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

/** @param {number | null} ms */
export function duration(ms) {
  if (ms === null) {
    return MISSING;
  }
  const { unit, size } = TIME_UNITS.find(({ size }) => ms >= size) ?? TIME_UNITS[2];
  return ms === 0 ? '0' : `${Number((ms / size).toPrecision(3))} ${unit}`;
}

/**
 * @param {string} timestamp
 * @param {string} locale
 */
export function moment(timestamp, locale) {
  return new Date(timestamp).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}
