// Builds DOM nodes. Strings become text nodes and are never parsed, so users' text stays text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * An attribute that is `false` or `undefined` is left out, and so is such a child.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces the children of `parent`. If one of them had the focus, its successor with the same
 * `data-key` takes it, so that a refresh does not throw a keyboard user back to the top.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute('data-key');
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  if (key) {
    const successor = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (successor instanceof HTMLElement) {
      successor.focus({ preventScroll: true });
    }
  }
}

/**
 * @param {Child} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = el('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', action);
  return element;
}
