// The check's findings. The chosen one is open, with pictures of its smallest case.

/** @import { Bench } from './state.js' */
/** @import { Finding, Report } from './types.js' */

import { button, el } from '../../lib/dom.js';
import { disclosure } from '../../lib/parts.js';
import { copyButton } from '../../lib/share.js';
import { caseText, place } from '../runs/check_report.js';
import { words as runWords } from '../runs/strings.js';
import { lineLink } from './parts.js';
import { casePictures } from './pictures/case_pictures.js';
import { words } from './strings.js';

/**
 * @param {AbortSignal} signal
 * @param {Bench} bench
 * @param {Finding} finding
 */
function detailsOf(signal, { project, onLine }, finding) {
  const { fix, pattern, other, repeat, launch, dtypes = [], chips = [], case: shown } = finding;
  const text = runWords().check;
  const where = [dtypes.join(', '), chips.join(', ')].filter(Boolean).join(' · ');
  return el('div', { class: 'stack' },
    fix && el('p', { class: 'fix' }, el('strong', {}, text.fix), fix),
    pattern && el('p', {}, pattern),
    other?.file && el('p', {}, text.other, lineLink(other, onLine)),
    shown && el('p', { class: 'hint' }, words().findings.smallest, caseText(shown)),
    where && el('p', { class: 'hint' }, words().findings.seenIn, where),
    launch && casePictures(signal, project.id, launch, onLine),
    repeat && el('div', {}, copyButton(() => repeat, words().findings.copyCommand)));
}

/**
 * @param {string} title
 * @param {string[]} sentences
 * @param {boolean} open
 */
function sentenceList(title, sentences, open) {
  return sentences.length > 0 && Object.assign(
    disclosure(title, el('ul', { class: 'run-sentences' }, ...sentences.map((each) => el('li', {}, each)))),
    { open });
}

/**
 * @param {AbortSignal} signal
 * @param {Bench} bench
 * @param {{findings: Finding[], chosen: number, report?: Report}} shown
 * @param {(index: number) => void} onChoose
 */
export function findingsPanel(signal, bench, { findings, chosen, report }, onChoose) {
  const text = runWords().check;
  const items = findings.map((finding, index) => el('li', { class: 'remark' },
    button(el('span', {},
      el('span', { class: 'run-tags' },
        el('span', { class: `tag ${finding.severity}` }, text.severities[finding.severity]),
        el('code', {}, place(finding)), el('span', { class: 'hint' }, finding.code)),
      el('span', { class: 'message' }, finding.message)),
    () => onChoose(index), { 'aria-expanded': String(index === chosen), 'data-key': `finding-${index}` }),
    index === chosen && detailsOf(signal, bench, finding)));
  return el('div', { class: 'stack' },
    items.length > 0 && el('ul', { class: 'remarks' }, ...items),
    report && sentenceList(text.unchecked, report.unchecked, items.length === 0),
    report && sentenceList(text.covered, report.covered, items.length === 0),
    report && el('p', { class: 'hint' }, words().findings.simulated));
}
