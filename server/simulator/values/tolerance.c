#include "simulator/values/tolerance.h"

#include "simulator/values/elements.h"

/* Huawei's samples use these as both the absolute and the relative tolerance. That of bfloat16 is
 * one step of the type. */
static const double usual[DTYPE_COUNT] = {
    [DTYPE_FLOAT16] = 1e-3, [DTYPE_BFLOAT16] = 0x1p-7, [DTYPE_FLOAT32] = 1e-4};

double usual_tolerance(DType dtype)
{
    return usual[dtype];
}

Tolerance comparison_tolerance(const Comparison *comparison)
{
    DType dtype = comparison->expected->dtype;
    if (comparison->kind == REFERENCE_COMPARISON || dtype == DTYPE_BOOL) {
        return (Tolerance){0};
    }
    if (comparison->tolerances && comparison->tolerances->of[dtype].is_set) {
        return comparison->tolerances->of[dtype];
    }
    double both = comparison->kind == REFERENCE_ARITHMETIC ? 0 : usual[dtype];
    return (Tolerance){.absolute = both, .relative = both};
}

Tolerance judging_tolerance(const Comparison *comparison)
{
    const double share_of_largest = 0.25, least_sum = 0.5;
    const Tensor *expected = comparison->expected;
    Tolerance tolerance = comparison_tolerance(comparison);
    if (tolerance.is_set || comparison->kind != REFERENCE_NUMPY) {
        return tolerance;
    }
    double scaled = 0, sum = 0;
    uint64_t count = shape_elements(&expected->shape);
    for (uint64_t i = 0; i < count && scaled < tolerance.absolute; i++) {
        double size = fabs(element_number(expected, i));
        scaled = fmax(scaled, share_of_largest * size);
        sum += size;
    }
    /* Values that are left by cancellation, and are mostly rounding, add up to far less. */
    if (sum >= least_sum && scaled < tolerance.absolute) {
        tolerance.absolute = fmax(scaled, 2 * type_step(expected->dtype, 0));
    }
    return tolerance;
}
