/* Proof by running every pair through the emulator, for types of 16 bits or fewer. */
#pragma once

#include "base/pool.h"
#include "prove/claim.h"

static inline bool search_is_possible(DType dtype)
{
    return dtype_size(dtype) <= 2;
}

/* Rules on every class and counts its wrong pairs. If patience ends first, a class is wrong if a
 * wrong pair was found and otherwise unknown, and nothing is counted. Fails only for memory. */
bool search_all_pairs(const Claim *claim, Pool *pool, const Patience *patience,
                      Ruling rulings[CLASS_COUNT], Error *error);
