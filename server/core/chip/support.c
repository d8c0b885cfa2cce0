#include "core/chip/support.h"

#include <assert.h>

enum {
    F16 = DTYPE_BIT(DTYPE_FLOAT16),
    BF16 = DTYPE_BIT(DTYPE_BFLOAT16),
    F32 = DTYPE_BIT(DTYPE_FLOAT32),
    I8 = DTYPE_BIT(DTYPE_INT8),
    U8 = DTYPE_BIT(DTYPE_UINT8),
    I16 = DTYPE_BIT(DTYPE_INT16),
    U16 = DTYPE_BIT(DTYPE_UINT16),
    I32 = DTYPE_BIT(DTYPE_INT32),
    U32 = DTYPE_BIT(DTYPE_UINT32),
    I64 = DTYPE_BIT(DTYPE_INT64),
    U64 = DTYPE_BIT(DTYPE_UINT64),

    FLOATS = F16 | F32,
    USUAL = FLOATS | I16 | I32,
    FILLABLE = USUAL | U16 | U32,
    BYTES = I8 | U8,
    SHORTS = I16 | U16,
    LONGS = I64 | U64,
    SHIFTABLE = SHORTS | I32 | U32,
    INTEGERS = I8 | U8 | I16 | U16 | I32 | U32 | I64 | U64,
    EVERY = FLOATS | BF16 | INTEGERS,
    EVERY_SCALAR = EVERY & ~(U16 | U32),
};

enum {
    NONE = 1 << CAST_NONE,
    RINT = 1 << CAST_RINT,
    ODD = 1 << CAST_ODD,
    FIVE = RINT | 1 << CAST_FLOOR | 1 << CAST_CEIL | 1 << CAST_ROUND | 1 << CAST_TRUNC,
    SIX = FIVE | NONE,
};

/* One fact about each generation: a set of types, a set of modes, or a truth value. */
typedef struct {
    const char *source; /* where the fact can be checked */
    unsigned of[GENERATION_COUNT];
} Rule;

/* A rule that leaves out its source or a generation does not compile. */
static_assert(GENERATION_COUNT == 5, "Each generation needs a column in RULE.");
/* clang-format off */
#define RULE(source, on_910, on_310p, on_310b, on_a2, on_950)                             \
    {source, {[GENERATION_910] = (on_910),   [GENERATION_310P] = (on_310p),               \
              [GENERATION_310B] = (on_310b), [GENERATION_A2] = (on_a2), [GENERATION_950] = (on_950)}}

/* In the implementation, dav_c100 is the 910, dav_m200 the 310P, dav_m300 the 310B, dav_c220 A2 and
 * A3, and dav_3510 the 950. Where it differs from the reference, the implementation counts. */
#define DEVKIT      "cannmirror/asc-devkit at 0da921b9, "
#define VECTOR_FILE DEVKIT "impl/basic_api/dav_*/kernel_operator_vec_"
#define BINARY_H    VECTOR_FILE "binary*_impl.h"
#define SCALAR_H    VECTOR_FILE "binary_scalar_impl.h"
#define UNARY_H     VECTOR_FILE "unary_impl.h"
#define FILL_H      VECTOR_FILE "duplicate_impl.h"
#define COMPARE_H   VECTOR_FILE "{cmp,sel,cmpsel}_impl.h"
#define CONVERT_H   VECTOR_FILE "vconv_impl.h"
#define TERNARY_H   VECTOR_FILE "ternary_scalar_impl.h"
#define MULCAST_H   VECTOR_FILE "mulcast_impl.h"
#define INDEX_H     VECTOR_FILE "createvecindex_impl.h"
#define REDUCE_H    VECTOR_FILE "reduce_impl.h"
#define GATHER_H    VECTOR_FILE "{gather,gather_mask,scatter}_impl.h"
#define BRCB_H      VECTOR_FILE "brcb_impl.h"
#define TRANSPOSE_H VECTOR_FILE "transpose_impl.h"
#define COPY_H      DEVKIT "impl/basic_api/dav_*/kernel_operator_data_copy_impl.h"
#define ATOMIC_H    DEVKIT "impl/basic_api/dav_*/kernel_operator_set_atomic_impl.h"
#define REFERENCE   DEVKIT "docs/zh/api"
#define BOUNDARIES  DEVKIT "docs/zh/api, the tables of boundary values in the appendix"

/* The types of each instruction. Cast has a table of its own, below.
 *                               source     910           310P          310B          A2, A3           950 */
#define SUPPORT_ADD         RULE(BINARY_H,  FLOATS | I32, USUAL,        USUAL,        USUAL,           EVERY)
#define SUPPORT_SUB         RULE(BINARY_H,  USUAL,        USUAL,        USUAL,        USUAL,           EVERY)
#define SUPPORT_MUL         RULE(BINARY_H,  USUAL,        USUAL,        USUAL,        USUAL,           EVERY & ~(I8 | U8))
#define SUPPORT_MAX         RULE(BINARY_H,  USUAL,        USUAL,        USUAL,        USUAL,           EVERY)
#define SUPPORT_MIN         RULE(BINARY_H,  USUAL,        USUAL,        USUAL,        USUAL,           EVERY)
#define SUPPORT_ADDS        RULE(SCALAR_H,  USUAL,        USUAL,        USUAL,        USUAL,           EVERY_SCALAR)
#define SUPPORT_MULS        RULE(SCALAR_H,  USUAL,        USUAL,        USUAL,        USUAL,           EVERY_SCALAR & ~(I8 | U8))
#define SUPPORT_MAXS        RULE(SCALAR_H,  0,            USUAL,        USUAL,        USUAL,           EVERY_SCALAR)
#define SUPPORT_MINS        RULE(SCALAR_H,  0,            USUAL,        USUAL,        USUAL,           EVERY_SCALAR)
#define SUPPORT_ABS         RULE(UNARY_H,   FLOATS | I16, FLOATS,       USUAL | I8,   FLOATS,          USUAL | I8 | I64)
#define SUPPORT_RELU        RULE(UNARY_H,   FLOATS | I32, FLOATS | I32, FLOATS | I32, FLOATS | I32,    FLOATS | I32 | I64)
#define SUPPORT_DUPLICATE   RULE(FILL_H,    FILLABLE,     FILLABLE,     FILLABLE,     FILLABLE | BF16, EVERY)
#define SUPPORT_CAST        RULE(CONVERT_H, 0,            0,            0,            0,               0)
#define SUPPORT_COMPARE     RULE(COMPARE_H, FLOATS,       FLOATS,       FLOATS,       FLOATS,          EVERY)
#define SUPPORT_SELECT      RULE(COMPARE_H, FLOATS,       FLOATS,       FLOATS,       FLOATS,          EVERY)
#define SUPPORT_SCALAR_LOOP RULE(REFERENCE, EVERY ^ BF16, EVERY ^ BF16, EVERY,        EVERY,           EVERY)

/*                                  source       910                   310P                 310B                 A2, A3               950 */
#define SUPPORT_DIV            RULE(BINARY_H,    FLOATS,               FLOATS,              FLOATS,              FLOATS,              FILLABLE | LONGS)
#define SUPPORT_SUBS           RULE(SCALAR_H,    0,                    0,                   0,                   0,                   USUAL | BF16 | LONGS)
#define SUPPORT_DIVS           RULE(SCALAR_H,    0,                    0,                   0,                   0,                   FLOATS | LONGS)
#define SUPPORT_AND            RULE(BINARY_H,    SHORTS,               SHORTS,              SHORTS,              SHIFTABLE,           INTEGERS)
#define SUPPORT_OR             RULE(BINARY_H,    SHORTS,               SHORTS,              SHORTS,              SHIFTABLE,           INTEGERS)
#define SUPPORT_ANDS           RULE(SCALAR_H,    0,                    0,                   0,                   0,                   INTEGERS)
#define SUPPORT_ORS            RULE(SCALAR_H,    0,                    0,                   0,                   0,                   INTEGERS)
#define SUPPORT_NOT            RULE(UNARY_H,     SHORTS,               SHORTS,              FILLABLE | BYTES,    SHORTS,              EVERY ^ BF16)
#define SUPPORT_SHIFT_LEFT     RULE(SCALAR_H,    0,                    0,                   SHIFTABLE,           SHIFTABLE,           INTEGERS)
#define SUPPORT_SHIFT_RIGHT    RULE(SCALAR_H,    0,                    0,                   SHIFTABLE,           SHIFTABLE,           INTEGERS)
#define SUPPORT_LEAKY_RELU     RULE(SCALAR_H,    0,                    FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_NEG            RULE(UNARY_H,     0,                    0,                   0,                   0,                   USUAL | I8 | I64)
#define SUPPORT_EXP            RULE(UNARY_H,     FLOATS,               FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_LN             RULE(UNARY_H,     FLOATS,               FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_SQRT           RULE(UNARY_H,     FLOATS,               FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_RSQRT          RULE(UNARY_H,     FLOATS,               FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_RECIPROCAL     RULE(UNARY_H,     FLOATS,               FLOATS,              FLOATS,              FLOATS,              FLOATS | LONGS)
#define SUPPORT_AXPY           RULE(TERNARY_H,   FLOATS,               FLOATS,              FLOATS,              FLOATS,              FLOATS | BF16 | LONGS)
#define SUPPORT_MUL_ADD_DST    RULE(BINARY_H,    0,                    FLOATS,              FILLABLE,            FLOATS,              FLOATS | LONGS)
#define SUPPORT_FUSED_MUL_ADD  RULE(BINARY_H,    0,                    FLOATS,              FLOATS,              FLOATS,              FLOATS | BF16 | LONGS)
#define SUPPORT_MUL_ADD_RELU   RULE(BINARY_H,    0,                    FLOATS,              FLOATS,              FLOATS,              FLOATS | LONGS)
#define SUPPORT_ADD_RELU       RULE(BINARY_H,    0,                    FLOATS | I16,        FLOATS | I16,        FLOATS | I16,        FLOATS | I16 | LONGS)
#define SUPPORT_SUB_RELU       RULE(BINARY_H,    0,                    FLOATS | I16,        FLOATS | I16,        FLOATS | I16,        FLOATS | I16 | LONGS)
#define SUPPORT_MUL_CAST       RULE(MULCAST_H,   0,                    F16,                 F16,                 F16,                 F16 | I64)
#define SUPPORT_COPY           RULE(COPY_H,      0,                    0,                   FILLABLE,            FILLABLE | BF16,     EVERY)
#define SUPPORT_CREATE_INDEX   RULE(INDEX_H,     0,                    USUAL,               USUAL,               USUAL,               USUAL | I8 | I64)
#define SUPPORT_REDUCE_SUM     RULE(REDUCE_H,    F16,                  FLOATS,              FLOATS,              FLOATS,              FLOATS | LONGS)
#define SUPPORT_REDUCE_EXTREME RULE(REDUCE_H,    F16,                  FLOATS,              FLOATS,              FLOATS,              FILLABLE | LONGS)
#define SUPPORT_WHOLE_SUM      RULE(REDUCE_H,    FLOATS,               FLOATS,              FLOATS,              FLOATS,              FILLABLE)
#define SUPPORT_WHOLE_EXTREME  RULE(REDUCE_H,    F16,                  FLOATS,              FLOATS,              FLOATS,              FILLABLE)
#define SUPPORT_BLOCK_REDUCE   RULE(REDUCE_H,    F16,                  FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_PAIR_SUM       RULE(REDUCE_H,    F16,                  FLOATS,              FLOATS,              FLOATS,              FLOATS)
#define SUPPORT_REPEAT_SUM     RULE(REDUCE_H,    FLOATS,               FLOATS,              0,                   FLOATS,              FILLABLE)
#define SUPPORT_GATHER         RULE(GATHER_H,    0,                    FILLABLE,            EVERY & ~LONGS,      FILLABLE | BF16,     EVERY)
#define SUPPORT_GATHER_BLOCKS  RULE(GATHER_H,    0,                    0,                   EVERY ^ U64,         FILLABLE | BF16,     EVERY)
#define SUPPORT_SCATTER        RULE(GATHER_H,    0,                    FILLABLE,            EVERY & ~LONGS,      0,                   EVERY)
#define SUPPORT_GATHER_MASK    RULE(GATHER_H,    0,                    FILLABLE,            FILLABLE,            FILLABLE | BF16,     EVERY & ~LONGS)
#define SUPPORT_BRCB           RULE(BRCB_H,      0,                    FILLABLE,            FILLABLE,            FILLABLE | BF16,     EVERY)
#define SUPPORT_TRANSPOSE      RULE(TRANSPOSE_H, SHORTS | F16 | BF16,  SHORTS | F16 | BF16, SHORTS | F16 | BF16, SHORTS | F16 | BF16, SHORTS | F16 | BF16)
#define SUPPORT_TO_5HD         RULE(TRANSPOSE_H, SHORTS | F16 | BYTES, FILLABLE | BYTES,    FILLABLE | BYTES,    FILLABLE | BYTES,    EVERY & ~LONGS)

#define SUPPORT_ROW(opcode, name, layout, operation) SUPPORT_##opcode,
static const Rule instructions[] = {EACH_INSTRUCTION(SUPPORT_ROW)};

/*                                              source     910    310P    310B              A2, A3  950 */
static const Rule scalar_compare_types   = RULE(COMPARE_H, 0,     FLOATS, FILLABLE,         FLOATS, EVERY);
static const Rule equality_only_types    = RULE(COMPARE_H, 0,     0,      0,                I32,    0);
static const Rule select_by_element      = RULE(COMPARE_H, false, true,   true,             true,   true);
static const Rule compares_whole_repeats = RULE(COMPARE_H, true,  true,   false,            true,   false);
static const Rule copy_pad_missing_types = RULE("CANN 8.1", 0,    0,      BF16 | I64 | U64, 0,      0);
static const Rule bitwise_in_16_bits     = RULE(BINARY_H,  false, false,  false,            true,   false);
static const Rule counts_in_mask         = RULE(BINARY_H,  false, false,  false,            true,   false);
static const Rule scales_int32_to_half   = RULE(CONVERT_H, true,  true,   false,            true,   true);
static const Rule gather_mask_repeats    = RULE(GATHER_H,  false, false,  true,             true,   true);

/*                                            source    910  310P          310B   A2, A3             950 */
static const Rule atomic_add_types     = RULE(ATOMIC_H, F32, FLOATS | I16, USUAL, USUAL | I8 | BF16, USUAL | I8 | BF16);
static const Rule atomic_extreme_types = RULE(ATOMIC_H, 0,   0,            0,     USUAL | I8 | BF16, USUAL | I8 | BF16);

/* The 950 has tables of its own. The 910, 310P and 310B have none, and are taken to follow A2.
 *                                              source      910    310P   310B   A2, A3 950 */
static const Rule nan_is_unequal         = RULE(BOUNDARIES, false, false, false, false, true);
static const Rule integers_documented    = RULE(BOUNDARIES, false, false, false, true,  true);

/* Types that the implementation takes, and the reference does not list.
 *                       source     910     310P  310B     A2  950 */
static const Rule undocumented_types[OPCODE_COUNT] = {
    [OPCODE_SUB]  = RULE(REFERENCE, I16,       0, 0,        0, 0),
    [OPCODE_MUL]  = RULE(REFERENCE, I16,       0, 0,        0, 0),
    [OPCODE_MAX]  = RULE(REFERENCE, I16,       0, 0,        0, 0),
    [OPCODE_MIN]  = RULE(REFERENCE, I16,       0, 0,        0, 0),
    [OPCODE_ADDS] = RULE(REFERENCE, I16 | I32, 0, 0,        0, 0),
    [OPCODE_MULS] = RULE(REFERENCE, I16 | I32, 0, 0,        0, 0),
    [OPCODE_ABS]  = RULE(REFERENCE, I16,       0, I8 | I32, 0, 0),
    [OPCODE_RELU] = RULE(REFERENCE, F32 | I32, 0, 0,        0, 0),
};

/* Types and casts that the reference lists, and the implementation lacks. Such a Duplicate does not
 * compile. Such a cast compiles, and writes nothing. */
static const Rule unimplemented_types[OPCODE_COUNT] = {
    [OPCODE_DUPLICATE] = RULE(FILL_H, BF16, BF16, BF16, 0, 0),
};
static const Rule unimplemented_casts[DTYPE_COUNT][DTYPE_COUNT] = {
    [DTYPE_FLOAT32][DTYPE_INT64] = RULE(CONVERT_H, FIVE, FIVE, 0,    0, 0),
    [DTYPE_INT16][DTYPE_FLOAT16] = RULE(CONVERT_H, NONE, 0,    0,    0, 0),
    [DTYPE_INT32][DTYPE_FLOAT16] = RULE(CONVERT_H, 0,    0,    NONE, 0, 0),
};

/* The rounding modes of each cast. No generation has a cast that is not listed. */
static const Rule casts[DTYPE_COUNT][DTYPE_COUNT] = {
    /* from, to                             source     910         310P        310B        A2, A3      950 */
    [DTYPE_FLOAT16][DTYPE_BFLOAT16]  = RULE(CONVERT_H, 0,          0,          0,          0,          FIVE),
    [DTYPE_FLOAT16][DTYPE_FLOAT32]   = RULE(CONVERT_H, NONE,       NONE,       NONE,       NONE,       NONE),
    [DTYPE_FLOAT16][DTYPE_INT8]      = RULE(CONVERT_H, SIX ^ RINT, SIX ^ RINT, SIX,        SIX,        SIX),
    [DTYPE_FLOAT16][DTYPE_UINT8]     = RULE(CONVERT_H, SIX ^ RINT, SIX ^ RINT, SIX,        SIX,        SIX),
    [DTYPE_FLOAT16][DTYPE_INT16]     = RULE(CONVERT_H, 0,          RINT,       FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT16][DTYPE_INT32]     = RULE(CONVERT_H, FIVE,       FIVE,       FIVE,       FIVE,       FIVE),
    [DTYPE_BFLOAT16][DTYPE_FLOAT16]  = RULE(CONVERT_H, 0,          0,          0,          0,          FIVE),
    [DTYPE_BFLOAT16][DTYPE_FLOAT32]  = RULE(CONVERT_H, 0,          0,          NONE,       NONE,       NONE),
    [DTYPE_BFLOAT16][DTYPE_INT32]    = RULE(CONVERT_H, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_FLOAT16]   = RULE(CONVERT_H, NONE | ODD, NONE | ODD, SIX | ODD,  SIX | ODD,  SIX | ODD),
    [DTYPE_FLOAT32][DTYPE_BFLOAT16]  = RULE(CONVERT_H, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_FLOAT32]   = RULE(CONVERT_H, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_INT16]     = RULE(CONVERT_H, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_INT32]     = RULE(CONVERT_H, FIVE,       FIVE,       FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_INT64]     = RULE(CONVERT_H, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_INT8][DTYPE_FLOAT16]      = RULE(CONVERT_H, NONE,       NONE,       NONE,       NONE,       NONE),
    [DTYPE_INT8][DTYPE_INT16]        = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT8][DTYPE_INT32]        = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT8][DTYPE_FLOAT16]     = RULE(CONVERT_H, NONE,       NONE,       NONE,       NONE,       NONE),
    [DTYPE_UINT8][DTYPE_UINT16]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT8][DTYPE_UINT32]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT16][DTYPE_FLOAT16]     = RULE(CONVERT_H, 0,          NONE,       SIX,        SIX,        SIX),
    [DTYPE_INT16][DTYPE_FLOAT32]     = RULE(CONVERT_H, 0,          0,          NONE,       NONE,       NONE),
    [DTYPE_INT16][DTYPE_UINT8]       = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT16][DTYPE_INT32]       = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT16][DTYPE_UINT32]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT16][DTYPE_UINT8]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT16][DTYPE_UINT32]     = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT32][DTYPE_FLOAT16]     = RULE(CONVERT_H, 0,          0,          FIVE,       0,          0),
    [DTYPE_INT32][DTYPE_FLOAT32]     = RULE(CONVERT_H, NONE,       NONE,       SIX,        SIX,        SIX),
    [DTYPE_INT32][DTYPE_UINT8]       = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT32][DTYPE_INT16]       = RULE(CONVERT_H, 0,          NONE,       NONE,       NONE,       NONE),
    [DTYPE_INT32][DTYPE_UINT16]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT32][DTYPE_INT64]       = RULE(CONVERT_H, 0,          0,          NONE,       NONE,       NONE),
    [DTYPE_UINT32][DTYPE_UINT8]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT32][DTYPE_INT16]      = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT32][DTYPE_UINT16]     = RULE(CONVERT_H, 0,          0,          0,          0,          NONE),
    [DTYPE_INT64][DTYPE_FLOAT32]     = RULE(CONVERT_H, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_INT64][DTYPE_INT32]       = RULE(CONVERT_H, 0,          0,          NONE,       NONE,       NONE),
};
/* clang-format on */

DTypeSet support_types(Generation generation, Opcode opcode)
{
    return instructions[opcode].of[generation];
}

DTypeSet support_undocumented_types(Generation generation, Opcode opcode)
{
    return undocumented_types[opcode].of[generation];
}

DTypeSet support_unimplemented_types(Generation generation, Opcode opcode)
{
    return unimplemented_types[opcode].of[generation];
}

RoundModeSet support_unimplemented_cast(Generation generation, DType from, DType to)
{
    return unimplemented_casts[from][to].of[generation];
}

DTypeSet support_scalar_compare_types(Generation generation)
{
    return scalar_compare_types.of[generation];
}

DTypeSet support_equality_types(Generation generation)
{
    return support_types(generation, OPCODE_COMPARE) | equality_only_types.of[generation];
}

uint64_t support_compare_granule(DType dtype)
{
    return REPEAT_BYTES / dtype_size(dtype);
}

bool support_compares_whole_repeats(Generation generation)
{
    return compares_whole_repeats.of[generation];
}

RoundModeSet support_cast(Generation generation, DType from, DType to)
{
    return casts[from][to].of[generation];
}

bool support_select_by_element(Generation generation)
{
    return select_by_element.of[generation];
}

bool support_bitwise_in_16_bits(Generation generation)
{
    return bitwise_in_16_bits.of[generation];
}

bool support_counts_in_mask(Generation generation)
{
    return counts_in_mask.of[generation];
}

bool support_scales_int32_to_half(Generation generation)
{
    return scales_int32_to_half.of[generation];
}

bool support_gather_mask_repeats(Generation generation)
{
    return gather_mask_repeats.of[generation];
}

DTypeSet support_copy_pad_missing_types(Generation generation)
{
    return copy_pad_missing_types.of[generation];
}

DTypeSet support_atomic_add_types(Generation generation)
{
    return atomic_add_types.of[generation];
}

DTypeSet support_atomic_extreme_types(Generation generation)
{
    return atomic_extreme_types.of[generation];
}

ValueRules support_value_rules(Generation generation, bool saturate)
{
    DTypeSet uncertain = integers_documented.of[generation] ? 0 : INTEGERS;
    return (ValueRules){.saturating = saturate ? EVERY & ~F32 & ~uncertain : 0,
                        .uncertain = uncertain,
                        .nan_is_unequal = nan_is_unequal.of[generation]};
}
