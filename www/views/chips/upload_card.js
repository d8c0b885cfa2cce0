// Adds a chip from a platform file of CANN's.

/** @import { ChipFacts } from './types.js' */

import { ApiError, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { dropZone } from '../../lib/drop_zone.js';
import { field, textInput } from '../../lib/fields.js';
import { card, messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { text } from './text.js';

const CONFLICT = 409;

/** @param {(chip: ChipFacts) => Promise<void>} onAdded */
export function uploadCard(onAdded) {
  const name = textInput('name', { placeholder: text().nameHint });
  const notice = el('div', { class: 'notice', role: 'alert' });

  /**
   * @param {File} file
   * @param {Record<string, string>} query
   */
  async function upload(file, query) {
    fill(notice);
    try {
      await onAdded(await request('POST', `chips?${new URLSearchParams(query)}`, undefined, file));
      name.value = '';
    } catch (error) {
      fill(notice, el('p', { class: 'error' }, `${file.name}: ${messageOf(error)}`),
        error instanceof ApiError && error.status === CONFLICT
        && button(strings().controls.replace, () => upload(file, { ...query, replace: '1' })));
    }
  }

  return card('chip-upload', [strings().controls.addChip],
    field(text().name, name),
    dropZone({ label: text().drop, accept: '.ini' },
      ([file]) => upload(file, name.value.trim() ? { name: name.value.trim() } : {})),
    notice);
}
