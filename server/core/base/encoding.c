#include "core/base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "core/base/arithmetic.h"

enum {
    PIECE_SIZE = 16 * 1024
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";

/* Turns CRLF and CR into LF, and drops the marks, which joined files have in their middle too.
 * `after_return` carries a CR over to the next piece. Returns the new length. */
static size_t tidy(char *text, bool *after_return)
{
    char *to = text;
    for (const char *from = text; *from;) {
        from += *after_return && *from == '\n';
        size_t plain = strcspn(from, "\r\x1A\xEF");
        to = (char *)memmove(to, from, plain) + plain;
        from += plain;
        *after_return = *from == '\r';
        if (strncmp(from, byte_order_mark, strlen(byte_order_mark)) == 0) {
            from += strlen(byte_order_mark);
        } else if (*from == '\x1A') {
            from++;
        } else if (*from) {
            *to++ = (char)(*after_return ? '\n' : *from);
            from++;
        }
    }
    return (size_t)(to - text);
}

static bool is_ascii(const char *bytes, size_t length)
{
    uint64_t seen = 0, word = 0;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        seen |= word;
    }
    memcpy(&word, bytes, length);
    return ((seen | word) & UINT64_C(0x8080808080808080)) == 0;
}

static bool convert(iconv_t converter, const SpoolSpan *span, const char *encoding,
                    const atomic_bool *cancel, TextSink *sink, void *context, Error *error)
{
    char raw[PIECE_SIZE], text[PIECE_SIZE + 1];
    bool after_return = false;
    for (uint64_t offset = 0; offset < span->size;) {
        size_t size = smaller(span->size - offset, PIECE_SIZE), left = size, room = PIECE_SIZE;
        if (cancel && atomic_load(cancel)) {
            return FAIL(error, ERROR_BUSY, NULL, "The request was abandoned. Send it again.");
        }
        if (!span_read(span, offset, raw, size, error)) {
            return false;
        }
        /* What iconv leaves is read again with the next piece, unless it could take nothing. */
        char *from = raw, *to = text;
        if (strcmp(encoding, "UTF-8") == 0 && is_ascii(raw, size)) {
            to = mempcpy(text, raw, size); /* iconv would double the time of a large import */
            left = 0;
        } else {
            iconv(converter, &from, &left, &to, &room);
        }
        *to = '\0';
        if (left == size || text + strlen(text) < to) {
            return FAIL(error, ERROR_INVALID, "encoding",
                        "This is not text in %.40s. Correct {encoding}, or leave it out.",
                        encoding);
        }
        if (sink && !sink(context, text, tidy(text, &after_return), error)) {
            return false;
        }
        offset += size - left;
    }
    return true;
}

bool encoding_convert(const SpoolSpan *span, const char *encoding, const atomic_bool *cancel,
                      TextSink *sink, void *context, Error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return errno == EINVAL ? FAIL(error, ERROR_INVALID, "encoding",
                                      "Unknown {encoding} \"%.40s\". Use a name such as UTF-8, "
                                      "GBK, Big5, UTF-16 or Windows-1252.",
                                      encoding)
                               : FAIL_NO_MEMORY(error);
    }
    bool converted = convert(converter, span, encoding, cancel, sink, context, error);
    iconv_close(converter);
    return converted;
}

/* Text in a wide encoding starts with a byte order mark, or has a NUL beside its first letter. */
static const char *wide_encoding(const char at[4])
{
    if (memcmp(at, "\xFF\xFE\0\0", 4) == 0 || memcmp(at, "\0\0\xFE\xFF", 4) == 0) {
        return at[0] ? "UTF-32LE" : "UTF-32BE";
    }
    if (memcmp(at, "\xFF\xFE", 2) == 0 || (at[0] && !at[1])) {
        return "UTF-16LE";
    }
    return memcmp(at, "\xFE\xFF", 2) == 0 || (!at[0] && at[1]) ? "UTF-16BE" : NULL;
}

const char *encoding_choose(const SpoolSpan *span, const char *named, const atomic_bool *cancel,
                            Error *error)
{
    char start[] = "    ";
    if (named || !span_read(span, 0, start, smaller(span->size, 4), error)) {
        return named;
    }
    const char *wide = wide_encoding(start);
    const char *const choices[] = {wide ? wide : "UTF-8", wide ? NULL : "GB18030", "CP1252", NULL};
    for (const char *const *choice = choices; *choice; choice++) {
        if (encoding_convert(span, *choice, cancel, NULL, NULL, error)) {
            return *choice;
        }
        if (error->kind != ERROR_INVALID) {
            return NULL;
        }
    }
    error_set(error, ERROR_INVALID, NULL,
              "This is not text in UTF-8, UTF-16 or GBK. Send the text file itself, not an "
              "archive or a workbook.");
    return NULL;
}

static bool append(void *out, const char *text, size_t length, Error *error)
{
    text_append(out, text, length);
    return !((Text *)out)->failed || FAIL_NO_MEMORY(error);
}

bool encoding_decode(const char *bytes, size_t length, const char *named, const char *field,
                     Text *out, Error *error)
{
    const SpoolSpan span = {.memory = bytes, .size = length};
    const char *encoding = encoding_choose(&span, named, NULL, error);
    if (!encoding) {
        error_set_field(error, field);
        return false;
    }
    /* Appending nothing first gives empty text its NUL. */
    return append(out, "", 0, error) && encoding_convert(&span, encoding, NULL, append, out, error);
}
