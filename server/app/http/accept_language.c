#include "app/http/accept_language.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACE " \t"
#define MARKED "-x-marked"

/* Reads what follows a range, such as ";q=0.8". A quality that is malformed counts as 0. */
static double read_quality(const char *parameters)
{
    parameters += strspn(parameters, SPACE ";");
    if (strncasecmp(parameters, "q=", 2) != 0) {
        return 1;
    }
    double quality = strtod(parameters + 2, NULL);
    return quality > 0 && quality <= 1 ? quality : 0;
}

static bool is_marked(const char *range, size_t length)
{
    size_t suffix = strlen(MARKED);
    return length > suffix && strncasecmp(range + length - suffix, MARKED, suffix) == 0;
}

Audience accept_language_choose(const char *header)
{
    Audience chosen = {.language = LANGUAGE_ENGLISH};
    double best_quality = 0, wildcard_quality = 0;
    bool named[LANGUAGE_COUNT] = {false};
    for (const char *range = header; *(range += strspn(range, SPACE ","));
         range += strcspn(range, ",")) {
        size_t length = strcspn(range, SPACE ",;");
        double quality = read_quality(range + length);
        Language language = LANGUAGE_ENGLISH;
        if (length == 1 && *range == '*') {
            wildcard_quality = quality;
        } else if (language_find(range, &language)) {
            named[language] = true;
            if (quality > best_quality) {
                best_quality = quality;
                chosen = (Audience){language, is_marked(range, length)};
            }
        }
    }
    for (Language other = 0; wildcard_quality > best_quality && other < LANGUAGE_COUNT; other++) {
        if (!named[other]) {
            return (Audience){.language = other};
        }
    }
    return chosen;
}
