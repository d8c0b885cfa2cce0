#include "core/json/write.h"

#include <math.h>
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

#define LARGEST_SAFE_INTEGER (UINT64_C(1) << 53)

/* A byte for each of a word's eight. */
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Whether all eight bytes are ASCII that needs no escape. Subtracting sets the top bit of any byte
 * that was less than what is taken from it. */
static inline bool is_plain(uint64_t word)
{
    uint64_t flags = word | (word - EACH_BYTE(' ')) | ((word ^ EACH_BYTE('"')) - EACH_BYTE(1)) |
                     ((word ^ EACH_BYTE('\\')) - EACH_BYTE(1));
    return !(flags & EACH_BYTE(0x80));
}

/* Copies `size` bytes from each end of a text, which covers one of up to twice that length. */
static inline bool copy_ends(char *to, const char *text, size_t length, size_t size)
{
    uint64_t head = EACH_BYTE('a'), tail = EACH_BYTE('a');
    memcpy(&head, text, size);
    memcpy(&tail, text + length - size, size);
    memcpy(to, &head, size);
    memcpy(to + length - size, &tail, size);
    return is_plain(head) && is_plain(tail);
}

/* Copies a text that needs no escapes, as keys and most values do. Otherwise it returns false. */
static inline bool copy_plain(char *to, const char *text, size_t length)
{
    for (; length > 16; to += 8, text += 8, length -= 8) {
        if (!copy_ends(to, text, 8, 8)) {
            return false;
        }
    }
    return length >= 8 ? copy_ends(to, text, length, 8)
                       : length >= 4 && copy_ends(to, text, length, 4);
}

static void add_escaped(Text *out, const char *text, size_t length)
{
    const char *copied = text, *end = text + length;
    for (const char *at = text; at < end; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\') {
            continue;
        }
        size_t size = utf8_character_length(at, (size_t)(end - at));
        if (size > 1) {
            at += size - 1;
            continue;
        }
        text_append(out, copied, (size_t)(at - copied));
        copied = at + 1;
        if (byte == '"' || byte == '\\' || byte == '\n') {
            text_append(out, (char[]){'\\', (char)(byte == '\n' ? 'n' : byte)}, 2);
        } else {
            text_printf(out, "\\u%04x", size == 0 ? 0xFFFDU : byte);
        }
    }
    text_append(out, copied, (size_t)(end - copied));
}

static inline void add_quoted(Text *out, const char *text)
{
    size_t length = strlen(text);
    bool fits = !out->failed && length + 2 < out->capacity - out->length;
    char *to = fits ? out->data + out->length : NULL;
    if (fits && copy_plain(to + 1, text, length)) {
        *to = '"';
        memcpy(to + 1 + length, "\"", sizeof "\"");
        out->length += length + 2;
        return;
    }
    text_append(out, "\"", 1);
    add_escaped(out, text, length);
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
    begin_value(out, key);
    text_append(out, "{", 1);
}

void close_object(Text *out)
{
    text_append(out, "}", 1);
}

void open_array(Text *out, const char *key)
{
    begin_value(out, key);
    text_append(out, "[", 1);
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
static inline void add_fixed(Text *out, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    char text[VALUE_TEXT_SIZE], *end = text + sizeof text, *at = end;
    if (decimals > 0) {
        for (; decimals > 0; decimals--, digits /= 10) {
            *--at = (char)('0' + digits % 10);
        }
        *--at = '.';
    }
    do {
        *--at = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0);
    text_append(out, at, (size_t)(end - at));
}

void put_uint(Text *out, const char *key, uint64_t value)
{
    begin_value(out, key);
    if (value > LARGEST_SAFE_INTEGER) {
        text_printf(out, "\"%ju\"", value);
    } else {
        add_fixed(out, value, 0);
    }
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
    static const double scales[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    assert(decimals >= 0 && (size_t)decimals < COUNT_OF(scales));
    double scale = scales[decimals], digits = round(value * scale);
    if (digits >= 0 && digits < (double)LARGEST_SAFE_INTEGER) {
        begin_value(out, key);
        add_fixed(out, (uint64_t)digits, decimals);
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
