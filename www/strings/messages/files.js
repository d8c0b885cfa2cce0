// The server's words on tensor files and profiles.

/** @type {import('./all.js').Translation[]} */
export const files = [
  [
    'A double quote is out of place or never closed, so the cells cannot be told apart. The file may be cut off or edited; send it as it was written.',
    '双引号位置不对或没有闭合，无法区分单元格。文件可能被截断或编辑过，请发送原始文件。',
  ],
  [
    'The row has more than %d cells. Remove some.',
    '该行的单元格超过 {1} 个。请删除一些。',
  ],
  [
    'A line has more than %d bytes. Send a CSV file.',
    '某一行超过 {1} 字节。请发送 CSV 文件。',
  ],
  [
    'The file is empty. Send a CSV file from msprof.',
    '文件为空。请发送 msprof 生成的 CSV 文件。',
  ],
  [
    'No header has the columns Task Duration(us) and Op Name (or Duration(us) and Name), or block_id and aiv_time(us). Send op_summary*.csv, kernel_details.csv, or OpBasicInfo.csv with PipeUtilization.csv.',
    '没有任何表头包含 Task Duration(us) 和 Op Name（或 Duration(us) 和 Name）列，或 block_id 和 aiv_time(us) 列。请发送 op_summary*.csv、kernel_details.csv，或同时发送 OpBasicInfo.csv 与 PipeUtilization.csv。',
  ],
  [
    'Two columns stand for %s, so it is ambiguous. Remove one.',
    '有两列都表示 {1}，存在歧义。请删除其中一列。',
  ],
  [
    'The time %.40s is ambiguous: its comma may be a decimal comma or a thousands separator. Set decimal to comma or point.',
    '时间 {1} 有歧义：其中的逗号可能是小数点，也可能是千位分隔符。请将 decimal 设为 comma 或 point。',
  ],
  [
    'The time %.40s does not fit the decimal %s of the others, so the times are ambiguous. A spreadsheet may have misread them; send the original file.',
    '时间 {1} 与其他时间所用的小数点（{2}）不一致，存在歧义。可能是电子表格软件误读所致，请发送原始文件。',
  ],
  ['the duration is missing or not a number', '耗时缺失或不是数字'],
  ['the duration is zero, negative or out of range', '耗时为零、为负或超出范围'],
  ['block_id is not a whole number', 'block_id 不是整数'],
  ['BLOCK_DIM is not a whole number', 'BLOCK_DIM 不是整数'],
  ['the row names no operator', '该行没有算子名称'],
  ["a spreadsheet's row of totals", '电子表格的合计行'],
  ['the row is short of a cell, so its columns do not line up', '该行缺少单元格，各列无法对齐'],
  [
    'A file of another kind starts here. Send each as a part of a form.',
    '此处开始是另一种文件。请将每个文件作为表单的一项分别发送。',
  ],
  [
    'The row has %zu cells and the header %zu, so its columns are ambiguous: a shape, a list of types or a decimal comma holds the delimiter without quotes. Save the file again as CSV, or send the original.',
    '该行有 {1} 个单元格，而表头有 {2} 个，各列无法对应：形状、类型列表或小数逗号中含有未加引号的分隔符。请重新另存为 CSV，或发送原始文件。',
  ],
  [
    'a spreadsheet has turned the shape into a number, and digits may be lost',
    '形状被电子表格软件转成了数字，可能已丢失数位',
  ],
  [
    'the shape is unreadable, dynamic or has over 8 axes',
    '形状无法识别、是动态形状或超过 8 个轴',
  ],
  ['pickled Python objects', '经 pickle 序列化的 Python 对象'],
  ['complex numbers', '复数'],
  ['values of another type', '其他类型的值'],
  [
    'The .npy header of %s is damaged: expected %s. Save it again with np.save.',
    '{1} 的 .npy 文件头已损坏：应为{2*}。请用 np.save 重新保存。',
  ],
  [
    '%s is a structured array. Save one of its fields alone.',
    '{1} 是结构化数组。请单独保存其中一个字段。',
  ],
  ["a type such as '<f2'", "形如 '<f2' 的类型"],
  [
    "%s holds %s ('%s'), which no kernel takes. Convert it first, as in np.save(path, x.astype(np.float32)).",
    "{1} 的内容是{2*}（'{3}'），没有核函数支持。请先转换，例如 np.save(path, x.astype(np.float32))。",
  ],
  [
    'True or False for fortran_order',
    '取值为 True 或 False 的 fortran_order',
  ],
  ['a shape such as (8, 2048)', '形如 (8, 2048) 的形状'],
  [
    'descr, fortran_order and shape, once each',
    '各出现一次的 descr、fortran_order 和 shape',
  ],
  ['it to end with }', '以 } 结尾'],
  [
    '%s has %ju bytes after its .npy header, but %s of shape %s needs %ju.',
    '{1} 在 .npy 文件头之后有 {2} 字节，但形状为 {4} 的 {3} 需要 {5} 字节。',
  ],
  ['The file is truncated: copy or save it again.', '文件被截断：请重新复制或保存。'],
  ['Save one array to a file.', '每个文件请只保存一个数组。'],
  [
    '%s is in version %u of the .npy format. Save it in version 1, 2 or 3.',
    '{1} 使用 .npy 格式的第 {2} 版。请保存为第 1、2 或 3 版。',
  ],
  [
    '%s is truncated: it has %zu bytes, and its .npy header alone needs %zu. Copy or save it again.',
    '{1} 被截断：只有 {2} 字节，而仅 .npy 文件头就需要 {3} 字节。请重新复制或保存。',
  ],
  ['a Python pickle', 'Python pickle 文件'],
  ['a PyTorch file, which holds a pickle', '内含 pickle 的 PyTorch 文件'],
  [
    'Save the array with np.save(path, x), or x.tofile(path)',
    '请用 np.save(path, x) 或 x.tofile(path) 保存数组',
  ],
  [
    'Save the tensor with np.save(path, x.cpu().numpy())',
    '请用 np.save(path, x.cpu().numpy()) 保存张量',
  ],
  ['an .npz archive', '.npz 压缩包'],
  ['Unzip it, and send the .npy files inside', '请解压后发送其中的 .npy 文件'],
  ['an HDF5 file', 'HDF5 文件'],
  ['a Git LFS pointer', 'Git LFS 指针文件'],
  ['Run git lfs pull to get the data', '请运行 git lfs pull 获取数据'],
  ['an archive', '压缩包'],
  ['a safetensors file', 'safetensors 文件'],
  [
    '%s is %s, not an .npy or raw .bin file. %s.',
    '{1} 不是 .npy 或原始 .bin 文件，而是：{2*}。{3*}。',
  ],
  ['By its name, %s (%.80s) is %s.', '从文件名看，{1}（{2}）是：{3*}。'],
  ['float64 values', '双精度浮点数 float64'],
  ['text', '文本'],
  ['compressed', '压缩文件'],
];
