/* Text as editors save it, turned into UTF-8. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/text.h"

/* The length of the well-formed UTF-8 character at `bytes`, or 0 if there is none. */
size_t utf8_character_length(const char *bytes, size_t available);

bool utf8_is_valid(const char *bytes, size_t length);

/* Removes each character that has lost its end to a limit in bytes, such as "%.60s". */
void utf8_drop_cut_characters(char *text);

/* Appends `bytes` to `out` as UTF-8 with no byte order mark, no NUL and LF line ends. Reads UTF-8,
 * UTF-16 and UTF-32 in either byte order, then GB18030 (which holds GBK), then Windows-1252.
 * Errors name `field`. */
bool encoding_decode(const char *bytes, size_t length, const char *field, Text *out, Error *error);

/* The wide encoding that the first bytes show, by a mark or by the NULs around ASCII; or NULL. */
const char *encoding_wide(const char *bytes, size_t length);

/* Fails, saying that the bytes are not text. */
bool encoding_refuse(const char *field, Error *error);
