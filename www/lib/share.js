// Buttons that take a result out of the page: as text, a curl command, CSV or PNG.

import { apiUrl } from './api.js';
import { button, el, fill } from './dom.js';
import { saveFile } from './save_file.js';
import { strings } from './strings.js';
import { savedToken } from './token.js';

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path Below api/v1/.
 * @property {object} [body] JSON, or with `files` the other fields of the form.
 * @property {Record<string, string | File>} [files] For each form field, its file or its name.
 * @property {string} [text] A body that is neither JSON nor a form.
 * @property {boolean} [isPublic] Whether the route answers without the token.
 * @property {boolean} [savesFile] Whether the reply is unfit for a terminal.
 */

const CONFIRMATION_MS = 1500;

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).then(() => true, () => false);
  }
  // A page served over plain HTTP to another machine has no navigator.clipboard.
  const focused = document.activeElement;
  const area = el('textarea', { class: 'offscreen' }, text);
  focused?.after(area);
  area.select();
  const copied = document.execCommand('copy');
  area.remove();
  if (focused instanceof HTMLElement) {
    focused.focus();
  }
  return copied;
}

/**
 * @param {() => string} text
 * @param {string} [label]
 */
export function copyButton(text, label = strings().common.copy) {
  const element = button(label, async () => {
    fill(element, await copy(text()) ? strings().common.copied : strings().common.notCopied);
    setTimeout(() => fill(element, label), CONFIRMATION_MS);
  }, { 'class': 'quiet', 'aria-live': 'polite' });
  return element;
}

/** @param {string} text */
const shellWord = (text) => `'${text.replaceAll('\'', '\'\\\'\'')}'`;

/** @param {Call} call */
function curlData({ body, files, text }) {
  if (text !== undefined) {
    return [`--data-binary ${shellWord(text)}`];
  }
  if (!files) {
    return body ? ['-H \'Content-Type: application/json\'', `-d ${shellWord(JSON.stringify(body))}`] : [];
  }
  return [
    ...Object.entries(body ?? {}).map(([name, value]) => `--form-string ${shellWord(
      `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`)}`),
    ...Object.entries(files).map(([name, file]) => `-F ${shellWord(
      `${name}=@${JSON.stringify(typeof file === 'string' ? file : file.name)}`)}`),
  ];
}

/**
 * A command in the pieces between which a line may break. The shell fills in the token, so that
 * the command is safe to pass on.
 * @param {Call} call
 */
export function curlPieces(call) {
  const start = ['curl', call.savesFile && '-fOJ', call.method !== 'GET' && `-X ${call.method}`,
    shellWord(apiUrl(call.path))];
  const token = savedToken() && !call.isPublic ? ['-H "Authorization: Bearer $TILESCOPE_TOKEN"'] : [];
  return [start.filter(Boolean).join(' '), ...token, ...curlData(call)];
}

/** @param {() => Call} describe */
export function curlButton(describe) {
  return copyButton(() => curlPieces(describe()).join(' '), strings().common.copyCurl);
}

/**
 * A leading apostrophe keeps a spreadsheet from running text as a formula.
 * @param {unknown} value
 */
function csvCell(value) {
  const plain = String(value ?? '');
  const text = /^[=+\-@\t\r]/.test(plain) && !Number.isFinite(Number(plain)) ? `'${plain}` : plain;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * @param {string} fileName
 * @param {unknown[][]} rows The first holds the headings.
 */
export function saveCsv(fileName, rows) {
  const lines = rows.map((row) => `${row.map(csvCell).join(',')}\r\n`);
  // Without the byte order mark, Excel reads UTF-8 in the system's code page.
  saveFile(fileName, new Blob(['\uFEFF', ...lines], { type: 'text/csv' }));
}

/**
 * @param {string} fileName
 * @param {() => unknown[][]} rows
 */
export function csvButton(fileName, rows) {
  return button('CSV', () => saveCsv(fileName, rows()), { class: 'quiet' });
}

/**
 * @param {string} fileName
 * @param {() => HTMLCanvasElement} canvas
 */
export function pngButton(fileName, canvas) {
  return button('PNG', () => {
    const source = canvas();
    const picture = el('canvas', { width: source.width, height: source.height });
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext('2d'));
    // A chart is transparent, and its text is legible only on the card's colour.
    context.fillStyle = getComputedStyle(document.documentElement).getPropertyValue('--card');
    context.fillRect(0, 0, picture.width, picture.height);
    context.drawImage(source, 0, 0);
    picture.toBlob((blob) => blob && saveFile(fileName, blob));
  }, { class: 'quiet' });
}
