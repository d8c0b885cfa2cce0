#include "app/settings/warning.h"

#include <stdio.h>

void warning_print(const char *format, ...)
{
    fputs(translate("tilescope: warning: "), stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}
