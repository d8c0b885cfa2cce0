/* How far an output may be from its right value. docs/references.md gives the rules. */
#pragma once

#include <math.h>

#include "simulator/values/comparison.h"

/* Both absolute and relative. It is 0 for an integer type. */
double usual_tolerance(DType dtype);

/* The user's tolerance, or else the usual one for the reference and the output's type. */
Tolerance comparison_tolerance(const Comparison *comparison);

/* The same, unless it would pass an output of zeros where many small values make a whole, as in a
 * long softmax. The absolute part is then a quarter of the largest value. */
Tolerance judging_tolerance(const Comparison *comparison);

static inline double tolerance_at(Tolerance tolerance, double expected)
{
    return tolerance.absolute + tolerance.relative * fabs(expected);
}
