// An open operator: the sentence that leads, its code, and the panels beside that.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Bench } from './state.js' */

import { ApiError } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { empty } from '../../lib/parts.js';
import { copyButton } from '../../lib/share.js';
import { strings } from '../../lib/strings.js';
import { link } from '../../lib/url_state.js';
import { checker } from './checker.js';
import { codeEditor } from './editor.js';
import { findingsPanel } from './findings_panel.js';
import { headlineOf } from './headline.js';
import { problemLine, workButton, working } from './parts.js';
import { downloadProject, editedFiles, isEdited } from './project.js';
import { proofPanel } from './proof_panel.js';
import { referencePanel } from './reference_panel.js';
import { replacementPanel } from './replacement_panel.js';
import { NO_CHECK_OPTIONS } from './requests.js';
import { sidePanel } from './side_panel.js';
import { sizesPanel } from './sizes_panel.js';
import { speedPanel } from './speed_panel.js';
import { words } from './strings.js';

/** The panels that show the check, and change with it. */
const CHECK_TABS = ['', 'findings', 'sizes'];

/**
 * @param {AbortSignal} lifetime
 * @param {Omit<Bench, 'onLine'>} shared
 */
export function workbench(lifetime, shared) {
  const { project, state, change } = shared;
  const text = words();
  const editor = codeEditor(lifetime, project, { onEdit: drawBar, onFinding: chooseFinding });
  /** @type {Bench} */
  const bench = { ...shared, onLine: (place) => editor.reveal(place, true) };
  const check = checker(lifetime, bench,
    { pinLines: editor.pinLines, onStored: () => side.show(state.tab), onProgress });
  const { progress } = check;
  const findings = () => project.refusal ?? progress.check?.report?.findings ?? [];
  const chosen = () => Number(state.finding);
  const isBusy = () => headlineOf(project, progress).look === 'busy';

  const withoutEdits = el('p', { class: 'without-edits', hidden: true }, text.withoutEdits);

  /** @param {(signal: AbortSignal, bench: Bench) => Child} panel It runs the stored operator. */
  const ifStored = (panel) => (/** @type {AbortSignal} */ signal) =>
    (project.refusal ? empty(text.mustBuild) : el('div', {}, withoutEdits, panel(signal, bench)));
  const noReport = () => (isBusy() ? working(text.waiting) : empty(text.noReport));

  const side = sidePanel(lifetime, {
    findings: (signal) => (project.refusal || progress.check?.report
      ? findingsPanel(signal, bench,
          { findings: findings(), chosen: chosen(), report: progress.check?.report }, chooseFinding)
      : noReport()),
    sizes: (signal) =>
      (progress.check?.report ? sizesPanel(signal, bench, progress.check.report) : noReport()),
    speed: ifStored(speedPanel),
    reference: () => referencePanel(bench, progress.error, {
      onChange: drawBar,
      onCheck() {
        check.start();
        openTab('findings');
      },
    }),
    proof: ifStored(proofPanel),
    replacement: ifStored(replacementPanel),
  }, openTab);

  const [status, actions, problem] = [el('div', { class: 'status', role: 'status' }), el('span'), problemLine()];
  const bar = el('section', { class: 'card bar' }, status,
    el('div', { class: 'actions' },
      actions,
      workButton(text.download, () => downloadProject(project.stored?.name, editedFiles(project)), problem, 'quiet'),
      copyButton(() => location.href, text.copyLink),
      el('a', { href: link({ view: 'operator' }) }, text.openAnother)),
    problem);

  /** @param {string} tab */
  function openTab(tab) {
    change({ tab });
    side.show(tab);
  }

  /** @param {number} index */
  function chooseFinding(index) {
    change({ finding: String(index) });
    editor.mark(findings(), index);
    editor.reveal(findings()[index], matchMedia('(min-width: 901px)').matches);
    openTab('findings');
  }

  function drawBar() {
    const { look, sentence, detail } = headlineOf(project, progress);
    const isStale = look !== 'busy' && (isEdited(project) || !check.hasSameOptions());
    const { report } = progress.check ?? {};
    const isForeign = look !== 'busy' && report?.language && report.language !== strings().locale;
    withoutEdits.hidden = !isEdited(project);
    bar.dataset.look = isStale ? 'stale' : look;
    fill(status,
      el('p', { class: 'sentence' }, isStale && el('span', { class: 'tag warning' }, text.stale), sentence),
      el('p', { class: 'hint' }, [project.stored?.name, detail, isForeign && text.otherLanguage].filter(Boolean).join(' · '),
        ' ', look !== 'busy' && report?.verdict === 'pass' && !report.reference
        && button(text.addReference, () => openTab('reference'), { class: 'link' })),
      look === 'busy' && el('progress', { 'aria-label': sentence }));
    fill(actions, look === 'busy' && !progress.isStarting && !isEdited(project)
      ? button(strings().common.cancel, check.cancel, { 'data-key': 'check' })
      : button(el('span', {}, text.check, el('kbd', {}, 'Ctrl+Enter')), check.start,
          { 'class': 'primary', 'data-key': 'check', 'aria-disabled': progress.isStarting && 'true' }));
  }

  /** What the editor and the panels show now. A poll that brings nothing new leaves them alone. */
  let drawn = '';

  function onProgress() {
    drawBar();
    const wanted = JSON.stringify(
      [progress.check?.id, isBusy(), project.refusal, String(progress.error)]);
    if (wanted === drawn) {
      return;
    }
    drawn = wanted;
    editor.mark(findings(), chosen());
    if (!isBusy() && findings()[chosen()] && !isEdited(project)) {
      editor.reveal(findings()[chosen()]);
    }
    const faultyField = progress.error instanceof ApiError ? progress.error.field?.match(/^\w+/)?.[0] : '';
    if (faultyField && faultyField in NO_CHECK_OPTIONS) {
      openTab('reference');
    } else if (CHECK_TABS.includes(state.tab)) {
      side.show(state.tab);
    }
  }

  window.addEventListener('keydown', (event) => {
    if ((event.ctrlKey || event.metaKey) && (event.key === 'Enter' || event.key === 's')) {
      event.preventDefault();
      check.start();
    }
  }, { signal: lifetime });

  side.show(state.tab);
  check.resume();
  return [bar, editor.element, side.element];
}
