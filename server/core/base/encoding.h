/* Bytes to text, by iconv.
 *
 * The text is UTF-8 with LF line ends, and has no NUL, byte order mark or DOS end-of-file mark.
 * An encoding is any name that iconv knows. Where `cancel` is taken, it may be NULL. */
#pragma once

#include <stdatomic.h>

#include "core/base/spool.h"
#include "core/base/text.h"

/* Gets the text a piece at a time. Returning false stops the conversion. */
typedef bool TextSink(void *context, const char *text, size_t length, Error *error);

/* Converts in constant memory. With a NULL sink it only checks the bytes. */
bool encoding_convert(const SpoolSpan *span, const char *encoding, const atomic_bool *cancel,
                      TextSink *sink, void *context, Error *error);

/* Gives `named` if the user named an encoding. For NULL it gives the default of the inputs that
 * release 0.1 had: UTF-16 or UTF-32 if the first bytes show it, and otherwise the first of UTF-8,
 * GB18030 and Windows-1252 that fits. That guess can be wrong, so a new input must not use it:
 * pass "UTF-8" unless the user names another. Gives NULL on failure. */
const char *encoding_choose(const SpoolSpan *span, const char *named, const atomic_bool *cancel,
                            Error *error);

/* Chooses and converts bytes in memory, and appends the text to `out`. Errors name `field`. */
bool encoding_decode(const char *bytes, size_t length, const char *named, const char *field,
                     Text *out, Error *error);
