/* Names as people type them: case, underscores, hyphens and spaces do not count. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/base/error.h"

/* One value of an enumeration. A table of these is indexed by the enumeration. */
typedef struct {
    const char *name;
    const char *aliases[6];
} Name;

bool name_equal(const char *a, const char *b);

/* The index of `text` among the names and aliases, or -1. */
int name_find(const Name *names, size_t count, const char *text);

/* Works as name_find does, but an unknown name is an error that suggests the nearest one. `field`
 * is the name of a request field, never a phrase. */
bool name_parse(const Name *names, size_t count, const char *text, const char *field, int *index,
                Error *error);

/* Adds to an error the name that is nearest to `text`, if one is near, and the list of names. */
void name_suggest(const Name *names, size_t count, const char *text, Error *error);

/* Finds the candidate nearest to a misspelt name. Start from {.wanted = ...}, then offer each. */
typedef struct {
    const char *wanted;
    const char *best; /* borrowed from the offer; NULL before the first */
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

/* Whether the best offer is near enough to have been meant. */
bool nearest_is_close(const Nearest *nearest);
