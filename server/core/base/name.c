#include "core/base/name.h"

#include <ctype.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/text.h"

enum {
    FOLDED_SIZE = 64
};

static const char *skip_separators(const char *text)
{
    while (*text == '_' || *text == '-' || *text == ' ') {
        text++;
    }
    return text;
}

bool name_equal(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_separators(a);
        b = skip_separators(b);
        if (*a != *b && tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return false;
        }
        if (!*a) {
            return true;
        }
    }
}

int name_find(const Name *names, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++) {
        bool found = name_equal(names[i].name, text);
        for (size_t j = 0; !found && j < COUNT_OF(names[i].aliases) && names[i].aliases[j]; j++) {
            found = name_equal(names[i].aliases[j], text);
        }
        if (found) {
            return (int)i;
        }
    }
    return -1;
}

void name_suggest(const Name *names, size_t count, const char *text, Error *error)
{
    Nearest nearest = {.wanted = text};
    char known[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < count; i++) {
        nearest_offer(&nearest, names[i].name);
        list_add(known, sizeof known, names[i].name);
    }
    if (nearest_is_close(&nearest)) {
        error_add(error, "Did you mean \"%s\"?", nearest.best);
    }
    error_add(error, "Use one of: %s.", known);
}

bool name_parse(const Name *names, size_t count, const char *text, const char *field, int *index,
                Error *error)
{
    int found = name_find(names, count, text);
    if (found >= 0) {
        *index = found;
        return true;
    }
    error_set(error, ERROR_INVALID, field, "Unknown {%s} \"%.60s\".", field, text);
    name_suggest(names, count, text, error);
    return false;
}

static size_t fold(const char *text, char folded[FOLDED_SIZE])
{
    size_t length = 0;
    for (; *(text = skip_separators(text)) && length < FOLDED_SIZE; text++) {
        folded[length++] = (char)tolower((unsigned char)*text);
    }
    return length;
}

/* Insertions, deletions, replacements and swaps of neighbours, each counting one. */
static size_t edit_distance(const char *first, const char *second)
{
    char a[FOLDED_SIZE], b[FOLDED_SIZE];
    size_t a_length = fold(first, a), b_length = fold(second, b);
    uint8_t cost[FOLDED_SIZE + 1][FOLDED_SIZE + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            uint64_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = smaller(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void nearest_offer(Nearest *nearest, const char *candidate)
{
    size_t distance = edit_distance(nearest->wanted, candidate);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

bool nearest_is_close(const Nearest *nearest)
{
    char folded[FOLDED_SIZE];
    return nearest->best && (2 * nearest->distance <= fold(nearest->wanted, folded) ||
                             2 * nearest->distance <= fold(nearest->best, folded));
}
