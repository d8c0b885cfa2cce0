// The server's words on chips and their files.

/** @type {import('./all.js').Translation[]} */
export const chips = [
  [
    '"%.60s" is a family, not a chip. Name one of its chips, such as "%s"; GET /chips lists them.',
    '“{1}”是芯片系列，不是具体型号。请指定其中一款，例如“{2}”；可用 GET /chips 列出。',
  ],
  ['Unknown chip "%.60s".', '未知芯片“{1}”。'],
  [
    'GET /chips lists the known ones, and POST /chips adds one.',
    'GET /chips 可列出已知芯片，POST /chips 可添加芯片。',
  ],
  [
    'The chip Ascend910B is a first-generation 910, without DataCopyPad. The A2 chips Ascend910B1 to Ascend910B4 are other chips: choose one of those if you have an A2.',
    'Ascend910B 是第一代 910，不支持 DataCopyPad。A2 系列的 Ascend910B1 至 Ascend910B4 是另外的芯片：如果使用的是 A2，请从中选择。',
  ],
  [
    '%s is "%.40s", but must be a plain number from 0 to %ju, with no unit.',
    '{1} 是“{2}”，但必须是 0 到 {3} 之间不带单位的数字。',
  ],
  ['%s is longer than %d bytes. Shorten it.', '{1} 超过 {2} 字节。请缩短。'],
  [
    "The file gives no cores: [SoCInfo] needs %s of 1 or more. Chip files are in CANN's platform_config folder.",
    '文件未给出核数：[SoCInfo] 中的 {1} 须至少为 1。芯片文件位于 CANN 的 platform_config 目录。',
  ],
  [
    'The file gives no Unified Buffer: [AICoreSpec] needs ub_size of %u or more.',
    '文件未给出 Unified Buffer：[AICoreSpec] 中的 ub_size 须至少为 {1}。',
  ],
  [
    'The file has no SoC_version. Give the chip a name, as in ?name=MyChip.',
    '文件中没有 SoC_version。请为芯片命名，例如 ?name=MyChip。',
  ],
  [
    '"%.70s" cannot name a chip. Use up to %d letters, digits, dots, hyphens and underscores, starting with a letter or a digit.',
    '“{1}”不能用作芯片名称。请使用不超过 {2} 个字母、数字、点、连字符或下划线，并以字母或数字开头。',
  ],
  [
    '"%.*s" is neither a [section] nor key=value. Correct it, or start it with # to make it a comment.',
    '“{1}”既不是 [section]，也不是 key=value。请修正，或在行首加 # 将其注释掉。',
  ],
];
