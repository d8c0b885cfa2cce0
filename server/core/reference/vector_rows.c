/* Each kernel is a loop of fixed length with no branch, which GCC and Clang turn into vector
 * instructions at -O3. So one text serves both instruction sets, and shares none with simd/. */
#include "core/reference/vector_rows.h"

#include <assert.h>
#include <stdint.h>

#include "core/base/arithmetic.h"

#if defined(__x86_64__)
#define VECTOR_CODE __attribute__((target("avx2")))
#define HAS_VECTOR_UNIT __builtin_cpu_supports("avx2")
#elif defined(__aarch64__)
#define VECTOR_CODE
#define HAS_VECTOR_UNIT true
#else
#define VECTOR_CODE
#define HAS_VECTOR_UNIT false
#endif

enum {
    BLOCK = VECTOR_ROW_BLOCK,
    CACHE_LINE = 64,
    PREFETCH_BYTES = 2048,
    INTO_L2 = 2, /* on Zen 4, prefetching into L1 is slower than not at all */
};

/* The 16-bit floats are compared as integers, of which a vector holds twice as many as floats. */
static inline int16_t magnitude(int16_t bits)
{
    return (int16_t)(bits & INT16_MAX);
}

/* Rises with the value, and is 0 for both zeros. */
static inline int16_t rank(int16_t bits)
{
    int16_t sign = (int16_t)(bits >> 15);
    return (int16_t)((magnitude(bits) ^ sign) - sign);
}

static inline bool ordered(int16_t a, int16_t b, int16_t infinity)
{
    int16_t first = magnitude(a), second = magnitude(b);
    int16_t greater = (int16_t)(first > second ? first : second);
    return greater <= infinity;
}

#define AS_FLOAT16(relation) (ordered(a, b, 0x7C00) & (int)(rank(a) relation rank(b)))
#define AS_BFLOAT16(relation) (ordered(a, b, 0x7F80) & (int)(rank(a) relation rank(b)))
#define AS_STORED(relation) (a relation b)

/* The address may lie past the tensor, where a pointer may not point but a prefetch is harmless. */
static inline void prefetch_ahead(const void *block, size_t size)
{
    for (size_t line = 0; line < size; line += CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)block + PREFETCH_BYTES + line), 0, INTO_L2);
    }
}

/* Defines a kernel that stores `result`, an expression in `a` and `b`. An input that repeats one
 * element is read from a block of copies. The last block overlaps the one before it. */
#define VECTOR_ROW(name, op, dtype, Value, result)                                                 \
    VECTOR_CODE static inline void name##_block(const Value *restrict x1,                          \
                                                const Value *restrict x2, uint8_t *restrict y)     \
    {                                                                                              \
        prefetch_ahead(x1, BLOCK * sizeof(Value));                                                 \
        prefetch_ahead(x2, BLOCK * sizeof(Value));                                                 \
        for (size_t i = 0; i < BLOCK; i++) {                                                       \
            Value a = x1[i], b = x2[i];                                                            \
            y[i] = (result);                                                                       \
        }                                                                                          \
    }                                                                                              \
    VECTOR_CODE static void name(Row row)                                                          \
    {                                                                                              \
        if (row.length < BLOCK) {                                                                  \
            row_kernel(op, dtype, false)(row);                                                     \
            return;                                                                                \
        }                                                                                          \
        _Alignas(CACHE_LINE) Value copies[2][BLOCK];                                               \
        for (size_t i = 0; i < BLOCK; i++) {                                                       \
            copies[0][i] = *(const Value *)row.x1;                                                 \
            copies[1][i] = *(const Value *)row.x2;                                                 \
        }                                                                                          \
        const Value *x1 = row.x1_step ? row.x1 : copies[0];                                        \
        const Value *x2 = row.x2_step ? row.x2 : copies[1];                                        \
        for (size_t next = 0; next < row.length; next += BLOCK) {                                  \
            size_t at = smaller(next, row.length - BLOCK);                                         \
            name##_block(x1 + at * row.x1_step, x2 + at * row.x2_step, (uint8_t *)row.y + at);     \
        }                                                                                          \
    }

#define VECTOR_ROWS(type, dtype, Value, holds)                                                     \
    VECTOR_ROW(type##_less_equal, OP_LESS_EQUAL, dtype, Value, holds(<=))                          \
    VECTOR_ROW(type##_greater_equal, OP_GREATER_EQUAL, dtype, Value, holds(>=))                    \
    VECTOR_ROW(type##_less, OP_LESS, dtype, Value, holds(<))                                       \
    VECTOR_ROW(type##_greater, OP_GREATER, dtype, Value, holds(>))                                 \
    VECTOR_ROW(type##_equal, OP_EQUAL, dtype, Value, holds(==))                                    \
    VECTOR_ROW(type##_not_equal, OP_NOT_EQUAL, dtype, Value, !holds(==))

VECTOR_ROWS(float16, DTYPE_FLOAT16, int16_t, AS_FLOAT16)
VECTOR_ROWS(bfloat16, DTYPE_BFLOAT16, int16_t, AS_BFLOAT16)
VECTOR_ROWS(float32, DTYPE_FLOAT32, float, AS_STORED)
VECTOR_ROWS(int8, DTYPE_INT8, int8_t, AS_STORED)
VECTOR_ROWS(uint8, DTYPE_UINT8, uint8_t, AS_STORED)
VECTOR_ROWS(int16, DTYPE_INT16, int16_t, AS_STORED)
VECTOR_ROWS(int32, DTYPE_INT32, int32_t, AS_STORED)
VECTOR_ROWS(int64, DTYPE_INT64, int64_t, AS_STORED)
VECTOR_ROWS(uint64, DTYPE_UINT64, uint64_t, AS_STORED)

static RowKernel *const kernels[DTYPE_INPUT_COUNT][OP_COUNT] = {
    [DTYPE_FLOAT16] = {COMPARISON_ENTRIES(float16)},
    [DTYPE_BFLOAT16] = {COMPARISON_ENTRIES(bfloat16)},
    [DTYPE_FLOAT32] = {COMPARISON_ENTRIES(float32)},
    [DTYPE_INT8] = {COMPARISON_ENTRIES(int8)},
    [DTYPE_UINT8] = {COMPARISON_ENTRIES(uint8)},
    [DTYPE_INT16] = {COMPARISON_ENTRIES(int16)},
    [DTYPE_INT32] = {COMPARISON_ENTRIES(int32)},
    [DTYPE_INT64] = {COMPARISON_ENTRIES(int64)},
    [DTYPE_UINT64] = {COMPARISON_ENTRIES(uint64)},
    [DTYPE_BOOL] = {COMPARISON_ENTRIES(uint8)},
};

RowKernel *vector_row_kernel(Operator op, DType dtype)
{
    assert(op < OP_COUNT && dtype < DTYPE_INPUT_COUNT);
    return HAS_VECTOR_UNIT ? kernels[dtype][op] : NULL;
}
