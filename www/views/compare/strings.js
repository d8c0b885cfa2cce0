// The words of the Compare view. API names stay untranslated.

import { translations } from '../../lib/strings.js';

const en = {
  examples: {
    title: 'Known faults',
    infinity: {
      name: 'Infinity',
      story: 'The published LessEqual subtracts, and inf − inf is NaN.',
    },
    wrap: {
      name: 'Wrap-around',
      story: 'The published GreaterEqual subtracts, and an int32 difference can wrap.',
    },
    tiny: {
      name: 'float32 2^-126',
      story: 'The least positive float32 is 2^-149, so a difference below 2^-126 slips through Mins.',
    },
    tail: {
      name: 'Lost tail',
      story: 'The sample template divides 16,389 elements by 8 and drops the remainder.',
    },
  },
  inputs: {
    title: 'Inputs',
    swap: 'Swap x1 and x2',
    generate: 'Generate data',
    device: 'Device’s output y',
    automatic: 'Automatic',
    notChosen: 'Not chosen',
    /** @param {string} name */
    file: (name) => `${name} file`,
    drop: 'Drop .npy or .bin files anywhere on this page: x1, x2 and the device’s y. Or click to choose them.',
    shape: 'Shape of x1',
    tiling: 'Tiling',
    /** @param {string} name */
    notInLink: (name) => `A link cannot carry ${name}. Drop the file or paste the text again.`,
  },
  files: {
    /** @type {(size: string, dtype: string, shape: string) => string} */
    readAs: (size, dtype, shape) => `${size} of raw data, read as ${dtype}${shape && ` in the shape ${shape}`}. The file does not say its type.`,
    cleared: 'The shapes or the device’s output belonged to the earlier inputs, so they were cleared.',
    /** @param {string} name */
    notATensor: (name) => `${name} was not used, because it is not a tensor. The Operator view takes source code and archives.`,
    /** @param {string} name */
    golden: (name) => `${name} was not used, because Tilescope computes the exact answer itself. To check this file, choose it with “y file”.`,
    /** @type {(name: string, tensor: string, other: string) => string} */
    taken: (name, tensor, other) => `${name} was not used, because ${other} is already ${tensor}.`,
    /** @param {string} name */
    noPlace: (name) => `${name} was not used, because x1, x2 and y all have a file. Choose it beside the one that it should replace.`,
  },
  answer: {
    device: {
      /** @param {string} total */
      right: (total) => `The device’s output matches the exact answer: ${total} of ${total}`,
      /** @type {(count: string, total: string) => string} */
      wrong: (count, total) => `The device’s output is wrong. Wrong elements: ${count} of ${total}`,
    },
    emulator: {
      /** @param {string} total */
      right: (total) => `On these inputs the emulated kernel matches the exact answer: ${total} of ${total}`,
      /** @type {(count: string, total: string) => string} */
      wrong: (count, total) => `The emulated kernel is wrong. Wrong elements: ${count} of ${total}`,
    },
    faultyPlan: 'The kernel has an error that these outputs do not show. See the result.',
    proofs: {
      exact: 'The recipe is proved exact on every pair of inputs',
      wrong: 'The proof found inputs on which the recipe is wrong',
      unknown: 'The proof did not decide whether the recipe is always right',
    },
  },
  recipe: {
    title: 'Recipe',
    showCode: 'Show the code, or paste your Compute()',
    code: 'Recipe code',
    own: 'Your own',
    /** @param {string} method */
    builtIn: (method) => `Built in: ${method}`,
    revert: 'Discard edits',
    hint: 'Edit the code, or paste your Compute() over it. It runs as written.',
    /** @type {(line: number, column: number) => string} */
    goTo: (line, column) => `Go to line ${line}, column ${column}`,
  },
  result: {
    title: 'Result',
    particulars: 'Figures and downloads',
    emulated: 'Emulated y',
    /** @type {(shown: number, total: string) => string} */
    listed: (shown, total) => `${shown} of ${total} listed`,
    from: 'From element',
    firstPage: 'First page',
    nextPage: 'Next page',
    allAsCsv: 'All as CSV',
    /** @param {string} count */
    partAsCsv: (count) => `${count} from here as CSV`,
    trueCount: 'Ones',
    /** @type {(index: number, value: number, isWrong: boolean) => string} */
    cell: (index, value, isWrong) => `Trace y[${index}] = ${value}${isWrong ? ', wrong' : ''}`,
    /** @type {(shown: number, total: string) => string} */
    firstOf: (shown, total) => `First ${shown} of ${total}`,
    mismatches: 'Emulator’s mismatches',
    columns: {
      index: 'Element',
      x1: 'x1',
      x2: 'x2',
      got: 'Got',
      expected: 'Expected',
      block: 'Block',
      tile: 'Tile',
      position: 'In tile',
    },
    unwritten: '205 (0xCD) is what an element reads if the plan never writes it.',
    deviceMismatches: 'Device’s mismatches',
    ranges: 'Device’s wrong ranges',
    wrongCount: 'Wrong',
    /** @param {string} count */
    padding: (count) => `Padding ignored: ${count}`,
    download: 'Download',
    needInputs: 'Give x1 and x2, or open one of the known faults.',
    /** @param {string} why */
    noResult: (why) => `No result yet. ${why}`,
    failed: 'No result: the comparison did not run.',
  },
  trace: {
    title: 'Trace',
    element: 'Element',
    counterexample: 'Counterexample',
    steps: 'Steps',
    step: 'Step',
    line: 'Line',
    instruction: 'Instruction',
    reads: 'Reads',
    showSteps: 'Each step',
    value: 'Writes',
    bits: 'Bits',
    /** @type {(got: number, expected: number) => string} */
    gives: (got, expected) => `gives ${got}, should be ${expected}`,
    astray: 'Goes astray here.',
    noStep: 'No step is at fault.',
    /** @type {(got: number, expected: number) => string} */
    deviceGives: (got, expected) => `the device gave ${got}, should be ${expected}`,
    onlyOnDevice: 'This recipe gives the right answer here, so no step explains it. If your kernel computes in another way, paste its Compute(). Otherwise look at its tiling and copies.',
    useAsInputs: 'Use as inputs',
    nothing: 'No element to trace.',
  },
  proof: {
    title: 'Proof',
    prove: 'Prove the recipe',
    cancel: 'Cancel',
    invitation: 'Checks the recipe on every possible pair of inputs, or finds a pair that breaks it. Tiling is not part of it.',
    running: 'Proving… A 16-bit type has 4,294,967,296 pairs.',
    headlines: { exact: 'Exact on every pair', wrong: 'Wrong on some pairs', unknown: 'Not decided' },
    verdicts: { exact: 'Exact', wrong: 'Wrong', unknown: 'Unknown' },
    byClass: 'Verdict per class',
    columns: ['Inputs', 'Verdict', 'Wrong / all pairs', 'Example'],
    /** @type {Record<string, string>} */
    classes: { finite: 'Finite', infinite: 'Infinite', nan: 'NaN' },
    notCounted: 'Not counted',
    open: 'Trace it',
    /** @param {string} method */
    exactMethod: (method) => `The method ${method} is exact on this chip.`,
    /** @param {string} method */
    use: (method) => `Use ${method}`,
    engines: { search: 'By a search of all pairs.', solver: 'By edge values, then Z3.' },
    elsewhere: 'Prove it outside this page',
    smt: 'Download SMT-LIB',
  },
};

export const compareStrings = translations(en, {
  examples: {
    title: '已知缺陷',
    infinity: { name: '无穷大', story: '公开的 LessEqual 依赖减法，而 inf − inf 是 NaN。' },
    wrap: { name: '整数回绕', story: '公开的 GreaterEqual 依赖减法，而 int32 的差可能回绕。' },
    tiny: { name: 'float32 2^-126', story: 'float32 的最小正数是 2^-149，小于 2^-126 的差会漏过 Mins。' },
    tail: { name: '尾块丢失', story: '样例模板把 16,389 个元素除以 8，丢掉了余数。' },
  },
  inputs: {
    title: '输入',
    swap: '交换 x1 和 x2',
    generate: '生成数据',
    device: '设备输出 y',
    automatic: '自动',
    notChosen: '未选择',
    file: (name) => `${name} 文件`,
    drop: '把 .npy 或 .bin 文件（x1、x2 和设备输出 y）拖到本页任意位置，或点击选择。',
    shape: 'x1 的形状',
    tiling: 'Tiling',
    notInLink: (name) => `链接无法携带 ${name}。请重新拖入文件或粘贴文本。`,
  },
  files: {
    readAs: (size, dtype, shape) => `${size} 原始数据，按 ${dtype}${shape && `、形状 ${shape}`} 读取。文件本身不含类型信息。`,
    cleared: '之前的形状或设备输出属于旧的输入，已被清除。',
    notATensor: (name) => `未使用 ${name}：它不是张量。源代码和压缩包请拖到“算子”页。`,
    golden: (name) => `未使用 ${name}：精确结果由 Tilescope 自己计算。如需检查此文件，请通过“y 文件”选择。`,
    taken: (name, tensor, other) => `未使用 ${name}：${other} 已被用作 ${tensor}。`,
    noPlace: (name) => `未使用 ${name}：x1、x2 和 y 都已有文件。请在要替换的那一项旁边选择它。`,
  },
  answer: {
    device: {
      right: (total) => `设备输出的 ${total} 个元素全部与精确结果一致`,
      wrong: (count, total) => `设备输出有误：${total} 个元素中有 ${count} 个错误`,
    },
    emulator: {
      right: (total) => `对这些输入，仿真的 ${total} 个元素全部与精确结果一致`,
      wrong: (count, total) => `仿真的核函数有误：${total} 个元素中有 ${count} 个错误`,
    },
    faultyPlan: '核函数存在错误，只是这些输出没有体现出来。请查看结果。',
    proofs: {
      exact: '已证明计算步骤对所有输入对都精确',
      wrong: '证明找到了使计算步骤出错的输入',
      unknown: '证明未能判定计算步骤是否总是正确',
    },
  },
  recipe: {
    title: '计算步骤',
    showCode: '查看代码，或粘贴你的 Compute()',
    code: '计算步骤代码',
    own: '自定义',
    builtIn: (method) => `内置：${method}`,
    revert: '放弃修改',
    hint: '可直接修改代码，或粘贴你的 Compute()。代码按原样执行。',
    goTo: (line, column) => `跳到第 ${line} 行第 ${column} 列`,
  },
  result: {
    title: '结果',
    particulars: '数据与下载',
    emulated: '仿真的 y',
    listed: (shown, total) => `已列出 ${shown} 个，共 ${total} 个`,
    from: '起始元素',
    firstPage: '第一页',
    nextPage: '下一页',
    allAsCsv: '全部导出为 CSV',
    partAsCsv: (count) => `从此处起导出 ${count} 个为 CSV`,
    trueCount: '1 的个数',
    cell: (index, value, isWrong) => `跟踪 y[${index}] = ${value}${isWrong ? '，错误' : ''}`,
    firstOf: (shown, total) => `前 ${shown} 个，共 ${total} 个`,
    mismatches: '仿真结果中不一致的元素',
    columns: {
      index: '元素',
      x1: 'x1',
      x2: 'x2',
      got: '实际',
      expected: '期望',
      block: '块',
      tile: 'Tile',
      position: 'Tile 内位置',
    },
    unwritten: '从未被写入的元素读出来是 205（0xCD）。',
    deviceMismatches: '设备输出中不一致的元素',
    ranges: '设备输出的出错区间',
    wrongCount: '错误数',
    padding: (count) => `已忽略 ${count} 个填充元素`,
    download: '下载',
    needInputs: '请给出 x1 和 x2，或打开一个已知缺陷。',
    noResult: (why) => `暂无结果。${why}`,
    failed: '没有结果：比较未能运行。',
  },
  trace: {
    title: '逐步跟踪',
    element: '元素',
    counterexample: '反例',
    steps: '步骤',
    step: '步',
    line: '行',
    instruction: '指令',
    reads: '读取',
    showSteps: '各个步骤',
    value: '写入',
    bits: '位模式',
    gives: (got, expected) => `得到 ${got}，应为 ${expected}`,
    astray: '从这一步开始出错。',
    noStep: '问题不在任何一步。',
    deviceGives: (got, expected) => `设备得到 ${got}，应为 ${expected}`,
    onlyOnDevice: '当前计算步骤在这里结果正确，因此没有哪一步能解释此错误。如果你的核函数用的是别的算法，请粘贴它的 Compute()；否则请检查它的 Tiling 和数据搬运。',
    useAsInputs: '用作输入',
    nothing: '没有可跟踪的元素。',
  },
  proof: {
    title: '证明',
    prove: '证明计算步骤',
    cancel: '取消',
    invitation: '对所有可能的输入对检验计算步骤，或找出一个反例。不涉及 Tiling。',
    running: '正在证明… 16 位类型共有 4,294,967,296 个输入对。',
    headlines: { exact: '对所有输入对都精确', wrong: '对部分输入对出错', unknown: '未能判定' },
    verdicts: { exact: '精确', wrong: '错误', unknown: '未知' },
    byClass: '各类输入的结论',
    columns: ['输入', '结论', '错误 / 全部输入对', '反例'],
    classes: { finite: '有限值', infinite: '无穷大', nan: 'NaN' },
    notCounted: '未计数',
    open: '跟踪',
    exactMethod: (method) => `实现方法 ${method} 在此芯片上是精确的。`,
    use: (method) => `改用 ${method}`,
    engines: { search: '方式：穷举所有输入对。', solver: '方式：先试边界值，再用 Z3。' },
    elsewhere: '在本页之外证明',
    smt: '下载 SMT-LIB',
  },
});
