import { translations } from '../../../lib/strings.js';

const en = {
  yours: 'Your numbers',
  unwritten: 'Unwritten outputs',
  racing: 'Writes that race',
  errors: 'Errors',
  stale: 'Out of date: the settings have changed',
  more: 'Cores, time, UB and tiling fields',
  /** @param {number} count */
  launched: (count) => `Blocks that this scheme launches: ${count}`,
  estimated: 'Estimated, not measured',
  numbers: 'Show the numbers',
  tensor: {
    title: 'Output tensor',
    /** @param {string} count */
    elements: (count) => `Elements: ${count}`,
    whole: 'All blocks',
    /** @param {string} index */
    block: (index) => `Block ${index}`,
    closeUp: 'Close-up',
    /** @type {(count: string, length: string) => string} */
    tiles: (count, length) => `tiles ${count} × ${length}`,
    /** @param {string} length */
    tail: (length) => `tail ${length}`,
    /** @type {(first: string, last: string) => string} */
    range: (first, last) => `elements ${first} – ${last}`,
    /** @param {string} count */
    inAll: (count) => `${count} in all`,
    lost: 'Never written',
    twice: 'Written twice',
    /** @param {string} count */
    ranges: (count) => `Ranges: ${count}`,
    riddled: 'Every tile in the hatched part loses its end',
    firstOnly: 'Each close-up is of the first place where the fault shows. An upright line marks the tensor’s end.',
  },
  cores: {
    title: 'Cores',
    /** @type {(working: number, idle: number) => string} */
    use: (working, idle) => `${working} working, ${idle} idle`,
    key: 'Filled by elements, against the busiest core. Dashed cores are idle.',
    /** @type {(core: number, elements: string) => string} */
    load: (core, elements) => `Core ${core}, elements: ${elements}`,
    columns: ['Cores', 'Blocks each', 'Elements each', 'Estimated µs'],
  },
  /** @param {string} size */
  ubOver: (size) => `${size} more than fits. The line marks the end of UB.`,
  time: {
    title: 'Time on the chip',
    /** @type {(low: string, high: string) => string} */
    band: (low, high) => `band ${low} – ${high}`,
    bounds: {
      launch: 'Limited by the launch',
      memory: 'Limited by memory bandwidth',
      copy_in: 'Limited by copying in',
      vector: 'Limited by vector work',
      scalar: 'Limited by scalar work',
      copy_out: 'Limited by copying out',
    },
    calibrated: 'Calibrated',
    unvalidated: 'Not validated',
    /** @type {(core: number, shown: number, all: string, launch: string) => string} */
    caption: (core, shown, all, launch) =>
      `Core ${core}, the busiest, after a launch of ${launch}. Tiles shown: ${shown} of ${all}.`,
    tile: 'Tile',
    length: 'Elements',
    /** @param {string} stage */
    columns: (stage) => [`${stage} from, estimated µs`, 'to'],
  },
  fields: { title: 'Tiling fields', edit: 'Edit as my own' },
  code: {
    title: 'Export as an Ascend C operator',
    name: 'Operator name',
    fixed: 'Fix this BLOCK_DIM in the code',
    types: 'Data types',
    families: 'Chip families',
    balanced: 'Export the balanced scheme in place of this tiling',
    open: 'Open in the Operator view',
    files: 'Files',
    archive: 'Download .tar',
    untried: 'Generated code, not yet run on an NPU. Its README.md has the steps to build and test it.',
  },
};

export const planStrings = translations(en, {
  yours: '自定义参数',
  unwritten: '未写入的输出',
  racing: '相互冲突的写入',
  errors: '错误数',
  stale: '已过期：设置已更改',
  more: '各核负载、耗时、UB 与 Tiling 字段',
  launched: (count) => `此切分方式实际启动 ${count} 个块`,
  estimated: '估算值，非实测',
  numbers: '查看数据',
  tensor: {
    title: '输出张量',
    elements: (count) => `共 ${count} 个元素`,
    whole: '全部块',
    block: (index) => `块 ${index}`,
    closeUp: '局部放大',
    tiles: (count, length) => `Tile ${count} × ${length}`,
    tail: (length) => `尾块 ${length}`,
    range: (first, last) => `元素 ${first} – ${last}`,
    inAll: (count) => `共 ${count} 个`,
    lost: '从未写入',
    twice: '重复写入',
    ranges: (count) => `共 ${count} 段`,
    riddled: '斜线部分的每个 Tile 都漏写了末尾',
    firstOnly: '放大图为每个问题首次出现的位置。竖线为张量末尾。',
  },
  cores: {
    title: '各核负载',
    use: (working, idle) => `${working} 个工作，${idle} 个空闲`,
    key: '填充高度为元素数与最忙核之比，虚线框为空闲核。',
    load: (core, elements) => `核 ${core}：${elements} 个元素`,
    columns: ['核编号', '每核块数', '每核元素数', '估算 µs'],
  },
  ubOver: (size) => `超出 ${size}。竖线为 UB 的上限。`,
  time: {
    title: '芯片上的耗时',
    band: (low, high) => `区间 ${low} – ${high}`,
    bounds: {
      launch: '瓶颈：启动开销',
      memory: '瓶颈：内存带宽',
      copy_in: '瓶颈：数据搬入',
      vector: '瓶颈：矢量计算',
      scalar: '瓶颈：标量计算',
      copy_out: '瓶颈：数据搬出',
    },
    calibrated: '已校准',
    unvalidated: '未经验证',
    caption: (core, shown, all, launch) =>
      `最忙的核 ${core}，启动耗时 ${launch} 之后。显示 ${all} 个 Tile 中的前 ${shown} 个。`,
    tile: 'Tile',
    length: '元素数',
    columns: (stage) => [`${stage} 开始（估算 µs）`, '结束'],
  },
  fields: { title: 'Tiling 字段', edit: '以此为基础修改' },
  code: {
    title: '导出为 Ascend C 算子',
    name: '算子名称',
    fixed: '在代码中固定此 BLOCK_DIM',
    types: '数据类型',
    families: '芯片系列',
    balanced: '改用 balanced 切分方式导出',
    open: '在“算子”页面中打开',
    files: '文件',
    archive: '下载 .tar',
    untried: '生成的代码尚未在 NPU 上运行过。编译和测试步骤见其中的 README.md。',
  },
});
