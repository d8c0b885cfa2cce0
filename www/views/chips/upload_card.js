// Adds chips from CANN's platform files. It asks before a file takes the place of a known chip.

/** @import { ChipFacts } from './types.js' */

import { ApiError, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard, keepDraft } from '../../lib/drafts.js';
import { dropZone } from '../../lib/drop_zone.js';
import { field, textInput } from '../../lib/fields.js';
import { kept } from '../../lib/memory.js';
import { messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { text } from './text.js';

const CONFLICT = 409;

/**
 * A file that waits for the user's answer.
 * @typedef {object} Question
 * @property {File} file
 * @property {ChipFacts} chip What it would be.
 * @property {string} name A name of its own, as the user has edited it.
 */

/**
 * @param {File} file
 * @param {Record<string, string>} query
 * @returns {Promise<ChipFacts>}
 */
const post = (file, query) => request('POST', `chips?${new URLSearchParams(query)}`, undefined, file);

/**
 * @param {string} name
 * @param {string[]} taken
 */
function unusedName(name, taken) {
  let offered = `${name}-edited`;
  for (let count = 2; taken.includes(offered); count++) {
    offered = `${name}-edited-${count}`;
  }
  return offered;
}

/**
 * @param {AbortSignal} lifetime
 * @param {() => string[]} knownNames
 * @param {(chip: ChipFacts) => Promise<void>} onAdded
 */
export function uploadCard(lifetime, knownNames, onAdded) {
  const name = textInput('name', { placeholder: text().nameHint });
  const questions = kept('chips.questions', /** @returns {Set<Question>} */ () => new Set());
  const asked = el('div', { class: 'questions' });
  const notice = el('div', { class: 'notice', role: 'status' });
  const element = foldedCard('chip-upload', strings().controls.addChip, field(text().name, name),
    dropZone({ label: text().drop, accept: '.ini', multiple: true, lifetime }, takeAll),
    notice, asked);
  const draft = keepDraft('chips.upload', element);

  /**
   * @param {File} file
   * @param {Record<string, string>} query
   * @returns {Promise<boolean>} Whether the file was added, or now has a question.
   */
  async function upload(file, query) {
    try {
      const chip = await post(file, { ...query, dry_run: '1' });
      const added = chip.hides_original && !query.replace
        ? null
        : await post(file, query).catch(unlessTaken);
      if (added) {
        notice.append(el('p', {}, text().added(added.name)));
        await onAdded(added);
      } else {
        const taken = [...knownNames(), ...[...questions].map((each) => each.name)];
        questions.add({ file, chip, name: unusedName(chip.name, taken) });
      }
      return true;
    } catch (error) {
      notice.append(el('p', { class: 'error' }, `${file.name}: ${messageOf(error)}`));
      return false;
    }
  }

  /** @param {unknown} error */
  function unlessTaken(error) {
    if (error instanceof ApiError && error.status === CONFLICT) {
      return null;
    }
    throw error;
  }

  /** @param {File[]} files The typed name is the first one's alone. */
  async function takeAll(files) {
    fill(notice);
    for (const [index, file] of files.entries()) {
      const typed = index === 0 ? name.value.trim() : '';
      if (await upload(file, typed ? { name: typed } : {}) && typed) {
        draft.set(draft.blank);
      }
    }
    draw();
    asked.querySelector('input')?.focus();
  }

  /**
   * @param {Question} question
   * @param {Record<string, string> | null} query `null` drops the file.
   */
  async function answer(question, query) {
    if (questions.delete(question)) {
      fill(notice);
      if (query && !await upload(question.file, query)) {
        questions.add(question);
      }
      draw();
    }
  }

  /**
   * @param {Question} question
   * @param {number} index
   */
  function questionForm(question, index) {
    const { file, chip } = question;
    const own = textInput(`name-${index}`, { value: question.name, required: true });
    own.addEventListener('input', () => Object.assign(question, { name: own.value }));
    const form = el('form', { class: 'question' },
      el('p', { role: 'alert' }, text().taken[chip.hides_original ? 'real' : 'upload'](file.name, chip.name)),
      field(text().ownName, own),
      el('footer', {}, el('button', {}, text().addAs),
        button(text().replaceForAll, () => answer(question, { name: chip.name, replace: '1' }),
          { class: 'quiet error' }),
        button(strings().common.cancel, () => answer(question, null), { class: 'quiet' })));
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      answer(question, { name: own.value.trim() });
    });
    return form;
  }

  function draw() {
    fill(asked, ...[...questions].map(questionForm));
    element.open ||= questions.size > 0;
  }

  draw();
  return element;
}
