// The server's words on methods and pasted source.

/** @type {import('./all.js').Translation[]} */
export const recipes = [
  [
    '%s reads %s before anything has written it. Write it first.',
    '{1} 读取了尚未写入的 {2}。请先写入。',
  ],
  ['Or is it an input?', '或者它是输入？'],
  [
    '%s reads %s as values, but Compare left one bit per element in it. Turn it into values with Select.',
    '{1} 将 {2} 当作数值读取，但 Compare 写入其中的是每元素一个比特。请用 Select 将其转为数值。',
  ],
  [
    '%s takes %s as its mask, but it holds values. Write the mask with Compare.',
    '{1} 将 {2} 用作掩码，但其中存的是数值。请用 Compare 生成掩码。',
  ],
  [
    '%s mixes types: %s is %s and %s is %s. Cast one of them first.',
    '{1} 混用了类型：{2} 是 {3}，而 {4} 是 {5}。请先对其中之一做 Cast。',
  ],
  [
    '%s writes to uint8_t or int8_t, but %s is %s. Give it a uint8_t tensor.',
    '{1} 的输出须为 uint8_t 或 int8_t，但 {2} 是 {3}。请改用 uint8_t 张量。',
  ],
  [
    "The output %s is left with Compare's one bit per element. Add Select and Cast to make a byte of each.",
    '输出 {1} 中仍是 Compare 写入的每元素一个比特。请加上 Select 和 Cast，转为每元素一个字节。',
  ],
  [
    'Nothing writes the output %s. End with an instruction that does.',
    '没有指令写入输出 {1}。请以一条写入它的指令结尾。',
  ],
  ['It takes: %s.', '支持的类型：{1}。'],
  [
    '%s has no Cast from %s to %s with %s. Use one of: %s.',
    '{1} 不支持以 {4} 从 {2} Cast 到 {3}。可选值：{5}。',
  ],
  ['%s has no Cast from %s to %s.', '{1} 不支持从 {2} Cast 到 {3}。'],
  ['It casts %s only to: %s.', '{1} 只能转换为：{2}。'],
  [
    '%s has no Select with a mask bit for every element. Compute the result with arithmetic.',
    '{1} 不支持每个元素对应一个掩码比特的 Select。请用算术运算得出结果。',
  ],
  [
    '%s has no %s %s for %s, only EQ. To order them, take Max first and Compare that with EQ.',
    '{1} 不支持 {4} 的 {2} {3}，只支持 EQ。要比较大小，请先取 Max，再用 Compare 的 EQ 模式比较。',
  ],
  ['%s has no %s for %s.', '{1} 不支持 {3} 的 {2}。'],
  [
    'Duplicate the scalar and use %s.',
    '请用 Duplicate 将标量填充为张量，再使用 {1}。',
  ],
  ['Take the Max of the tensor and its negation.', '请对该张量及其相反数取 Max。'],
  [
    '%.40s is not a number, or is too large for its type. Write one such as 1, 0x7FFF, 0.5f or 0x1p-24.',
    '{1} 不是数字，或超出其类型的范围。请写成 1、0x7FFF、0.5f 或 0x1p-24 这样的形式。',
  ],
  [
    '%.9g is beyond %s, which ends at %.9g. Apply it in several steps, compute in a wider type, or write INFINITY.',
    '{1} 超出 {2} 的范围（最大为 {3}）。请分多步运算、改用更宽的类型，或写 INFINITY。',
  ],
  [
    'This operator takes only integers. Cast its operands.',
    '此运算符只接受整数。请转换其操作数的类型。',
  ],
  ['This divides an integer by zero. Change the divisor.', '此处发生整数除以零。请修改除数。'],
  [
    'This overflows %s. Compute it in a wider type.',
    '此处超出 {1} 的范围。请用更宽的类型计算。',
  ],
  [
    '%s can be shifted by 0 to %u bits. For 64 bits, write 1LL << n.',
    '{1} 只能移位 0 到 {2} 位。64 位请写 1LL << n。',
  ],
  ['This comment never ends. Close it with */.', '此注释没有结束。请用 */ 闭合。'],
  ['This quotation does not end on its line. Close it.', '此引号未在本行内闭合。请补上。'],
  [
    'The byte 0x%02X cannot stand in code. Remove it.',
    '代码中不能出现字节 0x{1}。请删除。',
  ],
  [
    '"%.*s" can stand only in a comment. Write code in ASCII, with half-width punctuation.',
    '“{1}”只能出现在注释中。代码请使用 ASCII 字符和半角标点。',
  ],
  ['%s is one method too many.', '方法数量已达上限，无法加入 {1}。'],
  ['These methods work here: %s.', '此处可用的方法：{1}。'],
  [
    'There is no %s for %s on %s. Choose another dtype.',
    '{3} 上没有适用于 {2} 的 {1}。请选择其他 dtype。',
  ],
  ['The method %s does not compute %s for %s.', '方法 {1} 不能计算 {3} 的 {2}。'],
  [
    '%s has no Cast from bfloat16, and no instruction that computes in it. Use float16 or float32, or a chip such as Ascend910B1.',
    '{1} 不支持从 bfloat16 做 Cast，也没有以该类型计算的指令。请使用 float16 或 float32，或改用 Ascend910B1 等芯片。',
  ],
  [
    '%s knows only the saturating mode. Leave out saturate, or set it to true.',
    '{1} 只有饱和模式。请去掉 saturate，或将其设为 true。',
  ],
  [
    'This condition cannot be modelled, as the value of %.*s is not known. If it is a constant or a type, paste its definition above the body. If it is known only at run time, keep just the branch to be checked.',
    '{1} 的值未知，无法对此条件建模。如果它是常量或类型，请将其定义粘贴到函数体上方。如果运行时才能确定，请只保留要检查的分支。',
  ],
  [
    'This is a second function. Paste only Compute(), with the bodies of those that it calls written out.',
    '这是第二个函数。请只粘贴 Compute()，并将它调用的函数展开写入。',
  ],
  [
    'This static_assert fails for %s. Choose a dtype that it allows.',
    '此 static_assert 对 {1} 不成立。请选择它允许的 dtype。',
  ],
  [
    'A loop cannot be modelled. The plan loops over the tiles, so paste what is done to one tile, as vector instructions.',
    '无法对循环建模。Tile 的循环由切分方案负责，请只粘贴处理单个 Tile 的矢量指令。',
  ],
  [
    'A %.*s cannot be modelled. Paste only Compute() and its constants.',
    '无法对 {1} 建模。请只粘贴 Compute() 及其常量。',
  ],
  [
    'Masks and repeats cannot be modelled. Give each instruction a count.',
    '无法对 mask 和 repeat 建模。请为每条指令传入 count。',
  ],
  [
    '"%.*s" cannot be modelled here. A recipe runs straight through, and branches only with an if that the type decides.',
    '此处无法对“{1}”建模。指令序列须顺序执行，只能使用由类型决定的 if 分支。',
  ],
  ['an instruction or a declaration', '指令或声明'],
  ['a statement', '语句'],
  [
    'Say which tensors are x1, x2 and y in the field names, as in {"x1": "xLocal", "x2": "yLocal", "y": "zLocal"}.',
    '请在 names 字段中指明哪些张量是 x1、x2 和 y，例如 {"x1": "xLocal", "x2": "yLocal", "y": "zLocal"}。',
  ],
  [
    'The plan makes the copies. Paste only Compute(); to copy within UB, take Max(dst, a, a).',
    '数据搬运由切分方案负责。请只粘贴 Compute()；在 UB 内复制可用 Max(dst, a, a)。',
  ],
  [
    'Leave it out, and give each instruction a count.',
    '请将其去掉，并为每条指令传入 count。',
  ],
  ['Write %.*s(%s, count).', '请写成 {1}({2}, count)。'],
  [
    'A mask that is set outside the call cannot be modelled.',
    '无法对在调用之外设置的 mask 建模。',
  ],
  [
    '%.*s mixes types: its template argument is %s and %s is %s. Make them agree.',
    '{1} 混用了类型：模板参数是 {2}，而 {3} 是 {4}。请保持一致。',
  ],
  ['An argument is missing.', '缺少参数。'],
  ['This is not its mode.', '这不是该指令的模式。'],
  [
    'Use SELMODE::VSEL_TENSOR_%s_MODE.',
    '请使用 SELMODE::VSEL_TENSOR_{1}_MODE。',
  ],
  [
    "VSEL_CMPMASK_SPR cannot be modelled: it reuses the first repeat's mask for every repeat.",
    '无法对 VSEL_CMPMASK_SPR 建模：它在每次迭代中都重复使用第一次迭代的掩码。',
  ],
  ['This mode does not fit the argument before it.', '此模式与它前面的参数不匹配。'],
  [
    'Select would overwrite its mask while reading it. Write to another tensor.',
    'Select 会在读取掩码的同时将其覆盖。请写入另一个张量。',
  ],
  [
    'The form with a mask and repeats cannot be modelled.',
    '无法对带 mask 和 repeat 参数的形式建模。',
  ],
  ['Unknown instruction "%s".', '未知指令“{1}”。'],
  [
    'The instructions are: %s. If it is a function of yours, paste its body here.',
    '可用的指令：{1}。如果它是自定义函数，请将其函数体粘贴到此处。',
  ],
  [
    '%.*s is a macro with parameters, which is not expanded. Write it out.',
    '{1} 是带参数的宏，不会被展开。请手动展开。',
  ],
  ['%.*s cannot be modelled.', '无法对 {1} 建模。'],
  ['a name', '名称'],
  [
    'The array %.*s cannot be modelled. Give each tensor a name, and each call a count in place of a mask.',
    '无法对数组 {1} 建模。请为每个张量单独命名，并在每次调用中用 count 代替 mask。',
  ],
  [
    '%.*s is a second name for something, which cannot be modelled. Use the first name.',
    '{1} 是别名，无法建模。请使用原来的名称。',
  ],
  [
    '%.*s cannot be assigned to. Declare a new variable.',
    '不能给 {1} 赋值。请声明新的变量。',
  ],
  [
    'A mode and a number cannot stand in for each other. Check the order of the arguments, and write a mode by its name.',
    '模式和数字不能互相代替。请检查参数顺序，并用名称来写模式。',
  ],
  [
    '"%.*s" inside an expression cannot be modelled. Make it a statement.',
    '无法对表达式内部的“{1}”建模。请将其写成单独的语句。',
  ],
  ['a value', '值'],
  ['Unknown %.*s "%.*s". Use one of: %s.', '未知的 {1*}“{2}”。可选值：{3}。'],
  [
    "This limit is not known. A tensor's type has max, min and lowest, and a float type also infinity, quiet_NaN, denorm_min and epsilon.",
    '无法识别此极限值。张量的类型有 max、min 和 lowest，浮点类型还有 infinity、quiet_NaN、denorm_min 和 epsilon。',
  ],
  ['The size of a mode is not known.', '模式的大小未知。'],
  ['The value of %.*s is not known.', '{1} 的值未知。'],
  [
    'The value of %.*s is not known, as it depends on %.*s (line %d).',
    '{1} 的值未知，因为它依赖于 {2}（第 {3} 行）。',
  ],
  [
    'Functions, and macros with parameters, are not evaluated. Write the value.',
    '函数和带参数的宏不会被求值。请直接写出数值。',
  ],
  [
    'If it is a constant, paste its definition above the body. A value that is known only at run time cannot be modelled.',
    '如果它是常量，请将其定义粘贴到函数体上方。运行时才能确定的值无法建模。',
  ],
  [
    'names.%s must be the name of a tensor in source, such as "xLocal", in at most %d characters.',
    'names.{1} 必须是 source 中某个张量的名称，例如 "xLocal"，且不超过 {2} 个字符。',
  ],
  [
    '%s cannot be both %s and %s. Give each a tensor of its own.',
    '{1} 不能既是 {2} 又是 {3}。请各用一个张量。',
  ],
  [
    'Two tensors are called %s, so either could be %s. Rename one.',
    '有两个张量都名为 {1}，无法确定哪个是 {2}。请重命名其中一个。',
  ],
  [
    'names.%s is "%s", but for this dtype the source has no such tensor. Check its spelling.',
    'names.{1} 是“{2}”，但在此 dtype 下源码中没有这个张量。请检查拼写。',
  ],
  ['Either %.*s or %.*s could be the first input.', '{1} 和 {2} 都可能是第一个输入。'],
  ['Either %s or %s could be the output.', '{1} 和 {2} 都可能是输出。'],
  [
    '%.*s comes from DeQue, but is neither x1 nor x2, and a kernel has just those inputs.',
    '{1} 来自 DeQue，却既不是 x1 也不是 x2，而核函数只有这两个输入。',
  ],
  [
    '%.*s goes to EnQue, but is not y. A kernel has one output, with a buffer of its own.',
    '{1} 被传给 EnQue，却不是 y。核函数只有一个输出，且须有独立的缓冲区。',
  ],
  [
    'The output %s is declared %s, but %s gives a byte per element. Declare it uint8_t, int8_t or bool, and Cast into it.',
    '输出 {1} 被声明为 {2}，但 {3} 的结果是每元素一个字节。请声明为 uint8_t、int8_t 或 bool，并用 Cast 写入。',
  ],
  [
    'The %s %s is declared %s, but dtype is %s. Change one of them, or declare it with T.',
    '{1*} {2} 被声明为 {3}，但 dtype 是 {4}。请修改其中之一，或用 T 声明。',
  ],
  [
    "Only DeQue, AllocTensor, EnQue, FreeTensor and a TBuf's Get are known.",
    '只能识别 DeQue、AllocTensor、EnQue、FreeTensor 和 TBuf 的 Get。',
  ],
  [
    'It gives one buffer two names. Convert the values with Cast.',
    '它使一个缓冲区有了两个名称。请用 Cast 转换数值。',
  ],
  [
    'It takes a buffer at an offset. Give each tensor a TBuf of its own.',
    '它按偏移取用缓冲区。请为每个张量分配独立的 TBuf。',
  ],
  [
    'It works on one element, and a recipe treats all alike. Use vector instructions.',
    '它只处理单个元素，而指令序列对所有元素一视同仁。请使用矢量指令。',
  ],
  [
    'Here its tensor has no name. Declare one with it first.',
    '此处的张量没有名称。请先用它声明一个张量。',
  ],
  [
    'The offset into %.*s cannot be modelled. Use whole tensors, each with a buffer of its own.',
    '无法对 {1} 的偏移建模。请使用完整的张量，并各用独立的缓冲区。',
  ],
  [
    '%.*s is a tensor, which cannot stand here. Tensors are only the operands of instructions, as in Add(dst, a, b, count) and Adds(dst, a, scalar, count).',
    '{1} 是张量，不能出现在此处。张量只能作为指令的操作数，例如 Add(dst, a, b, count) 和 Adds(dst, a, scalar, count)。',
  ],
  ['a tensor', '张量'],
  [
    '%.*s is not a known tensor. Declare it, as in "LocalTensor<half> %.*s;". Or is it an input or the output?',
    '{1} 不是已知的张量。请先声明，例如“LocalTensor<half> {2};”。或者它是输入或输出？',
  ],
  [
    '%.*s was freed on line %d. Call FreeTensor after its last use.',
    '{1} 已在第 {2} 行释放。请在最后一次使用之后再调用 FreeTensor。',
  ],
  [
    'Which buffer this is cannot be told. Call %.*s on a queue or TBuf by its own name.',
    '无法判断这是哪个缓冲区。请直接通过队列或 TBuf 自身的名称调用 {1}。',
  ],
  [
    '%.*s and %s (line %d) are two names for one buffer, %.*s, which cannot be modelled. Use one name, or a buffer for each.',
    '{1} 和 {2}（第 {3} 行）是同一缓冲区 {4} 的两个名称，无法建模。请只用一个名称，或各用一个缓冲区。',
  ],
  [
    '%.*s and %.*s are two names for one buffer, which cannot be modelled. Use one of them throughout.',
    '{1} 和 {2} 是同一缓冲区的两个名称，无法建模。请始终使用其中一个。',
  ],
  [
    "This value for %.*s cannot be modelled. A tensor comes from DeQue, AllocTensor or a TBuf's Get, and is written by calls such as Add(dst, a, b, count).",
    '无法对赋给 {1} 的这个值建模。张量须来自 DeQue、AllocTensor 或 TBuf 的 Get，并由 Add(dst, a, b, count) 这样的调用写入。',
  ],
  [
    'This offset cannot be modelled. Give each tensor a buffer of its own.',
    '无法对此偏移建模。请为每个张量分配独立的缓冲区。',
  ],
  [
    '%.*s holds %s, but %.*s gives %s. Make them agree.',
    '{1} 的类型是 {2}，但 {3} 返回的是 {4}。请保持一致。',
  ],
  ['%.*s has a meaning already. Rename the tensor.', '{1} 已有其他含义。请重命名该张量。'],
  [
    '%.*s would name a second buffer, which cannot be modelled. Give this one a new name.',
    '{1} 将指向第二个缓冲区，无法建模。请为其另取名称。',
  ],
  [
    'A char may be signed or not. Write int8_t or uint8_t.',
    'char 是否有符号并不确定。请写 int8_t 或 uint8_t。',
  ],
  ['a type', '类型'],
  [
    'Unknown type "%.*s". Define it above the body, as in "using %.*s = half;". T is the type of the inputs.',
    '未知类型“{1}”。请在函数体上方定义，例如“using {2} = half;”。T 表示输入的类型。',
  ],
  [
    'A tensor cannot hold %.*s. Use half, float or an integer type.',
    '张量不能存放 {1}。请使用 half、float 或整数类型。',
  ],
  ['Expected %s, but the source ends here.', '此处应为{1*}，但源码已结束。'],
  ['Expected %s, not "%.*s".', '此处应为{1*}，而不是“{2}”。'],
  [
    'Blocks and expressions nest more than %d deep here. Flatten them.',
    '此处的代码块和表达式嵌套超过 {1} 层。请减少嵌套。',
  ],
  [
    '%.*s is already declared on line %d. Rename one of them.',
    '{1} 已在第 {2} 行声明。请重命名其中一个。',
  ],
  [
    'More than %d names are declared. Leave out the unused ones.',
    '声明的名称超过 {1} 个。请去掉未使用的。',
  ],
  [
    'Macros may nest %d deep and expand to %d KiB in all. Use constexpr constants.',
    '宏最多嵌套 {1} 层，展开后合计不超过 {2} KiB。请使用 constexpr 常量。',
  ],
  ["Expected the macro's name.", '此处应为宏的名称。'],
  [
    'There are more than %d macros. Leave out the unused ones.',
    '宏超过 {1} 个。请去掉未使用的。',
  ],
  [
    "#%.*s cannot be modelled, as the compiler's own macros are not known. Keep only the lines that apply, or choose by type with if constexpr.",
    '编译器自带的宏未知，无法对 #{1} 建模。请只保留生效的行，或用 if constexpr 按类型选择。',
  ],
  ['This "%c" closes nothing. Remove it.', '这个“{1}”没有与之配对的左括号。请删除。'],
  ['This "%c" is never closed. Add its "%c".', '这个“{1}”没有闭合。请补上“{2}”。'],
  [
    'The source is longer than %d KiB. Paste only Compute() and its constants.',
    '源码超过 {1} KiB。请只粘贴 Compute() 及其常量。',
  ],
  [
    'There are more than %d tensors, and a kernel can have only %d buffers. Reuse some.',
    '张量超过 {1} 个，而核函数最多只能有 {2} 个缓冲区。请复用一部分。',
  ],
  [
    'The name "%s..." is longer than %d bytes. Shorten it.',
    '名称“{1}...”超过 {2} 字节。请缩短。',
  ],
  ['A recipe has at most %d instructions.', '指令序列最多包含 {1} 条指令。'],
  ['input', '输入'],
  ['output', '输出'],
];
