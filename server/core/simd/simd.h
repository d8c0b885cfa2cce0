/* Vector primitives: what each Ascend instruction does to a run of elements.
 *
 * A primitive is looked up once per instruction and then called once per tile. Every instruction
 * set gives the same bits as the portable one, which is the definition:
 *
 * - Floats follow IEEE 754 with subnormals, rounded to nearest even. Max, Min and Relu pass NaN on
 *   and order -0 below +0. Every NaN that is computed is the type's positive quiet NaN.
 * - Integers wrap. A cast to an integer clamps, and turns NaN into 0.
 * - When saturating, integers clamp, and a float16 or bfloat16 result is made finite: an infinity
 *   becomes the largest value and NaN becomes 0. Fill and Select only move bits, in either mode.
 * - Compare follows IEEE 754, except that not_equal gives 0 on NaN unless nan_is_unequal is set.
 *
 * The caller chooses between these behaviours by the chip's rules, in core/chip/support.h. */
#pragma once

#include <stddef.h>

#include "core/tensor/operator.h"
#include "core/tensor/value.h"

/* A switch that leaves out an operation is an error in every build. */
#pragma GCC diagnostic error "-Wswitch"

typedef enum {
    VECTOR_ADD,
    VECTOR_SUB,
    VECTOR_MUL,
    VECTOR_MAX,
    VECTOR_MIN,
    VECTOR_ABS,
    VECTOR_RELU,
    VECTOR_FILL,
    VECTOR_CAST,
    VECTOR_COMPARE, /* a bit per element, the lowest first; the last byte's spare bits are 0 */
    VECTOR_TEST,    /* as C compares: a byte per element, and not_equal gives 1 on NaN */
    VECTOR_SELECT,
    VECTOR_OPERATION_COUNT,
} VectorOperation;

/* Everything about a call that is the same for every tile. */
typedef struct {
    VectorOperation operation;
    DType dtype; /* of a and b; never bool */
    bool saturate;
    bool scalar_b;       /* `scalar` is used for every element of b */
    Bits scalar;         /* also what Fill writes */
    DType to;            /* of Cast */
    Rounding rounding;   /* of Cast */
    Operator relation;   /* of Compare and Test */
    bool nan_is_unequal; /* of Compare */
} VectorSpec;

/* Arrays are aligned for their types. `dst` may be exactly `a` or `b`, if its elements are
 * no wider. Nothing past `count` elements is read or written. */
typedef struct {
    void *dst;
    const void *a, *b;
    const uint8_t *mask;
    size_t count;
} VectorData;

typedef void Primitive(const VectorSpec *spec, const VectorData *data);

/* From slowest to quickest. */
typedef enum {
    ISA_PORTABLE, /* the definition, an element at a time */
    ISA_BASELINE, /* whatever vectors the compiler may assume, such as SSE2 */
    ISA_AVX2,     /* with F16C */
    ISA_AVX512,   /* F, BW and DQ */
    ISA_NEON,
    ISA_COUNT,
} Isa;

/* What this processor has, and the best of it. */
bool simd_has_isa(Isa isa);
Isa simd_best_isa(void);
const char *simd_isa_name(Isa isa);

/* The processor must have `isa`. Where that has no code, the portable primitive is returned. */
Primitive *simd_find(Isa isa, const VectorSpec *spec);
