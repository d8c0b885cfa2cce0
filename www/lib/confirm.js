import { button, el, fill } from './dom.js';
import { strings } from './strings.js';

/**
 * A button that asks once more before it does what cannot be undone.
 * @param {{offer: string, confirm: string}} labels
 * @param {() => void} action
 */
export function confirmedButton(labels, action) {
  const element = el('span', { class: 'confirmed' });
  const keyed = { 'class': 'quiet', 'data-key': 'confirmed' };

  function act() {
    offer();
    action();
  }

  function ask() {
    fill(element, button(labels.confirm, act, { class: 'quiet error' }),
      button(strings().runs.keep, offer, keyed));
  }

  function offer() {
    fill(element, button(labels.offer, ask, keyed));
  }

  offer();
  return element;
}
