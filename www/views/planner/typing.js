const PAUSE_MS = 120;

/**
 * Acts once the user pauses, or at once if they leave: what they press next must use the new text.
 * @param {AbortSignal} lifetime
 * @param {HTMLElement} element An input, or a form of them.
 * @param {() => void} action
 */
export function afterTyping(lifetime, element, action) {
  let timer = 0;

  function cancel() {
    clearTimeout(timer);
    timer = 0;
  }

  function finish() {
    cancel();
    action();
  }

  element.addEventListener('input', ({ target }) => {
    cancel();
    if (!(target instanceof HTMLSelectElement)) {
      timer = setTimeout(finish, PAUSE_MS);
    }
  });
  element.addEventListener('focusout', () => timer && finish());
  lifetime.addEventListener('abort', cancel);
}
