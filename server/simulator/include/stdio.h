/* In a kernel, printf is the chip's own. A call with only a format would choose the C library's, so
 * that one is declared under another name. */
#pragma GCC system_header

#ifdef __aicore__
#define printf ts_library_printf
#include_next <stdio.h>
#undef printf
#else
#include_next <stdio.h>
#endif
