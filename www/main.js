// The shell: the masthead, and the view that the URL names.

import { button, el, fill } from './lib/dom.js';
import { ignoreDoubleClicks } from './lib/double_click.js';
import { enterByTab } from './lib/focus.js';
import { recall, remember } from './lib/memory.js';
import { failure, loading } from './lib/parts.js';
import { language, setLanguage, setTheme, theme, watchSystemTheme } from './lib/preferences.js';
import { strings } from './lib/strings.js';
import { forgetToken, savedToken, tokenEvents } from './lib/token.js';
import { lockedNotice } from './lib/token_dialog.js';
import { link, navigate, readState } from './lib/url_state.js';
import { apiView } from './views/api/view.js';
import { chipsView } from './views/chips/view.js';
import { compareView } from './views/compare/view.js';
import { operatorView } from './views/operator/view.js';
import { plannerView } from './views/planner/view.js';
import { runsView } from './views/runs/view.js';

/**
 * A view builds its nodes from the URL, and stops all its work when `signal` aborts. The shell
 * builds it anew after Back or Forward. The first one here is the home view.
 * @satisfies {Record<string, (signal: AbortSignal) => Promise<HTMLElement>>}
 */
const VIEWS = {
  planner: plannerView, operator: operatorView, chips: chipsView, compare: compareView,
  runs: runsView, api: apiView,
};
const VIEW_NAMES = /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS));

const masthead = /** @type {HTMLElement} */ (document.querySelector('.masthead'));
const main = /** @type {HTMLElement} */ (document.querySelector('main'));
let lifetime = new AbortController();

function currentView() {
  const { view } = readState({ view: '' });
  return VIEW_NAMES.find((name) => name === view) ?? VIEW_NAMES[0];
}

/** @param {string} view Its tab leads back to where the user left it. */
const placeOf = (view) => recall(`place.${view}`, link({ view }));

function notePlace() {
  const place = location.search + location.hash || link({ view: currentView() });
  remember(`place.${currentView()}`, place);
  masthead.querySelector('[aria-current]')?.setAttribute('href', place);
}

/** @param {MouseEvent} event Following a link inside the page keeps the user's work. */
function followLink(event) {
  const anchor = event.target instanceof Element && event.target.closest('a[href^="?"]');
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (anchor instanceof HTMLAnchorElement && isPlain && !event.defaultPrevented) {
    event.preventDefault();
    enterByTab(anchor.dataset.view ?? '');
    navigate(anchor.href);
    window.scrollTo(0, 0);
  }
}

function switchLanguage() {
  setLanguage(language() === 'zh' ? 'en' : 'zh');
  show();
}

function switchTheme() {
  setTheme(theme() === 'dark' ? 'light' : 'dark');
  applyPreferences();
}

function signOut() {
  forgetToken();
  fill(main);
  show();
}

function lock() {
  lifetime.abort();
  fill(main, lockedNotice(show));
  main.querySelector('button')?.focus();
}

function applyPreferences() {
  document.documentElement.lang = strings().locale;
  document.documentElement.dataset.theme = theme();
  document.title = `${strings().shell.views[currentView()]} · Tilescope`;
  drawMasthead();
  window.dispatchEvent(new Event('themechange'));
}

function drawMasthead() {
  const text = strings().shell;
  fill(masthead,
    el('h1', {}, el('img', { src: 'icon.svg', alt: '', width: 18, height: 18 }), 'Tilescope'),
    el('nav', {}, ...VIEW_NAMES.map((view) => el('a',
      { 'href': placeOf(view), 'data-view': view, 'data-key': view,
        'aria-current': view === currentView() && 'page' },
      text.views[view]))),
    savedToken() && button(strings().token.forget, signOut, { class: 'quiet' }),
    button(text.otherLanguage, switchLanguage,
      { 'class': 'quiet', 'lang': text.otherLocale, 'data-key': 'language' }),
    button(theme() === 'dark' ? text.light : text.dark, switchTheme,
      { 'class': 'quiet', 'data-key': 'theme' }));
}

async function show() {
  lifetime.abort();
  lifetime = new AbortController();
  const { signal } = lifetime;
  const isSameView = main.dataset.view === currentView();
  main.dataset.view = currentView();
  applyPreferences();
  notePlace();
  if (!isSameView || main.querySelector('.view') === null) {
    fill(main, loading());
  }
  const view = await VIEWS[currentView()](signal).catch((error) => failure(error, show));
  if (!signal.aborted) {
    fill(main, view);
  }
}

ignoreDoubleClicks();
window.addEventListener('popstate', show);
window.addEventListener('statewritten', notePlace);
document.addEventListener('click', followLink);
tokenEvents.addEventListener('change', drawMasthead);
tokenEvents.addEventListener('cancel', lock);
watchSystemTheme(applyPreferences);
show();
