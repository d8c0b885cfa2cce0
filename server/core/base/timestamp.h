/* Moments as they are stored: ISO 8601 in UTC to the millisecond, which sorts as text. */
#pragma once

#include "core/base/error.h"

enum {
    TIMESTAMP_SIZE = sizeof "2026-03-01T08:30:00.000Z"
};

/* Reads a date, then an optional time to the minute, second or finer, then an optional zone. The
 * default zone is UTC. The text names a period, such as a whole day or a whole minute. The result
 * is the first millisecond of that period, or the last one if `last` is set. */
bool timestamp_parse(const char *text, bool last, const char *field, char moment[TIMESTAMP_SIZE],
                     Error *error);
