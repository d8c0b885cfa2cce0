#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/encoding.h"

void error_set(Error *error, ErrorKind kind, const char *field, const char *format, ...)
{
    Error fresh = {.kind = kind};
    snprintf(fresh.field, sizeof fresh.field, "%s", field ? field : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    utf8_drop_cut_characters(fresh.field);
    utf8_drop_cut_characters(fresh.message);
    *error = fresh;
}

void error_add(Error *error, const char *format, ...)
{
    char sentence[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);

    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, " %s", sentence);
    utf8_drop_cut_characters(error->message + used);
}

void error_locate(Error *error, int line, int column)
{
    if (column > 0) {
        error_set(error, error->kind, error->field, "Line %d, column %d: %s", line, column,
                  error->message);
    } else {
        error_set(error, error->kind, error->field, "Line %d: %s", line, error->message);
    }
    error->line = line;
    error->column = column;
}
