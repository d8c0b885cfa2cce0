// The API view: the server's own OpenAPI document, made readable.

/** @import { OpenApi, Route } from './types.js' */

import { apiUrl, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { field, textInput } from '../../lib/fields.js';
import { card, disclosure, empty } from '../../lib/parts.js';
import { saveFile } from '../../lib/save_file.js';
import { readState, writeState } from '../../lib/url_state.js';
import { routeRow } from './route_row.js';
import { routesOf } from './routes.js';
import { match, termsOf } from './search.js';
import { words } from './strings.js';
import { translated } from './translation.js';

/** `open` lists the operationIds of the open routes. */
const DEFAULTS = { view: 'api', search: '', open: '' };

/** @param {OpenApi} api Its server's URL is relative, which would mean nothing in a file. */
function saveDocument(api) {
  const servers = api.servers.map(({ url }) => ({ url: apiUrl(url).replace(/\/$/, '') }));
  saveFile('openapi.json',
    new Blob([JSON.stringify({ ...api, servers }, null, 2)], { type: 'application/json' }));
}

/**
 * @param {OpenApi['info']} info
 * @param {() => void} save
 */
function aboutCard({ title, version, summary, description }, save) {
  const text = words().about;
  const paragraphs = [...description.split('\n\n'), text.token, text.required];
  return card('api-about', [`${title} API`, el('span', { class: 'tag' }, version)],
    el('p', {}, summary),
    disclosure(text.conventions, ...paragraphs.map((paragraph) => el('p', {}, paragraph))),
    button(text.save, save));
}

/** @param {AbortSignal} lifetime */
export async function apiView(lifetime) {
  /** @type {OpenApi} */
  const original = await request('GET', 'openapi.json', lifetime);
  const api = await translated(original, lifetime);
  const routes = routesOf(api);
  const state = readState(DEFAULTS);
  const text = words().search;
  const open = new Set(state.open.split(',').filter(Boolean));
  const search = textInput('search', { type: 'search', value: state.search, placeholder: text.example });
  const count = el('p', { class: 'hint', role: 'status' });
  const listing = el('div', { class: 'api-listing' });

  function remember() {
    writeState({ ...state, search: search.value, open: [...open].join() }, DEFAULTS, 'replace');
  }

  /** @param {Route} route */
  function rowIfFound(route) {
    const found = match(route, termsOf(search.value));
    return found && routeRow(route, found, open.has(route.id), (isOpen) => {
      open[isOpen ? 'add' : 'delete'](route.id);
      remember();
    });
  }

  function draw() {
    const cards = api.tags.flatMap((tag) => {
      const rows = routes.filter((route) => route.tag === tag.name).map(rowIfFound);
      const title = words().tags[tag.name] ?? tag.name;
      return rows.some(Boolean)
        ? card('api-group', [title, el('span', { class: 'hint' }, tag.description)], ...rows)
        : [];
    });
    fill(listing, ...cards, cards.length === 0 && el('div', { class: 'card' }, empty(text.none)));
    fill(count, text.count(listing.querySelectorAll('.api-route').length, routes.length));
  }

  search.addEventListener('input', () => {
    remember();
    draw();
  });
  draw();
  // By the next frame the shell has put the view on the page.
  requestAnimationFrame(() => listing.querySelector('.api-route[open]')?.scrollIntoView());
  return el('div', { class: 'view api' },
    el('div', { class: 'api-side' },
      el('div', { class: 'card api-search', role: 'search' }, field(text.label, search), count),
      aboutCard(api.info, () => saveDocument(original))),
    listing);
}
