#include "app/api/error_json.h"

#include "core/json/write.h"

void put_error(Text *out, const Error *error)
{
    static const char *const codes[] = {
        [ERROR_INVALID] = "invalid",
        [ERROR_UNSUPPORTED] = "unsupported",
        [ERROR_NOT_FOUND] = "not_found",
        [ERROR_METHOD_NOT_ALLOWED] = "method_not_allowed",
        [ERROR_CONFLICT] = "conflict",
        [ERROR_TOO_LARGE] = "too_large",
        [ERROR_UNAUTHORIZED] = "unauthorized",
        [ERROR_FORBIDDEN] = "forbidden",
        [ERROR_TIMEOUT] = "timeout",
        [ERROR_FULL] = "storage_full",
        [ERROR_BUSY] = "busy",
        [ERROR_INTERNAL] = "internal",
    };
    open_object(out, "error");
    put_string(out, "code", codes[error->kind]);
    put_string(out, "message", error->message);
    put_string(out, "field", error->field[0] ? error->field : NULL);
    if (error->line > 0) {
        put_uint(out, "line", (uint64_t)error->line);
        put_positive(out, "column", (uint64_t)error->column);
    }
    close_object(out);
}
