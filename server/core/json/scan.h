/* The pass over JSON text that comes before cJSON's. */
#pragma once

#include "core/base/budget.h"
#include "core/base/text.h"

enum {
    MAX_JSON_DEPTH = 32,
    MAX_JSON_VALUES = 1 << 22
};

/* Copies the text to `out` as UTF-8, refusing what cJSON would silently misread or spend too much
 * on. NaN, Infinity and every number that a double might round are put in quotes. cJSON
 * checks the syntax. The lease grows by the copy, and by the tree that cJSON will make. */
bool json_scan(const char *text, size_t size, Lease *lease, Text *out, Error *error);
