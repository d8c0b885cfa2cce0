// One element's or one counterexample's value after each instruction.

/** @import { OnChange, State } from './state.js' */
/** @import { Astray, Comparison, Counterexample, Pair, Step } from './types.js' */

import { button, el, fill } from '../../lib/dom.js';
import { field, textInput } from '../../lib/fields.js';
import { card, empty, table } from '../../lib/parts.js';
import { fold, reportEdits, setTexts, verdict } from './parts.js';
import { valueText } from './requests.js';
import { compareStrings } from './strings.js';

/**
 * @param {Pair} pair
 * @param {(got: number, expected: number) => string} gives
 */
function pairLine({ x1, x2, got, expected }, gives = compareStrings().trace.gives) {
  return el('p', {}, el('code', {}, `x1 = ${valueText(x1)}, x2 = ${valueText(x2)}`), ' ',
    got !== expected && verdict('wrong', gives(got, expected)));
}

/**
 * @param {Step[]} steps
 * @param {Astray | null} [astray]
 */
function stepTable(steps, astray) {
  const text = compareStrings().trace;
  const hasLines = steps.some(({ line }) => line !== null);
  const element = table(text.steps,
    [hasLines ? text.line : text.step, text.instruction, text.reads, text.value, text.bits],
    steps.map(({ call, reads, dtype, value, bits, line }, i) => [
      String(line ?? i + 1),
      el('div', {}, el('code', {}, call),
        i === astray?.step && el('p', {}, verdict('wrong', text.astray), ' ', astray.reason)),
      el('code', {}, reads.map((read) => `${read.name} = ${valueText(read.value)}`).join(', ')),
      el('span', { title: dtype }, valueText(value)),
      el('code', {}, bits),
    ]));
  if (astray && astray.step !== null) {
    element.querySelectorAll('tbody tr')[astray.step]?.classList.add('astray');
  }
  return element;
}

/**
 * @param {Readonly<State>} state
 * @param {OnChange} onChange
 */
export function traceCard(state, onChange) {
  const text = compareStrings().trace;
  const index = textInput('trace', { inputmode: 'numeric' });
  const subject = el('span', { class: 'tag', hidden: true });
  const body = el('div', { class: 'stack' });
  const steps = fold('steps', text.showSteps);
  const element = card('trace', [text.title, subject, field(text.element, index)], body);
  element.tabIndex = -1;
  reportEdits([index], onChange);

  /**
   * @param {string} name
   * @param {import('../../lib/dom.js').Child[]} children
   */
  function showSubject(name, ...children) {
    subject.hidden = name === '';
    index.placeholder = '';
    fill(subject, name);
    fill(body, ...children);
  }

  /**
   * The steps are unfolded if one of them is to blame, or if the user asked for them.
   * @param {Step[]} trace
   * @param {Astray | null | undefined} astray
   */
  function foldedSteps(trace, astray) {
    steps.element.lastElementChild?.replaceChildren(stepTable(trace, astray));
    steps.openWhen(typeof astray?.step === 'number' || state.trace !== '');
    return steps.element;
  }

  const clear = () => showSubject('', empty(text.nothing));

  return {
    element,
    clear,
    reveal() {
      steps.element.open = true;
      element.focus({ preventScroll: true });
      element.scrollIntoView({ block: 'nearest' });
    },
    update: () => setTexts([index], state),
    /** @param {Comparison} reply */
    showElement({ trace, element: traced, device }) {
      if (!trace || !traced) {
        clear();
        return;
      }
      const { astray, expected } = traced;
      const listed = device?.first.find((wrong) => wrong.index === traced.index);
      const onDevice = traced.device_got ?? listed?.got ?? expected;
      showSubject(`y[${traced.index}]`,
        onDevice !== expected && pairLine({ ...traced, got: onDevice }, text.deviceGives),
        onDevice !== expected && !astray && el('p', { class: 'hint' }, text.onlyOnDevice),
        (onDevice === expected || astray) && pairLine(traced),
        astray?.step === null && el('p', { class: 'astray' }, verdict('wrong', text.noStep), ' ', astray.reason),
        foldedSteps(trace, astray));
      index.placeholder = String(traced.index);
    },
    /** @param {Counterexample} example */
    showCounterexample(example) {
      const inputs = {
        x1: valueText(example.x1), x2: valueText(example.x2), y: '', shape: '', shape2: '',
      };
      showSubject(text.counterexample,
        pairLine(example),
        foldedSteps(example.trace, example.astray),
        el('div', {}, button(text.useAsInputs, () => {
          onChange(inputs, 'chosen');
          element.focus();
        })));
    },
  };
}
