/** @import { Problem } from './text.js' */

import { translations } from '../../../lib/strings.js';

const en = {
  title: 'Check your own tiling numbers',
  hint: 'Paste C++, a log or JSON with the chosen scheme’s field names. Your values are kept, and the template computes the rest. The chart, scan, benchmark and export all use them.',
  clear: 'Clear',
  /** @param {string} scheme */
  useScheme: (scheme) => `Check these numbers as ${scheme}`,
  /** @param {string} count */
  useTotal: (count) => `Use ${count} as the shape`,
  understood: 'Understood: ',
  /** @type {(names: string, more: number) => string} */
  ignored: (names, more) =>
    `Ignored, since this scheme has no such field: ${names}${more ? ` and ${more} more` : ''}.`,
  /** @type {Record<Problem['kind'], (problem: Problem) => string>} */
  problems: {
    nothing: () => 'No field was found. Write one as tileLength = 128.',
    value: ({ line, name }) => `On line ${line}, ${name} needs a whole number from 0 up, or integer arithmetic on numbers and other pasted names.`,
    missing: ({ line, other }) => `Line ${line} needs ${other}, and the text gives no value for it. Add one, or write the number in its place.`,
    twice: ({ line, name }) => `Line ${line} gives ${name} a second value. Keep one: branches and loops are not followed here. The Operator view runs a whole tiling function.`,
    misspelt: ({ line, name, other }) => `On line ${line}, ${name} is not a field. Did you mean "${other}"? If not, remove it.`,
    scheme: ({ line, name, other }) => `On line ${line}, ${name} is a field of the scheme ${other}, not of the chosen one.`,
  },
  refused: 'Nothing is checked until you correct or clear your tiling numbers.',
};

export const tilingStrings = translations(en, {
  title: '检查自己的 Tiling 参数',
  hint: '可粘贴 C++ 代码、日志或 JSON，字段名以所选切分方式为准。给出的值保持不变，其余按模板推算。图表、扫描、基准测试和导出都会使用这些值。',
  clear: '清空',
  useScheme: (scheme) => `按 ${scheme} 检查这些参数`,
  useTotal: (count) => `把形状设为 ${count}`,
  understood: '已识别：',
  ignored: (names, more) => `此切分方式没有这些字段，已忽略：${names}${more ? `，另有 ${more} 个` : ''}。`,
  problems: {
    nothing: () => '没有找到字段。请写成 tileLength = 128 的形式。',
    value: ({ line, name }) => `第 ${line} 行的 ${name} 须为非负整数，或由数字和其他已粘贴名称组成的整数算式。`,
    missing: ({ line, other }) => `第 ${line} 行用到了 ${other}，但文本没有给出它的值。请补上，或直接写成数字。`,
    twice: ({ line, name }) => `第 ${line} 行给 ${name} 赋了另一个值。这里不执行分支和循环，请只保留一个。“算子”页面可以运行完整的 Tiling 函数。`,
    misspelt: ({ line, name, other }) => `第 ${line} 行的 ${name} 不是字段。是否想写“${other}”？如果不是，请删去。`,
    scheme: ({ line, name, other }) => `第 ${line} 行的 ${name} 是切分方式 ${other} 的字段，不属于所选的切分方式。`,
  },
  refused: '请先修正或清空自定义 Tiling 参数，在此之前不会进行任何检查。',
});
