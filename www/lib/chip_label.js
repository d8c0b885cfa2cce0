import { kept } from './memory.js';
import { translations } from './strings.js';

const mark = translations('replaced by an upload', '已被上传文件顶替');

/**
 * A chip's name wherever it is listed or chosen. It is marked if its figures are not the real ones.
 * @param {{name: string, hides_original?: boolean}} chip
 */
export const chipLabel = ({ name, hides_original: hides }) => (hides ? `${name} (${mark()})` : name);

/** @returns {Map<string, string>} By name, as the server last listed the chips. */
const labels = () => kept('chip labels', () => new Map());

/**
 * @template {{chips: {name: string, hides_original?: boolean}[]}} Reply
 * @param {Reply} reply
 */
export function noteChips(reply) {
  labels().clear();
  reply.chips.forEach((chip) => labels().set(chip.name, chipLabel(chip)));
  return reply;
}

/** @param {string} name Of any choice. One that is no chip's stays as it is. */
export const choiceLabel = (name) => labels().get(name) ?? name;
