// The server's words on requests that the API refuses, and its notes on replies.

/** @type {import('./all.js').Translation[]} */
export const requests = [
  [
    '%s has %zu device points with types and shapes, and a calibration needs %d. Import more with POST /runs/import.',
    '{1} 有 {2} 个带类型和形状的设备实测点，而校准需要 {3} 个。请用 POST /runs/import 导入更多数据。',
  ],
  [
    '%s is not calibrated. POST here to calibrate it.',
    '{1} 尚未校准。向此地址发送 POST 即可校准。',
  ],
  [
    '%s was not uploaded, so it cannot be deleted. To change its figures, upload a file under that name.',
    '{1} 不是上传的芯片，无法删除。如需修改其参数，请以该名称上传文件。',
  ],
  ['The work was cancelled.', '任务已取消。'],
  [
    'format and golden belong in the URL, as in /compare?format=npy&golden=1.',
    'format 和 golden 应写在 URL 中，例如 /compare?format=npy&golden=1。',
  ],
  [
    '%s is not a comparison. POST /runs checks and times arithmetic operators.',
    '{1} 不是比较算子。算术算子请用 POST /runs 校验和计时。',
  ],
  [
    '%s is missing. Add it, as in curl -F %s=@%s.npy.',
    '缺少 {1}。请补上，例如 curl -F {2}=@{3}.npy。',
  ],
  [
    'The output is empty, so there is no element to trace. Leave trace out.',
    '输出为空，没有可跟踪的元素。请去掉 trace。',
  ],
  [
    'A file has no room for a trace. Leave out either trace or format.',
    '文件中无法包含跟踪结果。请去掉 trace 或 format。',
  ],
  [
    'y holds %s, but a comparison writes bytes. Save it as bool, uint8 or int8.',
    'y 的类型是 {1}，但比较算子按字节输出。请保存为 bool、uint8 或 int8。',
  ],
  [
    'y has shape %s, but the output has %s. Give it that shape, or flatten it.',
    'y 的形状是 {1}，而输出的形状是 {2}。请改为该形状，或将其展平。',
  ],
  [
    'y has %ju %s, but the output of shape %s has %ju, of one byte each. Send those, padded to a multiple of %d at most.',
    'y 有 {1} {2*}，而形状为 {3} 的输出有 {4} 个元素，每个一字节。请按此发送，最多可填充到 {5} 的整数倍。',
  ],
  ['The file %.60s is empty.', '文件 {1} 为空。'],
  [
    'The part "%.60s" cannot be a tensor file. Name it one of: %s.',
    '表单项“{1}”不能是张量文件。请改用以下名称之一：{2}。',
  ],
  [
    'The form has two parts named "%.60s". Keep one.',
    '表单中有两项都名为“{1}”。请只保留一项。',
  ],
  [
    'The form has too much text: its fields may have %ju bytes in all, and tensors in JSON %ju. Send large tensors as .npy or .bin files.',
    '表单中的文本过多：各字段合计最多 {1} 字节，JSON 形式的张量最多 {2} 字节。大张量请以 .npy 或 .bin 文件发送。',
  ],
  ['%.60s is given twice. Keep one.', '{1} 重复出现。请只保留一个。'],
  [
    'The field %.60s has more than %d bytes. Shorten it.',
    '字段 {1} 超过 {2} 字节。请缩短。',
  ],
  [
    'There is no file. Send an msprof CSV as the body (curl --data-binary @op_summary.csv), or several in a form (curl -F file=@OpBasicInfo.csv -F ...).',
    '没有文件。请将 msprof CSV 作为请求体发送（curl --data-binary @op_summary.csv），或用表单发送多个（curl -F file=@OpBasicInfo.csv -F ...）。',
  ],
  [
    '"%.60s" is no mapping. Write kernel:operator, as in MyKernel:less_equal.',
    '“{1}”不是有效的映射。请写成“核函数:算子”，例如 MyKernel:less_equal。',
  ],
  ['An object has more than %d fields.', '某个对象的字段超过 {1} 个。'],
  ['The field "%.60s" is given twice. Keep one.', '字段“{1}”重复出现。请只保留一个。'],
  [
    'The body must be a JSON object, such as {"chip": "910B1"}.',
    '请求体必须是 JSON 对象，例如 {"chip": "910B1"}。',
  ],
  [
    '%s is not valid JSON: see line %d, near `%.30s`. Names and text take double quotes, and no comma follows the last item.',
    '{1*} 不是有效的 JSON：见第 {2} 行 `{3}` 附近。名称和文本须用双引号，最后一项之后不能有逗号。',
  ],
  ['The body', '请求体'],
  [
    '%s is not valid JSON: it ends too early. Close its brackets and quotes.',
    '{1} 不是有效的 JSON：内容提前结束。请补全括号和引号。',
  ],
  [
    'The body is not valid JSON: it is empty or ends too early. Send an object, such as {"chip": "910B1"}.',
    '请求体不是有效的 JSON：内容为空或提前结束。请发送一个对象，例如 {"chip": "910B1"}。',
  ],
  ['Unknown field "%.60s".', '未知字段“{1}”。'],
  ['Did you mean "%s"?', '是否想写“{1}”？'],
  ['The fields here are: %s.', '此处可用的字段：{1*}。'],
  [
    '%s is missing. Add it, as in "%s": %s.',
    '缺少 {1}。请补上，例如 "{2}": {3}。',
  ],
  ['%s must be text in quotes, not %s.', '{1} 必须是带引号的文本，不能是 {2}。'],
  [
    '%s must be true or false, not %s.',
    '{1} 必须是 true 或 false，不能是 {2}。',
  ],
  [
    '%s is not a number. Write a number, "nan", "inf" or "-inf".',
    '{1} 不是数字。请写数字、"nan"、"inf" 或 "-inf"。',
  ],
  [
    '%s must be a whole number from %ju to %ju, not %s.',
    '{1} 必须是 {2} 到 {3} 之间的整数，不能是 {4}。',
  ],
  [
    'Axis %d of %s is %s. A shape is whole numbers from 0 up, such as [8, 2048].',
    '{2} 的第 {1} 轴是 {3}。形状须由非负整数组成，例如 [8, 2048]。',
  ],
  ['A string holds \\u0000. Remove it.', '字符串中含有 \\u0000。请删除。'],
  ['A string holds \\u without four hexadecimal digits after it. Write \\\\ for a backslash.',
    '字符串中的 \\u 后面没有四位十六进制数字。反斜杠请写成 \\\\。'],
  ['The JSON nests more than %d levels deep.', 'JSON 嵌套超过 {1} 层。'],
  [
    'The JSON holds more than %d values. Send large tensors as .npy or .bin files.',
    'JSON 中的值超过 {1} 个。大张量请以 .npy 或 .bin 文件发送。',
  ],
  [
    'The body is not UTF-8 text. Save the JSON as UTF-8; on Windows, run chcp 65001 first.',
    '请求体不是 UTF-8 文本。请将 JSON 保存为 UTF-8；在 Windows 上请先运行 chcp 65001。',
  ],
  [
    'names must be an object, such as {"x1": "xLocal", "x2": "yLocal", "y": "zLocal"}.',
    'names 必须是对象，例如 {"x1": "xLocal", "x2": "yLocal", "y": "zLocal"}。',
  ],
  ['In names: %s', 'names 中：{1*}'],
  [
    'source takes the place of method. Leave out one of them.',
    'source 用于代替 method。请去掉其中一个。',
  ],
  [
    'names is about the tensors in source. Add source, or leave out names.',
    'names 用于指定 source 中的张量。请补上 source，或去掉 names。',
  ],
  [
    "shape2 is the second input's shape, and operands has none. Leave it out.",
    'shape2 是第二个输入的形状，但 operands 中没有第二个输入。请去掉 shape2。',
  ],
  [
    'A tensor has %ju elements, and this server computes at most %ju. Use a smaller shape, or raise --max-elements. Plans and sweeps have no such limit.',
    '张量有 {1} 个元素，而此服务器最多计算 {2} 个。请缩小形状，或调大 --max-elements。切分规划不受此限制。',
  ],
  [
    'It must be an object of name, role and dtype.',
    '必须是包含 name、role 和 dtype 的对象。',
  ],
  [
    '"%.60s" is empty or taken. Give it another name.',
    '“{1}”为空或已被占用。请换一个名称。',
  ],
  [
    'operands describes a kernel that has no recipe, so leave out %s.',
    'operands 描述的是没有指令序列的核函数，请去掉 {1}。',
  ],
  ['In operands[%d]: %s', 'operands[{1}] 中：{2*}'],
  [
    'operands must be an array with an input or an output, such as [{"name": "x", "role": "input", "dtype": "float16"}].',
    'operands 必须是至少含一个输入或输出的数组，例如 [{"name": "x", "role": "input", "dtype": "float16"}]。',
  ],
  [
    'Proofs are for the six comparisons, and %s is not one. POST /runs checks it on generated data.',
    '证明仅适用于六种比较算子，{1} 不在其中。可用 POST /runs 以生成的数据校验它。',
  ],
  [
    'The verdict is about the instruction semantics that Huawei documents, not about silicon. Nothing was run on an NPU.',
    '结论针对华为文档所述的指令语义，而非芯片实物。未在 NPU 上运行任何内容。',
  ],
  [
    'The verdict is about the instruction semantics that Huawei documents for A2 and A3, assumed for this family too, not about silicon. Nothing was run on an NPU.',
    '结论针对华为文档所述的 A2 和 A3 指令语义（假定此系列与之相同），而非芯片实物。未在 NPU 上运行任何内容。',
  ],
  [
    '%s is missing. Name two runs by their ids, as in /runs/compare?a=3&b=7.',
    '缺少 {1}。请用编号指定两条记录，例如 /runs/compare?a=3&b=7。',
  ],
  ['Give either ids or filters, not both.', 'ids 和筛选条件只能二选一。'],
  [
    'ids must be run ids with commas between them, such as 3,7,12.',
    'ids 必须是以逗号分隔的记录编号，例如 3,7,12。',
  ],
  [
    'An export holds at most %d runs. Choose fewer, such as with since and until.',
    '一次最多导出 {1} 条记录。请缩小范围，例如使用 since 和 until。',
  ],
  [
    'An export holds at most %d MiB, which %zu of these %zu runs fill. Choose fewer, such as with since and until.',
    '一次最多导出 {1} MiB，这 {3} 条记录中的 {2} 条就已占满。请缩小范围，例如使用 since 和 until。',
  ],
  [
    'The %s has %zu characters. Shorten it to %zu or fewer.',
    '{1} 有 {2} 个字符。请缩短到 {3} 个以内。',
  ],
  [
    'until (%s) is before since (%s). Swap them.',
    'until（{1}）早于 since（{2}）。请对调两者。',
  ],
  [
    'That is not a cursor. Pass the "next" of the page before, or leave it out.',
    '这不是有效的游标。请传入上一页的 "next"，或不传。',
  ],
  [
    'There is no run "%.40s". A run\'s id is a number, and GET /runs lists them.',
    '没有记录“{1}”。记录编号是数字，可用 GET /runs 列出。',
  ],
  [
    'There is nothing to change. Give a label, a note or both; "" clears one.',
    '没有要修改的内容。请提供 label、note 或两者；传 "" 可清空。',
  ],
  [
    'That is %ju sizes, and a scan checks at most %d. Narrow the range, or set step to %ju or more.',
    '共有 {1} 个尺寸，而一次扫描最多检查 {2} 个。请缩小范围，或将 step 设为 {3} 或更大。',
  ],
  [
    "%s is named .npy, but its %ju bytes do not start with NumPy's header. Save it with np.save. If it holds raw elements, give its dtype and shape.",
    '{1} 的扩展名是 .npy，但其 {2} 字节的内容并非以 NumPy 文件头开始。请用 np.save 保存。如果内容是原始元素，请提供 dtype 和 shape。',
  ],
  [
    '%s holds %s, which no kernel takes. Convert it with astype(np.int64)%s.',
    '{1} 的类型是 {2}，没有核函数支持该类型。请用 astype(np.int64) 转换{3*}。',
  ],
  [
    ', or if these are its bits, set dtype to bfloat16',
    '；如果存的是 bfloat16 的位模式，请将 dtype 设为 bfloat16',
  ],
  [
    '%s holds %s, but %s is %s. Make them agree: nothing is converted for you.',
    '{1} 的类型是 {2}，但 {3} 是 {4}。请保持一致：类型不会自动转换。',
  ],
  [
    '%s is a raw file, which does not say its type. Add a field such as dtype=float16.',
    '{1} 是原始数据文件，不含类型信息。请添加字段，例如 dtype=float16。',
  ],
  [
    '%s has %ju bytes, but %s of shape %s needs %ju. Check dtype and %s, and that the file is whole.',
    '{1} 有 {2} 字节，但形状为 {4} 的 {3} 需要 {5} 字节。请检查 dtype 和 {6}，并确认文件完整。',
  ],
  [
    '%s has shape %s (%ju values), but %s is %s (%ju). Correct %s, or leave it out.',
    '{1} 的形状是 {2}（{3} 个值），但 {4} 是 {5}（{6} 个）。请修正或去掉 {7}。',
  ],
  [
    '%s has %ju bytes, which is not a multiple of the %u that one %s needs. Check dtype, and that the file is whole.',
    '{1} 有 {2} 字节，不是单个 {4} 所占 {3} 字节的整数倍。请检查 dtype，并确认文件完整。',
  ],
  ['In %s: %s', '{1} 中：{2*}'],
  [
    '%s is ragged at axis %d: its rows differ in length or depth. Make them alike.',
    '{1} 在第 {2} 轴上不规整：各行的长度或深度不同。请保持一致。',
  ],
  [
    'Beside its shape, %s takes either "data", or a "seed" to generate from.',
    '除形状外，{1} 还需要 "data" 或用于生成数据的 "seed"，二选一。',
  ],
  [
    '%s has %ju values, but its shape %s needs %ju.',
    '{1} 有 {2} 个值，但其形状 {3} 需要 {4} 个。',
  ],
  ['Element %ju of %s: %s', '{2} 的元素 {1}：{3*}'],
  [
    'range must be "full", or two finite values with the lower first, such as [-1, 1].',
    'range 必须是 "full"，或先小后大的两个有限值，例如 [-1, 1]。',
  ],
  [
    'edge_values must be true, false, or a share from 0 to 1.',
    'edge_values 必须是 true、false 或 0 到 1 之间的比例。',
  ],
  ['tiling field', 'tiling 字段'],
  [
    'For this field, set scheme to "%s".',
    '要使用此字段，请将 scheme 设为 "{1}"。',
  ],
  [
    '%s is %ju, but is also given as %ju. Keep one.',
    '{1} 是 {2}，但又被指定为 {3}。请只保留一个。',
  ],
  [
    'tiling must be an object of the scheme\'s fields, such as {"tileLength": 2048}.',
    'tiling 必须是由该切分方式的字段组成的对象，例如 {"tileLength": 2048}。',
  ],
  [
    'block_dims must be an array of 1 to %d numbers, such as [8, 24, 48].',
    'block_dims 必须是含 1 到 {1} 个数的数组，例如 [8, 24, 48]。',
  ],
  [
    'With your own tiling, block_dims may add up to %d, not %ju. Ask for fewer or smaller ones.',
    '使用自定义 tiling 时，block_dims 之和最多为 {1}，当前为 {2}。请减少取值个数或减小取值。',
  ],
  ['none', '无'],
  ['values', '个值'],
  ['bytes', '字节'],
];
