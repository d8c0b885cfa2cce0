// The operator that is open: its files as the server has them, and as the user has edited them.
// It outlives the view, so that undo and the cursor survive another tab or language. Edits also
// survive a reload, until they are stored as a new operator.

/** @import { Finding, SourceFile, StoredOperator } from './types.js' */

import { ApiError, download, request } from '../../lib/api.js';
import { kept, recall, remember } from '../../lib/memory.js';
import { load, remove, save } from '../../lib/storage.js';

/** How the id of an upload starts if it could not be stored, since its host code does not build. */
const UNSTORED = 'draft-';

/**
 * @typedef {object} Project
 * @property {string} id
 * @property {StoredOperator | null} stored
 * @property {SourceFile[]} files Those to which the findings refer.
 * @property {Record<string, string>} edits The text of each file that differs from those.
 * @property {Finding[] | null} refusal Why `files` could not be stored.
 * @property {SourceFile[]} storedFiles
 * @property {Map<string, any>} notes What the parts of the view keep about it.
 */

/** @typedef {Pick<Project, 'files' | 'edits' | 'refusal'>} Draft */

const open = kept('operator.projects', () => /** @type {Map<string, Project>} */ (new Map()));

/** @param {string} id */
export const operatorPath = (id) => `operators/${encodeURIComponent(id)}`;

/** @param {Project} project */
export const editedFiles = ({ files, edits }) =>
  files.map(({ path, text }) => ({ path, text: edits[path] ?? text }));

/** @param {Project} project */
export const isEdited = ({ edits }) => Object.keys(edits).length > 0;

/**
 * @param {SourceFile[]} files
 * @param {SourceFile[]} earlier
 */
function differences(files, earlier) {
  const texts = new Map(earlier.map(({ path, text }) => [path, text]));
  return Object.fromEntries(files.filter(({ path, text }) => texts.get(path) !== text)
    .map(({ path, text }) => [path, text]));
}

/** @param {Project} project An id can return with another database, so a draft has its date too. */
const draftKey = ({ id, stored }) => `draft.${id}.${stored?.created_at}`;

/**
 * The server keeps only what a check needs. The rest of an export, such as its README, stays in
 * this browser tab, so that a download is whole.
 * @param {StoredOperator} stored
 * @param {SourceFile[]} files
 */
function keepOtherFiles({ id, created_at: date }, files) {
  remember(`operator.others.${id}.${date}`, files.filter(({ path }) => !path.startsWith('op_')));
}

/**
 * @param {StoredOperator} stored
 * @param {SourceFile[]} files
 */
function withOtherFiles({ id, created_at: date }, files) {
  const others = recall(`operator.others.${id}.${date}`, /** @type {SourceFile[]} */ ([]));
  return [...files, ...others.filter(({ path }) => files.every((file) => file.path !== path))];
}

/** @param {Project} project */
function saveDraft(project) {
  const edits = differences(editedFiles(project), project.storedFiles);
  if (project.id.startsWith(UNSTORED)) {
    remember(`operator.${project.id}`, { files: project.files, edits: project.edits, refusal: project.refusal });
  } else if (Object.keys(edits).length > 0) {
    save(draftKey(project), JSON.stringify(edits));
  } else {
    remove(draftKey(project));
  }
}

/**
 * @param {Project} project
 * @param {string} path
 * @param {string} text
 */
export function edit(project, path, text) {
  const files = editedFiles(project).map((file) => (file.path === path ? { path, text } : file));
  project.edits = differences(files, project.files);
  saveDraft(project);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Project | null>} `null` for an unstored upload that this browser tab lacks.
 */
export async function loadProject(id, signal) {
  if (!open.has(id) && id.startsWith(UNSTORED)) {
    const draft = recall(`operator.${id}`, /** @type {Draft | null} */ (null));
    if (draft) {
      open.set(id, { ...draft, id, stored: null, storedFiles: [], notes: new Map() });
    }
  } else if (!open.has(id)) {
    const { files: own, ...stored } = await request('GET', `${operatorPath(id)}?files=1`, signal);
    const files = withOtherFiles(stored, own);
    /** @type {Project} */
    const project = {
      id, stored, files, storedFiles: files, edits: {}, refusal: null, notes: new Map(),
    };
    project.edits = JSON.parse(load(draftKey(project)) ?? '{}');
    open.set(id, project);
  }
  return open.get(id) ?? null;
}

/**
 * @param {unknown} error
 * @returns {{findings: Finding[], files?: SourceFile[]}} Any other error is thrown again.
 */
function refusalIn(error) {
  if (error instanceof ApiError && error.reply?.findings) {
    return error.reply;
  }
  throw error;
}

/**
 * @param {FormData | {files: SourceFile[]}} body
 * @returns {Promise<string>} The id under which it opens.
 */
export async function upload(body) {
  try {
    const stored = await request('POST', 'operators', undefined, body);
    keepOtherFiles(stored, body instanceof FormData ? [] : body.files);
    return String(stored.id);
  } catch (error) {
    const { files = [], findings } = refusalIn(error);
    if (files.length === 0) {
      throw error;
    }
    const id = UNSTORED + Date.now().toString(36);
    remember(`operator.${id}`, { files, edits: {}, refusal: findings });
    return id;
  }
}

/**
 * Stores the edited files as a new operator, so that links to the earlier one keep their meaning.
 * What is typed in the meantime stays as an edit.
 * @param {Project} project
 * @param {AbortSignal} lifetime Only a view that is still open can put the new id in its URL. If it
 *   closes first, the edits stay a draft of the operator that the URL names.
 */
export async function storeEdits(project, lifetime) {
  const files = editedFiles(project);
  const reply = await request('POST', 'operators', lifetime, { files }).catch(refusalIn);
  Object.assign(project, {
    edits: differences(editedFiles(project), files), files, refusal: reply.findings ?? null,
  });
  if (!project.refusal) {
    remove(draftKey(project));
    open.delete(project.id);
    Object.assign(project, { id: String(reply.id), stored: reply, storedFiles: files });
    open.set(project.id, project);
    keepOtherFiles(reply, files);
  }
  saveDraft(project);
}

/** @param {StoredOperator} stored */
export async function deleteOperator({ id }) {
  await request('DELETE', operatorPath(String(id)));
  open.delete(String(id));
}

/**
 * @param {string | undefined} name
 * @param {SourceFile[]} files
 */
export const downloadProject = (name, files) =>
  download('POST', 'archives', { name: name?.replace(/[^\w-]/g, '_') || undefined, files });
