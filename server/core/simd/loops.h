/* A loop for each operation and type, and the table that finds it. See lanes.h.
 *
 * A loop takes whole groups of elements and always has a `b`: a scalar is a vector that it does not
 * advance through. run() gives it both, and the elements past the last whole group in a copy. */
#pragma once

#include "core/simd/steps.h"

enum {
    GROUP = VECTOR_BYTES /* elements: whole vectors of any type, and whole bytes of a mask */
};

typedef struct {
    uint8_t *dst;
    const uint8_t *a, *b, *mask;
    size_t count;
    size_t b_moves; /* all ones, or 0 for a scalar: to be ANDed with an offset into b */
} Operands;

typedef void Loop(const VectorSpec *spec, Operands operands);

INLINE void arithmetic_in_mode(VectorOperation operation, Type type, bool saturate, Operands o)
{
    size_t step = is_widened(operation, type, saturate) ? WIDE_LANES * type.size : VECTOR_BYTES;
    size_t end = o.count * type.size;
    bool unary = operation == VECTOR_ABS || operation == VECTOR_RELU;
    if (unary || o.b_moves) {
        for (size_t at = 0; at < end; at += step) {
            arithmetic_step(operation, type, saturate, o.dst + at, o.a + at,
                            (unary ? o.a : o.b) + at);
        }
        return;
    }
    /* A copy that no store can reach, so that all work on it alone moves out of the loop. */
    Vector scalar = load(o.b);
    for (size_t at = 0; at < end; at += step) {
        arithmetic_step(operation, type, saturate, o.dst + at, o.a + at, &scalar);
    }
}

INLINE void arithmetic_loop(VectorOperation operation, Type type, bool saturate, Operands o)
{
    if (saturate) {
        arithmetic_in_mode(operation, type, true, o);
    } else {
        arithmetic_in_mode(operation, type, false, o);
    }
}

INLINE void cast_in_mode(Type from, Type to, bool saturate, Rounding rounding, Operands o)
{
    for (size_t i = 0; i < o.count; i += WIDE_LANES) {
        cast_step(from, to, saturate, rounding, o.dst + i * to.size, o.a + i * from.size);
    }
}

/* The mode matters only on the way to a float, and the rounding only from a float to an integer. */
INLINE void cast_loop(Type from, Type to, bool saturate, Rounding rounding, Operands o)
{
    if (is_float(to) && saturate) {
        cast_in_mode(from, to, true, ROUND_NEAREST_EVEN, o);
    } else if (is_float(to) || !is_float(from) || rounding == ROUND_NEAREST_EVEN) {
        cast_in_mode(from, to, false, ROUND_NEAREST_EVEN, o);
    } else if (rounding == ROUND_NEAREST_AWAY) {
        cast_in_mode(from, to, false, ROUND_NEAREST_AWAY, o);
    } else if (rounding == ROUND_DOWN) {
        cast_in_mode(from, to, false, ROUND_DOWN, o);
    } else if (rounding == ROUND_UP) {
        cast_in_mode(from, to, false, ROUND_UP, o);
    } else {
        cast_in_mode(from, to, false, ROUND_TO_ZERO, o);
    }
}

/* Compare and Test. */
INLINE void relation_loop(VectorOperation operation, Type type, Relation relation, Operands o)
{
    Type byte = type_of(DTYPE_UINT8);
    for (size_t first = 0; first < o.count; first += GROUP) {
        Bits bits = 0;
        UNROLLED
        for (unsigned i = 0; i < GROUP; i += VECTOR_BYTES / type.size) {
            size_t at = (first + i) * type.size;
            Vector a = load(o.a + at), b = load(o.b + (at & o.b_moves));
            bits |= bits_from_mask(type, relation_holds(type, relation, a, b)) << i;
        }
        if (operation == VECTOR_COMPARE) {
            value_store(o.dst, first / GROUP, GROUP / 8, bits);
        } else {
            store(o.dst + first, mask_from_bits(byte, bits) & splat(byte, 1));
        }
    }
}

INLINE void select_loop(Type type, Operands o)
{
    for (size_t first = 0; first < o.count; first += GROUP) {
        Bits bits = value_load(o.mask, first / GROUP, GROUP / 8);
        UNROLLED
        for (unsigned i = 0; i < GROUP; i += VECTOR_BYTES / type.size) {
            size_t at = (first + i) * type.size;
            Vector a = load(o.a + at), b = load(o.b + (at & o.b_moves));
            store(o.dst + at, blend(mask_from_bits(type, bits >> i), a, b));
        }
    }
}

INLINE void fill_loop(Type type, Bits scalar, Operands o)
{
    for (size_t at = 0; at < o.count * type.size; at += VECTOR_BYTES) {
        store(o.dst + at, splat(type, scalar));
    }
}

INLINE void any_loop(VectorOperation operation, Type type, const VectorSpec *spec, Operands o)
{
    switch (operation) {
    case VECTOR_ADD:
    case VECTOR_SUB:
    case VECTOR_MUL:
    case VECTOR_MAX:
    case VECTOR_MIN:
    case VECTOR_ABS:
    case VECTOR_RELU:
        arithmetic_loop(operation, type, spec->saturate, o);
        break;
    case VECTOR_COMPARE:
    case VECTOR_TEST:
        relation_loop(operation, type, relation_of(spec), o);
        break;
    case VECTOR_SELECT:
        select_loop(type, o);
        break;
    case VECTOR_FILL:
        fill_loop(type, spec->scalar, o);
        break;
    case VECTOR_CAST: /* It has two types, and so has loops of its own. */
    case VECTOR_OPERATION_COUNT:
        abort();
    }
}

/* --- The loops that exist --------------------------------------------------------------------- */

/* clang-format off */
#define EACH_TYPE(X, operation)                                                                    \
    X(operation, FLOAT16) X(operation, BFLOAT16) X(operation, FLOAT32)                             \
    X(operation, INT8)    X(operation, INT16)    X(operation, INT32)   X(operation, INT64)         \
    X(operation, UINT8)   X(operation, UINT16)   X(operation, UINT32)  X(operation, UINT64)

#define EACH_LOOP(X)                                                                               \
    EACH_TYPE(X, ADD)  EACH_TYPE(X, SUB)     EACH_TYPE(X, MUL)  EACH_TYPE(X, MAX)                  \
    EACH_TYPE(X, MIN)  EACH_TYPE(X, ABS)     EACH_TYPE(X, RELU) EACH_TYPE(X, FILL)                 \
    EACH_TYPE(X, TEST) EACH_TYPE(X, COMPARE) EACH_TYPE(X, SELECT)

#define EACH_CAST(X)                                                                               \
    X(FLOAT16, BFLOAT16) X(FLOAT16, FLOAT32)  X(FLOAT16, INT8)   X(FLOAT16, UINT8)                 \
    X(FLOAT16, INT16)    X(FLOAT16, INT32)                                                         \
    X(BFLOAT16, FLOAT16) X(BFLOAT16, FLOAT32) X(BFLOAT16, INT32)                                   \
    X(FLOAT32, FLOAT16)  X(FLOAT32, BFLOAT16) X(FLOAT32, INT16)  X(FLOAT32, INT32)                 \
    X(INT8, FLOAT16)     X(INT8, INT16)       X(INT8, INT32)                                       \
    X(UINT8, FLOAT16)    X(UINT8, UINT16)     X(UINT16, UINT8)                                     \
    X(INT16, FLOAT16)    X(INT16, FLOAT32)    X(INT16, UINT8)    X(INT16, INT32)                   \
    X(INT32, FLOAT16)    X(INT32, FLOAT32)    X(INT32, UINT8)    X(INT32, INT16)                   \
    X(INT32, UINT16)     X(INT32, INT64)      X(INT64, FLOAT32)  X(INT64, INT32)
/* clang-format on */

#define DEFINE_LOOP(operation, type)                                                               \
    static TARGET void loop_##operation##_##type(const VectorSpec *spec, Operands o)               \
    {                                                                                              \
        any_loop(VECTOR_##operation, type_of(DTYPE_##type), spec, o);                              \
    }
#define DEFINE_CAST(from, to)                                                                      \
    static TARGET void cast_##from##_##to(const VectorSpec *spec, Operands o)                      \
    {                                                                                              \
        cast_loop(type_of(DTYPE_##from), type_of(DTYPE_##to), spec->saturate, spec->rounding, o);  \
    }
EACH_LOOP(DEFINE_LOOP)
EACH_CAST(DEFINE_CAST)

#define LIST_LOOP(operation, type) [VECTOR_##operation][DTYPE_##type] = loop_##operation##_##type,
#define LIST_CAST(from, to) [DTYPE_##from][DTYPE_##to] = cast_##from##_##to,

/* NULL if there is no such loop. The portable primitive is used then. */
static Loop *listed_loop(const VectorSpec *spec)
{
    static Loop *const loops[VECTOR_OPERATION_COUNT][DTYPE_COUNT] = {EACH_LOOP(LIST_LOOP)};
    static Loop *const casts[DTYPE_COUNT][DTYPE_COUNT] = {EACH_CAST(LIST_CAST)};
    return spec->operation == VECTOR_CAST ? casts[spec->dtype][spec->to]
                                          : loops[spec->operation][spec->dtype];
}

/* --- From loops to a primitive ---------------------------------------------------------------- */

static size_t output_bytes(const VectorSpec *spec, size_t count)
{
    switch (spec->operation) {
    case VECTOR_COMPARE:
        return (count + 7) / 8;
    case VECTOR_TEST:
        return count;
    case VECTOR_CAST:
        return count * dtype_size(spec->to);
    case VECTOR_ADD:
    case VECTOR_SUB:
    case VECTOR_MUL:
    case VECTOR_MAX:
    case VECTOR_MIN:
    case VECTOR_ABS:
    case VECTOR_RELU:
    case VECTOR_FILL:
    case VECTOR_SELECT:
        return count * dtype_size(spec->dtype);
    case VECTOR_OPERATION_COUNT:
        break;
    }
    abort();
}

/* Runs the `rest` elements that follow those of `whole`, padded to a group. */
static void run_rest(const VectorSpec *spec, Operands whole, size_t rest)
{
    uint8_t dst[GROUP * sizeof(Bits)], a[sizeof dst] = {0}, b[sizeof dst] = {0},
                                                mask[GROUP / 8] = {0};
    size_t size = dtype_size(spec->dtype), bytes = output_bytes(spec, rest);
    if (whole.a) {
        memcpy(a, whole.a + whole.count * size, rest * size);
    }
    if (whole.b_moves) {
        memcpy(b, whole.b + whole.count * size, rest * size);
    }
    if (whole.mask) {
        memcpy(mask, whole.mask + whole.count / 8, (rest + 7) / 8);
    }
    listed_loop(spec)(spec,
                      (Operands){dst, a, whole.b_moves ? b : whole.b, mask, GROUP, whole.b_moves});
    if (spec->operation == VECTOR_COMPARE) {
        dst[bytes - 1] &= 0xFF >> (8 * bytes - rest);
    }
    memcpy(whole.dst + output_bytes(spec, whole.count), dst, bytes);
}

static TARGET void run(const VectorSpec *spec, const VectorData *data)
{
    Vector scalar = splat(type_of(spec->dtype), spec->scalar);
    bool has_b = data->b && !spec->scalar_b;
    size_t rest = data->count % GROUP;
    Operands whole = {.dst = data->dst,
                      .a = data->a,
                      .b = has_b ? data->b : &scalar,
                      .mask = data->mask,
                      .count = data->count - rest,
                      .b_moves = has_b ? SIZE_MAX : 0};
    listed_loop(spec)(spec, whole);
    if (rest > 0) {
        run_rest(spec, whole, rest);
    }
}

/* The rare specs that a listed loop does not serve. */
static bool is_left_out(const VectorSpec *spec)
{
    if (spec->operation != VECTOR_CAST) {
        return spec->operation == VECTOR_MUL && spec->dtype == DTYPE_UINT32 && spec->saturate;
    }
    if (dtype_is_float(spec->to)) {
        return spec->rounding != ROUND_NEAREST_EVEN && !dtype_holds(spec->to, spec->dtype);
    }
    return spec->rounding == ROUND_TO_ODD;
}

static Primitive *find_primitive(const VectorSpec *spec)
{
    return listed_loop(spec) && !is_left_out(spec) ? run : NULL;
}
