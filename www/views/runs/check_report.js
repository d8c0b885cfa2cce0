// A check of an operator: its verdict or its progress, its findings, and what it did not check.

/** @import { CheckFinding, CheckReport, CheckRun } from './types.js' */

import { el } from '../../lib/dom.js';
import { integer, moment } from '../../lib/format.js';
import { strings } from '../../lib/strings.js';
import { kernelOf } from './parts.js';
import { words } from './strings.js';

/** @param {CheckRun} run */
function headline({ status, phase, cases = 0, report }) {
  const text = words().check;
  if (report) {
    const errors = report.findings.filter(({ severity }) => severity === 'error').length;
    return text.verdicts[report.verdict](integer(report.cases), errors);
  }
  if (status === 'running') {
    return text.phases[phase ?? 'building'](integer(cases));
  }
  return status === 'queued' ? text.queued : text.unfinished;
}

/** @param {NonNullable<CheckFinding['case']>} shown */
export function caseText({ chip, dtype, shapes, attributes = {} }) {
  return [chip, dtype, shapes.map((shape) => (shape ? `[${shape.join(',')}]` : '–')).join(' '),
    ...Object.entries(attributes).map(([name, value]) => `${name}=${value}`),
  ].filter(Boolean).join(' · ');
}

/** @param {{file: string | null, line: number | null}} at */
export const place = ({ file, line }) => [file, line].filter(Boolean).join(':');

/** @param {CheckFinding} finding */
export function findingItem(finding) {
  const text = words().check;
  const { severity, code, message, fix, other, pattern, repeat, case: shown } = finding;
  return el('li', {},
    el('div', { class: 'run-tags' },
      el('span', { class: `tag ${severity}` }, text.severities[severity]),
      finding.file && el('code', {}, place(finding)), el('span', { class: 'hint' }, code)),
    el('p', {}, message),
    pattern && el('p', {}, pattern),
    fix && el('p', {}, el('strong', {}, text.fix), fix),
    other && el('p', { class: 'hint' }, text.other, place(other)),
    shown && el('p', { class: 'hint' }, text.case, caseText(shown)),
    repeat && el('pre', {}, repeat));
}

/**
 * @param {string} title
 * @param {string[]} sentences
 */
export function section(title, sentences) {
  return sentences.length === 0
    ? []
    : [el('h3', {}, title),
        el('ul', { class: 'run-sentences' }, ...sentences.map((each) => el('li', {}, each)))];
}

/** @param {CheckReport} report */
function details({ findings, covered, unchecked }) {
  const text = words().check;
  return [el('ul', { class: 'run-findings' }, ...findings.map(findingItem)),
    ...section(text.unchecked, unchecked), ...section(text.covered, covered)];
}

/** @param {CheckRun} run */
export function checkReport(run) {
  return [
    el('p', { class: `run-verdict ${run.verdict ?? ''}` }, headline(run)),
    el('p', { class: 'hint' }, `${kernelOf(run)} · ${moment(run.created_at, strings().locale)}`),
    run.error && el('p', { class: 'error' }, run.error),
    ...run.report ? details(run.report) : [],
  ];
}
