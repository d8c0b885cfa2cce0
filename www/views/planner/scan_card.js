// Asks at which tensor sizes the kernel's tiling scheme breaks.

/** @import { Child } from '../../lib/dom.js' */
/** @import { Finding, Integer } from '../../lib/types.js' */
/** @import { Request } from './request.js' */

import { asInteger, request } from '../../lib/api.js';
import { button, el, fill } from '../../lib/dom.js';
import { foldedCard } from '../../lib/drafts.js';
import { field, showFieldError, textInput } from '../../lib/fields.js';
import { integer } from '../../lib/format.js';
import { latest } from '../../lib/latest.js';
import { recall, remember } from '../../lib/memory.js';
import { messageOf } from '../../lib/parts.js';
import { curlButton } from '../../lib/share.js';
import { strings, translations } from '../../lib/strings.js';
import { keepTyped } from './fold.js';
import { staleTag } from './plan/parts.js';
import { planStrings } from './plan/strings.js';
import { isSameRequest } from './request.js';

/**
 * @typedef {object} Scan
 * @property {Integer} checked
 * @property {Integer} failing
 * @property {Integer | null} smallest_failing
 * @property {Integer | null} [passes_only_multiples_of]
 * @property {Finding[]} findings
 * @property {{findings: Finding[]} | null} plan
 */

const text = translations({
  title: 'Scan sizes',
  about: 'Checks the plan’s scheme, BLOCK_DIM and your own numbers at every element count in a range.',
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
  smallest: (size) => `The smallest that breaks is ${size}. `,
  /** @param {string} size */
  open: (size) => `Open the smallest: ${size}`,
}, {
  title: '扫描尺寸',
  about: '对范围内的每个元素个数，检查当前的切分方式、BLOCK_DIM 和自定义参数。',
  from: '起始',
  to: '结束',
  start: '扫描',
  sound: (checked) => `全部 ${checked} 个尺寸均切分正确。`,
  broken: (failing, checked) => `${checked} 个尺寸中有 ${failing} 个出错。`,
  multiples: (step) => `只有 ${step} 的倍数能通过。`,
  smallest: (size) => `最小的出错尺寸是 ${size}。`,
  open: (size) => `查看最小的出错尺寸：${size}`,
});

/**
 * @typedef {object} Asked The latest scan. It outlives the view.
 * @property {Partial<Request> & {from: Integer, to: Integer}} body
 * @property {Scan} [scan]
 * @property {string} [locale] Of the scan's messages.
 */

/**
 * @param {Scan} scan
 * @param {Child} opener
 */
function outcome(scan, opener) {
  const { checked, failing, plan, smallest_failing: size, passes_only_multiples_of: step } = scan;
  const notes = scan.findings.map(({ message, severity }) =>
    el('p', { class: `hint ${severity}` }, message));
  if (size === null) {
    return [el('strong', {}, text().sound(integer(checked))), ...notes];
  }
  return [
    el('strong', { class: 'error' }, text().broken(integer(failing), integer(checked))),
    step ? el('p', {}, text().multiples(integer(step))) : null,
    el('p', { class: 'hint' }, text().smallest(integer(size)), plan?.findings[0]?.message),
    opener, ...notes,
  ];
}

/**
 * @param {AbortSignal} lifetime
 * @param {(shape: string, blockDim: string) => void} onOpen
 */
export function scanCard(lifetime, onOpen) {
  const from = textInput('from', { inputmode: 'numeric', value: 1 });
  const to = textInput('to', { inputmode: 'numeric', value: 65536 });
  const start = el('button', { disabled: true }, text().start);
  const result = el('div', { class: 'outcome', role: 'status' });
  const form = el('form', {},
    el('p', { class: 'hint' }, text().about),
    el('div', { class: 'pair' }, field(text().from, from), field(text().to, to)),
    el('div', { class: 'actions' },
      start, curlButton(() => ({ method: 'POST', path: 'scans', body: body() }))));
  /** @type {Request | null} */
  let planned = null;
  let canOpen = true;
  let asked = recall('planner.scan', /** @type {Asked | null} */ (null));

  const body = () => ({
    ...planned,
    shape: undefined,
    shape2: undefined,
    from: asInteger(from.value),
    to: asInteger(to.value),
  });

  /** @param {Asked | null} next */
  function keep(next) {
    asked = next;
    remember('planner.scan', asked);
    draw();
  }

  function draw() {
    if (!asked?.scan) {
      fill(result, asked && strings().common.loading);
      return;
    }
    const isStale = !isSameRequest(asked.body, body());
    const size = String(asked.scan.smallest_failing);
    const blockDim = String(asked.body.block_dim ?? '');
    const opener = canOpen && !isStale && asked.scan.plan
      && button(text().open(integer(size)), () => onOpen(size, blockDim), { 'data-key': 'open' });
    result.classList.toggle('stale', isStale);
    fill(result, isStale && staleTag(), ...outcome(asked.scan, opener),
      el('p', { class: 'hint' }, scanned(asked.body)));
  }

  const loader = latest(lifetime, (signal) => request('POST', 'scans', signal, asked?.body),
    (scan) => keep(asked && { body: asked.body, scan, locale: strings().locale }),
    (error) => {
      asked = null; // It stays remembered, since a reload also ends a request with an error.
      result.classList.remove('stale');
      fill(result, !showFieldError(form, error) && el('p', { class: 'error' }, messageOf(error)));
    });

  form.addEventListener('input', draw);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    showFieldError(form, null);
    keep({ body: body() });
    loader.start();
  });
  keepTyped('scan', from, to);
  if (asked && asked.locale !== strings().locale) {
    loader.start();
  }

  return {
    element: foldedCard('scan', text().title, form, result),
    /**
     * @param {Request | null} fields Of the plan on show, if there is one.
     * @param {boolean} [hasOwnTotal] The pasted numbers state a size, so no other can be opened.
     */
    follow(fields, hasOwnTotal) {
      [planned, canOpen] = [fields, !hasOwnTotal];
      start.disabled = !fields;
      draw();
    },
  };
}

/** @param {Partial<Request>} fields */
function scanned({ chip, op, dtype, scheme, block_dim: chosen, tiling }) {
  const blockDim = chosen ?? tiling?.blockDim;
  return [chip, op, dtype, scheme, blockDim && `BLOCK_DIM ${blockDim}`, tiling && planStrings().yours]
    .filter(Boolean).join(' · ');
}
