// Asks at which tensor sizes the kernel's tiling scheme breaks.

/** @import { Integer, Kernel } from '../../lib/types.js' */

import { asInteger, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { integer } from '../../lib/format.js';
import { latest } from '../../lib/latest.js';
import { card, messageOf } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings, translations } from '../../lib/strings.js';

/**
 * @typedef {object} Scan
 * @property {Integer} checked
 * @property {Integer} failing
 * @property {Integer | null} smallest_failing
 * @property {Integer | null} [passes_only_multiples_of]
 * @property {{message: string}[]} findings
 * @property {{block_dim: Integer} | null} plan
 */

const text = translations({
  title: 'Scan sizes',
  about: 'Checks this scheme at every element count in a range.',
  from: 'From',
  to: 'To',
  start: 'Scan',
  /** @param {string} checked */
  sound: (checked) => `All ${checked} sizes are tiled correctly.`,
  /** @type {(failing: string, checked: string) => string} */
  broken: (failing, checked) => `${failing} of ${checked} sizes break.`,
  /** @param {string} step */
  multiples: (step) => `Only multiples of ${step} pass.`,
  /** @param {string} size */
  open: (size) => `Open the smallest: ${size}`,
}, {
  title: '扫描尺寸',
  about: '对范围内的每个元素个数检查当前切分方式。',
  from: '起始',
  to: '结束',
  start: '扫描',
  sound: (checked) => `全部 ${checked} 个尺寸均切分正确。`,
  broken: (failing, checked) => `${checked} 个尺寸中有 ${failing} 个出错。`,
  multiples: (step) => `只有 ${step} 的倍数能通过。`,
  open: (size) => `查看最小的出错尺寸：${size}`,
});

/**
 * @param {AbortSignal} lifetime
 * @param {() => Kernel & {block_dim?: string}} currentKernel
 * @param {(shape: string, blockDim: string) => void} onOpen
 */
export function scanCard(lifetime, currentKernel, onOpen) {
  const from = textInput('from', { inputmode: 'numeric', value: 1 });
  const to = textInput('to', { inputmode: 'numeric', value: 65536 });
  const result = el('div', { class: 'outcome', role: 'status' });
  const form = el('form', {},
    el('p', { class: 'hint' }, text().about),
    el('div', { class: 'pair' }, field(text().from, from), field(text().to, to)),
    el('button', {}, text().start));

  const call = () => ({
    method: 'POST',
    path: 'scans',
    body: {
      ...currentKernel(),
      shape: undefined,
      shape2: undefined,
      from: asInteger(from.value),
      to: asInteger(to.value),
    },
  });

  /** @param {Scan} scan */
  function show(scan) {
    const { checked, failing, plan, smallest_failing: size, passes_only_multiples_of: step } = scan;
    const notes = scan.findings.map(({ message }) => el('p', { class: 'hint' }, message));
    if (size === null) {
      fill(result, text().sound(integer(checked)), ...notes);
      return;
    }
    fill(result,
      el('p', { class: 'error' }, text().broken(integer(failing), integer(checked))),
      step ? el('p', {}, text().multiples(integer(step))) : null,
      button(text().open(integer(size)),
        () => onOpen(String(size), String(plan?.block_dim ?? ''))),
      ...notes);
  }

  const loader = latest(lifetime, (signal) => request('POST', 'scans', signal, call().body), show,
    (error) => fill(result,
      !showFieldError(form, error) && el('p', { class: 'error' }, messageOf(error))));

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    showFieldError(form, null);
    fill(result, strings().common.loading);
    loader.start();
  });

  return {
    element: card('scan', [text().title, curlButton(call)], form, result),
    clear() {
      loader.cancel();
      fill(result);
    },
  };
}
