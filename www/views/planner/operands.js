// A kernel that is known only by its tensors, as an imported profile describes one.

import { button, el, fill } from '../../lib/dom.js';
import { field } from '../../lib/fields.js';
import { disclosure } from '../../lib/parts.js';
import { translations } from '../../lib/strings.js';

const text = translations({
  title: 'Operands',
  about: 'Only this kernel’s tensors are known. Its tiling is planned, but its arithmetic is not checked.',
  /** @type {Record<string, string>} */
  roles: { input: 'input', output: 'output', temp: 'temporary' },
  edit: 'Edit as JSON',
  leave: 'Choose an operator instead',
}, {
  title: '操作数',
  about: '只知道这个核函数的张量。可以规划切分，但不检查计算。',
  roles: { input: '输入', output: '输出', temp: '临时' },
  edit: '以 JSON 编辑',
  leave: '改为选择算子',
});

/**
 * @param {string} typed
 * @returns {unknown} Text that is not JSON travels as it is, for the server to explain.
 */
export function operandsOf(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/**
 * @param {string} typed
 * @returns {{name?: unknown, role?: unknown, dtype?: unknown}[]}
 */
function listed(typed) {
  const operands = operandsOf(typed);
  return Array.isArray(operands) ? operands.filter(Boolean) : [];
}

/** @param {string} typed An operand without a type of its own takes the kernel's. */
export const needsDtype = (typed) => !typed.trim() || listed(typed).some(({ dtype }) => !dtype);

/** @param {() => void} onLeave */
export function operandsField(onLeave) {
  const input = el('textarea', { name: 'operands', rows: 5, spellcheck: 'false' });
  const list = el('ul');
  const element = el('div', { class: 'operands' },
    el('h3', {}, text().title), list, el('p', { class: 'hint' }, text().about),
    disclosure(text().edit, field(text().title, input)), button(text().leave, onLeave));

  function describe() {
    fill(list, ...listed(input.value).map(({ name, role, dtype }) => el('li', {},
      el('code', {}, String(name ?? '')),
      el('span', {}, text().roles[String(role)] ?? String(role)),
      el('code', {}, String(dtype ?? '')))));
  }

  input.addEventListener('input', describe);
  return {
    element,
    value: () => input.value,
    /** @param {string} typed */
    setValue(typed) {
      input.value = typed;
      element.hidden = !typed;
      describe();
    },
  };
}
