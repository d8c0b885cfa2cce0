// What the API view says. The document's own texts have their Chinese in zh.json.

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
    conventions: 'Conventions',
    token: 'On a server with a token, the examples read it from the shell’s TILESCOPE_TOKEN.',
    required: 'A field marked * is required in a request, and always present in a reply.',
    save: 'Download openapi.json',
  },
  route: {
    example: 'Example',
    harmless: 'So that it harms nothing, this example names a made-up id or the example chip. Put your own in its place.',
    needsFiles: 'This one sends files. Run it in the folder that holds them.',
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
  /** @type {Record<string, string>} */
  tags: {},
};

export const words = translations(en, {
  search: {
    label: '搜索接口和字段',
    example: '备份、block_dim、npy',
    count: (shown, all) => (shown === all ? `共 ${all} 个接口` : `共 ${all} 个接口，匹配 ${shown} 个`),
    none: '没有同时包含这些词的接口或字段。',
  },
  about: {
    conventions: '通用约定',
    token: '服务器启用访问令牌时，示例从 shell 变量 TILESCOPE_TOKEN 读取令牌。',
    required: '标有 * 的字段在请求中必填，在响应中总会出现。',
    save: '下载 openapi.json',
  },
  route: {
    example: '示例',
    harmless: '为避免误改数据，此示例使用虚构的 id 或示例芯片。使用时请换成你自己的。',
    needsFiles: '下面的示例会上传文件，请在文件所在的文件夹中运行。',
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
    Chips: '芯片',
    Planning: '切分规划',
    Kernels: '核函数',
    Operators: '算子',
    Runs: '运行记录',
    Calibration: '校准',
    Server: '服务器',
  },
});
