#include "core/simd/bounds.h"

#include <float.h>
#include <math.h>

static double largest_magnitude(Bounds a)
{
    return fmax(fabs(a.low), fabs(a.high));
}

/* The least positive value. */
static double grain_of_type(DType dtype)
{
    return value_to_double(1, dtype);
}

static Bounds unbounded(double grain)
{
    return (Bounds){-INFINITY, INFINITY, grain, .nan = true};
}

Bounds bounds_of_type(DType dtype)
{
    if (dtype_is_float(dtype)) {
        return unbounded(grain_of_type(dtype));
    }
    return (Bounds){value_to_double(value_lowest(dtype), dtype),
                    value_to_double(value_highest(dtype), dtype), .grain = 1};
}

Bounds bounds_of_number(double number)
{
    if (isnan(number)) {
        return unbounded(INFINITY);
    }
    if (number == 0 || isinf(number)) {
        return (Bounds){number, number, .grain = INFINITY};
    }
    int exponent = 0;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(number), &exponent), DBL_MANT_DIG);
    return (Bounds){number, number,
                    .grain = ldexp(1, exponent - DBL_MANT_DIG + __builtin_ctzll(digits))};
}

Bounds bounds_of_either(Bounds a, Bounds b)
{
    return (Bounds){fmin(a.low, b.low), fmax(a.high, b.high), fmin(a.grain, b.grain),
                    a.nan || b.nan};
}

/* Sums and products of infinities can be NaN. */
static bool has_infinity(Bounds a, Bounds b)
{
    return isinf(largest_magnitude(a)) || isinf(largest_magnitude(b));
}

Bounds bounds_of_sum(Bounds a, Bounds b)
{
    double grain = fmin(a.grain, b.grain);
    return has_infinity(a, b) ? unbounded(grain)
                              : (Bounds){a.low + b.low, a.high + b.high, grain, a.nan || b.nan};
}

static Bounds negated(Bounds a)
{
    return (Bounds){-a.high, -a.low, a.grain, a.nan};
}

Bounds bounds_of_difference(Bounds a, Bounds b)
{
    return bounds_of_sum(a, negated(b));
}

Bounds bounds_of_product(Bounds a, Bounds b)
{
    if (has_infinity(a, b)) {
        return unbounded(a.grain * b.grain);
    }
    double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    return (Bounds){fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)), a.grain * b.grain,
                    a.nan || b.nan};
}

Bounds bounds_of_maximum(Bounds a, Bounds b)
{
    Bounds result = bounds_of_either(a, b);
    result.low = fmax(a.low, b.low);
    return result;
}

Bounds bounds_of_minimum(Bounds a, Bounds b)
{
    return negated(bounds_of_maximum(negated(a), negated(b)));
}

Bounds bounds_of_magnitude(Bounds a)
{
    return (Bounds){fmax(0, fmax(a.low, -a.high)), largest_magnitude(a), a.grain, a.nan};
}

static double rounded(double number, DType dtype)
{
    return value_to_double(value_round(number, dtype, ROUND_NEAREST_EVEN), dtype);
}

/* Rounding keeps numbers in order, and moves one only to a multiple of a coarser grain. */
Bounds bounds_rounded(Bounds a, DType dtype)
{
    return (Bounds){rounded(a.low, dtype), rounded(a.high, dtype),
                    fmax(a.grain, grain_of_type(dtype)), a.nan};
}

Bounds bounds_made_whole(Bounds a)
{
    return (Bounds){floor(a.low), ceil(a.high), fmax(a.grain, 1), a.nan};
}

bool bounds_fit(Bounds a, DType dtype)
{
    double magnitude = largest_magnitude(a);
    return magnitude <= value_to_double(value_highest(dtype), dtype) &&
           a.grain >= grain_of_type(dtype) && magnitude <= ldexp(a.grain, dtype_digits(dtype));
}
