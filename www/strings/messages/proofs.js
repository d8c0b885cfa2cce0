// The server's words on proofs and their counterexamples.

/** @type {import('./all.js').Translation[]} */
export const proofs = [
  ['NE is false on NaN', '遇到 NaN 时 NE 为假'],
  ['it is clamped', '被钳位'],
  ['it wraps', '发生回绕'],
  ['it is rounded', '被舍入'],
  ['it overflows', '发生溢出'],
  ['it saturates', '发生饱和'],
  [
    'The result should be %.20Lg, but %s, giving %s.',
    '结果应为 {1}，但{2*}，得到 {3}。',
  ],
  [
    'It makes a NaN of an infinity, and the answer is lost with it.',
    '这一步把无穷大变成了 NaN，答案随之丢失。',
  ],
  [
    'It turns a NaN into an ordinary value, which leads to the wrong answer.',
    '这一步把 NaN 变成了普通数值，导致答案错误。',
  ],
  [
    'Ordinary pairs whose answer is %ju all come to %s here, but this one gives %s.',
    '答案为 {1} 的普通输入对在这一步都得到 {2}，而这一对得到 {3}。',
  ],
  [
    'No step loses anything, and ordinary pairs fail too: the recipe computes something other than this operator.',
    '各步都没有损失，且普通输入对也会出错：该指令序列计算的并不是这个算子。',
  ],
  [
    '%s has too many pairs to search. Use the engine auto or solver.',
    '{1} 的输入对太多，无法穷举。请将 engine 设为 auto 或 solver。',
  ],
  ['The proof was cancelled.', '证明已取消。'],
  [
    'The search found a wrong pair that a replay does not confirm.',
    '穷举找到了一对出错的输入，但重放未能复现。',
  ],
  [
    'The time limit ended the search before every pair had run.',
    '已到时间上限，尚未穷举完所有输入对。',
  ],
  [
    'The solver found a pair, with the bits 0x%jx and 0x%jx, that a replay does not confirm.',
    '求解器找到了位模式为 0x{1} 和 0x{2} 的一对输入，但重放未能复现。',
  ],
  ['The solver answered "%.*s".', '求解器的回答是“{1}”。'],
  ['The solver did not answer within the time limit.', '求解器未在时间上限内给出结果。'],
  [
    'The solver "%.80s" is missing or cannot be started. Install Z3 (apt install z3), or name it with --z3.',
    '求解器“{1}”不存在或无法启动。请安装 Z3（apt install z3），或用 --z3 指定。',
  ],
  ['The solver ran out of its %ju MiB of memory.', '求解器用尽了 {1} MiB 内存。'],
  ['The solver was ended by signal %d.', '求解器被信号 {1} 终止。'],
  ['The solver could not be started: %s.', '无法启动求解器：{1}。'],
];
