/* Warnings for the person who starts the program. */
#pragma once

#include "core/base/message.h"

/* Prints one line on stderr. Pass the format through translate(). */
void warning_print(const char *format, ...) PRINTF_LIKE(1);
