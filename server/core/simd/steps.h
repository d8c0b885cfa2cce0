/* What each operation does to one vector. See lanes.h. */
#pragma once

#include <assert.h>
#include <stdlib.h>

#include "core/simd/convert.h"

/* --- Integers --------------------------------------------------------------------------------- */

/* The end of the range on the side where `side` lies. */
INLINE Vector range_end(Type type, Vector side)
{
    return splat(type, type.highest) ^ negative(type, side);
}

INLINE Vector add_saturating(Type type, Vector a, Vector b)
{
    Vector sum = add(type, a, b);
    return type.sign ? blend(negative(type, (sum ^ a) & (sum ^ b)), range_end(type, a), sum)
                     : sum | greater(type, a, sum);
}

INLINE Vector subtract_saturating(Type type, Vector a, Vector b)
{
    Vector rest = subtract(type, a, b);
    return type.sign ? blend(negative(type, (a ^ b) & (a ^ rest)), range_end(type, a), rest)
                     : rest & ~greater(type, b, a);
}

/* A product that wrapped is at least 2^32 off, which even a rounded product shows. */
INLINE Integers multiply_saturating_32(Integers a, Integers b)
{
    Type type = type_of(DTYPE_INT32);
    Integers product = (Integers)multiply(type, (Vector)a, (Vector)b);
    Floats error = __builtin_convertvector(a, Floats) * __builtin_convertvector(b, Floats) -
                   __builtin_convertvector(product, Floats);
    Vector wrapped = (Vector)((error > 0x1p31F) | (error < -0x1p31F));
    return (Integers)blend(wrapped, range_end(type, (Vector)(a ^ b)), (Vector)product);
}

INLINE Vector multiply_saturating_64(Type type, Vector a, Vector b)
{
    Vector products = range_end(type, a ^ b);
    UNROLLED
    for (unsigned i = 0; i < VECTOR_BYTES / 8; i++) {
        int64_t signed_product = 0;
        uint64_t product = 0;
        if (type.sign ? !__builtin_mul_overflow((int64_t)a[i], (int64_t)b[i], &signed_product)
                      : !__builtin_mul_overflow(a[i], b[i], &product)) {
            products[i] = type.sign ? (uint64_t)signed_product : product;
        }
    }
    return products;
}

INLINE Vector integer_result(VectorOperation operation, Type type, bool saturate, Vector a,
                             Vector b)
{
    Vector sign = negative(type, a), magnitude = subtract(type, a ^ sign, sign);
    switch (operation) {
    case VECTOR_ADD:
        return saturate ? add_saturating(type, a, b) : add(type, a, b);
    case VECTOR_SUB:
        return saturate ? subtract_saturating(type, a, b) : subtract(type, a, b);
    case VECTOR_MUL:
        return saturate ? multiply_saturating_64(type, a, b) : multiply(type, a, b);
    case VECTOR_MAX:
        return blend(greater(type, a, b), a, b);
    case VECTOR_MIN:
        return blend(greater(type, a, b), b, a);
    case VECTOR_ABS:
        return saturate ? magnitude ^ negative(type, magnitude) : magnitude;
    case VECTOR_RELU:
        return a & ~sign;
    case VECTOR_FILL:
    case VECTOR_CAST:
    case VECTOR_COMPARE:
    case VECTOR_TEST:
    case VECTOR_SELECT:
    case VECTOR_OPERATION_COUNT:
        break;
    }
    abort(); /* any_loop sends only arithmetic here. */
}

/* --- Floats, handled as bits to avoid conversions and the slow path for subnormals ------------ */

INLINE Vector magnitude_of(Type type, Vector a)
{
    return a & splat(type, type.sign - 1);
}

INLINE Vector either_nan(Type type, Vector a, Vector b)
{
    Vector infinity = splat(type, type.highest + 1);
    return greater(type, magnitude_of(type, a), infinity) |
           greater(type, magnitude_of(type, b), infinity);
}

/* Max, Min, Abs or Relu, the operations that never round, on operands that are not NaN. */
INLINE Vector chosen_float(VectorOperation operation, Type type, Vector a, Vector b)
{
    /* Bits order floats as they do integers, but backwards between two negative ones. */
    Vector a_above = greater(type, a, b) ^ negative(type, a & b);
    switch (operation) {
    case VECTOR_MAX:
        return blend(a_above, a, b);
    case VECTOR_MIN:
        return blend(a_above, b, a);
    case VECTOR_ABS:
        return magnitude_of(type, a);
    case VECTOR_RELU:
        return a & ~negative(type, a);
    case VECTOR_ADD:
    case VECTOR_SUB:
    case VECTOR_MUL:
    case VECTOR_FILL:
    case VECTOR_CAST:
    case VECTOR_COMPARE:
    case VECTOR_TEST:
    case VECTOR_SELECT:
    case VECTOR_OPERATION_COUNT:
        break;
    }
    abort(); /* arithmetic_step widens the operations that round. */
}

INLINE Vector float_choice(VectorOperation operation, Type type, bool saturate, Vector a, Vector b)
{
    Vector result = chosen_float(operation, type, a, b);
    Vector nan = either_nan(type, a, b);
    if (saturate && type.size == 2) {
        Vector infinite = greater(type, magnitude_of(type, result), splat(type, type.highest));
        return add(type, result, infinite) & ~nan;
    }
    return blend(nan, splat(type, type.nan), result);
}

/* A float as a signed integer in the same order, with both zeros alike. */
INLINE Vector float_rank(Type type, Vector a)
{
    Vector sign = negative(type, a);
    return subtract(type, magnitude_of(type, a) ^ sign, sign);
}

/* Many processors take a slow path to multiply a subnormal, which recipes do to most elements. No
 * float32 is subnormal as a double, where the product is exact; no float16 is as a float32. */
INLINE Floats multiply_floats(Type type, Floats a, Floats b)
{
    typedef double Doubles __attribute__((vector_size(2 * VECTOR_BYTES)));
    Doubles exact = __builtin_convertvector(a, Doubles) * __builtin_convertvector(b, Doubles);
    return type.dtype == DTYPE_FLOAT16 ? a * b : __builtin_convertvector(exact, Floats);
}

/* --- Steps ------------------------------------------------------------------------------------ */

/* Whether an operation needs lanes of 32 bits. For the 16-bit floats, float32 has more than twice
 * their digits, so rounding twice gives the same result as rounding once. */
INLINE bool is_widened(VectorOperation operation, Type type, bool saturate)
{
    return is_float(type)
               ? operation == VECTOR_ADD || operation == VECTOR_SUB || operation == VECTOR_MUL
               : operation == VECTOR_MUL && saturate && type.size < 8;
}

INLINE void arithmetic_step(VectorOperation operation, Type type, bool saturate, void *dst,
                            const void *a, const void *b)
{
    if (!is_widened(operation, type, saturate)) {
        store(dst, is_float(type) ? float_choice(operation, type, saturate, load(a), load(b))
                                  : integer_result(operation, type, saturate, load(a), load(b)));
    } else if (is_float(type)) {
        Floats x = load_floats(type, a), y = load_floats(type, b);
        store_floats(type, saturate, dst,
                     operation == VECTOR_ADD   ? x + y
                     : operation == VECTOR_SUB ? x - y
                                               : multiply_floats(type, x, y));
    } else {
        store_integers(type, dst,
                       multiply_saturating_32(load_integers(type, a), load_integers(type, b)));
    }
}

INLINE void cast_step(Type from, Type to, bool saturate, Rounding rounding, void *dst,
                      const void *a)
{
    if (is_float(to)) {
        store_floats(to, saturate, dst, load_floats(from, a));
    } else if (is_float(from)) {
        store_rounded(to, rounding, dst, load_floats(from, a));
    } else {
        store_integers(to, dst, load_integers(from, a));
    }
}

/* A relation as data: for each way that two numbers can lie, all ones if it then holds. */
typedef struct {
    Bits below, same, above, unordered;
} Relation;

INLINE Relation relation_of(const VectorSpec *spec)
{
    static_assert(OP_COMPARISON_COUNT == 6, "Each comparison needs a row here.");
    static const Relation relations[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = {.below = UINT64_MAX, .same = UINT64_MAX},
        [OP_GREATER_EQUAL] = {.above = UINT64_MAX, .same = UINT64_MAX},
        [OP_LESS] = {.below = UINT64_MAX},
        [OP_GREATER] = {.above = UINT64_MAX},
        [OP_EQUAL] = {.same = UINT64_MAX},
        [OP_NOT_EQUAL] = {.below = UINT64_MAX, .above = UINT64_MAX},
    };
    Relation relation = relations[spec->relation];
    if (spec->relation == OP_NOT_EQUAL &&
        (spec->operation == VECTOR_TEST || spec->nan_is_unequal)) {
        relation.unordered = UINT64_MAX;
    }
    return relation;
}

INLINE Vector relation_holds(Type type, Relation relation, Vector a, Vector b)
{
    Vector x = is_float(type) ? float_rank(type, a) : a;
    Vector y = is_float(type) ? float_rank(type, b) : b;
    Vector holds = relation.same ^ (greater(type, y, x) & (relation.below ^ relation.same)) ^
                   (greater(type, x, y) & (relation.above ^ relation.same));
    return is_float(type) ? blend(either_nan(type, a, b), (Vector){0} + relation.unordered, holds)
                          : holds;
}
