#include "base/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/encoding.h"

enum {
    PIECE_SIZE = 64 * 1024
};

typedef struct {
    iconv_t converter;
    bool extends_ascii;
    bool after_return; /* the last byte was a CR */
    char raw[PIECE_SIZE], text[3 * PIECE_SIZE];
} Decoder;

static bool is_ascii(const char *bytes, size_t length)
{
    uint64_t seen = 0, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        seen |= word;
    }
    memcpy(&word, bytes + at, length - at);
    return ((seen | word) & UINT64_C(0x8080808080808080)) == 0;
}

/* Converts up to `*size` raw bytes, and leaves in it how many: a character may be cut in two. */
static bool convert(Decoder *decoder, size_t *size, size_t *length)
{
    if (decoder->extends_ascii && is_ascii(decoder->raw, *size)) {
        memcpy(decoder->text, decoder->raw, *size);
        *length = *size;
    } else {
        char *from = decoder->raw, *to = decoder->text;
        size_t left = *size, room = sizeof decoder->text;
        if (iconv(decoder->converter, &from, &left, &to, &room) == (size_t)-1 && errno != EINVAL) {
            return false;
        }
        *size -= left;
        *length = (size_t)(to - decoder->text);
    }
    return *size > 0 && !memchr(decoder->text, '\0', *length);
}

/* Drops byte order marks and DOS end-of-file marks, which files that were joined have in their
 * middle too, and turns CRLF and CR into LF. Returns the new length. */
static size_t tidy(Decoder *decoder, size_t length)
{
    char *text = decoder->text;
    if (!decoder->after_return && !memchr(text, '\r', length) && !memchr(text, '\xEF', length) &&
        !memchr(text, '\x1A', length)) {
        return length;
    }
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        char byte = text[at];
        if (byte == '\xEF' && text[at + 1] == '\xBB' && text[at + 2] == '\xBF') {
            at += 2;
        } else if (byte == '\r') {
            text[kept++] = '\n';
        } else if (byte != '\x1A' && !(byte == '\n' && decoder->after_return)) {
            text[kept++] = byte;
        }
        decoder->after_return = byte == '\r';
    }
    return kept;
}

static bool decode(Decoder *decoder, const Span *span, const atomic_bool *cancel, TextSink *sink,
                   void *context, Error *error)
{
    for (uint64_t offset = 0; offset < span->size;) {
        size_t size = smaller(span->size - offset, PIECE_SIZE), length = 0;
        if (cancel && atomic_load(cancel)) {
            return FAIL(error, ERROR_BUSY, NULL, "The request was abandoned. Send it again.");
        }
        if (!span_read(span, offset, decoder->raw, size, error)) {
            return false;
        }
        if (!convert(decoder, &size, &length)) {
            return encoding_refuse(NULL, error);
        }
        if (sink && !sink(context, decoder->text, tidy(decoder, length), error)) {
            return false;
        }
        offset += size;
    }
    return true;
}

bool decoder_run(const Span *span, const char *encoding, const atomic_bool *cancel, TextSink *sink,
                 void *context, Error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return encoding_refuse(NULL, error);
    }
    Decoder *decoder = calloc(1, sizeof *decoder);
    if (decoder) {
        decoder->converter = converter;
        decoder->extends_ascii = !strstr(encoding, "UTF-16") && !strstr(encoding, "UTF-32");
    }
    bool ok = decoder ? decode(decoder, span, cancel, sink, context, error) : FAIL_NO_MEMORY(error);
    free(decoder);
    iconv_close(converter);
    return ok;
}

const char *decoder_detect(const Span *span, const atomic_bool *cancel, Error *error)
{
    static const char *const narrow[] = {"UTF-8", "GB18030", "CP1252"};
    char start[4];
    size_t size = smaller(span->size, sizeof start);
    if (!span_read(span, 0, start, size, error)) {
        return NULL;
    }
    const char *found = encoding_wide(start, size);
    for (size_t i = 0; !found && i < COUNT_OF(narrow); i++) {
        if (decoder_run(span, narrow[i], cancel, NULL, NULL, error)) {
            found = narrow[i];
        } else if (error->kind != ERROR_INVALID) {
            break;
        }
    }
    return found;
}
