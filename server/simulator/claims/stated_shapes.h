/* Reads `shapes` and `lengths` in tilescope.json.
 *
 * An item may also be the text "B,16,N", with its names in capitals. An item may have 8 names, and
 * a name has one length throughout its item. `step` and `least` default to 1, and `most` to no
 * limit. An output that is not named gets its shape from shape inference. An input in `values` has
 * one axis unless it is named. */
#pragma once

#include "core/json/read.h"
#include "simulator/claims/claims.h"

/* The `lengths` of one object. A group's own come before those of the whole file. */
typedef struct StatedLengths {
    const Json *object; /* may be NULL */
    uint64_t used;      /* a bit for each member that a shape has named */
    struct StatedLengths *outer;
} StatedLengths;

/* Adds a copy of `base` for each item of the list. */
bool stated_shapes_read(const Json *list, StatedLengths *lengths, const Signature *signature,
                        const Claim *base, Claims *claims, Error *error);

/* A length that no shape names is probably misspelt, so it is an error. */
bool stated_lengths_check_used(const StatedLengths *lengths, Error *error);
