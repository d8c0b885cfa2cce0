// What the runs view says.

/** @import { Verdict } from '../../lib/types.js' */
/** @import { Kind } from './types.js' */

import { translations } from '../../lib/strings.js';

const en = {
  /** @param {string} format */
  exportAs: (format) => `Export ${format}`,
  close: 'Close',
  kinds: { host: 'Host', device: 'Device', check: 'Check', sweep: 'Sweep' },
  times: {
    host: 'Host CPU, not NPU time', device: 'Device time, from msprof', check: 'Simulated chip',
    sweep: 'Simulated chip, estimated time',
  },
  history: {
    title: 'History',
    columns: ['Run', 'Result', 'Kernel', 'Kind', 'Stored'],
    /** @type {(count: number, all: number) => string} */
    faulty: (count, all) => `Runs with wrong output or faults: ${count} of the ${all} on this page.`,
    search: 'Label or note',
    kind: 'Kind',
    status: 'Status',
    since: 'From (UTC)',
    until: 'To (UTC)',
    any: 'Any',
    more: 'More filters',
    /** @param {string} run */
    select: (run) => `Chart ${run}`,
    backup: 'Download a backup',
    backupHint: 'The whole database, as one SQLite file',
    older: 'Older',
    newest: 'Newest',
    none: 'No runs yet. Import an msprof profile, or start a benchmark.',
    noMatch: 'No runs match.',
    fixFilter: 'Correct the marked filter to list runs.',
  },
  overlay: {
    title: 'Time per BLOCK_DIM',
    none: 'Tick runs to chart them, or two to compare them.',
    bars: 'Medians. Bars span the fastest and slowest sample, cut off at twice the highest median.',
    measured: {
      /** @param {string} run */
      host: (run) => `${run}, measured on the host CPU`,
      /** @param {string} run */
      device: (run) => `${run}, measured on the device`,
    },
    /** @param {string} run */
    estimated: (run) => `${run}, estimated`,
    /** @param {string} run */
    nothingToDraw: (run) => `${run} has no time at a known BLOCK_DIM.`,
    compare: 'Compare two',
    clear: 'Clear',
  },
  points: {
    columns: {
      host: ['Host time', 'Fastest – slowest', 'Planned utilization', 'Host utilization', 'Mismatches'],
      device: ['Device time', 'Fastest – slowest', 'Planned utilization', 'Device utilization',
        'Samples', 'Estimate (band)', 'Its error'],
    },
    none: 'No points have been measured.',
    /** @param {string} count */
    wrong: (count) => `${count} wrong`,
    calibrated: 'calibrated',
    unvalidated: 'not validated',
  },
  load: {
    kinds: {
      host: {
        title: 'Time per block',
        item: 'Block',
        measure: 'Host CPU time, not NPU time',
        /** @type {(count: number, blockDim: number | null) => string} */
        about: (count, blockDim) => `Each block’s least CPU time over the repeats. Blocks shown: ${count} of ${blockDim}.`,
      },
      device: {
        title: 'Time per core',
        item: 'Core',
        measure: 'Device time',
        /** @type {(count: number, blockDim: number | null) => string} */
        about: (count) => `From PipeUtilization.csv, with block i on core i mod cores. Cores with work: ${count}.`,
      },
    },
    longest: 'Longest',
    mean: 'Mean',
    shortest: 'Shortest',
  },
  compare: {
    title: 'Comparison',
    swap: 'Swap',
    change: 'B against A',
    verdict: 'Verdict',
    /** @param {string} side */
    onlyIn: (side) => `Only in ${side}`,
    /** @param {string} side */
    faster: (side) => `${side} is faster`,
    withinSpread: 'Within the spread',
    tooFew: 'Too few samples',
    wrong: 'Wrong output',
    rule: 'A run counts as faster if the difference exceeds both interquartile ranges. This is a rule of thumb, not a test of significance.',
    differences: 'What else differs',
    /** @param {string} fields */
    unknown: (fields) => `Neither run states ${fields}. Check that they were alike.`,
  },
  check: {
    /** @type {Record<Verdict, (cases: string, errors: number) => string>} */
    verdicts: {
      pass: (cases) => `The operator passed. Cases tried: ${cases}.`,
      fail: (cases, errors) => `The operator has ${errors === 1 ? 'an error' : `${errors} errors`}. Cases tried: ${cases}.`,
      unknown: (cases) => `There is no verdict, because the operator could not be checked to the end. Cases tried: ${cases}.`,
    },
    /** @type {Record<'building' | 'searching' | 'shrinking', (cases: string) => string>} */
    phases: {
      building: () => 'Building the operator…',
      searching: (cases) => `Searching for faults. Cases so far: ${cases}.`,
      shrinking: (cases) => `Finding the smallest case that fails. Cases so far: ${cases}.`,
    },
    queued: 'The check is waiting for its turn.',
    unfinished: 'The check did not finish, so it has no verdict.',
    severities: { error: 'Error', warning: 'Warning', note: 'Note' },
    fix: 'Fix: ',
    other: 'The other line: ',
    case: 'Case: ',
    unchecked: 'What was not checked',
    covered: 'What was checked',
  },
  sweep: {
    verdicts: {
      pass: 'No error was found in the operator’s own launch on this chip.',
      fail: 'The operator has an error on this chip.',
      unknown: 'There is no verdict, because the operator did not run to its end.',
    },
    /** @param {string} points */
    sweeping: (points) => `Trying each core count. Points so far: ${points}.`,
    queued: 'The sweep is waiting for its turn.',
    unfinished: 'The sweep did not finish, so it has no points.',
    titles: { utilization: 'Core utilization of the real chip', time: 'Time' },
    series: {
      /** @param {string} run */
      utilization: (run) => `${run}, simulated`,
      /** @param {string} run */
      time: (run) => `${run}, estimated`,
    },
    own: 'Its own choice',
    recommended: 'Recommended',
    faulty: 'An error with that core count',
    advice: 'Advice for its own choice',
    columns: ['Reported cores', 'BLOCK_DIM', 'Simulated utilization', 'Estimated time (band)', 'Verdict'],
    comparedColumns: ['Reported cores', 'BLOCK_DIM', 'utilization', 'time'],
    rule: 'Utilization is simulated, and times are estimated. The row with the chip’s real core count is what a device would run.',
  },
  detail: {
    note: 'Note',
    save: 'Save',
    saved: 'Saved',
    unsaved: 'Not saved yet',
    conflict: {
      label: 'Someone else has saved this label meanwhile. Choose what to keep, and save again.',
      note: 'Someone else has saved this note meanwhile. Choose what to keep, and save again.',
    },
    keepBoth: 'Keep both',
    keepMine: 'Keep mine',
    keepTheirs: 'Keep theirs',
    /** @type {(count: string, blockDim: string, points: number, all: number) => string} */
    wrong: (count, blockDim, points, all) =>
      `The output is wrong. Wrong elements at BLOCK_DIM ${blockDim}: ${count}. Points with wrong output: ${points} of ${all}.`,
    /** @type {(blockDim: number, isBest: boolean) => string} */
    at: (blockDim, isBest) => ` at BLOCK_DIM ${blockDim}${isBest ? ', its fastest' : ''}`,
    /** @type {Record<Kind, (time: string, at: string) => string>} */
    fastest: {
      host: (time, at) => `No wrong element was found. The host CPU took ${time}${at}.`,
      device: (time, at) => `The device took ${time}${at}.`,
    },
    toPlanner: 'Open in the planner',
    notPlannable: 'The planner cannot open this run, for the reason above.',
    toOperator: 'Open its operator',
    toImport: 'Show its import',
    missing: 'There is no such run. It may have been deleted.',
  },
  import: {
    drop: 'Drop or choose op_summary, kernel_details, OpBasicInfo or PipeUtilization CSV files',
    chip: 'Profiled chip',
    options: 'Options',
    ops: 'Operators to take',
    map: 'What custom kernels compute',
    cache: 'L2 cache',
    caches: { cold: 'Cold', warm: 'Warm' },
    decimal: 'Decimal mark',
    decimals: { '': 'Detect', 'point': 'Point', 'comma': 'Comma' },
    fallbacks: 'For rows that state no type or shape:',
    remove: 'Remove',
    send: 'Import',
    sendAgain: 'Undo and import again',
    /** @param {string} chip */
    sendFor: (chip) => `Import for ${chip} instead`,
    result: 'Imported profile',
    undo: 'Undo this import',
    back: 'All runs',
    wrongChip: 'This profile seems to be from another chip.',
    /** @type {(chips: string, count: number) => string} */
    likely: (chips, count) => `Chips that fit it: ${count}, including ${chips}.`,
    /** @type {(count: number, all: number, error: string) => string} */
    estimated: (count, all, error) =>
      `The estimates miss the device’s times by a median of ${error}. Kernels with an estimate: ${count} of ${all}.`,
    /** @param {number} all */
    noneEstimated: (all) => `No kernel has an estimate. Kernels with a device time: ${all}.`,
    /** @param {number} count */
    without: (count) => `${count} without an estimate. `,
    amend: 'Change the import’s options',
    columns: ['Kernel', 'BLOCK_DIM', 'Device', 'Estimate', 'Its error'],
    order: 'The largest error comes first.',
    /** @type {(count: number, all: number) => string} */
    shortened: (count, all) => `Only ${count} of ${all} points are shown.`,
    nothing: 'No run was added.',
    showEarlier: 'Show the earlier import',
    /** @type {(runs: number, imported: string, read: string) => string} */
    summary: (runs, imported, read) =>
      `Added ${runs === 1 ? '1 run' : `${runs} runs`}. Rows used: ${imported} of ${read}.`,
    duplicate: 'These rows had been imported before.',
    /** @param {string} count */
    skipped: (count) => `${count} skipped: `,
  },
  calibration: {
    title: 'Calibration',
    about: 'Fits a chip’s estimates, and so the planner’s choices, to its device runs.',
    none: 'Not calibrated: estimates use the shipped constants.',
    previewed: 'Preview. Nothing has changed yet.',
    /** @param {string} when */
    inForce: (when) => `Calibrated on ${when}.`,
    columns: ['Estimate error', 'Before', 'After'],
    median: 'Median',
    ninetieth: '90th percentile',
    /** @type {(points: number, runs: number) => string} */
    basis: (points, runs) => `Points: ${points}; runs: ${runs}. Each point is estimated without its own run.`,
    /** @type {(custom: number, noRecipe: number, other: number) => string} */
    unused: (custom, noRecipe, other) => `Runs left out. Custom or unknown kernels: ${custom}; kernels without a recipe: ${noRecipe}; others: ${other}.`,
    /** @param {string[]} factors */
    factors: (...factors) => `Factors: launch ×${factors[0]}, core ×${factors[1]}, memory ×${factors[2]}.`,
    noGain: 'This fit does not lower the median error.',
    preview: 'Preview',
    apply: 'Apply',
    force: 'Apply anyway',
    undo: 'Undo',
  },
};

/** @type {typeof en} */
const zh = {
  exportAs: (format) => `导出 ${format}`,
  close: '关闭',
  kinds: { host: '主机', device: '设备', check: '检查', sweep: '核数扫描' },
  times: { host: '主机 CPU 耗时，非 NPU 耗时', device: '设备耗时，来自 msprof', check: '模拟芯片', sweep: '模拟芯片，耗时为估算值' },
  history: {
    title: '历史记录',
    columns: ['记录', '结果', '核函数', '类别', '保存时间'],
    faulty: (count, all) => `本页 ${all} 条记录中，${count} 条输出有误或发现缺陷。`,
    search: '标签或备注',
    kind: '类别',
    status: '状态',
    since: '起始日期（UTC）',
    until: '截止日期（UTC）',
    any: '不限',
    more: '更多筛选',
    select: (run) => `在图中显示${run}`,
    backup: '下载备份',
    backupHint: '整个数据库，保存为一个 SQLite 文件',
    older: '更早',
    newest: '最新',
    none: '还没有运行记录。请导入 msprof 性能数据，或开始基准测试。',
    noMatch: '没有符合条件的记录。',
    fixFilter: '请修正标出的筛选条件。',
  },
  overlay: {
    title: '各 BLOCK_DIM 的耗时',
    none: '勾选记录即可绘图，勾选两条可作对比。',
    bars: '点为中位数，竖线表示最快到最慢的样本，超过最大中位数两倍的部分不画出。',
    measured: { host: (run) => `${run}，主机 CPU 实测`, device: (run) => `${run}，设备实测` },
    estimated: (run) => `${run}，估算值`,
    nothingToDraw: (run) => `${run} 没有 BLOCK_DIM 已知的耗时。`,
    compare: '对比两项',
    clear: '清除',
  },
  points: {
    columns: {
      host: ['主机耗时', '最快 – 最慢', '规划利用率', '主机实测利用率', '不一致数'],
      device: ['设备耗时', '最快 – 最慢', '规划利用率', '设备利用率', '样本数', '估算值（区间）', '估算误差'],
    },
    none: '尚无测量点。',
    wrong: (count) => `${count} 个错误`,
    calibrated: '已校准',
    unvalidated: '未经验证',
  },
  load: {
    kinds: {
      host: {
        title: '各块耗时',
        item: '块',
        measure: '主机 CPU 耗时，非 NPU 耗时',
        about: (count, blockDim) => `取每块在各次重复中最短的 CPU 时间。共 ${blockDim} 块，显示 ${count} 块。`,
      },
      device: {
        title: '各核耗时',
        item: '核',
        measure: '设备耗时',
        about: (count) => `来自 PipeUtilization.csv，第 i 块计入第 (i mod 核数) 个核。${count} 个核有任务。`,
      },
    },
    longest: '最长',
    mean: '平均',
    shortest: '最短',
  },
  compare: {
    title: '对比',
    swap: '互换',
    change: 'B 相对 A',
    verdict: '结论',
    onlyIn: (side) => `仅 ${side} 有`,
    faster: (side) => `${side} 更快`,
    withinSpread: '在波动范围内',
    tooFew: '样本不足',
    wrong: '输出有误',
    rule: '差值大于双方的四分位距才算更快。这是经验规则，并非显著性检验。',
    differences: '其他差异',
    unknown: (fields) => `两条记录都未记录 ${fields}，请自行确认它们相同。`,
  },
  check: {
    verdicts: {
      pass: (cases) => `算子通过了检查。共尝试 ${cases} 个用例。`,
      fail: (cases, errors) => `算子有 ${errors} 处错误。共尝试 ${cases} 个用例。`,
      unknown: (cases) => `算子未能检查完，因此无法判定。共尝试 ${cases} 个用例。`,
    },
    phases: {
      building: () => '正在编译算子…',
      searching: (cases) => `正在查找缺陷。已尝试 ${cases} 个用例。`,
      shrinking: (cases) => `正在寻找最小的失败用例。已尝试 ${cases} 个用例。`,
    },
    queued: '检查正在排队。',
    unfinished: '检查没有完成，因此没有结论。',
    severities: { error: '错误', warning: '警告', note: '提示' },
    fix: '修改建议：',
    other: '另一相关行：',
    case: '用例：',
    unchecked: '未检查的内容',
    covered: '已检查的内容',
  },
  sweep: {
    verdicts: {
      pass: '算子在该芯片上按自己的选择启动时，未发现错误。',
      fail: '算子在该芯片上有错误。',
      unknown: '算子未能运行到结束，因此无法判定。',
    },
    sweeping: (points) => `正在依次尝试各个核数。已完成 ${points} 个点。`,
    queued: '核数扫描正在排队。',
    unfinished: '核数扫描没有完成，因此没有数据点。',
    titles: { utilization: '真实芯片的核利用率', time: '耗时' },
    series: { utilization: (run) => `${run}，模拟值`, time: (run) => `${run}，估算值` },
    own: '算子的选择',
    recommended: '推荐',
    faulty: '该核数下有错误',
    advice: '针对算子自身选择的建议',
    columns: ['报告的核数', 'BLOCK_DIM', '模拟利用率', '估算耗时（区间）', '结论'],
    comparedColumns: ['报告的核数', 'BLOCK_DIM', '利用率', '耗时'],
    rule: '利用率为模拟值，耗时为估算值。核数等于芯片真实核数的那一行，才是设备上实际运行的情形。',
  },
  detail: {
    note: '备注',
    save: '保存',
    saved: '已保存',
    unsaved: '尚未保存',
    conflict: {
      label: '其他人刚刚保存了下面的标签。请选择保留哪个，然后再次保存。',
      note: '其他人刚刚保存了下面的备注。请选择保留哪个，然后再次保存。',
    },
    keepBoth: '都保留',
    keepMine: '保留我的',
    keepTheirs: '保留对方的',
    wrong: (count, blockDim, points, all) =>
      `输出有误。BLOCK_DIM 为 ${blockDim} 时有 ${count} 个元素错误。${all} 个点中有 ${points} 个输出有误。`,
    at: (blockDim, isBest) => `（BLOCK_DIM 为 ${blockDim}${isBest ? '，最快' : ''}）`,
    fastest: {
      host: (time, at) => `未发现错误元素。主机 CPU 耗时 ${time}${at}。`,
      device: (time, at) => `设备耗时 ${time}${at}。`,
    },
    toPlanner: '在切分规划中打开',
    notPlannable: '由于上述原因，无法在切分规划中打开这条记录。',
    toOperator: '打开该算子',
    toImport: '查看所属的导入',
    missing: '该记录不存在，可能已被删除。',
  },
  import: {
    drop: '拖入或选择 op_summary、kernel_details、OpBasicInfo 或 PipeUtilization 的 CSV 文件',
    chip: '采集所用芯片',
    options: '选项',
    ops: '要导入的算子',
    map: '自定义核函数对应的算子',
    cache: 'L2 缓存',
    caches: { cold: '冷', warm: '热' },
    decimal: '小数点符号',
    decimals: { '': '自动识别', 'point': '句点', 'comma': '逗号' },
    fallbacks: '用于未记录类型或形状的行：',
    remove: '移除',
    send: '导入',
    sendAgain: '撤销并重新导入',
    sendFor: (chip) => `改按 ${chip} 导入`,
    result: '导入的性能数据',
    undo: '撤销这次导入',
    back: '全部记录',
    wrongChip: '这份性能数据似乎来自另一款芯片。',
    likely: (chips, count) => `与之相符的芯片有 ${count} 款，包括 ${chips}。`,
    estimated: (count, all, error) => `估算值与设备耗时的误差中位数为 ${error}。${all} 个核函数中 ${count} 个有估算值。`,
    noneEstimated: (all) => `没有核函数得到估算值。${all} 个核函数有设备耗时。`,
    without: (count) => `${count} 个没有估算值。`,
    amend: '修改导入选项',
    columns: ['核函数', 'BLOCK_DIM', '设备耗时', '估算值', '估算误差'],
    order: '误差最大的排在最前。',
    shortened: (count, all) => `共 ${all} 个点，仅显示 ${count} 个。`,
    nothing: '没有新增记录。',
    showEarlier: '查看此前的导入',
    summary: (runs, imported, read) => `新增 ${runs} 条记录。共 ${read} 行，使用了 ${imported} 行。`,
    duplicate: '这些行此前已导入。',
    skipped: (count) => `跳过 ${count} 行：`,
  },
  calibration: {
    title: '校准',
    about: '用芯片的设备实测数据拟合估算值，规划器的选择也随之调整。',
    none: '未校准：估算使用内置常数。',
    previewed: '仅为预览，尚未生效。',
    inForce: (when) => `已于 ${when} 校准。`,
    columns: ['估算误差', '校准前', '校准后'],
    median: '中位数',
    ninetieth: '第 90 百分位',
    basis: (points, runs) => `共 ${runs} 条记录、${points} 个点，估算每个点时都不使用其所在的记录。`,
    unused: (custom, noRecipe, other) => `未使用的记录：自定义或来源不明的核函数 ${custom} 条，没有指令序列的核函数 ${noRecipe} 条，其他 ${other} 条。`,
    factors: (...factors) => `系数：启动 ×${factors[0]}，核 ×${factors[1]}，内存 ×${factors[2]}。`,
    noGain: '此次拟合未能降低误差中位数。',
    preview: '预览',
    apply: '应用',
    force: '仍然应用',
    undo: '撤销',
  },
};

export const words = translations(en, zh);
