/* A vector register, and the integer operations on it, for elements of any type.
 *
 * lanes.h, convert.h, steps.h, loops.h and links.h are one body of code in the compiler's vector
 * extensions, compiled once for each instruction set. That set's file defines VECTOR_BYTES and
 * TARGET, includes the last two, and supplies the few operations at the end of this header.
 * Everything is inlined into loops whose type and operation are constants, so no branch on either
 * survives. */
#pragma once

#include "core/simd/simd.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 64")
#define VECTOR_OF(type) type __attribute__((vector_size(VECTOR_BYTES)))

/* Elements of any type. A mask is a vector whose lanes are all ones or all zeros. */
typedef VECTOR_OF(uint64_t) Vector;

/* Narrower elements are converted, and some are computed, in lanes of 32 bits. */
typedef VECTOR_OF(int32_t) Integers;
typedef VECTOR_OF(uint32_t) Words;
typedef VECTOR_OF(float) Floats;

enum {
    WIDE_LANES = VECTOR_BYTES / 4
};

/* What base/dtype.h and base/value.h know, as constants that the compiler can see. */
typedef struct {
    DType dtype;
    unsigned size;
    Bits sign;    /* 0 if unsigned */
    Bits highest; /* finite */
    Bits nan;     /* 0 for an integer */
} Type;

INLINE Type type_of(DType dtype)
{
    static const Type types[DTYPE_COUNT] = {
        [DTYPE_FLOAT16] = {DTYPE_FLOAT16, 2, 0x8000, 0x7BFF, 0x7E00},
        [DTYPE_BFLOAT16] = {DTYPE_BFLOAT16, 2, 0x8000, 0x7F7F, 0x7FC0},
        [DTYPE_FLOAT32] = {DTYPE_FLOAT32, 4, 0x80000000, 0x7F7FFFFF, 0x7FC00000},
        [DTYPE_INT8] = {DTYPE_INT8, 1, 0x80, INT8_MAX, 0},
        [DTYPE_INT16] = {DTYPE_INT16, 2, 0x8000, INT16_MAX, 0},
        [DTYPE_INT32] = {DTYPE_INT32, 4, 0x80000000, INT32_MAX, 0},
        [DTYPE_INT64] = {DTYPE_INT64, 8, 0x8000000000000000, INT64_MAX, 0},
        [DTYPE_UINT8] = {DTYPE_UINT8, 1, 0, UINT8_MAX, 0},
        [DTYPE_UINT16] = {DTYPE_UINT16, 2, 0, UINT16_MAX, 0},
        [DTYPE_UINT32] = {DTYPE_UINT32, 4, 0, UINT32_MAX, 0},
        [DTYPE_UINT64] = {DTYPE_UINT64, 8, 0, UINT64_MAX, 0},
    };
    return types[dtype];
}

INLINE bool is_float(Type type)
{
    return type.nan != 0;
}

INLINE Vector load(const void *elements)
{
    Vector vector;
    memcpy(&vector, elements, sizeof vector);
    return vector;
}

INLINE void store(void *elements, Vector vector)
{
    memcpy(elements, &vector, sizeof vector);
}

INLINE Vector splat(Type type, Bits bits)
{
    Bits ones = UINT64_MAX >> (64 - 8 * type.size);
    return (Vector){0} + (bits & ones) * (UINT64_MAX / ones);
}

INLINE Vector blend(Vector mask, Vector set, Vector clear)
{
    return (mask & set) | (~mask & clear);
}

/* `a OP b`, lane by lane, on lanes of type KIND8_t to KIND64_t. */
#define AS_LANES(lane, a, op, b) (Vector)((VECTOR_OF(lane))(a)op(VECTOR_OF(lane))(b))
#define LANEWISE(kind, type, a, op, b)                                                             \
    ((type).size == 1   ? AS_LANES(kind##8_t, a, op, b)                                            \
     : (type).size == 2 ? AS_LANES(kind##16_t, a, op, b)                                           \
     : (type).size == 4 ? AS_LANES(kind##32_t, a, op, b)                                           \
                        : AS_LANES(kind##64_t, a, op, b))

INLINE Vector add(Type type, Vector a, Vector b)
{
    return LANEWISE(uint, type, a, +, b);
}

INLINE Vector subtract(Type type, Vector a, Vector b)
{
    return LANEWISE(uint, type, a, -, b);
}

INLINE Vector multiply(Type type, Vector a, Vector b)
{
    return LANEWISE(uint, type, a, *, b);
}

INLINE Vector equal(Type type, Vector a, Vector b)
{
    return LANEWISE(uint, type, a, ==, b);
}

/* A float's bits count as a signed integer. */
INLINE Vector greater(Type type, Vector a, Vector b)
{
    return type.sign ? LANEWISE(int, type, a, >, b) : LANEWISE(uint, type, a, >, b);
}

INLINE Vector negative(Type type, Vector a)
{
    return greater(type, (Vector){0}, a);
}

/* Lane i holds 2^i, starting again from 1 where a lane has no more bits. */
INLINE Vector lane_weights(Type type)
{
    uint8_t weights[VECTOR_BYTES];
    unsigned lanes = VECTOR_BYTES / type.size;
    UNROLLED
    for (unsigned i = 0; i < lanes; i++) {
        value_store(weights, i, type.size, (Bits)1 << i % (8 * type.size));
    }
    return load(weights);
}

/* Sets lane i if bit i is set. */
INLINE Vector mask_from_bits(Type type, Bits bits)
{
    Vector copies = type.size == 2   ? (Vector)((VECTOR_OF(uint16_t)){0} + (uint16_t)bits)
                    : type.size == 4 ? (Vector)((Words){0} + (uint32_t)bits)
                                     : (Vector){0} + bits;
    unsigned lane_bits = 8 * type.size;
    if (VECTOR_BYTES / type.size > lane_bits) {
        /* A lane cannot hold all the bits, so each takes the part that has its own. */
        Vector shifts = {0};
        UNROLLED
        for (unsigned i = 0; i < VECTOR_BYTES / 8; i++) {
            shifts[i] = 8 * i / type.size / lane_bits * lane_bits;
        }
        copies = (bits >> shifts & UINT64_MAX >> (64 - lane_bits)) * splat(type, 1);
    }
    return equal(type, copies & lane_weights(type), lane_weights(type));
}

/* --- What each instruction set supplies ------------------------------------------------------- */

/* Sets bit i if lane i is set. */
INLINE Bits bits_from_mask(Type type, Vector mask);

/* WIDE_LANES elements of one or two bytes, as integers. What is stored must fit the type. */
INLINE Integers load_narrow(Type type, const void *elements);
INLINE void store_narrow(Type type, void *elements, Integers numbers);

/* Four vectors of integers as one vector of bytes, which they must fit. Only a set that defines
 * PACKS_BYTES supplies it. */
#ifdef PACKS_BYTES
INLINE Vector pack_bytes(Type type, const Integers numbers[4]);
#endif

/* WIDE_LANES float16 elements. Storing rounds to nearest even; float32's quiet NaN stays quiet. */
INLINE Floats load_halves(const void *elements);
INLINE void store_halves(void *elements, Floats numbers);

/* NaN if b is. If only a is NaN, they give b or NaN. Of two zeros, they give b or take -0 to be
 * below +0. */
INLINE Floats lesser_of(Floats a, Floats b);
INLINE Floats greater_of(Floats a, Floats b);
