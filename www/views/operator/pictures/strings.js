// The pictures' words. Numbers arrive as text, already formatted.

import { translations } from '../../../lib/strings.js';

/** @typedef {(count: string, name: string) => string} TrailSentence */

/** @type {(count: string, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === '1' ? '' : 's'}`;

const en = {
  /** @type {(first: string, last: string) => string} */
  span: (first, last) => (first === last ? first : `${first} to ${last}`),
  sizes: {
    title: 'Sizes that were tried',
    axis: 'Elements in the largest tensor. Each column is twice as large as the one before it.',
    none: 'This check did not search over sizes.',
    pick: 'Pick a mark to see its smallest case.',
    outcomes: { failed: 'Failed', warned: 'Warning', passed: 'Passed', declined: 'Declined' },
    /** @type {(row: string, outcome: string, cases: string, sizes: string) => string} */
    band: (row, outcome, cases, sizes) => `${row}. ${outcome}: ${counted(cases, 'case')} of ${counted(sizes, 'element')}.`,
    smallest: ' The smallest is shown below.',
    tooLarge: ' It cannot be drawn.',
    /** @type {(column: number) => string} */
    variant: (column) => `variant ${column}`,
  },
  running: 'Running this case…',
  verdicts: { pass: 'This case passes.', unknown: 'This case was declined, or could not be checked to its end.' },
  inThisCase: 'In this case: ',
  /** @type {Record<string, string>} */
  faults: {
    build_failed: 'the build fails', not_modelled: 'something is not modelled',
    illegal_on_chip: 'a call that this chip lacks', tiling_crash: 'the tiling function crashes',
    kernel_crash: 'the kernel crashes', block_dim_illegal: 'an illegal BLOCK_DIM',
    block_dim_fixed: 'a fixed BLOCK_DIM', ub_overflow: 'UB is too full',
    ub_out_of_bounds: 'an access outside a UB buffer', gm_out_of_bounds: 'a stray access to GM',
    misaligned: 'a misaligned address', operand_overlap: 'operands overlap', uncovered: 'lost outputs',
    uninitialised: 'unset values are used', overlap: 'cores overlap', race: 'a race', deadlock: 'a deadlock',
    queue_misuse: 'a queue is misused', integer_overflow: 'an integer overflows', wrong_result: 'wrong values',
  },
  tensor: {
    folded: 'Outputs by block',
    foldedReads: 'Reads outside the inputs',
    /** @type {(name: string, length: string, blocks: string) => string} */
    title: (name, length, blocks) => `${name}: ${counted(length, 'element')}, written by ${counted(blocks, 'block')}`,
    /** @type {(name: string, length: string) => string} */
    plainTitle: (name, length) => `${name}: ${counted(length, 'element')}`,
    /** @type {(block: number, elements: string) => string} */
    share: (block, elements) => `Block ${block}: elements ${elements}`,
    /** @satisfies {Record<string, TrailSentence>} */
    trails: {
      unwritten: (count, name) => `Never written: ${counted(count, 'element')} of ${name}`,
      written_twice: (count, name) => `Written by two cores: ${counted(count, 'element')} of ${name}`,
      written_outside: (count, name) => `Written outside ${name}: ${counted(count, 'element')}`,
      read_outside: (count, name) => `Read outside ${name}: ${counted(count, 'element')}`,
      wrong: (count, name) => `Wrong values: ${counted(count, 'element')} of ${name}`,
    },
    /** @type {(count: string) => string} */
    allRanges: (count) => `All ${count} ranges`,
    /** @type {(listed: string, count: string) => string} */
    firstRanges: (listed, count) => `The first ${listed} of ${count} ranges`,
    /** @type {(size: string) => string} */
    bucketed: (size) => `All are drawn, in groups of ${size} elements. A taller bar has more of them.`,
    stopped: 'The launch stopped early. This is what it had written by then.',
    sampled: 'The blocks take turns too often to draw each turn.',
    raw: 'Writes through raw pointers are not drawn.',
  },
  ub: {
    folded: 'UB layout',
    /** @type {(block: number, used: string, size: string) => string} */
    title: (block, used, size) => `UB of block ${block}: ${used} of ${size}`,
    /** @type {(size: string) => string} */
    overflow: (size) => `The buffers go ${size} past the end of UB.`,
    /** @satisfies {Record<string, (bytes: string, size: string) => string>} */
    overruns: {
      written_outside: (bytes, size) => ` writes bytes ${bytes} of a buffer that has ${size}, from `,
      read_outside: (bytes, size) => ` reads bytes ${bytes} of a buffer that has ${size}, from `,
    },
    closeUp: 'The used part, enlarged',
    columns: ['Set aside at', 'Size', 'Address'],
    free: 'Free',
    /** @type {(listed: string, count: string) => string} */
    partial: (listed, count) => `Only the first ${listed} of ${count} buffers are shown.`,
  },
  timeline: {
    title: 'Pipes on each core',
    estimated: 'Estimated',
    basis: 'These times are estimated, not measured. They leave out the launch, and waits for shared memory.',
    none: 'This case has no timeline, because its kernel did not run to its end.',
    pipes: { copy_in: 'Copy in', vector: 'Vector', copy_out: 'Copy out', scalar: 'Scalar' },
    /** @type {(core: number) => string} */
    core: (core) => `Core ${core}`,
    chooseCore: 'Core',
    busiest: ' (busiest)',
    allCores: 'All cores. Pick one to see it above.',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    position: 'Position in time',
    help: 'Pick a slice to see its line. The arrow keys move between slices, and Enter opens the line.',
    /** @type {(call: string, start: string, time: string) => string} */
    slice: (call, start, time) => `${call} starts at ${start} and takes ${time}. `,
    /** @type {(count: string) => string} */
    dropped: (count) => `Only the start of each core is drawn. ${count} later slices are left out.`,
    costly: 'Costliest lines',
    columns: ['Line', 'Call', 'Pipe', 'Share'],
    download: 'Download the trace',
  },
};

export const words = translations(en, {
  span: (first, last) => (first === last ? first : `${first} 至 ${last}`),
  sizes: {
    title: '已尝试的规模',
    axis: '横轴是最大张量的元素数，每一列是前一列的两倍。',
    none: '本次检查没有搜索不同的规模。',
    pick: '选择一个标记，查看其中最小的用例。',
    outcomes: { failed: '失败', warned: '警告', passed: '通过', declined: '被拒绝' },
    band: (row, outcome, cases, sizes) => `${row}。${outcome}：${cases} 个用例，元素数为 ${sizes}。`,
    smallest: '下面是其中最小的一个。',
    tooLarge: '该用例无法绘制。',
    variant: (column) => `类型组合 ${column}`,
  },
  running: '正在运行此用例…',
  verdicts: { pass: '此用例通过。', unknown: '此用例被拒绝，或未能检查完。' },
  inThisCase: '此用例中：',
  faults: {
    build_failed: '编译失败', not_modelled: '有未建模的内容',
    illegal_on_chip: '此芯片不支持的调用', tiling_crash: 'Tiling 函数崩溃',
    kernel_crash: '核函数崩溃', block_dim_illegal: 'BLOCK_DIM 不合法',
    block_dim_fixed: 'BLOCK_DIM 固定', ub_overflow: 'UB 空间不足',
    ub_out_of_bounds: 'UB 缓冲区越界', gm_out_of_bounds: 'GM 访问不当',
    misaligned: '地址未对齐', operand_overlap: '操作数重叠', uncovered: '输出漏写',
    uninitialised: '使用了未初始化的值', overlap: '多核写入重叠', race: '数据竞争', deadlock: '死锁',
    queue_misuse: '队列使用不当', integer_overflow: '整数溢出', wrong_result: '结果错误',
  },
  tensor: {
    folded: '各块写出的输出',
    foldedReads: '超出输入范围的读取',
    title: (name, length, blocks) => `${name}：${length} 个元素，由 ${blocks} 个块写入`,
    plainTitle: (name, length) => `${name}：${length} 个元素`,
    share: (block, elements) => `块 ${block}：元素 ${elements}`,
    trails: {
      unwritten: (count, name) => `从未写入：${name} 的 ${count} 个元素`,
      written_twice: (count, name) => `被两个核写入：${name} 的 ${count} 个元素`,
      written_outside: (count, name) => `写到 ${name} 之外：${count} 个元素`,
      read_outside: (count, name) => `读到 ${name} 之外：${count} 个元素`,
      wrong: (count, name) => `值错误：${name} 的 ${count} 个元素`,
    },
    allRanges: (count) => `全部 ${count} 个区间`,
    firstRanges: (listed, count) => `${count} 个区间中的前 ${listed} 个`,
    bucketed: (size) => `所有区间都已画出，每 ${size} 个元素为一组。柱越高，该组中的元素越多。`,
    stopped: '本次运行提前停止。图中是停止前已写入的部分。',
    sampled: '各块交替过于频繁，无法逐段画出。',
    raw: '通过裸指针的写入没有画出。',
  },
  ub: {
    folded: 'UB 布局',
    title: (block, used, size) => `块 ${block} 的 UB：已用 ${used}，共 ${size}`,
    overflow: (size) => `缓冲区超出 UB 末尾 ${size}。`,
    overruns: {
      written_outside: (bytes, size) => ` 写入字节 ${bytes}，而缓冲区只有 ${size}，分配于 `,
      read_outside: (bytes, size) => ` 读取字节 ${bytes}，而缓冲区只有 ${size}，分配于 `,
    },
    closeUp: '已用部分的放大图',
    columns: ['分配位置', '大小', '地址'],
    free: '空闲',
    partial: (listed, count) => `只显示 ${count} 个缓冲区中的前 ${listed} 个。`,
  },
  timeline: {
    title: '各核的流水线',
    estimated: '估算',
    basis: '这些时间是估算值，不是实测值，且不含启动时间和等待共享内存带宽的时间。',
    none: '核函数没有运行到结束，因此此用例没有时间线。',
    pipes: { copy_in: '搬入', vector: '向量', copy_out: '搬出', scalar: '标量' },
    core: (core) => `核 ${core}`,
    chooseCore: '核',
    busiest: '（最忙）',
    allCores: '所有核。选择一个核，即可在上方查看。',
    zoomIn: '放大',
    zoomOut: '缩小',
    position: '时间位置',
    help: '选择一个片段即可查看对应的代码行。方向键切换片段，回车键打开该行。',
    slice: (call, start, time) => `${call} 从 ${start} 开始，耗时 ${time}。`,
    dropped: (count) => `只画出了每个核的开头部分，省略了之后的 ${count} 个片段。`,
    costly: '最耗时的代码行',
    columns: ['代码行', '调用', '流水线', '占比'],
    download: '下载 trace',
  },
});
