/* The portable row kernels. A vector version of one must give the same bits. */
#include "core/reference/rows.h"

#include <assert.h>
#include <stdint.h>

#include "core/reference/floats.h"

/* Defines a kernel that loads `a` and `b` as Values, and stores `result`, an expression in them. */
#define ROW(name, Stored, Value, load, Result, result)                                             \
    static void name(Row row)                                                                      \
    {                                                                                              \
        for (size_t i = 0; i < row.length; i++) {                                                  \
            Value a = load(((const Stored *)row.x1)[i * row.x1_step]);                             \
            Value b = load(((const Stored *)row.x2)[i * row.x2_step]);                             \
            ((Result *)row.y)[i] = (Result)(result);                                               \
        }                                                                                          \
    }

#define COMPARISONS(type, Stored, Value, load)                                                     \
    ROW(type##_less_equal, Stored, Value, load, uint8_t, (a <= b))                                 \
    ROW(type##_greater_equal, Stored, Value, load, uint8_t, (a >= b))                              \
    ROW(type##_less, Stored, Value, load, uint8_t, (a < b))                                        \
    ROW(type##_greater, Stored, Value, load, uint8_t, (a > b))                                     \
    ROW(type##_equal, Stored, Value, load, uint8_t, (a == b))                                      \
    ROW(type##_not_equal, Stored, Value, load, uint8_t, (a != b))

#define FLOAT_ARITHMETIC(prefix, Stored, load, store)                                              \
    ROW(prefix##_add, Stored, float, load, Stored, store(a + b))                                   \
    ROW(prefix##_sub, Stored, float, load, Stored, store(a - b))                                   \
    ROW(prefix##_mul, Stored, float, load, Stored, store((a * b)))                                 \
    ROW(prefix##_maximum, Stored, float, load, Stored, store(float_maximum(a, b)))                 \
    ROW(prefix##_minimum, Stored, float, load, Stored, store(float_minimum(a, b)))

#define FLOAT_ROWS(type, Stored)                                                                   \
    COMPARISONS(type, Stored, float, type##_widen)                                                 \
    FLOAT_ARITHMETIC(type, Stored, type##_widen, type##_narrow)

/* Defines `type_name_or`: the operation's result, or `end` if that does not fit. */
#define CHECKED(type, Value, name)                                                                 \
    static Value type##_##name##_or(Value a, Value b, Value end)                                   \
    {                                                                                              \
        Value result = 0;                                                                          \
        return __builtin_##name##_overflow(a, b, &result) ? end : result;                          \
    }

/* Unsigned arithmetic wraps by definition, and its low bits are right for every narrower type. */
#define INTEGER_ROWS(type, Value, low, high)                                                       \
    COMPARISONS(type, Value, Value, (Value))                                                       \
    ROW(type##_add, Value, uint64_t, (uint64_t), Value, (a + b))                                   \
    ROW(type##_sub, Value, uint64_t, (uint64_t), Value, (a - b))                                   \
    ROW(type##_mul, Value, uint64_t, (uint64_t), Value, (a * b))                                   \
    ROW(type##_maximum, Value, Value, (Value), Value, (a > b ? a : b))                             \
    ROW(type##_minimum, Value, Value, (Value), Value, (a < b ? a : b))                             \
    CHECKED(type, Value, add)                                                                      \
    CHECKED(type, Value, sub)                                                                      \
    CHECKED(type, Value, mul)                                                                      \
    ROW(type##_saturating_add, Value, Value, (Value), Value,                                       \
        type##_add_or(a, b, b > 0 ? (high) : (low)))                                               \
    ROW(type##_saturating_sub, Value, Value, (Value), Value,                                       \
        type##_sub_or(a, b, b > 0 ? (low) : (high)))                                               \
    ROW(type##_saturating_mul, Value, Value, (Value), Value,                                       \
        type##_mul_or(a, b, (a > 0) == (b > 0) ? (high) : (low)))

FLOAT_ROWS(float16, uint16_t)
FLOAT_ROWS(bfloat16, uint16_t)
FLOAT_ROWS(float32, uint32_t)
FLOAT_ARITHMETIC(float16_saturating, uint16_t, float16_widen, float16_clamp)
FLOAT_ARITHMETIC(bfloat16_saturating, uint16_t, bfloat16_widen, bfloat16_clamp)
INTEGER_ROWS(int8, int8_t, INT8_MIN, INT8_MAX)
INTEGER_ROWS(uint8, uint8_t, 0, UINT8_MAX)
INTEGER_ROWS(int16, int16_t, INT16_MIN, INT16_MAX)
INTEGER_ROWS(int32, int32_t, INT32_MIN, INT32_MAX)
INTEGER_ROWS(int64, int64_t, INT64_MIN, INT64_MAX)
INTEGER_ROWS(uint64, uint64_t, 0, UINT64_MAX)

#define ARITHMETIC_ENTRIES(prefix)                                                                 \
    [OP_ADD] = prefix##_add, [OP_SUB] = prefix##_sub, [OP_MUL] = prefix##_mul,                     \
    [OP_MAXIMUM] = prefix##_maximum, [OP_MINIMUM] = prefix##_minimum

#define ALL_ENTRIES(type) COMPARISON_ENTRIES(type), ARITHMETIC_ENTRIES(type)

#define CLAMPING_ENTRIES(type)                                                                     \
    [OP_ADD] = type##_saturating_add, [OP_SUB] = type##_saturating_sub,                            \
    [OP_MUL] = type##_saturating_mul

static const struct {
    RowKernel *plain[OP_COUNT];
    RowKernel *saturating[OP_COUNT]; /* NULL where the plain kernel is also right */
} kernels[DTYPE_INPUT_COUNT] = {
    [DTYPE_FLOAT16] = {{ALL_ENTRIES(float16)}, {ARITHMETIC_ENTRIES(float16_saturating)}},
    [DTYPE_BFLOAT16] = {{ALL_ENTRIES(bfloat16)}, {ARITHMETIC_ENTRIES(bfloat16_saturating)}},
    [DTYPE_FLOAT32] = {.plain = {ALL_ENTRIES(float32)}},
    [DTYPE_INT8] = {{ALL_ENTRIES(int8)}, {CLAMPING_ENTRIES(int8)}},
    [DTYPE_UINT8] = {{ALL_ENTRIES(uint8)}, {CLAMPING_ENTRIES(uint8)}},
    [DTYPE_INT16] = {{ALL_ENTRIES(int16)}, {CLAMPING_ENTRIES(int16)}},
    [DTYPE_INT32] = {{ALL_ENTRIES(int32)}, {CLAMPING_ENTRIES(int32)}},
    [DTYPE_INT64] = {{ALL_ENTRIES(int64)}, {CLAMPING_ENTRIES(int64)}},
    [DTYPE_UINT64] = {{ALL_ENTRIES(uint64)}, {CLAMPING_ENTRIES(uint64)}},
    /* On bytes of 0 and 1, the maximum is OR and the minimum is AND. */
    [DTYPE_BOOL] = {.plain = {COMPARISON_ENTRIES(uint8), [OP_ADD] = uint8_maximum,
                              [OP_SUB] = uint8_not_equal, [OP_MUL] = uint8_minimum,
                              [OP_MAXIMUM] = uint8_maximum, [OP_MINIMUM] = uint8_minimum}},
};

RowKernel *row_kernel(Operator op, DType dtype, bool saturate)
{
    static_assert(OP_COUNT == 11, "Each operator needs an exact answer for every type, above.");
    assert(op < OP_COUNT && dtype < DTYPE_INPUT_COUNT);
    RowKernel *saturating = saturate ? kernels[dtype].saturating[op] : NULL;
    return saturating ? saturating : kernels[dtype].plain[op];
}
