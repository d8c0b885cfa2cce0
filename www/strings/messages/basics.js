// The server's words on values, shapes, names and HTTP.

/** @type {import('./all.js').Translation[]} */
export const basics = [
  [
    'The shapes %s and %s do not broadcast: axis %d is %ju in x1 and %ju in x2. Make them equal, or one of them 1.',
    '形状 {1} 与 {2} 无法广播：第 {3} 轴在 x1 中为 {4}，在 x2 中为 {5}。请使两者相等，或其中之一为 1。',
  ],
  ['The request was abandoned. Send it again.', '请求已被放弃。请重新发送。'],
  [
    'This is not text in UTF-8, UTF-16 or GBK. Send the text file itself, not an archive or a workbook.',
    '这不是 UTF-8、UTF-16 或 GBK 文本。请发送文本文件本身，而非压缩包或工作簿。',
  ],
  ['Line %d, column %d: %s', '第 {1} 行，第 {2} 列：{3*}'],
  ['Line %d: %s', '第 {1} 行：{2*}'],
  [
    'The server is out of memory. Try again, or ask for less.',
    '服务器内存不足。请重试，或减小请求规模。',
  ],
  ['Unknown %s "%.60s".', '未知的 {1*}“{2}”。'],
  ['Use one of: %s.', '可选值：{1}。'],
  ['A shape has at most %d axes. Merge some.', '形状最多有 {1} 个轴。请合并部分轴。'],
  [
    'The shape has more than 2^56 elements. Use a smaller one.',
    '该形状的元素超过 2^56 个。请缩小形状。',
  ],
  [
    '"%.60s" is not a shape. Write whole numbers from 0 up, such as 8,2048 or 8x2048.',
    '“{1}”不是有效的形状。请写非负整数，例如 8,2048 或 8x2048。',
  ],
  [
    'The server could not write a temporary file: %s. Free some disk space, or set TMPDIR to a folder that it may write to.',
    '服务器无法写入临时文件：{1}。请释放磁盘空间，或将 TMPDIR 设为可写的目录。',
  ],
  [
    'The disk refused a write, so nothing was saved. Free some space or raise the quota, check that the disk works, and try again.',
    '磁盘拒绝了写入，因此未保存任何内容。请释放空间或提高配额，确认磁盘正常后重试。',
  ],
  [
    "The disk has no room for the index of the database's log. Free some space, and try again.",
    '磁盘空间不足，无法建立数据库日志的索引。请释放空间后重试。',
  ],
  [
    "Other uploads and backups hold the server's %ju MiB of temporary files. Try again shortly.",
    '服务器的 {1} MiB 临时文件空间已被其他上传和备份占用。请稍后重试。',
  ],
  [
    'The server keeps at most %d uploaded chips. Delete one.',
    '服务器最多保存 {1} 个上传的芯片。请先删除一个。',
  ],
  [
    'One kernel has more than %d values of Block Dim. Check that column.',
    '某个核函数的 Block Dim 取值超过 {1} 种。请检查该列。',
  ],
  [
    'The URL has more than %d segments and parameters. Use fewer.',
    'URL 的路径段和参数超过 {1} 个。请减少数量。',
  ],
  ['The path is too long. Use a shorter one.', '路径过长。请使用较短的路径。'],
  [
    'It is read-only. Allow writing to it, or name another file with --db.',
    '该文件是只读的。请允许写入，或用 --db 指定其他文件。',
  ],
  ['Cannot read %s: %s.', '无法读取 {1}：{2}。'],
  ['%s is not a regular file.', '{1} 不是普通文件。'],
  ['%s has %zu bytes; the limit is %zu.', '{1} 有 {2} 字节，上限为 {3} 字节。'],
  ['Reading %s failed part way.', '读取 {1} 中途失败。'],
  [
    '%s is not a time from %d on. Write it as 2026-03-01, 2026-03-01T08:30:00Z or 2026-03-01T16:30+08:00.',
    '{1} 不是 {2} 年及以后的有效时间。请写成 2026-03-01、2026-03-01T08:30:00Z 或 2026-03-01T16:30+08:00。',
  ],
  [
    '%.40s is beyond %s, which ends at %s. Write "inf" or "-inf" for an infinity, or choose a wider dtype.',
    '{1} 超出 {2} 的范围（最大为 {3}）。无穷大请写 "inf" 或 "-inf"，或选择更宽的 dtype。',
  ],
  [
    '%.40s does not fit %s, which holds whole numbers from %s to %s.',
    '{1} 无法用 {2} 表示，该类型只能容纳 {3} 到 {4} 的整数。',
  ],
  [
    '"%.40s" is not a number. Write a decimal number, "nan", "inf" or "-inf".',
    '“{1}”不是数字。请写十进制数、"nan"、"inf" 或 "-inf"。',
  ],
  [
    'This server needs its access token. Send it in the header Authorization: Bearer TOKEN.',
    '此服务器需要访问令牌。请在请求头 Authorization: Bearer TOKEN 中发送。',
  ],
  [
    "That is not this server's access token. Ask whoever runs the server for it.",
    '这不是此服务器的访问令牌。请向服务器的管理员索取。',
  ],
  [
    'This server does not answer to the name "%.100s". Use localhost, or add the name to allowed_hosts.',
    '此服务器不接受主机名“{1}”。请使用 localhost，或将该名称加入 allowed_hosts。',
  ],
  [
    "Another site's page may not use this server. Open its dashboard instead.",
    '其他网站的页面不能使用此服务器。请改为打开它的仪表盘。',
  ],
  [
    'A page from %.100s may not use this server. If that is its own address behind a proxy, pass the Host header on, or add the address to allowed_hosts.',
    '来自 {1} 的页面不能使用此服务器。如果这是它在代理之后的地址，请转发 Host 请求头，或将该地址加入 allowed_hosts。',
  ],
  [
    'allowed_hosts takes whole host names, as in tilescope.example.com, lab:8443. "%.*s" is not one.',
    'allowed_hosts 需要完整的主机名，例如 tilescope.example.com, lab:8443。“{1}”不是主机名。',
  ],
  [
    'This route reads nothing from the URL. Put "%.60s" in the JSON body.',
    '此接口不从 URL 读取参数。请将“{1}”放入 JSON 请求体。',
  ],
  ['This route takes no body. Send none.', '此接口不接受请求体。请不要发送。'],
  [
    "The upload has at least %ju bytes, and this server's limit is %ju. Send less, or raise --max-upload.",
    '上传内容至少有 {1} 字节，而此服务器的上限是 {2} 字节。请减少内容，或调大 --max-upload。',
  ],
  [
    "The body has at least %ju bytes, and this route's limit is %ju. Send less%s.",
    '请求体至少有 {1} 字节，而此接口的上限是 {2} 字节。请减少内容{3*}。',
  ],
  [', or send files in a form', '，或用表单发送文件'],
  [
    'The request was dropped before its turn, because the server is stopping or the connection was closed. Send it again.',
    '服务器正在停止或连接已关闭，请求在处理前被丢弃。请重新发送。',
  ],
  [
    'Part %zu of the form has no name. Give it one in double quotes, as in Content-Disposition: form-data; name="x1".',
    '表单的第 {1} 项没有名称。请用双引号给出名称，例如 Content-Disposition: form-data; name="x1"。',
  ],
  ['The form has more than %d parts. Send fewer.', '表单超过 {1} 项。请减少项数。'],
  [
    'A part of the form is encoded as %.40s. Send its bytes as they are.',
    '表单中有一项使用了 {1} 编码。请直接发送原始字节。',
  ],
  [
    'The multipart form is cut off, or its boundary is not the one in Content-Type. Send it again, and let the client write that header, as curl -F does.',
    'multipart 表单被截断，或其 boundary 与 Content-Type 中的不一致。请重新发送，并像 curl -F 那样由客户端生成该请求头。',
  ],
  [
    'This needs at least %ju MiB of memory, and the server has %ju MiB for all its work. Ask for less, or raise --max-memory.',
    '此请求至少需要 {1} MiB 内存，而服务器用于全部工作的内存为 {2} MiB。请减小请求规模，或调大 --max-memory。',
  ],
  [
    "This needs at least %ju MiB of memory, and other work holds too much of the server's %ju MiB. Try again shortly.",
    '此请求至少需要 {1} MiB 内存，而服务器的 {2} MiB 已被其他工作占用过多。请稍后重试。',
  ],
  [
    'The server has its limit of %u open connections. Try again shortly.',
    '服务器的连接数已达上限 {1}。请稍后重试。',
  ],
  [
    'The request was not done within %u seconds, so it was stopped. Ask for less, try when the server is less busy, or raise --request-seconds.',
    '请求未能在 {1} 秒内完成，已被终止。请减小请求规模、在服务器空闲时重试，或调大 --request-seconds。',
  ],
  [
    'The request did not arrive in time: it may stall for %u seconds, and take %u in all. Send it over a faster link, or raise --request-seconds.',
    '请求未能及时送达：最多可停顿 {1} 秒，总共最多 {2} 秒。请换用更快的网络，或调大 --request-seconds。',
  ],
  ['Cannot start %u worker threads.', '无法启动 {1} 个工作线程。'],
  ['The server is stopping. Try again when it is back.', '服务器正在停止。请在其恢复后重试。'],
  [
    'The server is busy with %u other requests of this kind. Try again shortly.',
    '服务器正忙于另外 {1} 个同类请求。请稍后重试。',
  ],
  [
    'This path does not take %.20s. Use one of: %s.',
    '此路径不支持 {1}。可用的方法：{2}。',
  ],
  ['There is nothing at %s.', '路径 {1} 不存在。'],
  ['Did you mean %s?', '是否想写 {1}？'],
  [
    'The dashboard is at /, and the API is under /api/v1.',
    '仪表盘位于 /，API 位于 /api/v1 之下。',
  ],
  [
    'The URL has a %% without two hexadecimal digits after it. Write %%25 for a percent sign.',
    'URL 中有一个 % 后面没有两位十六进制数。百分号请写成 %25。',
  ],
  ['The URL holds a NUL (%%00). Remove it.', 'URL 中含有 NUL（%00）。请删除。'],
  [
    'The URL is not valid UTF-8. Encode text as UTF-8 before escaping it.',
    'URL 不是有效的 UTF-8。请先将文本编码为 UTF-8 再转义。',
  ],
];
