// The form that starts a benchmark run of the kernel, and what the latest one found.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Integer, Run, RunSummary, Sweep } from '../../lib/types.js' */
/** @import { Request, Subject } from './request.js' */

import { api, asInteger } from '../../lib/api.js';
import { el, fill } from '../../lib/dom.js';
import { foldedCard } from '../../lib/drafts.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { integer, percent } from '../../lib/format.js';
import { recall, remember } from '../../lib/memory.js';
import { messageOf } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings, translations } from '../../lib/strings.js';
import { link } from '../../lib/url_state.js';
import { keepTyped } from './fold.js';
import { staleTag } from './plan/parts.js';
import { isSameRequest } from './request.js';
import { isActive, runName } from './run_row.js';
import { USUAL_BLOCK_DIM } from './sweep_reading.js';

const DEFAULT_REPEATS = 3;
const RUNS_REMEMBERED = 32;

const words = translations({
  /** @type {(count: string, blockDim: number) => string} */
  wrong: (count, blockDim) => `${count} outputs are wrong at BLOCK_DIM ${blockDim}.`,
  /** @type {(wrong: number, all: number) => string} */
  wrongAt: (wrong, all) => `${wrong} of ${all} BLOCK_DIMs give wrong outputs.`,
  /** @type {(right: number, all: number) => string} */
  right: (right, all) => `The output is exact at ${right} of ${all} BLOCK_DIMs.`,
  /** @param {Integer} blockDim */
  pinned: (blockDim) => `It runs your numbers at their own BLOCK_DIM, which is ${blockDim}.`,
  noRecipe: 'A kernel that is known only by its operands cannot be run.',
}, {
  wrong: (count, blockDim) => `BLOCK_DIM 取 ${blockDim} 时，有 ${count} 个输出错误。`,
  wrongAt: (wrong, all) => `${all} 个 BLOCK_DIM 中有 ${wrong} 个输出有误。`,
  right: (right, all) => `${all} 个 BLOCK_DIM 中有 ${right} 个输出完全正确。`,
  pinned: (blockDim) => `将按你的参数中的 BLOCK_DIM（${blockDim}）运行。`,
  noRecipe: '只知道操作数的核函数无法运行。',
});

/** @returns {{id: Integer, fields: unknown, settings: unknown}[]} With what each was asked. */
const startedHere = () => recall('planner.benchmarks', []);

/**
 * The few points that give the curve its shape, since a whole sweep can take minutes.
 * @param {Sweep} sweep
 */
function suggestedBlockDims({ cores, recommended_block_dim: recommended }) {
  const values = [USUAL_BLOCK_DIM, Math.ceil(cores / 2), cores, cores + 1, recommended ?? cores];
  return [...new Set(values)].sort((a, b) => a - b).join(', ');
}

/**
 * @param {Run} run
 * @returns {Child[]}
 */
function verdict({ points, status, error }) {
  const wrong = points.filter(({ mismatches }) => Number(mismatches) > 0);
  const [worst] = wrong.sort((a, b) => Number(b.mismatches) - Number(a.mismatches));
  const checked = points.filter(({ mismatches }) => mismatches === 0).length;
  const skipped = points.find((point) => point.error);
  return [
    worst && el('strong', { class: 'error' },
      words().wrong(integer(worst.mismatches ?? null), worst.block_dim)),
    wrong.length > 1 && el('p', {}, words().wrongAt(wrong.length, points.length)),
    skipped && el('p', { class: 'error' }, `BLOCK_DIM ${skipped.block_dim}: ${skipped.error}`),
    error && el('p', { class: 'error' }, error),
    status !== 'done' && el('p', {}, strings().runs.statuses[status]),
    !worst && checked > 0 && el('strong', {}, words().right(checked, points.length)),
  ];
}

/** @param {(id: Integer) => void} onStarted */
export function benchmarkCard(onStarted) {
  const text = strings().benchmark;
  const blockDims = textInput('block_dims', { placeholder: text.wholeSweep });
  const repeats = textInput('repeats', { inputmode: 'numeric', value: DEFAULT_REPEATS });
  const label = textInput('label', { placeholder: strings().common.optional });
  const start = el('button', { disabled: true }, text.start);
  const note = el('p', { class: 'hint' });
  const problem = el('p', { class: 'error', role: 'alert' });
  const result = el('div', { class: 'outcome', role: 'status' });
  const progress = el('label', { class: 'progress hint', hidden: true });
  const blockDimsField = field(text.blockDims, blockDims);
  const form = el('form', {},
    el('p', { class: 'hint' }, text.about),
    el('div', { class: 'pair uneven' }, blockDimsField, field(text.repeats, repeats)),
    field(text.label, label), note,
    el('div', { class: 'actions' },
      start, curlButton(() => ({ method: 'POST', path: 'runs', body: body() }))),
    problem, progress);
  /** @type {Subject | null} */
  let subject = null;
  /** @type {Run[]} */
  let runs = [];
  let starting = false;

  function settings() {
    const listed = blockDims.value.split(/[\s,，、]+/).filter(Boolean).map(asInteger);
    return {
      block_dims: listed.length > 0 && subject?.pinned === undefined ? listed : undefined,
      repeats: repeats.value.trim() ? asInteger(repeats.value) : undefined,
    };
  }

  const body = () => /** @type {Request} */ (
    { ...subject?.fields, ...settings(), label: label.value || undefined });

  /** @param {Pick<Run, 'id'>} run Whether it was started here, for another kernel or tiling. */
  const isStale = ({ id }) =>
    startedHere().some((each) => each.id === id && !isSameRequest(each.fields, subject?.fields));

  function draw() {
    const last = startedHere().at(-1);
    const run = runs.find(({ id }) => id === last?.id);
    const stale = Boolean(run && (isStale(run) || !isSameRequest(last?.settings, settings())));
    result.classList.toggle('stale', stale);
    fill(result, ...run && !isActive(run)
      ? [stale && staleTag(), ...verdict(run),
          el('a', { href: link({ view: 'runs', run: String(run.id) }) }, runName(run))]
      : []);
  }

  /** @param {unknown} error */
  function report(error) {
    fill(problem, !showFieldError(form, error) && error !== null && messageOf(error));
  }

  async function submit() {
    const asked = { fields: subject?.fields, settings: settings() };
    const { id } = await api.startRun(body());
    remember('planner.benchmarks', [...startedHere(), { id, ...asked }].slice(-RUNS_REMEMBERED));
    onStarted(id);
    draw();
  }

  form.addEventListener('input', draw);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (!starting) {
      starting = true;
      report(null);
      await submit().catch(report);
      starting = false;
    }
  });
  keepTyped('benchmark', blockDims, repeats, label);

  return {
    element: foldedCard('benchmark', text.title, form, result),
    isStale,
    /**
     * @param {Subject | null} next `null` while the kernel or its tiling is invalid.
     * @param {Sweep} [sweep]
     */
    follow(next, sweep) {
      subject = next;
      const hasNoRecipe = subject?.fields.operands !== undefined;
      const pinned = subject?.pinned;
      start.disabled = !subject || hasNoRecipe;
      blockDimsField.hidden = pinned !== undefined;
      fill(note, hasNoRecipe ? words().noRecipe : pinned !== undefined && words().pinned(pinned));
      if (sweep) {
        // An input shows its default value only until the user edits it.
        blockDims.defaultValue = suggestedBlockDims(sweep);
      }
      draw();
    },
    /** @param {Run[]} shown */
    showRuns(shown) {
      runs = shown;
      draw();
    },
    /** @param {RunSummary | undefined} run */
    showProgress(run) {
      progress.hidden = !run;
      if (run) {
        fill(progress, strings().runs.name(run.id), el('progress', { value: run.progress }),
          percent(run.progress));
      }
    },
  };
}
