/* The operations that only whole operators use. Each has one definition for every processor.
 *
 * Floats are computed in double with libm, and rounded to float32 and then to their own type.
 * Huawei does not publish the bits of Div and the transcendentals, so a chip may differ in the last
 * places. NaN and saturation are as in simd.h. Integers wrap, and a division by 0 sets every bit.
 */
#pragma once

#include "core/simd/simd.h"

/* `d` is the element of dst before the operation. */
typedef enum {
    FORMULA_DIV,
    FORMULA_NEG,
    FORMULA_RECIPROCAL,
    FORMULA_EXP,
    FORMULA_LN,
    FORMULA_SQRT,
    FORMULA_RSQRT,
    FORMULA_LEAKY_RELU,    /* a, or a * b where a is negative */
    FORMULA_MUL_ADD_DST,   /* a * b + d */
    FORMULA_FUSED_MUL_ADD, /* a * d + b */
    /* These work on the bits of any type. */
    FORMULA_COPY,
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_NOT,
    FORMULA_SHIFT_LEFT,
    FORMULA_SHIFT_RIGHT,         /* copies the sign of a signed type */
    FORMULA_SHIFT_RIGHT_ROUNDED, /* then adds the last bit that was shifted out */
} Formula;

/* Of `spec` it uses dtype, saturate, scalar_b, scalar and `to`, which is the type of dst. */
void formula_run(Formula formula, const VectorSpec *spec, const VectorData *data);
