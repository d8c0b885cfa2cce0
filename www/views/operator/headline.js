// The one sentence that leads: what is wrong, or what passed.

/** @import { Progress } from './checker.js' */
/** @import { Project } from './project.js' */
/** @import { Finding, Report } from './types.js' */

import { integer } from '../../lib/format.js';
import { messageOf } from '../../lib/parts.js';
import { caseText, place } from '../runs/check_report.js';
import { isLive } from '../runs/calls.js';
import { words as runWords } from '../runs/strings.js';
import { words } from './strings.js';

/**
 * @typedef {object} Headline
 * @property {'pass' | 'fail' | 'unknown' | 'busy'} look
 * @property {string} sentence
 * @property {string} detail
 */

/** @param {string} message */
const firstSentence = (message) => /^.*?(?:。|\.(?=\s+[A-Z]))/s.exec(message)?.[0] ?? message;

/** @param {Finding} finding A failed build says so first, and then has the compiler's words. */
function atItsLine(finding) {
  const { code, message } = finding;
  return words().headline.at(place(finding).split('/').at(-1) ?? '',
    code === 'build_failed' ? message.split('\n')[0] : firstSentence(message));
}

/**
 * @param {Report} report
 * @returns {Headline}
 */
function ofReport({ verdict, cases, findings, coverage, reference, unchecked }) {
  const text = words().headline;
  /** @param {string} wanted */
  const count = (wanted) => findings.filter(({ severity }) => severity === wanted).length;
  const [first] = findings;
  if (verdict === 'fail') {
    const shown = findings.find(({ severity }) => severity === 'error') ?? first;
    return {
      look: 'fail',
      sentence: atItsLine(shown),
      detail: text.failed(count('error'), integer(cases), shown.case ? caseText(shown.case) : ''),
    };
  }
  if (verdict === 'unknown') {
    const cause = findings.find(({ code }) => code === 'not_modelled');
    return { look: 'unknown', sentence: text.unknown, detail: cause ? atItsLine(cause) : unchecked[0] ?? '' };
  }
  const tried = coverage.filter((each) => each.cases > 0);
  const dtypes = [...new Set(tried.flatMap(({ dtype }) => dtype ?? []))];
  const chips = new Set(tried.map(({ chip }) => chip));
  return {
    look: count('warning') > 0 || !reference ? 'unknown' : 'pass',
    sentence: text.passed(integer(cases), count('warning'), Boolean(reference)),
    detail: text.scope(dtypes.join(', '), chips.size),
  };
}

/**
 * @param {Project} project
 * @param {Progress} progress
 * @returns {Headline}
 */
export function headlineOf({ refusal }, { check, isStarting, error }) {
  const text = words().headline;
  const { phases, queued, unfinished } = runWords().check;
  if (error) {
    return { look: 'fail', sentence: text.notChecked, detail: messageOf(error) };
  }
  if (isStarting || (check && isLive(check))) {
    const isQueued = !isStarting && check?.status === 'queued';
    const phase = (!isStarting && check?.phase) || 'building';
    const failed = !isStarting && check?.failed_cases;
    return {
      look: 'busy',
      sentence: isQueued ? queued : phases[phase](integer(check?.cases ?? 0)),
      detail: failed ? text.failedSoFar(integer(failed)) : '',
    };
  }
  if (refusal?.length) {
    const isFault = refusal.some(({ severity }) => severity === 'error');
    return { look: isFault ? 'fail' : 'unknown', sentence: atItsLine(refusal[0]), detail: text.notStored };
  }
  return check?.report ? ofReport(check.report) : { look: 'unknown', sentence: unfinished, detail: check?.error ?? '' };
}
