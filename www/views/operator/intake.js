// A dropped or chosen folder, archive or set of files, as the form that POST /operators takes.

/** The server skips these too. A build's products and test data can be very large. */
const SKIPPED_FOLDER = /^(\..*|build|build_out|__MACOSX|node_modules)$/;
const LARGEST_SOURCE = 2 << 20;

/** @typedef {[path: string, file: File]} Found */

/**
 * @param {FileSystemDirectoryEntry} folder A reader gives only some of its entries at a time.
 * @returns {Promise<FileSystemEntry[]>}
 */
async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) {
      return entries;
    }
    entries.push(...more);
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Found[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const entries = (await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)))
    .filter(({ isFile, name }) => isFile || !SKIPPED_FOLDER.test(name));
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** @param {Found[]} found Each is read at once, so that a later change on disk does no harm. */
async function formOf(found) {
  const form = new FormData();
  const wanted = found.filter(([path, { size }]) => found.length === 1
    || (size <= LARGEST_SOURCE && !path.split('/').slice(1, -1).some((name) => SKIPPED_FOLDER.test(name))));
  for (const [path, file] of wanted) {
    form.append('file', new Blob([await file.arrayBuffer()]), path);
  }
  return form;
}

/** @param {FileList} list From an input element. */
export const chosenForm = (list) =>
  formOf([...list].map((file) => [file.webkitRelativePath || file.name, file]));

/** @param {DataTransfer} transfer It can be read only while its event is handled. */
export async function droppedForm(transfer) {
  const found = [...transfer.items].filter(({ kind }) => kind === 'file').map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry ? filesIn(entry) : /** @type {Found[]} */ (file ? [[file.name, file]] : []);
  });
  return formOf((await Promise.all(found)).flat());
}
