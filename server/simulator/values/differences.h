/* Finds the elements of an output that differ from their right values, and sorts them by cause.
 *
 * Each cause is a finding of its own. Where an element depends on many inputs, as in a sum, one NaN
 * or very large input counts for the whole output.
 *
 * A miss is slight if it is within ten times the usual tolerance, or if rounding explains it where
 * large terms cancel. The factor does not apply to a tolerance that the user set. Slight misses are
 * an error if there are 16 or more, and they are more than the 5% that msOpST allows. Against a
 * golden file, they are an error once their share of the elements is above the relative tolerance.
 */
#pragma once

#include "simulator/values/elements.h"

/* A finding's `kind`. */
typedef enum {
    CAUSE_ORDINARY,   /* the inputs and the right value are ordinary numbers */
    CAUSE_NOT_FINITE, /* an input or the right value is NaN or infinite */
    CAUSE_EXTREME,    /* an input is so large or small that a step may overflow or underflow */
    CAUSE_CLAMPED,    /* an integer result does not fit, and was clamped where NumPy wraps */
    CAUSE_COUNT,
} Cause;

enum {
    FIRST_KEPT = 3
};

typedef struct {
    uint64_t count;
    uint64_t far_count;      /* of those, the ones that rounding errors cannot explain */
    uint64_t one_step_count; /* those that are the next value of the type */
    uint64_t first[FIRST_KEPT], last;
    uint64_t example; /* a far one if there is any, with the most ordinary inputs */
    double example_oddness;
} Differences;

/* The sources are found only if something differs. */
void find_differences(const Comparison *comparison, Sources *sources,
                      Differences found[CAUSE_COUNT]);
