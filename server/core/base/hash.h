/* A 64-bit hash, for tables and for recognising data seen before; not for secrets. Hashes are
 * stored, so the functions must not change. Start from 0, and add one value after another. */
#pragma once

#include <ctype.h>

#include "core/base/random.h"

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    Random mixer = {hash ^ number};
    return random_next(&mixer);
}

/* Letter case does not count. */
static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = (hash ^ (uint64_t)tolower((unsigned char)*text)) * UINT64_C(0x100000001B3);
    }
    return hash_number(hash, 0);
}
