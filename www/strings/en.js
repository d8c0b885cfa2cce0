// The English strings, which also give every other table its type. API names stay untranslated.

export const en = {
  locale: 'en',
  shell: {
    views: { planner: 'Planner', runs: 'Runs' },
    otherLanguage: '中文',
    otherLocale: 'zh-CN',
    light: 'Light',
    dark: 'Dark',
  },
  common: {
    loading: 'Loading…',
    retry: 'Try again',
    copy: 'Copy',
    copyCurl: 'Copy as curl',
    copied: 'Copied',
    notCopied: 'Not copied',
    unreachable: 'The server does not answer. Check that Tilescope is still running.',
    /** @param {number} status */
    badReply: (status) => `The reply (HTTP ${status}) is not Tilescope’s. Check any proxy in between.`,
  },
  kinds: { planned: 'Planned', host: 'Host CPU, not NPU time' },
  terms: {
    utilization: 'Core utilization',
    balance: 'Balance',
    rounds: 'Rounds',
    tileLength: 'Tile length',
    buffers: 'Buffers',
    findings: 'Findings',
  },
  kernel: {
    title: 'Kernel',
    chip: 'Chip',
    op: 'Operator',
    dtype: 'Data type',
    method: 'Method',
    shape: 'Shape',
    shape2: 'Shape of x2',
    sameShape: 'Same as x1',
    otherFamily: 'Other',
    /** @type {Record<string, string>} */
    opKinds: { comparison: 'Comparison', arithmetic: 'Arithmetic' },
    /** @param {string} count */
    elements: (count) => `Output elements: ${count}`,
    /** @param {string} method */
    resolved: (method) => `auto uses ${method}`,
  },
  sweep: {
    title: 'Core utilization per BLOCK_DIM',
    /** @type {(blockDim: number, share: string, cores: number) => string} */
    uses: (blockDim, share, cores) =>
      `BLOCK_DIM ${blockDim} uses ${share} of this chip’s ${cores === 1 ? 'one core' : `${cores} cores`}`,
    /** @type {(blockDim: number, share: string) => string} */
    instead: (blockDim, share) => `; the recommended ${blockDim} uses ${share}.`,
    /** @param {number} blockDim */
    enough: (blockDim) => `; for this tensor, ${blockDim} is enough.`,
    confirmed: ', and is the recommended choice.',
    usual: 'usual 8',
    /** @param {number} cores */
    cores: (cores) => (cores === 1 ? '1 core' : `${cores} cores`),
    recommended: 'recommended',
    planned: 'Planned utilization',
    /** @param {string} run */
    measured: (run) => `${run}, measured on the host CPU`,
    hostTime: 'Emulation time',
    hostTimeNote: 'Bars span the fastest and slowest repeat.',
    hostUtilization: 'Host utilization',
    hostMs: 'Host time',
    hostRange: 'Fastest – slowest',
    mismatches: 'Mismatches',
    choose: 'Click a point, or use the arrow keys, to see its plan.',
    emptyTensor: 'This tensor is empty, so no kernel is launched and there is nothing to split.',
    fixField: 'Correct the marked field to redraw the chart.',
    table: 'Table',
    formula: 'Formula',
    formulaTerms: 'Block i runs on core i mod cores. W is the sum of all block lengths, and M is that sum on the busiest core. Planned figures are exact arithmetic on the tiling, not measurements. Host utilization puts each block’s measured CPU time in place of its length.',
    workingCores: 'cores with work',
    allCores: 'cores',
  },
  plan: {
    title: 'Plan',
    none: 'No plan to show.',
    blocks: 'Blocks',
    blockColumns: ['Index', 'Count', 'First offset', 'Elements each'],
    ub: 'Unified Buffer',
    /** @type {(used: string, usable: string) => string} */
    ubUse: (used, usable) => `${used} of ${usable} usable`,
    noFindings: 'No findings for this plan.',
    severities: { error: 'Error', warning: 'Warning', note: 'Note' },
  },
  benchmark: {
    title: 'Benchmark',
    about: 'Emulates this kernel on the server’s CPU, times it and checks its output.',
    blockDims: 'BLOCK_DIMs',
    wholeSweep: 'The whole sweep',
    repeats: 'Repeats',
    label: 'Label',
    optional: 'Optional',
    start: 'Start benchmark',
  },
  runs: {
    title: 'Stored runs',
    none: 'No runs yet. Start a benchmark, and its measurements appear here and on the chart.',
    /** @param {number | string} id */
    name: (id) => `Run ${id}`,
    show: 'Show on the chart',
    load: 'Use settings',
    cancel: 'Cancel',
    remove: 'Delete',
    confirmRemove: 'Delete for good',
    keep: 'Keep',
    older: 'Show older runs',
    wrong: 'Output differs from the exact answer',
    skipped: 'Some points were not measured: see the table',
    statuses: {
      queued: 'Queued',
      running: 'Running',
      done: 'Done',
      failed: 'Failed',
      cancelled: 'Cancelled',
      interrupted: 'Interrupted',
    },
  },
};
