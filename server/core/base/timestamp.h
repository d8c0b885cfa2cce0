/* Moments as they are stored: ISO 8601 in UTC to the millisecond, which sorts as text. */
#pragma once

#include "core/base/error.h"

enum {
    TIMESTAMP_SIZE = sizeof "2026-03-01T08:30:00.000Z"
};

/* Reads a date, then optionally a time to the minute, second or finer, then optionally a zone; the
 * default is UTC. That names a day, a minute and so on, and `last` asks for its last millisecond
 * rather than its first. */
bool timestamp_parse(const char *text, bool last, const char *field, char moment[TIMESTAMP_SIZE],
                     Error *error);
