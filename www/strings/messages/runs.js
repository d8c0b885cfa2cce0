// The server's words on runs, imports and the database.

/** @type {import('./all.js').Translation[]} */
export const runs = [
  [
    'An empty tensor launches no kernel, so there is nothing to measure. Give every axis a length of at least 1.',
    '空张量不会启动核函数，没有可测量的内容。请使每个轴的长度至少为 1。',
  ],
  [
    'This run would execute the kernel %ju times on %ju elements, which is too much work. Ask for fewer repeats, fewer or smaller block_dims, or a smaller shape.',
    '此次测试要对 {2} 个元素执行 {1} 次核函数，计算量过大。请减少重复次数、减少或减小 block_dims，或缩小形状。',
  ],
  ['The run was cancelled.', '测试已取消。'],
  ['Runs %ju and %ju are not alike.', '记录 {1} 与记录 {2} 不可比。'],
  ['Their %s is %.48s and %.48s.', '两者的 {1} 分别是 {2} 和 {3}。'],
  ['Host time says nothing about device time.', '主机耗时不能说明设备耗时。'],
  [
    'Choose runs of the same kind, operator, type and shapes.',
    '请选择种类、算子、数据类型和形状都相同的记录。',
  ],
  [
    'An import makes at most %d runs, and takes %d kernels counted file by file. Select fewer operators with ops, or send fewer files.',
    '一次导入最多生成 {1} 条记录，最多接受 {2} 个核函数（按文件分别计数）。请用 ops 选择更少的算子，或减少文件。',
  ],
  ['File %zu%s%.80s: %s', '文件 {1}{2}{3}：{4*}'],
  [
    'There are %zu PipeUtilization.csv and %zu OpBasicInfo.csv. The first names no kernel, so send each with its OpBasicInfo.csv in one form, in the same order.',
    '有 {1} 个 PipeUtilization.csv 和 {2} 个 OpBasicInfo.csv。前者不含核函数名称，请将每个文件与对应的 OpBasicInfo.csv 按相同顺序放在同一个表单中发送。',
  ],
  [
    'There is a header but no rows. Check that the profile caught a kernel launch.',
    '只有表头，没有数据行。请确认性能采集捕获到了核函数启动。',
  ],
  [
    'block_id is %ju, and a launch has at most %d blocks. Send the original file.',
    'block_id 是 {1}，而一次启动最多有 {2} 个块。请发送原始文件。',
  ],
  [
    'It has %ju blocks, and its OpBasicInfo.csv has BLOCK_DIM %ju. Send whole files from one capture; those of several are paired in the order sent.',
    '该文件有 {1} 个块，而对应的 OpBasicInfo.csv 中 BLOCK_DIM 是 {2}。请发送同一次采集的完整文件；多次采集的文件按发送顺序配对。',
  ],
  [
    'Its OpBasicInfo.csv has %ju launches, so it is ambiguous which one these blocks belong to. Send one pair of files for each launch.',
    '对应的 OpBasicInfo.csv 中有 {1} 次启动，无法确定这些块属于哪一次。请为每次启动发送一对文件。',
  ],
  ['%s has more than %d entries. Give fewer.', '{1} 超过 {2} 项。请减少。'],
  [
    'Other element-wise types, such as Gelu, will do too.',
    '也可以使用 Gelu 等其他逐元素算子类型。',
  ],
  ['a communication task', '通信任务'],
  [
    'the task ran on the AI CPU or another unit, not on AI Cores',
    '该任务运行在 AI CPU 或其他单元上，而非 AI Core',
  ],
  [
    'not an element-wise operator; name it in ops or map to take it',
    '不是逐元素算子；如需导入，请在 ops 或 map 中指定',
  ],
  ['not among the operators in ops', '不在 ops 指定的算子之列'],
  ['The import was abandoned, and saved nothing.', '导入已被放弃，未保存任何内容。'],
  [
    'An import makes at most %d points. Select fewer operators with ops.',
    '一次导入最多生成 {1} 个数据点。请用 ops 选择更少的算子。',
  ],
  [
    "an earlier capture gave this point its cores' times",
    '此数据点的各核耗时已由更早的采集给出',
  ],
  ['already imported', '已导入过'],
  ['Cannot start the thread for runs: %s.', '无法启动测试线程：{1}。'],
  [
    '%d runs are waiting already. Try again when one has ended, or cancel one.',
    '已有 {1} 个测试在排队。请等其中一个结束后重试，或取消一个。',
  ],
  [
    'A different file was uploaded as "%s" before. Add replace=1 to replace it, or choose another name.',
    '此前已有另一个文件以“{1}”为名上传。请加上 replace=1 替换它，或换一个名称。',
  ],
  [
    'No chip was uploaded as "%.64s". GET /chips lists them.',
    '没有以“{1}”为名上传的芯片。可用 GET /chips 列出。',
  ],
  [
    'Another request is importing the same file. Send this one again.',
    '另一个请求正在导入同一文件。请重新发送此请求。',
  ],
  [
    'There is no run %ju. GET /runs lists them.',
    '没有记录 {1}。可用 GET /runs 列出所有记录。',
  ],
  [
    'The disk that holds the database is full, so nothing was saved. Free some space, and try again.',
    '数据库所在的磁盘已满，未保存任何内容。请释放空间后重试。',
  ],
  [
    'The database could not be read or written. Check that its disk works and is not full or over quota, and try again.',
    '无法读写数据库。请确认磁盘工作正常、未满且未超出配额，然后重试。',
  ],
  [
    'Another program has locked the database. Close it, and try again.',
    '数据库被另一个程序锁定。请关闭该程序后重试。',
  ],
  ['The server is out of memory. Try again.', '服务器内存不足。请重试。'],
  [
    'It is not a database. Name another file with --db.',
    '这不是数据库文件。请用 --db 指定其他文件。',
  ],
  ['The database is damaged. Restore it from a backup.', '数据库已损坏。请从备份恢复。'],
  [
    'The database could not be opened. Check that it is a file, in a folder that exists and that you may write to.',
    '无法打开数据库。请确认它是一个文件，且所在目录存在并可写。',
  ],
  [
    'The database is read-only. Allow writing to the file and to its folder.',
    '数据库为只读。请为该文件及其所在目录开放写权限。',
  ],
  ['The database reported: %s.', '数据库报告：{1}。'],
];
