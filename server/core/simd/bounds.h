/* What is known of a value before any input is seen. A chain uses it to leave out the roundings and
 * clamps that could change nothing. It may allow values that never occur, but misses none. */
#pragma once

#include "core/simd/simd.h"

typedef struct {
    double low, high; /* of all but NaN */
    double grain;     /* a power of two of which every finite value is a multiple, or infinity */
    bool nan;         /* may occur */
} Bounds;

Bounds bounds_of_type(DType dtype);
Bounds bounds_of_number(double number);

/* Of a value that is either of two. */
Bounds bounds_of_either(Bounds a, Bounds b);

/* Of exact results. */
Bounds bounds_of_sum(Bounds a, Bounds b);
Bounds bounds_of_difference(Bounds a, Bounds b);
Bounds bounds_of_product(Bounds a, Bounds b);
Bounds bounds_of_maximum(Bounds a, Bounds b);
Bounds bounds_of_minimum(Bounds a, Bounds b);
Bounds bounds_of_magnitude(Bounds a);

/* After rounding to a float type, to nearest even; and after any rounding to a whole number. */
Bounds bounds_rounded(Bounds a, DType dtype);
Bounds bounds_made_whole(Bounds a);

/* Whether every value but NaN is sure to be a finite value of a float type. */
bool bounds_fit(Bounds a, DType dtype);
