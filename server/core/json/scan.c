#include "core/json/scan.h"

#include <string.h>

#include "core/base/encoding.h"
#include "core/base/utf8.h"

/* What cJSON allocates beside the text itself, with malloc's overhead. */
enum {
    BYTES_PER_VALUE = 80,
    BYTES_PER_STRING = 32,
};

/* The length of the string that starts at a quote, or of the rest if it is never closed. */
static bool measure_string(const char *start, size_t *length, Error *error)
{
    const char *at = start + 1;
    while (*(at += strcspn(at, "\"\\")) == '\\') {
        if (strncmp(at, "\\u0000", 6) == 0) {
            return FAIL(error, ERROR_INVALID, NULL, "A string holds \\u0000. Remove it.");
        }
        /* cJSON would take it for \u0000, and end the string there. */
        if (at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") < 4) {
            return FAIL(error, ERROR_INVALID, NULL,
                        "A string holds \\u without four hexadecimal digits after it. Write "
                        "\\\\ for a backslash.");
        }
        at += at[1] ? 2 : 1;
    }
    *length = (size_t)(at - start) + (*at == '"');
    return true;
}

static bool needs_quotes(const char *word, size_t length)
{
    static const char *const specials[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < sizeof specials / sizeof *specials; i++) {
        if (strlen(specials[i]) == length && memcmp(word, specials[i], length) == 0) {
            return true;
        }
    }
    /* A double holds any 15 digits. */
    size_t plain = strspn(word, "-0123456789.");
    return plain > 0 && (length > 15 || plain < length) &&
           strspn(word, "+-0123456789.eE") == length;
}

static bool scan(const char *text, Lease *lease, Text *out, Error *error)
{
    const char *copied = text;
    size_t depth = 0, values = 0, strings = 0, length = 0;
    for (const char *at = text; *at; at += length) {
        length = strcspn(at, "\"[]{},: \t\r\n");
        if (length > 0 && needs_quotes(at, length)) {
            text_append(out, copied, (size_t)(at - copied));
            text_printf(out, "\"%.*s\"", (int)length, at);
            copied = at + length;
            strings++;
        } else if (*at == '"' && !measure_string(at, &length, error)) {
            return false;
        }
        length += length == 0;
        depth += *at == '[' || *at == '{';
        depth -= depth > 0 && (*at == ']' || *at == '}');
        values += *at == ',' || *at == '[' || *at == '{';
        strings += *at == '"';
        if (depth > MAX_JSON_DEPTH) {
            return FAIL(error, ERROR_INVALID, NULL, "The JSON nests more than %d levels deep.",
                        MAX_JSON_DEPTH);
        }
        if (values > MAX_JSON_VALUES) {
            return FAIL(error, ERROR_TOO_LARGE, NULL,
                        "The JSON holds more than %d values. Send large tensors as .npy or .bin "
                        "files.",
                        MAX_JSON_VALUES);
        }
    }
    text_add(out, copied);
    return (!out->failed || FAIL_NO_MEMORY(error)) &&
           lease_take(lease, out->length + values * BYTES_PER_VALUE + strings * BYTES_PER_STRING,
                      error);
}

bool json_scan(const char *text, size_t size, Lease *lease, Text *out, Error *error)
{
    /* JSON starts in ASCII, so anything else is a byte order mark or a wide encoding. */
    bool marked = size >= 2 && (text[0] & 0x80 || !text[0] || !text[1]);
    if (!marked && (memchr(text, '\0', size) || !utf8_is_valid(text, size))) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The body is not UTF-8 text. Save the JSON as UTF-8; on Windows, run chcp "
                    "65001 first.");
    }
    if (!lease_take(lease, marked ? 3 * size : size, error)) {
        return false;
    }
    Text decoded = {0};
    bool scanned = marked ? encoding_decode(text, size, NULL, NULL, &decoded, error) &&
                                scan(text_string(&decoded), lease, out, error)
                          : scan(text, lease, out, error);
    text_free(&decoded);
    return scanned;
}
