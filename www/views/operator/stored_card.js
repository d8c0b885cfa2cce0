// The operators that this server keeps.

/** @import { StoredOperator } from './types.js' */

import { el } from '../../lib/dom.js';
import { moment } from '../../lib/format.js';
import { card, table } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { link } from '../../lib/url_state.js';
import { problemLine, workButton } from './parts.js';
import { deleteOperator } from './project.js';
import { words } from './strings.js';

/** @param {StoredOperator[]} operators */
export function storedCard(operators) {
  const text = words().stored;
  const problem = problemLine();

  /** @param {StoredOperator} stored */
  function row(stored) {
    const name = el('a', { href: link({ view: 'operator', operator: String(stored.id) }) }, stored.name);
    const remove = workButton(text.remove, async () => {
      if (window.confirm(text.confirm(stored.name, String(stored.id)))) {
        await deleteOperator(stored);
        name.closest('tr')?.remove();
      }
    }, problem, 'quiet');
    return [name, `#${stored.id}`, moment(stored.created_at, strings().locale), remove];
  }

  return operators.length > 0
    && card('stored', [text.title], table(text.title, text.columns, operators.map(row)), problem);
}
