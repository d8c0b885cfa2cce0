#include "core/base/timestamp.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    DAY_MS = 24 * 60 * MINUTE_MS,
    FIRST_YEAR = 1970,
    LAST_YEAR = 9999,
};

/* Moves past one character, if it is among `any`. */
static bool skip(const char **at, const char *any)
{
    bool found = **at && strchr(any, **at);
    *at += found;
    return found;
}

static bool read_digits(const char **at, int count, int most, int *value)
{
    for (*value = 0; count > 0 && isdigit((unsigned char)**at); count--) {
        *value = *value * 10 + (*(*at)++ - '0');
    }
    return count == 0 && *value <= most;
}

static bool read_date(const char **at, int64_t *ms)
{
    int year = 0, month = 0, day = 0;
    bool read = read_digits(at, 4, LAST_YEAR, &year) && skip(at, "-") &&
                read_digits(at, 2, 12, &month) && skip(at, "-") && read_digits(at, 2, 31, &day);
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *ms = (int64_t)timegm(&date) * SECOND_MS;
    /* timegm carries a day that its month lacks into another month. */
    return read && year >= FIRST_YEAR && date.tm_mon == month - 1;
}

/* `span` gets the length of the last unit that is given. */
static bool read_time(const char **at, int64_t *ms, int64_t *span)
{
    int hour = 0, minute = 0, second = 0;
    if (!read_digits(at, 2, 23, &hour) || !skip(at, ":") || !read_digits(at, 2, 59, &minute)) {
        return false;
    }
    *span = MINUTE_MS;
    *ms += (hour * 60 + minute) * *span;
    if (!skip(at, ":")) {
        return true;
    }
    if (!read_digits(at, 2, 59, &second)) {
        return false;
    }
    *span = SECOND_MS;
    *ms += second * *span;
    for (bool fraction = skip(at, "."); fraction && isdigit((unsigned char)**at); ++*at) {
        if (*span > 1) {
            *span /= 10;
            *ms += (**at - '0') * *span;
        }
    }
    return true;
}

/* A space stands for a plus, which is what a query string makes of one. */
static bool read_zone(const char **at, int64_t *ms)
{
    int64_t sign = **at == '-' ? -1 : 1;
    if (skip(at, "Zz") || !skip(at, "+ -")) {
        return true;
    }
    int hours = 0, minutes = 0;
    bool read = read_digits(at, 2, 14, &hours);
    if (read && (skip(at, ":") || **at)) {
        read = read_digits(at, 2, 59, &minutes);
    }
    *ms -= sign * (hours * 60 + minutes) * MINUTE_MS;
    return read;
}

bool timestamp_parse(const char *text, bool last, const char *field, char moment[TIMESTAMP_SIZE],
                     Error *error)
{
    const char *at = text;
    int64_t ms = 0, span = DAY_MS;
    if (!read_date(&at, &ms) || (skip(&at, "Tt ") && !read_time(&at, &ms, &span)) ||
        !read_zone(&at, &ms) || *at) {
        return FAIL(error, ERROR_INVALID, field,
                    "%s is not a time from %d on. Write it as 2026-03-01, 2026-03-01T08:30:00Z or "
                    "2026-03-01T16:30+08:00.",
                    field, FIRST_YEAR);
    }
    /* A zone can carry the moment out of the years that sort as text. */
    const int64_t latest_ms = INT64_C(253402300799999);
    ms += last ? span - 1 : 0;
    ms = ms < 0 ? 0 : ms;
    ms = ms > latest_ms ? latest_ms : ms;

    struct tm utc;
    gmtime_r(&(time_t){ms / SECOND_MS}, &utc);
    size_t length = strftime(moment, TIMESTAMP_SIZE, "%Y-%m-%dT%H:%M:%S", &utc);
    snprintf(moment + length, TIMESTAMP_SIZE - length, ".%03dZ", (int)(ms % SECOND_MS));
    return true;
}
