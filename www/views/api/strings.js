// What the API view says. The document is in English: its headings have their Chinese here, and
// its descriptions of fields stay as they are.

/** @import { OpenApi, Route } from './types.js' */

import { translations } from '../../lib/strings.js';

const en = {
  search: {
    label: 'Search routes and fields',
    example: 'backup, block_dim, npy',
    /** @type {(shown: number, all: number) => string} */
    count: (shown, all) => (shown === all ? `${all} routes` : `${shown} of ${all} routes`),
    none: 'No route or field mentions all of these words.',
  },
  about: {
    /** @type {string[] | null} In place of the document's description. */
    paragraphs: null,
    token: 'On a server with a token, the examples read it from the shell’s TILESCOPE_TOKEN.',
    required: 'A field marked * is required in a request, and always present in a reply.',
    save: 'Download openapi.json',
  },
  route: {
    example: 'Example',
    parameters: 'Parameters',
    body: 'Request body',
    reply: 'Reply',
    headers: 'Headers',
    errors: 'Errors',
    errorBody: 'An error’s body and headers',
    otherStatus: 'Other',
    /** @param {string} names */
    foundIn: (names) => `Found in ${names}`,
  },
  field: {
    required: 'Required',
    /** @param {number} count */
    members: (count) => (count === 1 ? '1 member' : `${count} members`),
    /** @param {string} name */
    form: (name) => `Form ${name}`,
    /** @param {string} range */
    items: (range) => `${range} items`,
    /** @param {string} most */
    length: (most) => `≤ ${most} characters`,
    /** @param {string} value */
    usual: (value) => `Default: ${value}`,
  },
  /** @type {Record<string, [name: string, description: string]>} */
  tags: {},
  /** @type {Record<string, string>} By operationId. */
  summaries: {},
};

export const words = translations(en, {
  search: {
    label: '搜索接口和字段',
    example: '备份、block_dim、npy',
    count: (shown, all) => (shown === all ? `共 ${all} 个接口` : `共 ${all} 个接口，匹配 ${shown} 个`),
    none: '没有同时包含这些词的接口或字段。字段说明为英文，可改用英文搜索。',
  },
  about: {
    paragraphs: [
      '数值分为四类。规划值由 Tiling 精确算出；估算值来自耗时模型，附带误差区间；主机值在服务器的 CPU 上测得，绝非 NPU 耗时；设备值从 msprof 导入。',
      '除接收文件的接口外，请求体一律按 JSON 解析。未知字段会报错，null 视为未提供。名称不区分大小写，并接受常见写法（910b1、LessEqual、le、half），响应中使用规范名称。nan、inf、-inf 和超过 2^53 的整数以字符串传递。',
      '字段说明取自 OpenAPI 文档，保留英文原文。',
    ],
    token: '服务器启用访问令牌时，示例从 shell 变量 TILESCOPE_TOKEN 读取令牌。',
    required: '标有 * 的字段在请求中必填，在响应中总会出现。',
    save: '下载 openapi.json',
  },
  route: {
    example: '示例',
    parameters: '参数',
    body: '请求体',
    reply: '响应',
    headers: '响应头',
    errors: '错误',
    errorBody: '错误的响应体和响应头',
    otherStatus: '其他',
    foundIn: (names) => `匹配字段：${names}`,
  },
  field: {
    required: '必填',
    members: (count) => `${count} 个成员`,
    form: (name) => `形式 ${name}`,
    items: (range) => `${range} 项`,
    length: (most) => `≤ ${most} 个字符`,
    usual: (value) => `默认值：${value}`,
  },
  tags: {
    Chips: ['芯片', '芯片有哪些资源。'],
    Planning: ['切分规划', '如何切分张量，以及切分是否正确。'],
    Kernels: ['核函数', '运行、证明和导出计算步骤。'],
    Operators: ['算子', '上传完整的算子，并在模拟芯片上运行。'],
    Runs: ['运行记录', '主机基准测试与设备实测数据。'],
    Calibration: ['校准', '用芯片自身的实测数据调整耗时模型。'],
    Server: ['服务器', '健康检查、备份与监控指标。'],
  },
  summaries: {
    listChips: '列出芯片',
    uploadChip: '用平台配置文件添加芯片',
    getChip: '查看一款芯片',
    deleteChip: '删除已上传的芯片',
    listOperators: '列出算子、计算步骤及各系列的支持情况',
    plan: '生成切分方案，或检查自己的 Tiling',
    sweep: '为多个 BLOCK_DIM 分别生成切分方案',
    scan: '找出切分方式出错的尺寸',
    compare: '在自己的张量上运行比较',
    prove: '证明比较对所有输入都正确，或给出反例',
    exportOperator: '将核函数导出为 Ascend C 算子',
    listStoredOperators: '列出已上传的算子，并说明能否运行',
    uploadOperator: '上传完整的算子',
    packFiles: '将算子的文件打包为 zip',
    getStoredOperator: '查看已上传的算子',
    deleteStoredOperator: '删除已上传的算子',
    launch: '在模拟芯片上运行算子的一个用例',
    proveOperator: '证明比较算子对所有输入都正确，或者找出反例',
    replaceOperator: '导出算子的替换版本，并估算两者的时间',
    startCheck: '开始查找算子的缺陷',
    listChecks: '列出算子的检查记录，最新的在前',
    startOperatorSweep: '开始按核数扫描算子',
    listOperatorSweeps: '列出算子的核数扫描记录，最新的在前',
    listRuns: '列出运行记录，最新的在前',
    startRun: '在主机上开始基准测试',
    importRuns: '将 msprof 的 CSV 文件导入为设备记录',
    getImport: '读取一次导入新增的记录',
    undoImport: '撤销一次导入',
    compareRuns: '对比两条运行记录',
    exportRuns: '以 JSON 或 CSV 下载运行记录',
    getRun: '查看一条运行记录',
    editRun: '修改运行记录的标签或备注',
    deleteRun: '取消进行中的测试，或删除运行记录',
    getCalibration: '查看当前生效的校准',
    calibrate: '用芯片的设备记录拟合估算值',
    deleteCalibration: '恢复内置常数',
    getHealth: '检查服务器是否在响应',
    getBackup: '下载数据库备份',
    getOpenApi: '获取本文档',
    getMetrics: '获取监控指标',
  },
});

/** @param {OpenApi['tags'][number]} tag */
export const tagOf = ({ name, description }) => words().tags[name] ?? [name, description];

/** @param {Route} route */
export const summaryOf = ({ id, summary }) => words().summaries[id] ?? summary;
