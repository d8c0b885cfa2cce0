// The operator view's words.

import { translations } from '../../lib/strings.js';

/** @typedef {[label: string, placeholder: string, hint?: string]} FieldWords */

/**
 * @template {string} Name
 * @param {Record<Name, FieldWords>} table
 */
const fields = (table) => table;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

const en = {
  check: 'Check',
  download: 'Download',
  copyLink: 'Copy link',
  openAnother: 'Open another',
  addReference: 'Add a NumPy reference',
  stale: 'Changed since this check',
  withoutEdits: 'This panel uses the code as it was before your edits. Press Check to include them.',
  otherLanguage: 'This report is in another language. Check again to have it in English.',
  waiting: 'The results will appear here.',
  noReport: 'There is no report. Press Check.',
  mustBuild: 'The host code must build first. Correct it, and press Check.',
  byName: 'As its name says',
  panels: 'Results',
  tabs: {
    findings: 'Findings', sizes: 'Sizes', speed: 'Speed', reference: 'Reference', proof: 'Proof', replacement: 'Replace',
  },
  start: {
    title: 'Drop your operator anywhere on this page',
    about: 'Give the folder that has op_host and op_kernel, or a zip or tar of it. Tilescope runs it unmodified on simulated chips, and finds the size and the line at which it breaks.',
    folder: 'Choose a folder',
    archive: 'Choose an archive or files',
    kept: 'Its sources are stored on this server, where your teammates can open them.',
    drop: 'Drop to check this operator',
    opening: 'Reading the operator and building its host code…',
    missing: 'This server does not have that operator. It may have been deleted, or it was never stored because it does not build.',
    cannotRun: 'This server does not run operators',
    useCommand: 'You can still check one on your own machine:',
    examplesTitle: 'Or open an example',
    examples: {
      correct: ['A correct one', 'It is right at every size.'],
      tail_fault: ['A tail fault', 'It loses the end of most tensors.'],
      race: ['A race', 'Two pipes use one buffer, and neither waits.'],
      eight_blocks: ['BLOCK_DIM fixed at 8', 'It is right, but leaves most cores idle.'],
    },
  },
  stored: {
    title: 'Stored operators',
    columns: ['Name', 'Number', 'Stored', 'Action'],
    remove: 'Delete',
    /** @type {(name: string, id: string) => string} */
    confirm: (name, id) => `Delete ${name} (#${id}) for everyone? Links to it will stop working.`,
  },
  template: {
    title: 'Or start a new operator from a template',
    about: 'You get a whole project for every type and chip family that you name, with broadcasts and ragged ends done.',
    general: 'My own element-wise operator',
    elementWise: 'Element-wise',
    alongAxis: 'Along an axis',
    open: 'Create and open',
    fields: fields({
      name: ['Name', 'MyOperator'],
      chips: ['Chips', '910B1, 310P3', 'One chip stands for its family. Write all for every family.'],
      dtypes: ['Types', 'float16, float32', 'Write all for every type.'],
      input: ['Inputs', 'x, mask:bool'],
      output: ['Outputs', 'y'],
      temp: ['Temporaries', 'wide:float32'],
      axis: ['Axis', '-1'],
    }),
  },
  editor: {
    files: 'Files',
    label: 'Source code. Press Escape to leave the editor.',
    edited: 'Edited',
    missing: 'This server was built without CodeMirror, so it cannot show code.',
  },
  headline: {
    /** @type {(place: string, message: string) => string} */
    at: (place, message) => (place ? `${place}: ${message}` : message),
    /** @type {(errors: number, cases: string, smallest: string) => string} */
    failed: (errors, cases, smallest) =>
      `${counted(errors, 'error')} in ${cases} cases${smallest && `. Smallest case: ${smallest}`}`,
    /** @type {(cases: string, warnings: number, hasReference: boolean) => string} */
    passed: (cases, warnings, hasReference) => `No error in ${cases} cases${
      warnings > 0 ? `, with ${counted(warnings, 'warning')}` : ''}${
      hasReference ? ', and the values are right wherever they were compared.' : ', but the values were not checked.'}`,
    /** @type {(dtypes: string, chips: number) => string} */
    scope: (dtypes, chips) => `${dtypes} on ${counted(chips, 'simulated chip')}. Not every size was tried.`,
    unknown: 'There is no verdict, because the operator could not be checked to the end.',
    notChecked: 'The check could not be run.',
    notStored: 'The host code does not build, so nothing was run or stored.',
    /** @param {string} count */
    failedSoFar: (count) => `Failed so far: ${count}`,
  },
  findings: {
    smallest: 'Smallest case: ',
    seenIn: 'Seen in: ',
    copyCommand: 'Copy the command that repeats it',
    simulated: 'All of this is simulated. Nothing ran on an NPU.',
  },
  speed: {
    ...fields({ shape: ['Shape', '1024,2048 or x=8,64; w=64'] }),
    /** @type {(blockDim: string, share: string, time: string) => string} */
    lead: (blockDim, share, time) => `With BLOCK_DIM ${blockDim} it uses ${share} of the cores. Estimated time: ${time}.`,
    kinds: 'Utilization is simulated, and times are estimated. Neither was measured on an NPU.',
  },
  reference: {
    about: 'Say what the right answer is, and the check compares every output with it. The six comparisons, Add, Sub, Mul, Maximum and Minimum need no reference.',
    /** @param {string} names */
    names: (names) => `You can use: ${[names, 'np, math, erf'].filter(Boolean).join(', ')}. Or name a function in your project, as in test/golden.py:relu.`,
    narrow: 'Narrow the check',
    check: 'Check with these',
    fields: fields({
      expect: ['NumPy expression', 'x * (x > 0)'],
      ranges: ['Ranges of inputs', 'x=0.1,10'],
      tolerance: ['Tolerance', '0.001'],
      chips: ['Chips', '910B1, 310P3', 'By default, those that the operator declares.'],
      dtypes: ['Types', 'float16, float32'],
      shapes: ['Shapes', '8,2048; 100', 'Or one for each tensor, as in x=8,64; gamma=64.'],
      attributes: ['Attributes or arguments', 'axis=0; scale=2'],
      block_dim: ['BLOCK_DIM', '8', 'For a kernel that has no host code.'],
    }),
  },
  proof: {
    about: 'For a comparison, a proof covers every pair of input values, or finds a pair that breaks it.',
    start: 'Prove',
    running: 'Proving each type. This can take a minute.',
    headlines: {
      pass: 'It is right for every pair of inputs.',
      fail: 'It is wrong for some inputs, or has another error.',
      unknown: 'It could not be proved in every type.',
    },
    verdicts: { exact: 'Exact', wrong: 'Wrong', unknown: 'Unknown' },
    /** @type {(...values: string[]) => string} */
    pair: (x1, x2, got, expected) => `For ${x1} and ${x2} it gives ${got}, but the answer is ${expected}.`,
    scope: 'What this covers',
  },
  replacement: {
    ...fields({ shape: ['Shape to time', '4096,1024'] }),
    about: 'For a comparison, Add, Sub, Mul, Maximum or Minimum, Tilescope can write a replacement with the same name, tensors, types and chips.',
    start: 'Write a replacement',
    running: 'Writing it, and running both operators…',
    open: 'Open and check it',
    yours: 'Yours',
    ours: 'Replacement',
    columns: ['Operator', 'This case', 'BLOCK_DIM', 'Simulated utilization', 'Estimated time'],
  },
};

export const words = translations(en, {
  check: '检查',
  download: '下载',
  copyLink: '复制链接',
  openAnother: '打开其他算子',
  addReference: '添加 NumPy 参考',
  stale: '检查之后已有改动',
  withoutEdits: '此面板使用的是修改之前的代码。点击“检查”后才会包含你的修改。',
  otherLanguage: '这份报告使用的是另一种语言，重新检查即可得到中文报告。',
  waiting: '结果将显示在这里。',
  noReport: '还没有报告，请点击“检查”。',
  mustBuild: 'host 代码须先能通过构建。请修改后点击“检查”。',
  byName: '按名称判断',
  panels: '结果',
  tabs: { findings: '问题', sizes: '规模', speed: '性能', reference: '参考答案', proof: '证明', replacement: '替换' },
  start: {
    title: '把算子拖到本页任意位置',
    about: '可以是含 op_host 和 op_kernel 的文件夹，也可以是它的 zip 或 tar 包。Tilescope 会在模拟的芯片上原样运行它，找出它在哪个规模、哪一行出错。',
    folder: '选择文件夹',
    archive: '选择压缩包或文件',
    kept: '源码会保存在这台服务器上，队友也可以打开。',
    drop: '松开即可检查此算子',
    opening: '正在读取算子并构建 host 代码…',
    missing: '服务器上没有这个算子。它可能已被删除，或因无法构建而从未保存。',
    cannotRun: '这台服务器不运行算子',
    useCommand: '你仍可在自己的机器上检查：',
    examplesTitle: '或打开一个示例',
    examples: {
      correct: ['正确的算子', '任何规模下都正确。'],
      tail_fault: ['尾块错误', '多数张量的末尾会丢失。'],
      race: ['数据竞争', '两条流水线共用一个 buffer，却互不等待。'],
      eight_blocks: ['BLOCK_DIM 固定为 8', '结果正确，但多数核处于空闲。'],
    },
  },
  stored: {
    title: '已保存的算子',
    columns: ['名称', '编号', '保存时间', '操作'],
    remove: '删除',
    confirm: (name, id) => `要为所有人删除 ${name}（#${id}）吗？指向它的链接将失效。`,
  },
  template: {
    title: '或从模板新建算子',
    about: '生成完整的工程，覆盖你指定的每种类型和芯片系列，广播和非对齐尾块都已处理好。',
    general: '自定义逐元素算子',
    elementWise: '逐元素',
    alongAxis: '沿轴计算',
    open: '创建并打开',
    fields: {
      name: ['名称', 'MyOperator'],
      chips: ['芯片', '910B1, 310P3', '一个芯片即代表其所属系列。填 all 表示全部系列。'],
      dtypes: ['数据类型', 'float16, float32', '填 all 表示全部类型。'],
      input: ['输入', 'x, mask:bool'],
      output: ['输出', 'y'],
      temp: ['临时张量', 'wide:float32'],
      axis: ['轴', '-1'],
    },
  },
  editor: {
    files: '文件',
    label: '源代码。按 Esc 可离开编辑器。',
    edited: '已修改',
    missing: '这台服务器构建时没有包含 CodeMirror，因此无法显示代码。',
  },
  headline: {
    at: (place, message) => (place ? `${place}：${message}` : message),
    failed: (errors, cases, smallest) => `在 ${cases} 个用例中发现 ${errors} 处错误${smallest && `。最小用例：${smallest}`}`,
    passed: (cases, warnings, hasReference) => `${cases} 个用例均未发现错误${
      warnings > 0 ? `，有 ${warnings} 条警告` : ''}${hasReference ? '，比较过的数值也正确。' : '，但没有检查数值。'}`,
    scope: (dtypes, chips) => `${dtypes}，在 ${chips} 款模拟芯片上运行。并未尝试所有规模。`,
    unknown: '算子未能检查完，因此无法判定。',
    notChecked: '检查未能运行。',
    notStored: 'host 代码无法构建，因此没有运行，也没有保存。',
    failedSoFar: (count) => `目前已有 ${count} 个失败`,
  },
  findings: {
    smallest: '最小用例：',
    seenIn: '出现于：',
    copyCommand: '复制复现命令',
    simulated: '以上均为模拟结果，没有在 NPU 上运行。',
  },
  speed: {
    shape: ['形状', '1024,2048 或 x=8,64; w=64'],
    lead: (blockDim, share, time) => `BLOCK_DIM 为 ${blockDim}，核利用率 ${share}。估算耗时：${time}。`,
    kinds: '利用率为模拟值，耗时为估算值，均非 NPU 实测。',
  },
  reference: {
    about: '给出正确答案后，检查会把每个输出与它比较。六种比较算子以及 Add、Sub、Mul、Maximum、Minimum 无需提供。',
    names: (names) => `可以使用：${[names, 'np, math, erf'].filter(Boolean).join(', ')}。也可以指定工程中的函数，例如 test/golden.py:relu。`,
    narrow: '缩小检查范围',
    check: '按此设置检查',
    fields: {
      expect: ['NumPy 表达式', 'x * (x > 0)'],
      ranges: ['输入的取值范围', 'x=0.1,10'],
      tolerance: ['容差', '0.001'],
      chips: ['芯片', '910B1, 310P3', '默认为算子声明的芯片。'],
      dtypes: ['数据类型', 'float16, float32'],
      shapes: ['形状', '8,2048; 100', '也可为每个张量分别指定，例如 x=8,64; gamma=64。'],
      attributes: ['属性或参数', 'axis=0; scale=2'],
      block_dim: ['BLOCK_DIM', '8', '用于没有 host 代码的核函数。'],
    },
  },
  proof: {
    about: '对于比较算子，证明会覆盖输入值的每一种组合，或找出一对使它出错的输入。',
    start: '证明',
    running: '正在逐个类型证明，可能需要一分钟。',
    headlines: { pass: '对每一对输入都正确。', fail: '对某些输入会算错，或存在其他错误。', unknown: '未能对每种类型都完成证明。' },
    verdicts: { exact: '精确', wrong: '错误', unknown: '未知' },
    pair: (x1, x2, got, expected) => `输入 ${x1} 和 ${x2} 时得到 ${got}，正确答案是 ${expected}。`,
    scope: '证明的范围',
  },
  replacement: {
    shape: ['用于估时的形状', '4096,1024'],
    about: '对于比较算子以及 Add、Sub、Mul、Maximum、Minimum，Tilescope 可以生成名称、张量、类型和芯片都相同的替代算子。',
    start: '生成替代算子',
    running: '正在生成并运行两个算子…',
    open: '打开并检查',
    yours: '你的算子',
    ours: '替代算子',
    columns: ['算子', '本用例', 'BLOCK_DIM', '模拟利用率', '估算耗时'],
  },
});
