// Files that the user chooses, or drops anywhere in the window.

import { el, fill } from './dom.js';
import { messageOf } from './parts.js';
import { strings } from './strings.js';

/** A larger file stays on disk. If it changes there, the request that sends it says so. */
const LARGEST_COPY = 64 << 20;

/**
 * Takes files that are dropped anywhere in the window, and covers it while they are dragged.
 * @param {AbortSignal} lifetime
 * @param {string} label What a drop will do.
 * @param {(transfer: DataTransfer, target: Node | null) => void} onDrop The transfer can be read
 *   only during the call.
 */
export function acceptDrops(lifetime, label, onDrop) {
  const cover = el('div', { class: 'drop-cover' }, label);

  /** @param {DragEvent} event An editor would otherwise paste a dropped file's text. */
  function handle(event) {
    if (!event.dataTransfer?.types.includes('Files')) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop' || (event.type === 'dragleave' && !event.relatedTarget)) {
      cover.remove();
    } else if (!cover.isConnected) {
      document.body.append(cover);
    }
    if (event.type === 'drop') {
      onDrop(event.dataTransfer, event.target instanceof Node ? event.target : null);
    }
  }

  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    window.addEventListener(type, handle, { capture: true, signal: lifetime });
  }
  lifetime.addEventListener('abort', () => cover.remove());
}

/**
 * @param {File} file
 * @returns {Promise<File>} A copy in memory, which a later change on disk cannot harm.
 */
async function readAtOnce(file) {
  if (file.size > LARGEST_COPY) {
    return file;
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(strings().files.unreadable(file.name));
  });
  return new File([content], file.name, { type: file.type, lastModified: file.lastModified });
}

/**
 * A control that chooses files. Below it, it names each file that was not used, and says why.
 * @param {object} options
 * @param {string} options.label
 * @param {string} [options.accept] Narrows the file dialog only: the server judges the content.
 * @param {boolean} [options.multiple]
 * @param {AbortSignal} [options.lifetime] Until it aborts, drops anywhere in the window come here.
 *   Give it to one zone of a view.
 * @param {(files: File[], target: Node | null) => unknown} onFiles Never called with none. It is
 *   also told what they were dropped on. What it throws is shown.
 */
export function dropZone({ label, accept, multiple = false, lifetime }, onFiles) {
  const input = el('input', { type: 'file', accept, multiple });
  const problems = el('div', { class: 'error', role: 'alert' });
  const element = el('div', { class: 'file-intake' },
    el('label', { class: 'drop-zone' }, input, label), problems);

  /**
   * @param {File[]} chosen
   * @param {Node | null} target
   */
  async function take(chosen, target = null) {
    const wanted = multiple ? chosen : chosen.slice(0, 1);
    const reads = await Promise.allSettled(wanted.map(readAtOnce));
    const files = reads.flatMap((read) => (read.status === 'fulfilled' ? [read.value] : []));
    fill(problems,
      ...reads.map((read) => read.status === 'rejected' && el('p', {}, messageOf(read.reason))),
      ...chosen.slice(wanted.length).map(({ name }) => el('p', {}, strings().files.onlyOne(name))));
    try {
      await (files.length > 0 && onFiles(files, target));
    } catch (error) {
      problems.append(el('p', {}, messageOf(error)));
    }
    if (problems.hasChildNodes()) {
      element.closest('details')?.setAttribute('open', '');
      problems.scrollIntoView({ block: 'nearest' });
    }
  }

  /**
   * @param {DataTransfer} transfer
   * @param {Node | null} target
   */
  function drop({ files }, target) {
    element.closest('details')?.setAttribute('open', '');
    element.scrollIntoView({ block: 'nearest' });
    take([...files], target);
  }

  input.addEventListener('change', () => {
    take([...input.files ?? []]);
    input.value = ''; // So that the same file can be chosen again after an edit.
  });
  if (lifetime) {
    acceptDrops(lifetime, label, drop);
  } else {
    element.addEventListener('dragover', (event) => event.preventDefault());
    element.addEventListener('drop', (event) => {
      event.preventDefault();
      take([...event.dataTransfer?.files ?? []]);
    });
  }
  return element;
}
