import { el } from './dom.js';

/**
 * Takes files that are dropped on it, or chosen after a click or a key press.
 * @param {{label: string, accept?: string, multiple?: boolean}} options
 * @param {(files: File[]) => void} onFiles Never called with none.
 */
export function dropZone({ label, accept, multiple = false }, onFiles) {
  const input = el('input', { type: 'file', accept, multiple });
  const zone = el('label', { class: 'drop-zone' }, input, label);

  /** @param {FileList | null | undefined} list */
  function take(list) {
    const files = [...list ?? []].slice(0, multiple ? undefined : 1);
    input.value = ''; // So that the same file can be chosen again after an edit.
    if (files.length > 0) {
      onFiles(files);
    }
  }

  input.addEventListener('change', () => take(input.files));
  zone.addEventListener('dragover', (event) => {
    event.preventDefault();
    zone.classList.add('over');
  });
  zone.addEventListener('dragleave', () => zone.classList.remove('over'));
  zone.addEventListener('drop', (event) => {
    event.preventDefault();
    zone.classList.remove('over');
    take(event.dataTransfer?.files);
  });
  return zone;
}
