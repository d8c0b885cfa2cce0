// The view while no operator is open.

/** @import { StoredOperator } from './types.js' */

import { button, el } from '../../lib/dom.js';
import { chosenForm } from './intake.js';
import { openExample, openOperator } from './open.js';
import { storedCard } from './stored_card.js';
import { words } from './strings.js';
import { templateCard } from './template_card.js';

/** The folders of www/examples, each with the panel that shows its point. */
const EXAMPLES = { correct: '', tail_fault: '', race: '', eight_blocks: 'speed' };

/** @typedef {(work: () => Promise<void>) => void} Opener Shows its progress, or its failure. */

/**
 * @param {string} label
 * @param {boolean} isFolder
 * @param {Opener} open
 */
function chooser(label, isFolder, open) {
  const input = el('input', { type: 'file', multiple: true, webkitdirectory: isFolder, hidden: true });
  input.addEventListener('change', () => {
    if (input.files?.length) {
      const form = chosenForm(input.files);
      input.value = ''; // So that the same files can be chosen again after an edit.
      open(async () => openOperator(await form));
    }
  });
  return el('span', {}, input, button(label, () => input.click(), { class: isFolder && 'primary' }));
}

/**
 * @param {{can_run: boolean, reason: string | null, operators: StoredOperator[]}} server
 * @param {Opener} open
 */
export function startPage({ can_run: canRun, reason, operators }, open) {
  const text = words().start;
  if (!canRun) {
    return [el('section', { class: 'card welcome' }, el('h2', {}, text.cannotRun), el('p', {}, reason),
      el('p', { class: 'hint' }, text.useCommand, ' ', el('code', {}, 'tilescope check DIR')))];
  }
  const names = /** @type {(keyof typeof EXAMPLES)[]} */ (Object.keys(EXAMPLES));
  return [
    el('section', { class: 'card welcome' },
      el('h2', {}, text.title),
      el('p', {}, text.about),
      el('div', { class: 'actions' }, chooser(text.folder, true, open), chooser(text.archive, false, open)),
      el('p', { class: 'hint' }, text.kept)),
    el('section', { class: 'examples' },
      el('h2', {}, text.examplesTitle),
      ...names.map((name) => button(
        el('span', {}, el('strong', {}, text.examples[name][0]), el('span', { class: 'hint' }, text.examples[name][1])),
        () => open(() => openExample(name, EXAMPLES[name] ? { tab: EXAMPLES[name] } : {})), { class: 'card' }))),
    templateCard(),
    storedCard(operators),
  ];
}
