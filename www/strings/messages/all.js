// The server's sentences in Chinese. tests/api/messages.test.js keeps them in step with its source.
import { basics } from './basics.js';
import { chips } from './chips.js';
import { files } from './files.js';
import { plans } from './plans.js';
import { proofs } from './proofs.js';
import { recipes } from './recipes.js';
import { requests } from './requests.js';
import { runs } from './runs.js';

/**
 * A printf format as in the C source, less any %s before or after it that stands for whole
 * sentences, and its Chinese. There {1} is the first argument as it is, and {1*} is the first
 * argument translated in turn: use that only for the server's own words, never for a user's.
 * @typedef {[format: string, chinese: string]} Translation
 */

export const FORMATS = [basics, chips, files, plans, proofs, recipes, requests, runs].flat();

/**
 * What the server puts together from pieces that mean nothing alone.
 * @type {Translation[]}
 */
export const ASSEMBLED = [
  [', %s', '，{1*}'],
  [', %s and %s', '，{1*}，{2*}'],
  ['BLOCK_DIM 8', 'BLOCK_DIM 8 '],
  ['saturating %s', '{1}（饱和模式）'],
  [
    'Save the array with np.save(path, x), or x.tofile(path). If it does hold raw elements, name it .bin.',
    '请用 np.save(path, x) 或 x.tofile(path) 保存数组。如果内容确实是原始元素，请将扩展名改为 .bin。',
  ],
];
