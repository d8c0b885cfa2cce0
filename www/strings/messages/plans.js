// The server's words on findings, advice, estimates and exports.

/** @type {import('./all.js').Translation[]} */
export const plans = [
  [
    'A scalar loop is exported only for integers that wrap, not for a%s %s of %s. Use a type and a method that the vector unit has.',
    '标量循环仅在整数回绕运算时可导出，不支持 {3} 的 {1}{2*}。请使用矢量单元支持的类型和方法。',
  ],
  [
    'An empty tensor has no plan to export. Give a typical shape: the operator then takes any length.',
    '空张量没有可导出的切分方案。请给出一个典型形状，导出的算子可处理任意长度。',
  ],
  [
    'The broadcast of %s against %s cannot be exported: the generator emits only inputs of the same shape, or one scalar. Expand the smaller input first.',
    '无法导出 {1} 与 {2} 的广播：生成器只支持形状相同的输入，或其中一个为标量。请先扩展较小的输入。',
  ],
  [
    '%s is of an unknown family, so its Ascend C API is unknown too. Export for a chip of a known one.',
    '{1} 属于未知系列，其 Ascend C API 也无从得知。请针对已知系列的芯片导出。',
  ],
  [
    'Only a vector kernel can be exported. Leave out kernel_type.',
    '只能导出矢量核函数。请去掉 kernel_type。',
  ],
  [
    "An exported kernel runs in its chip's default mode, and does not switch to saturating. Leave out saturate.",
    '导出的核函数以芯片的默认模式运行，不会切换到饱和模式。请去掉 saturate。',
  ],
  [
    'Only the balanced scheme is exported, since it alone is right for any length. Leave out scheme, tiling and compare_count.',
    '只能导出 balanced 切分方式，因为只有它对任意长度都正确。请去掉 scheme、tiling 和 compare_count。',
  ],
  ['The plan has an error (%s).', '切分方案有错误（{1}）。'],
  [
    'With DataCopy, other lengths would lose elements. Make tile_length a multiple of %ju.',
    '使用 DataCopy 时，其他长度会丢失元素。请将 tile_length 设为 {1} 的整数倍。',
  ],
  ['two inputs of the same size', '两个大小相同的输入'],
  ['a scalar x1 and a tensor x2', '标量 x1 和张量 x2'],
  ['a tensor x1 and a scalar x2', '张量 x1 和标量 x2'],
  [
    '"%.60s" cannot name an operator. Use up to %d letters and digits in upper camel case, such as LessEqualCustom.',
    '“{1}”不能用作算子名称。请使用不超过 {2} 个字母和数字的大驼峰名称，例如 LessEqualCustom。',
  ],
  [
    'The kernel function would be called %s, which C++ or Ascend C has taken. Use another name, such as %sCustom.',
    '核函数将被命名为 {1}，但该名称已被 C++ 或 Ascend C 占用。请换一个名称，例如 {2}Custom。',
  ],
  ['The plan cannot run (%s).', '切分方案无法运行（{1}）。'],
  [
    'The blocks overlap so far that they would compute %ju elements for a tensor of %ju. POST /plans shows where; mend that first.',
    '各块重叠过多：张量只有 {2} 个元素，却要计算 {1} 个。POST /plans 可指出重叠位置，请先修正。',
  ],
  ['there is enough work for every core', '每个核都有足够的任务'],
  [
    'the tensor is so small that starting more cores costs more than they save',
    '张量很小，多启动核的开销大于收益',
  ],
  ['these cores already keep the shared memory busy', '这些核已占满共享内存的带宽'],
  [
    'no other choice shares the work out better for what its launch costs',
    '计入启动开销后，其他取值都无法把任务分得更好',
  ],
  ['sound where %s is not', '方案正确（取 {1*}时则有错误）'],
  ['%.2f times as fast as %s', '速度是取 {2*}时的 {1} 倍'],
  ['The tensor is empty, so skip the launch.', '张量为空，请跳过核函数启动。'],
  [
    'No BLOCK_DIM here gives a sound plan, so mend the errors first.',
    '这些 BLOCK_DIM 都得不到正确的切分方案，请先修正错误。',
  ],
  ['all %ju cores', '{1} 个核（全部）'],
  ['the %ju core', '{1} 个核'],
  [
    'BLOCK_DIM %ju is quickest because %s: an estimated %.1f µs%s%s%s%s.',
    'BLOCK_DIM 取 {1} 最快，因为{2*}：估算耗时 {3} µs{4*}{5*}{6*}{7*}。',
  ],
  ['No chip of this family was measured.', '此系列的芯片尚无实测数据。'],
  ['No kernel with more blocks than cores was measured.', '块数多于核数的核函数尚无实测数据。'],
  ['No mixed kernel was measured.', '混合核函数尚无实测数据。'],
  [
    'For this family, a warm L2 and broadcasts by rows have too few measurements.',
    '对于此系列，L2 已预热和按行广播这两种情形的实测数据太少。',
  ],
  ['No flat split of a broadcast was measured.', '对广播做展平切分的情形尚无实测数据。'],
  [
    'Loops on the scalar unit have too few measurements, and they differ widely.',
    '标量单元上的循环实测数据太少，且彼此差异很大。',
  ],
  ['The plan does not fit UB.', '此方案超出 UB 容量。'],
  [
    "%s is of a family that Tilescope does not know, so it is planned with cautious rules: no DataCopyPad, no Select, and only the first 910's instructions.",
    '{1} 属于 Tilescope 不认识的系列，因此按保守规则规划：不用 DataCopyPad，不用 Select，只用第一代 910 的指令。',
  ],
  [
    'If it works like a known family, upload its file with that family as Short_SoC_version.',
    '如果它与某个已知系列相同，请将芯片文件中的 Short_SoC_version 设为该系列后上传。',
  ],
  [
    'npu-smi info shows the name of your chip.',
    '可用 npu-smi info 查看芯片名称。',
  ],
  [
    'The method %s gives a wrong %s for some %s inputs.',
    '对于某些 {3} 输入，方法 {1} 算出的 {2} 结果有误。',
  ],
  ['Use the method auto, which is exact.', '请使用方法 auto，其结果是精确的。'],
  [
    'This kernel computes %s one element at a time on the scalar unit, which is exact but slow.',
    '此核函数在标量单元上逐个元素计算 {1}，结果精确但速度慢。',
  ],
  [
    "If the values fit a type that this chip's vector unit has, use that type.",
    '如果数值能用此芯片矢量单元支持的类型表示，请改用该类型。',
  ],
  [
    'Results on infinities, NaN and overflow are documented for A2 and A3 only. The same rules are assumed for %s.',
    '无穷大、NaN 和溢出的结果仅 A2 和 A3 有文档说明。此处假定 {1} 遵循相同规则。',
  ],
  [
    'Try such values on the device before you rely on them.',
    '依赖这类数值之前，请先在设备上验证。',
  ],
  [
    'The tensor is empty, and BLOCK_DIM 0 is not legal, so skip the launch.',
    '张量为空，而 BLOCK_DIM 不能为 0，请跳过核函数启动。',
  ],
  [
    'Return from the host code before launching when there are no elements.',
    '没有元素时，请在 Host 侧代码中于启动前直接返回。',
  ],
  [
    'Copy with DataCopyPad, or use a flat split whose blocks and tiles are multiples of %ju elements.',
    '请用 DataCopyPad 搬运，或采用展平切分，使块长和 Tile 长度都是 {1} 个元素的整数倍。',
  ],
  [
    'Use a flat split whose blocks and tiles are multiples of %ju elements, and pad the tensors to one. This chip has no DataCopyPad.',
    '请采用展平切分，使块长和 Tile 长度都是 {1} 个元素的整数倍，并将张量填充到该整数倍。此芯片不支持 DataCopyPad。',
  ],
  [
    'The tile length comes to 0. Make it at least %ju elements: a small tensor needs fewer blocks or fewer tiles.',
    '算出的 Tile 长度为 0。请使其至少为 {1} 个元素：小张量需要更少的块或更少的 Tile。',
  ],
  [
    'Each block has %ju left, which is no less than a tile of %ju. Loop over more tiles, and end with a shorter one for any remainder.',
    '每块还剩 {1} 个元素，不少于一个 Tile 的 {2} 个。请增加 Tile 循环次数，并用一个较短的尾 Tile 处理余数。',
  ],
  [
    'End each block with a shorter tile for what is left, here %ju.',
    '请在每块末尾用一个较短的 Tile 处理剩余元素，此处为 {1} 个。',
  ],
  [
    'DataCopy rounds down to 32 B, so it writes %ju of a tile of %ju and loses %ju: %ju outputs are never written.',
    'DataCopy 向下对齐到 32 B，因此长度为 {2} 的 Tile 只写出 {1} 个元素，丢失 {3} 个：共有 {4} 个输出从未写入。',
  ],
  [
    'The tiles of a block add up to %ju of its %ju elements: %ju outputs are never written.',
    '每块有 {2} 个元素，其 Tile 合计只覆盖 {1} 个：共有 {3} 个输出从未写入。',
  ],
  [
    'The blocks add up to %ju of %ju elements: the last %ju outputs are never written.',
    '张量有 {2} 个元素，各块合计只覆盖 {1} 个：最后 {3} 个输出从未写入。',
  ],
  [
    'Share the remainder among the blocks, as the balanced scheme does.',
    '请像 balanced 切分方式那样，将余数分摊到各块。',
  ],
  [
    'DataCopy rounds the %s input down to 32 B, so %ju outputs are computed from whatever was in UB.',
    'DataCopy 将 {1} 输入向下对齐到 32 B，因此有 {2} 个输出是用 UB 中的残留数据算出的。',
  ],
  [
    "A block of %ju elements has tiles that add up to %ju, so it runs into the next: %ju writes race with another block's.",
    '块长为 {1} 个元素，其 Tile 合计却有 {2} 个，越界进入下一块：有 {3} 次写入与其他块发生竞争。',
  ],
  [
    "Shorten the last tile, so that the tiles add up to the block's length.",
    '请缩短尾 Tile，使各 Tile 之和等于块长。',
  ],
  [
    'The tiles read and write %ju elements past the end of a tensor of %ju.',
    '张量只有 {2} 个元素，Tile 越过其末尾读写了 {1} 个元素。',
  ],
  [
    'Shorten the last block and its last tile to what is left.',
    '请将尾块及其尾 Tile 缩短到实际剩余的长度。',
  ],
  [
    'The end is rounded up to 32 B, so %ju elements past it are read and written.',
    '末尾向上对齐到 32 B，因此会越界读写 {1} 个元素。',
  ],
  [
    'Allocate every tensor with padding, for %ju elements in all.',
    '请为每个张量预留填充空间，共分配 {1} 个元素。',
  ],
  [
    'A tile starts at element %ju, which is not 32 B aligned in every operand.',
    '有一个 Tile 从元素 {1} 开始，该位置并非在所有操作数中都 32 B 对齐。',
  ],
  [
    'Make block and tile lengths multiples of %ju elements.',
    '请使块长和 Tile 长度都是 {1} 个元素的整数倍。',
  ],
  [
    'Compare handles whole multiples of 256 B, so a count of %ju compares %ju elements of a tile: %ju go uncompared.',
    'Compare 只处理 256 B 的整数倍，因此 count 为 {1} 时每个 Tile 只比较 {2} 个元素：共有 {3} 个未被比较。',
  ],
  [
    "Pad the count to %ju, and size Compare's buffers for that.",
    '请将 count 补齐到 {1}，并按此分配 Compare 的缓冲区。',
  ],
  [
    'Blocks %ju to %ju get no elements, so %ju of %ju cores work.',
    '第 {1} 至 {2} 块没有分到元素，因此 {4} 个核中只有 {3} 个在工作。',
  ],
  [
    'Use a BLOCK_DIM of %ju: each launched block costs time, even an empty one.',
    '请将 BLOCK_DIM 设为 {1}：每启动一块都有开销，空块也不例外。',
  ],
  [
    'BLOCK_DIM %ju leaves %ju of %ju cores idle.',
    'BLOCK_DIM 取 {1} 时，{3} 个核中有 {2} 个空闲。',
  ],
  [
    'Using all %ju helps only until memory or the launch sets the pace: compare the estimates in a sweep.',
    '一旦访存或启动开销成为瓶颈，用满 {1} 个核也不会更快：请比较各 BLOCK_DIM 的估算耗时。',
  ],
  [
    '%ju blocks run on %ju cores in %ju rounds, with %ju in the last.',
    '{1} 个块在 {2} 个核上分 {3} 轮运行，最后一轮有 {4} 个块。',
  ],
  [
    'Use a BLOCK_DIM of at most %ju, and let each block loop over more tiles.',
    '请使 BLOCK_DIM 不超过 {1}，让每块循环处理更多 Tile。',
  ],
  [
    'The working cores are busy for %.0f%% of the time that the busiest one takes.',
    '有任务的核的平均忙碌时间只有最忙的核的 {1}%。',
  ],
  [
    'Give the blocks lengths that differ less, or use fewer of them.',
    '请缩小各块长度的差距，或减少块数。',
  ],
  [
    'With %ju elements, these fields pass 2^31 and overflow 32-bit arithmetic: %s.',
    '元素数为 {1} 时，以下字段超过 2^31，会使 32 位运算溢出：{2}。',
  ],
  [
    'Declare them as uint64_t, with every offset and byte length that is computed from them.',
    '请将这些字段以及由其算出的所有偏移和字节长度声明为 uint64_t。',
  ],
  [
    "The byte length, %s times the type's size, is %ju and overflows a uint32_t, in which the tutorial keeps it as inputLength.",
    '字节长度（{1} 乘以类型大小）为 {2}，超出 uint32_t 的范围，而教程中的 inputLength 正是该类型。',
  ],
  [
    'Keep byte lengths and offsets in uint64_t.',
    '请用 uint64_t 保存字节长度和偏移。',
  ],
  [
    'Rows of %ju elements are copied one by one and take the room of %ju in UB, which wastes space and time.',
    '每行 {1} 个元素，需逐行搬运，且在 UB 中占用 {2} 个元素的空间，既浪费空间又浪费时间。',
  ],
  [
    'If you can, make the broadcast axis the last, or pad the rows to %ju.',
    '如有可能，请将广播轴放到最后，或将每行填充到 {1} 个元素。',
  ],
  [
    "Tiles cut across the broadcast's rows of %ju elements, so the kernel must piece each one together from the smaller input.",
    'Tile 跨越了广播的行（每行 {1} 个元素），核函数必须用较小的输入拼出每个 Tile。',
  ],
  [
    'The balanced scheme tiles by whole rows, given an open tile length and either DataCopyPad or rows that are multiples of %ju elements.',
    '只要不指定 Tile 长度，且可用 DataCopyPad 或行长是 {1} 个元素的整数倍，balanced 切分方式就会按整行切分。',
  ],
  [
    'A tile of %ju elements is %ju repeats, which do not fit the uint8 repeat count of the mask-and-repeat overloads.',
    '{1} 个元素的 Tile 需要 {2} 次迭代，超出了带 mask 和 repeat 参数的重载中 uint8 迭代次数的范围。',
  ],
  [
    'Call the overloads that take an element count, or use tiles of at most %ju elements.',
    '请调用以元素个数为参数的重载，或使 Tile 不超过 {1} 个元素。',
  ],
  [', with each row of %ju padded to %ju,', '（每行由 {1} 个填充到 {2} 个）'],
  [
    'Tiles of %ju elements%s need %ju B of UB, but %ju B are usable: %s.',
    '{1} 个元素的 Tile{2*} 需要 {3} B 的 UB，但只有 {4} B 可用：{5}。',
  ],
  [
    'The largest tile that fits is %ju elements.',
    '能放下的最大 Tile 为 {1} 个元素。',
  ],
  [
    'No tile fits. Use fewer buffers or fewer temporaries.',
    '任何 Tile 都放不下。请减少缓冲份数或临时张量。',
  ],
  [
    'A last tile of %ju elements overflows buffers that are sized for tiles of %ju.',
    '尾 Tile 有 {1} 个元素，超出了按 {2} 个元素分配的缓冲区。',
  ],
  [
    'Loop over more full tiles, and leave at most %ju for the last.',
    '请增加完整 Tile 的循环次数，使尾 Tile 不超过 {1} 个元素。',
  ],
  [
    'A Compare count of %ju overflows buffers that are sized for %ju elements.',
    'Compare 的 count 为 {1}，超出了按 {2} 个元素分配的缓冲区。',
  ],
  ['Pass Compare a count of %ju.', '请将 Compare 的 count 设为 {1}。'],
  [
    'The %s queues hold %ju buffers, but %s allows %u per position.',
    '{1} 队列共有 {2} 个缓冲区，但 {3} 的每个逻辑位置只允许 {4} 个。',
  ],
  [
    "Use fewer buffers per queue, or let several operands share one queue's buffer at different offsets.",
    '请减少每个队列的缓冲份数，或让多个操作数以不同偏移共用一个队列的缓冲区。',
  ],
  [
    'The kernel has %ju buffers, but may have at most %d.',
    '核函数有 {1} 个缓冲区，但最多只能有 {2} 个。',
  ],
  [
    'Reuse temporaries, or cut several from one TBuf.',
    '请复用临时张量，或从一个 TBuf 中切出多个。',
  ],
  ['%s has no DataCopyPad.', '{1} 不支持 DataCopyPad。'],
  [
    'Use DataCopy with lengths that are multiples of %ju elements, and pad the tensors to one.',
    '请使用 DataCopy，使长度为 {1} 个元素的整数倍，并将张量填充到该整数倍。',
  ],
  [
    'A tile of %ju elements is more than the %d B that one DataCopyPad moves.',
    '{1} 个元素的 Tile 超过了单次 DataCopyPad 可搬运的 {2} B。',
  ],
  ['Use tiles of at most %ju elements.', '请使 Tile 不超过 {1} 个元素。'],
  [
    'BLOCK_DIM %ju is more than the %ju AI Cores of %s. A kernel that mixes Cube and Vector work or synchronises cannot run in rounds: it hangs.',
    'BLOCK_DIM {1} 超过了 {3} 的 {2} 个 AI Core。混合 Cube 与 Vector 计算或使用核间同步的核函数不能分轮运行，否则会卡死。',
  ],
  [
    'Use a BLOCK_DIM of at most %ju, and take it from GetCoreNumAic() rather than from a constant.',
    '请使 BLOCK_DIM 不超过 {1}，并通过 GetCoreNumAic() 获取，不要写成常量。',
  ],
  [
    'It first shows at block %ju, elements %ju to %ju.',
    '首次出现在第 {1} 块，元素 {2} 至 {3}。',
  ],
  [
    'These numbers make %ju blocks, but BLOCK_DIM is 1 to %d. Lengthen the blocks.',
    '按这些数值会得到 {1} 个块，但 BLOCK_DIM 的范围是 1 到 {2}。请增大块长。',
  ],
  [
    'These numbers reach past 2^58 elements. Look for one that underflowed.',
    '这些数值超过了 2^58 个元素。请检查是否有数值下溢。',
  ],
  [
    '%s has no Cube cores, so it cannot run a mixed kernel. Use "vector".',
    '{1} 没有 Cube 核，无法运行混合核函数。请使用 "vector"。',
  ],
  ['The scan was cancelled.', '扫描已取消。'],
];
