/* What encoding_decode does, a piece at a time, for text too large to hold. */
#pragma once

#include <stdatomic.h>

#include "base/spool.h"

/* Gets UTF-8 with no byte order mark, no NUL and LF line ends. False stops the decoding. */
typedef bool TextSink(void *context, const char *text, size_t length, Error *error);

/* Finds the span's encoding, which may take a pass over all of it. NULL if it is not text. In both
 * functions `cancel` may be NULL. */
const char *decoder_detect(const Span *span, const atomic_bool *cancel, Error *error);

bool decoder_run(const Span *span, const char *encoding, const atomic_bool *cancel, TextSink *sink,
                 void *context, Error *error);
