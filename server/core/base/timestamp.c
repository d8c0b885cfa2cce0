#include "core/base/timestamp.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* GCC cannot check a format of strftime that comes through a parameter. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    DAY_MS = 24 * 60 * MINUTE_MS,
    FIRST_YEAR = 1970,
    LAST_ZONE_HOUR = 14,
};

/* Moves past one character, if it is among `any`. */
static bool skip(const char **at, const char *any)
{
    bool found = **at && strchr(any, **at);
    *at += found;
    return found;
}

/* Moves past text in this format, and adds its fields to `time`. strptime also accepts missing
 * digits and dates such as 30 February, so the time must print as the same text again. */
static bool read_fields(const char **at, const char *format, struct tm *time)
{
    char printed[TIMESTAMP_SIZE];
    const char *end = strptime(*at, format, time);
    timegm(time);
    size_t length = strftime(printed, sizeof printed, format, time);
    bool same = end == *at + length && strncmp(*at, printed, length) == 0;
    *at = same ? end : *at;
    return same;
}

bool timestamp_parse(const char *text, bool last, const char *field, char moment[TIMESTAMP_SIZE],
                     Error *error)
{
    const char *at = text;
    struct tm time = {0}, zone = {0};
    int64_t ms = 0, span = DAY_MS; /* the length of the smallest unit that is given */
    bool ok = read_fields(&at, "%Y-%m-%d", &time) && time.tm_year + 1900 >= FIRST_YEAR;
    if (ok && skip(&at, "Tt ")) {
        ok = read_fields(&at, "%H:%M", &time);
        span = read_fields(&at, ":%S", &time) ? SECOND_MS : MINUTE_MS;
    }
    for (bool fraction = span == SECOND_MS && skip(&at, ".");
         fraction && skip(&at, "0123456789");) {
        ms += (at[-1] - '0') * (span / 10);
        span = span > 1 ? span / 10 : 1;
    }
    /* A query string turns the plus sign of a zone into a space. */
    int64_t sign = *at == '-' ? -1 : 1;
    if (!skip(&at, "Zz") && skip(&at, "+ -")) {
        ok = ok && read_fields(&at, "%H", &zone) && zone.tm_hour <= LAST_ZONE_HOUR &&
             (!*at || read_fields(&at, *at == ':' ? ":%M" : "%M", &zone));
    }
    if (!ok || *at) {
        return FAIL(
            error, ERROR_INVALID, field,
            "{%s} is not a time from %d on. Write it as 2026-03-01, 2026-03-01T08:30:00Z or "
            "2026-03-01T16:30+08:00.",
            field, FIRST_YEAR);
    }
    ms += timegm(&time) * SECOND_MS - sign * (zone.tm_hour * 60 + zone.tm_min) * MINUTE_MS;

    /* A zone can move the time before 1970 or after 9999, where it would not sort as text. */
    const int64_t latest_ms = INT64_C(253402300799999);
    ms += last ? span - 1 : 0;
    ms = ms < 0 ? 0 : ms;
    ms = ms > latest_ms ? latest_ms : ms;

    gmtime_r(&(time_t){ms / SECOND_MS}, &time);
    size_t length = strftime(moment, TIMESTAMP_SIZE, "%Y-%m-%dT%H:%M:%S", &time);
    snprintf(moment + length, TIMESTAMP_SIZE - length, ".%03dZ", (int)(ms % SECOND_MS));
    return true;
}
