#include "core/base/error.h"

#include <stdio.h>

#include "core/base/utf8.h"

void error_set(Error *error, ErrorKind kind, const char *field, const char *format, ...)
{
    Error fresh = {.kind = kind};
    error_set_field(&fresh, field);
    va_list arguments;
    va_start(arguments, format);
    message_vformat(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void error_set_field(Error *error, const char *field)
{
    snprintf(error->field, sizeof error->field, "%s", field ? field : "");
    utf8_drop_cut_characters(error->field);
}

void error_add(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vadd(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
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
