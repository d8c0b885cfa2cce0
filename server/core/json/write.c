#include "core/json/write.h"

#include <math.h>
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

#define LARGEST_SAFE_INTEGER (UINT64_C(1) << 53)

static void add_quoted(Text *out, const char *text)
{
    const char *copied = text, *at = text;
    text_append(out, "\"", 1);
    for (; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\') {
            continue;
        }
        size_t length = utf8_character_length(at, strnlen(at, 4));
        if (length > 1) {
            at += length - 1;
            continue;
        }
        text_append(out, copied, (size_t)(at - copied));
        copied = at + 1;
        if (byte == '"' || byte == '\\' || byte == '\n') {
            text_append(out, (char[]){'\\', (char)(byte == '\n' ? 'n' : byte)}, 2);
        } else {
            text_printf(out, "\\u%04x", length == 0 ? 0xFFFDU : byte);
        }
    }
    text_append(out, copied, (size_t)(at - copied));
    text_append(out, "\"", 1);
}

/* What must come before a value: a comma unless it is its container's first, and its key. */
static void begin_value(Text *out, const char *key)
{
    if (out->length > 0 && out->data[out->length - 1] != '[' && out->data[out->length - 1] != '{') {
        text_append(out, ",", 1);
    }
    if (key) {
        add_quoted(out, key);
        text_append(out, ":", 1);
    }
}

void put_json(Text *out, const char *key, const char *json)
{
    begin_value(out, key);
    text_add(out, json);
}

void open_object(Text *out, const char *key)
{
    put_json(out, key, "{");
}

void close_object(Text *out)
{
    text_append(out, "}", 1);
}

void open_array(Text *out, const char *key)
{
    put_json(out, key, "[");
}

void close_array(Text *out)
{
    text_append(out, "]", 1);
}

void put_null(Text *out, const char *key)
{
    put_json(out, key, "null");
}

void put_bool(Text *out, const char *key, bool value)
{
    put_json(out, key, value ? "true" : "false");
}

void put_string(Text *out, const char *key, const char *value)
{
    if (!value) {
        put_null(out, key);
        return;
    }
    begin_value(out, key);
    add_quoted(out, value);
}

/* `digits` with a point before the last `decimals` of them. Replies are mostly such numbers, and
 * printf would take most of a sweep's time. */
static const char *format_fixed(uint64_t digits, int decimals, char text[VALUE_TEXT_SIZE])
{
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    char *at = text + VALUE_TEXT_SIZE;
    *--at = '\0';
    do {
        *--at = (char)('0' + digits % 10);
        digits /= 10;
        if (--decimals == 0) {
            *--at = '.';
        }
    } while (digits > 0 || decimals >= 0);
    return at;
}

void put_uint(Text *out, const char *key, uint64_t value)
{
    char text[VALUE_TEXT_SIZE];
    (value > LARGEST_SAFE_INTEGER ? put_string : put_json)(out, key, format_fixed(value, 0, text));
}

void put_positive(Text *out, const char *key, uint64_t value)
{
    if (value == 0) {
        put_null(out, key);
    } else {
        put_uint(out, key, value);
    }
}

void put_number(Text *out, const char *key, double value)
{
    char text[VALUE_TEXT_SIZE] = "null";
    if (!signbit(value) && value < 1e15 && value == (double)(uint64_t)value) {
        put_uint(out, key, (uint64_t)value);
        return;
    }
    if (isfinite(value)) {
        double_format(value, text);
    }
    put_json(out, key, text);
}

void put_rounded(Text *out, const char *key, double value, int decimals)
{
    assert(decimals >= 0 && decimals <= 15);
    double scale = 1;
    for (int i = 0; i < decimals; i++) {
        scale *= 10;
    }
    double digits = round(value * scale);
    char text[VALUE_TEXT_SIZE];
    if (digits >= 0 && digits < (double)LARGEST_SAFE_INTEGER) {
        put_json(out, key, format_fixed((uint64_t)digits, decimals, text));
    } else {
        put_number(out, key, digits / scale);
    }
}

void put_value(Text *out, const char *key, Bits bits, DType dtype)
{
    if (!dtype_is_signed(dtype)) {
        put_uint(out, key, bits);
        return;
    }
    char text[VALUE_TEXT_SIZE];
    value_format(bits, dtype, text);
    bool is_number = dtype_is_float(dtype) ? isfinite(value_to_double(bits, dtype))
                                           : smaller(bits, 0 - bits) <= LARGEST_SAFE_INTEGER;
    (is_number ? put_json : put_string)(out, key, text);
}

void put_shape(Text *out, const char *key, const Shape *shape)
{
    open_array(out, key);
    for (int i = 0; i < shape->rank; i++) {
        put_uint(out, NULL, shape->axes[i]);
    }
    close_array(out);
}
