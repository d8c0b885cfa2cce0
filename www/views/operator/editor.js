// The operator's files in CodeMirror, with findings marked at their lines.

/** @import { Doc, LineHandle } from 'codemirror' */
/** @import { Project } from './project.js' */
/** @import { Finding, Place } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { empty } from '../../lib/parts.js';
import { edit, editedFiles } from './project.js';
import { words } from './strings.js';

/** @type {{CodeMirror?: typeof import('codemirror')}} Set by vendor/codemirror.js. */
const { CodeMirror } = /** @type {any} */ (window);

const SOURCE = /\.(cpp|cc|c|h|hpp|asc|cce)$/i;

/**
 * @typedef {object} Page One file.
 * @property {Doc} doc
 * @property {string} lineEnd
 * @property {(LineHandle | undefined)[]} lines Those that findings count. A handle follows edits.
 */

/** @param {string} path Kernels come first, since most findings are there. */
const rank = (path) => (SOURCE.test(path) ? 0 : 4) + (path.includes('op_kernel/') ? 0 : 2)
  + (path.endsWith('.h') ? 1 : 0);

/** @param {Doc} doc */
const handlesOf = (doc) =>
  Array.from({ length: doc.lineCount() }, (_, line) => doc.getLineHandle(line));

/**
 * @param {typeof import('codemirror')} library
 * @param {Project} project
 * @returns {Map<string, Page>}
 */
function pagesOf(library, project) {
  const files = editedFiles(project).sort((a, b) => rank(a.path) - rank(b.path));
  return new Map(files.map(({ path, text }) => {
    const mode = SOURCE.test(path) ? 'text/x-c++src' : path.endsWith('.py') ? 'python' : 'null';
    const doc = new library.Doc(text, mode);
    // Where a draft has changed a file, it is not known where the checked lines are now.
    const lines = path in project.edits ? [] : handlesOf(doc);
    return [path, { doc, lineEnd: text.includes('\r\n') ? '\r\n' : '\n', lines }];
  }));
}

/**
 * @param {AbortSignal} lifetime
 * @param {Project} project
 * @param {{onEdit: () => void, onFinding: (index: number) => void}} listeners
 */
export function codeEditor(lifetime, project, { onEdit, onFinding }) {
  const text = words().editor;
  const tabs = el('div', { 'class': 'file-tabs', 'role': 'group', 'aria-label': text.files });
  const host = el('div', { class: 'code' });
  const element = el('section', { class: 'card editor' }, tabs, host);
  if (!CodeMirror) {
    fill(host, empty(text.missing));
    return { element, mark() {}, reveal() {}, pinLines: () => () => {} };
  }
  /** @type {Map<string, Page>} */
  const pages = project.notes.get('pages') ?? pagesOf(CodeMirror, project);
  project.notes.set('pages', pages);
  /** @type {string} */
  let shown = project.notes.get('file') ?? [...pages.keys()][0];
  /** @type {Finding[]} */
  let findings = [];
  /** @type {(() => void)[]} */
  let undoMarks = [];

  const editor = CodeMirror(host, /** @type {any} */ ({
    lineNumbers: true,
    gutters: ['finding-gutter', 'CodeMirror-linenumbers'],
    indentUnit: 4,
    matchBrackets: true,
    theme: 'tilescope',
    screenReaderLabel: text.label,
    extraKeys: {
      'Tab': () => editor.execCommand(editor.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
      'Shift-Tab': 'indentLess',
      'Ctrl-/': 'toggleComment',
      'Cmd-/': 'toggleComment',
      'Esc': () => editor.getScrollerElement().focus(),
    },
  }));
  // Tab indents, so Escape moves to the frame of the code. From there, Tab leads on to the panels.
  editor.getScrollerElement().tabIndex = 0;
  editor.on('changes', () => {
    const page = /** @type {Page} */ (pages.get(shown));
    edit(project, shown, page.doc.getValue(page.lineEnd));
    drawTabs();
    onEdit();
  });
  const sizes = new ResizeObserver(() => editor.refresh());
  sizes.observe(host);
  lifetime.addEventListener('abort', () => {
    sizes.disconnect();
    clearMarks();
    editor.swapDoc(new CodeMirror.Doc('')); // A document can be in only one editor.
  });

  function drawTabs() {
    fill(tabs, ...[...pages.keys()].map((path) => {
      const own = findings.filter(({ file }) => file === path);
      const severity = own.some((each) => each.severity === 'error') ? 'error' : 'warning';
      return button(el('span', {}, path,
        path in project.edits && el('span', { class: 'edited', title: text.edited }, ' ●'),
        own.length > 0 && el('span', { class: `tag ${severity}` }, String(own.length))),
      () => show(path), { 'aria-pressed': String(path === shown), 'data-key': path });
    }));
  }

  /** @param {string} path */
  function show(path) {
    const page = pages.get(path);
    if (page && editor.getDoc() !== page.doc) {
      shown = path;
      project.notes.set('file', path);
      editor.swapDoc(page.doc);
      drawTabs();
      tabs.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
  }

  /** @param {Place} place Gives nothing for a line that has been deleted since. */
  function locate({ file, line }) {
    const page = pages.get(file ?? '');
    const handle = page?.lines[(line ?? 0) - 1];
    const now = handle && page.doc.getLineNumber(handle);
    return page && handle && typeof now === 'number' ? { doc: page.doc, handle, now } : null;
  }

  function clearMarks() {
    undoMarks.forEach((undo) => undo());
    undoMarks = [];
  }

  /**
   * @param {Place} place
   * @param {string} look
   */
  function paint(place, look) {
    const at = locate(place);
    /** @type {any} These methods of a Doc are missing from its published types. */
    const doc = at?.doc;
    doc?.addLineClass(at?.handle, 'background', look);
    undoMarks.push(() => doc?.removeLineClass(at?.handle, 'background', look));
    return at && { doc, handle: at.handle };
  }

  /**
   * @param {Finding} finding
   * @param {number} index
   * @param {boolean} isChosen
   */
  function markFinding(finding, index, isChosen) {
    const { severity, message, other } = finding;
    const at = paint(finding, `line-${severity}`);
    if (at) {
      const dot = button('', () => onFinding(index),
        { 'class': `finding-dot ${severity}`, 'title': message, 'aria-label': message, 'tabindex': -1 });
      at.doc.setGutterMarker(at.handle, 'finding-gutter', dot);
      undoMarks.push(() => at.doc.clearGutter('finding-gutter'));
    }
    if (at && isChosen) {
      const widget = at.doc.addLineWidget(at.handle,
        el('div', { class: `finding-note ${severity}` }, message), { noHScroll: true });
      undoMarks.push(() => widget.clear());
    }
    if (other && isChosen) {
      paint(other, 'line-other');
    }
  }

  show(shown);
  return {
    element,

    /**
     * @param {Finding[]} list
     * @param {number} chosen An index. That finding's message stands below its line.
     */
    mark(list, chosen) {
      clearMarks();
      findings = list;
      // Errors come first in a report, and their dots must win a line that they share.
      [...list.entries()].reverse()
        .forEach(([index, each]) => markFinding(each, index, index === chosen));
      drawTabs();
    },

    /**
     * @param {Place} place
     * @param {boolean} [isAsked] The user asked for it, so on a narrow screen the page moves too.
     */
    reveal(place, isAsked = false) {
      show(place.file ?? '');
      const at = locate(place);
      if (at) {
        editor.setCursor(at.now, Math.max(at.handle.text.search(/\S/), 0), { scroll: false });
        requestAnimationFrame(() => editor.scrollTo(0,
          editor.heightAtLine(at.now, 'local') - host.clientHeight / 3));
      }
      if (at && isAsked) {
        editor.addLineClass(at.handle, 'wrap', 'line-found');
        setTimeout(() => /** @type {any} */ (at.doc).removeLineClass(at.handle, 'wrap', 'line-found'), 1500);
        element.scrollIntoView({ block: 'nearest' });
      }
    },

    /** Notes the lines as they are sent. Call the result once findings refer to those. */
    pinLines() {
      const pinned = [...pages.values()].map((page) => ({ page, lines: handlesOf(page.doc) }));
      return () => pinned.forEach(({ page, lines }) => Object.assign(page, { lines }));
    },
  };
}
