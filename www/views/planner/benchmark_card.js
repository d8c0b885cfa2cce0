// The form that starts a benchmark run of the kernel.

/** @import { Integer, Kernel, RunSummary, Sweep } from '../../lib/types.js' */
/** @import { PlanRequest } from './plan/types.js' */

import { api, asInteger } from '../../lib/api.js';
import { el, fill } from '../../lib/dom.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { percent } from '../../lib/format.js';
import { card, messageOf } from '../../lib/parts.js';
import { strings } from '../../lib/strings.js';
import { USUAL_BLOCK_DIM } from './sweep_reading.js';

const DEFAULT_REPEATS = 3;

/**
 * The few points that give the curve its shape, since a whole sweep can take minutes.
 * @param {Sweep} sweep
 */
function suggestedBlockDims({ cores, recommended_block_dim: recommended }) {
  const values = [USUAL_BLOCK_DIM, Math.ceil(cores / 2), cores, cores + 1, recommended ?? cores];
  return [...new Set(values)].sort((a, b) => a - b).join(', ');
}

/**
 * @param {() => Kernel & PlanRequest} currentKernel With the pasted tiling, if there is one.
 * @param {(id: Integer) => void} onStarted
 */
export function benchmarkCard(currentKernel, onStarted) {
  const text = strings().benchmark;
  const blockDims = textInput('block_dims', { placeholder: text.wholeSweep });
  const repeats = textInput('repeats', { inputmode: 'numeric', value: DEFAULT_REPEATS });
  const label = textInput('label', { placeholder: strings().common.optional });
  const start = el('button', { class: 'primary', disabled: true }, text.start);
  const problem = el('p', { class: 'error', role: 'alert' });
  const progress = el('label', { class: 'progress hint', hidden: true });
  const form = el('form', {},
    el('p', { class: 'hint' }, text.about),
    el('div', { class: 'pair uneven' },
      field(text.blockDims, blockDims), field(text.repeats, repeats)),
    field(text.label, label), start, problem, progress);
  let starting = false;

  function fields() {
    const listed = blockDims.value.split(/[\s,，、]+/).filter(Boolean).map(asInteger);
    const kernel = currentKernel();
    // Tiling numbers that were worked out for one BLOCK_DIM are wrong for the others.
    const isFixed = kernel.tiling?.blockDim !== undefined;
    return {
      ...kernel,
      block_dims: listed.length > 0 && !isFixed ? listed : undefined,
      repeats: repeats.value.trim() ? asInteger(repeats.value) : undefined,
      label: label.value || undefined,
    };
  }

  /** @param {unknown} error */
  function report(error) {
    fill(problem, !showFieldError(form, error) && error !== null && messageOf(error));
  }

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (!starting) {
      starting = true;
      report(null);
      await api.startRun(fields()).then(({ id }) => onStarted(id), report);
      starting = false;
    }
  });

  return {
    element: card('benchmark', [text.title], form),
    /** @param {Sweep | null} sweep `null` while the kernel is invalid. */
    follow(sweep) {
      start.disabled = !sweep?.points.length;
      if (sweep) {
        // An input shows its default value only until the user edits it.
        blockDims.defaultValue = suggestedBlockDims(sweep);
      }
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
