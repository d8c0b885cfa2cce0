// A double click, a double tap or a held Enter key acts once. Its second half would otherwise do
// the thing again, or press whatever has taken the first button's place, such as a confirmation.
// A button that is meant to be pressed again and again, such as "Next", has `data-repeats`.

const CONTROLS = 'button, a[href], summary, .drop-zone';
const DOUBLE_TAP = { ms: 400, pixels: 24 };

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function isGuarded({ target }, selector) {
  return target instanceof Element && target.closest(selector)?.matches(':not([data-repeats])');
}

/**
 * Browsers count a mouse's clicks, but not all of them count taps.
 * @param {PointerEvent} first
 * @param {PointerEvent} second
 */
function isDoubleTap(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.pointerType === 'touch' && second.timeStamp - first.timeStamp < DOUBLE_TAP.ms
    && distance < DOUBLE_TAP.pixels;
}

export function ignoreDoubleClicks() {
  /** @type {PointerEvent | undefined} */
  let lastPress;
  let tappedTwice = false;

  window.addEventListener('pointerdown', (event) => {
    tappedTwice = lastPress !== undefined && isDoubleTap(lastPress, event);
    lastPress = event;
  }, true);
  window.addEventListener('click', (event) => {
    // A click that a key or a script made has a count of 0.
    if (event.detail > (tappedTwice ? 0 : 1) && isGuarded(event, CONTROLS)) {
      ignore(event);
    }
  }, true);
  window.addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter' && isGuarded(event, `${CONTROLS}, input`)) {
      ignore(event);
    }
  }, true);
}
