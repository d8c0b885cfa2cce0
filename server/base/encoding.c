#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/arithmetic.h"

size_t utf8_character_length(const char *bytes, size_t available)
{
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *at = (const unsigned char *)bytes;
    if (available == 0 || at[0] < 0x80) {
        return available > 0;
    }
    size_t length = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC0 || at[0] > 0xF4 || length > available) {
        return 0;
    }
    uint32_t code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool utf8_is_valid(const char *bytes, size_t length)
{
    for (size_t at = 0, step = 0; at < length; at += step) {
        step = utf8_character_length(bytes + at, length - at);
        if (step == 0) {
            return false;
        }
    }
    return true;
}

void utf8_drop_cut_characters(char *text)
{
    char *to = text;
    for (const char *from = text; *from;) {
        unsigned char lead = (unsigned char)*from;
        size_t needed = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1, present = 1;
        while (present < needed && (from[present] & 0xC0) == 0x80) {
            present++;
        }
        for (size_t i = 0; present == needed && i < present; i++) {
            *to++ = from[i];
        }
        from += present;
    }
    *to = '\0';
}

const char *encoding_wide(const char *bytes, size_t length)
{
    if (length >= 4 && memcmp(bytes, "\xFF\xFE\0\0", 4) == 0) {
        return "UTF-32LE";
    }
    if (length >= 4 && memcmp(bytes, "\0\0\xFE\xFF", 4) == 0) {
        return "UTF-32BE";
    }
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))) {
        return "UTF-16LE";
    }
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]))) {
        return "UTF-16BE";
    }
    return NULL;
}

/* Appends the converted text, or nothing if `bytes` are not in that encoding. */
static bool convert(const char *encoding, const char *bytes, size_t length, Text *out)
{
    size_t room = 3 * length;
    if (!text_reserve(out, room)) {
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = (char *)bytes, *to = out->data + out->length;
    bool converted = iconv(converter, &from, &length, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (converted) {
        out->length = (size_t)(to - out->data);
    }
    out->data[out->length] = '\0';
    return converted;
}

/* Drops byte order marks and a DOS end-of-file mark, and turns CRLF and CR into LF. */
static void tidy(Text *text, size_t start)
{
    const char *from = text->data + start, *end = text->data + text->length;
    char *to = text->data + start;
    while (strncmp(from, "\xEF\xBB\xBF", 3) == 0) {
        from += 3;
    }
    if (from < end && end[-1] == '\x1A') {
        end--;
    }
    for (; from < end; from++) {
        if (*from != '\r') {
            *to++ = *from;
        } else if (from[1] != '\n') {
            *to++ = '\n';
        }
    }
    *to = '\0';
    text->length = (size_t)(to - text->data);
}

bool encoding_refuse(const char *field, Error *error)
{
    return FAIL(error, ERROR_INVALID, field,
                "This is not text in UTF-8, UTF-16 or GBK. Send the text file itself, not an "
                "archive or a workbook.");
}

bool encoding_decode(const char *bytes, size_t length, const char *field, Text *out, Error *error)
{
    size_t start = out->length;
    const char *wide = encoding_wide(bytes, length);
    bool decoded = true;
    if (wide) {
        decoded = convert(wide, bytes, length, out);
    } else if (utf8_is_valid(bytes, length)) {
        text_append(out, bytes, length);
    } else {
        decoded = convert("GB18030", bytes, length, out) || convert("CP1252", bytes, length, out);
    }
    if (out->failed) {
        return FAIL_NO_MEMORY(error);
    }
    if (!decoded || memchr(out->data + start, '\0', out->length - start)) {
        return encoding_refuse(field, error);
    }
    tidy(out, start);
    return true;
}
