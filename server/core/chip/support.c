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
    FILLABLE = USUAL | BF16 | U16 | U32,
    EVERY = FILLABLE | I8 | U8 | I64 | U64,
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

#define REFERENCE "The Ascend C API reference, in cannmirror/asc-devkit at 0da921b9"

/* The types of each instruction. Cast has a table of its own, below.
 *                               source     910           310P          310B          A2, A3        950 */
#define SUPPORT_ADD         RULE(REFERENCE, FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY)
#define SUPPORT_SUB         RULE(REFERENCE, FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY)
#define SUPPORT_MUL         RULE(REFERENCE, FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY & ~(I8 | U8))
#define SUPPORT_MAX         RULE(REFERENCE, FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY)
#define SUPPORT_MIN         RULE(REFERENCE, FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY)
#define SUPPORT_ADDS        RULE(REFERENCE, FLOATS,       USUAL,        USUAL,        USUAL,        EVERY_SCALAR)
#define SUPPORT_MULS        RULE(REFERENCE, FLOATS,       USUAL,        USUAL,        USUAL,        EVERY_SCALAR & ~(I8 | U8))
#define SUPPORT_MAXS        RULE(REFERENCE, 0,            USUAL,        USUAL,        USUAL,        EVERY_SCALAR)
#define SUPPORT_MINS        RULE(REFERENCE, 0,            USUAL,        USUAL,        USUAL,        EVERY_SCALAR)
#define SUPPORT_ABS         RULE(REFERENCE, FLOATS,       FLOATS,       FLOATS | I16, FLOATS,       USUAL | I8 | I64)
#define SUPPORT_RELU        RULE(REFERENCE, F16,          FLOATS | I32, FLOATS | I32, FLOATS | I32, FLOATS | I32 | I64)
#define SUPPORT_DUPLICATE   RULE(REFERENCE, FILLABLE,     FILLABLE,     FILLABLE,     FILLABLE,     EVERY)
#define SUPPORT_CAST        RULE(REFERENCE, 0,            0,            0,            0,            0)
#define SUPPORT_COMPARE     RULE(REFERENCE, FLOATS,       FLOATS,       FLOATS,       FLOATS,       EVERY)
#define SUPPORT_SELECT      RULE(REFERENCE, FLOATS,       FLOATS,       FLOATS,       FLOATS,       EVERY)
#define SUPPORT_SCALAR_LOOP RULE(REFERENCE, EVERY ^ BF16, EVERY ^ BF16, EVERY,        EVERY,        EVERY)

#define SUPPORT_ROW(opcode, name, layout, operation) SUPPORT_##opcode,
static const Rule instructions[] = {EACH_INSTRUCTION(SUPPORT_ROW)};

/*                                              source     910    310P    310B              A2, A3  950 */
static const Rule scalar_compare_types   = RULE(REFERENCE, 0,     FLOATS, FILLABLE ^ BF16,  FLOATS, EVERY);
static const Rule equality_only_types    = RULE(REFERENCE, 0,     0,      0,                I32,    0);
static const Rule select_by_element      = RULE(REFERENCE, false, true,   true,             true,   true);
static const Rule copy_pad_missing_types = RULE("CANN 8.1", 0,    0,      BF16 | I64 | U64, 0,      0);

/* The rounding modes of each cast. No generation has a cast that is not listed. */
static const Rule casts[DTYPE_COUNT][DTYPE_COUNT] = {
    /* from, to                             source     910         310P        310B        A2, A3      950 */
    [DTYPE_FLOAT16][DTYPE_BFLOAT16]  = RULE(REFERENCE, 0,          0,          0,          0,          FIVE),
    [DTYPE_FLOAT16][DTYPE_FLOAT32]   = RULE(REFERENCE, NONE,       NONE,       NONE,       NONE,       NONE),
    [DTYPE_FLOAT16][DTYPE_INT8]      = RULE(REFERENCE, SIX ^ RINT, SIX ^ RINT, SIX,        SIX,        FIVE),
    [DTYPE_FLOAT16][DTYPE_UINT8]     = RULE(REFERENCE, SIX ^ RINT, SIX ^ RINT, SIX,        SIX,        FIVE),
    [DTYPE_FLOAT16][DTYPE_INT16]     = RULE(REFERENCE, 0,          RINT,       FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT16][DTYPE_INT32]     = RULE(REFERENCE, FIVE,       FIVE,       FIVE,       FIVE,       FIVE),
    [DTYPE_BFLOAT16][DTYPE_FLOAT16]  = RULE(REFERENCE, 0,          0,          0,          0,          FIVE),
    [DTYPE_BFLOAT16][DTYPE_FLOAT32]  = RULE(REFERENCE, 0,          0,          NONE,       NONE,       NONE),
    [DTYPE_BFLOAT16][DTYPE_INT32]    = RULE(REFERENCE, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_FLOAT16]   = RULE(REFERENCE, NONE | ODD, NONE | ODD, SIX | ODD,  SIX | ODD,  SIX | ODD),
    [DTYPE_FLOAT32][DTYPE_BFLOAT16]  = RULE(REFERENCE, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_FLOAT32]   = RULE(REFERENCE, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_INT16]     = RULE(REFERENCE, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_INT32]     = RULE(REFERENCE, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_FLOAT32][DTYPE_INT64]     = RULE(REFERENCE, FIVE,       FIVE,       FIVE,       FIVE,       FIVE),
    [DTYPE_INT8][DTYPE_FLOAT16]      = RULE(REFERENCE, NONE,       NONE,       NONE,       NONE,       NONE),
    [DTYPE_INT8][DTYPE_INT16]        = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT8][DTYPE_INT32]        = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT8][DTYPE_FLOAT16]     = RULE(REFERENCE, NONE,       NONE,       NONE,       NONE,       NONE),
    [DTYPE_UINT8][DTYPE_UINT16]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT8][DTYPE_UINT32]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT16][DTYPE_FLOAT16]     = RULE(REFERENCE, NONE,       NONE,       SIX,        SIX,        FIVE),
    [DTYPE_INT16][DTYPE_FLOAT32]     = RULE(REFERENCE, 0,          0,          NONE,       NONE,       NONE),
    [DTYPE_INT16][DTYPE_UINT8]       = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT16][DTYPE_INT32]       = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT16][DTYPE_UINT32]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT16][DTYPE_UINT8]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT16][DTYPE_UINT32]     = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT32][DTYPE_FLOAT16]     = RULE(REFERENCE, 0,          0,          NONE,       0,          0),
    [DTYPE_INT32][DTYPE_FLOAT32]     = RULE(REFERENCE, NONE,       NONE,       SIX,        SIX,        FIVE),
    [DTYPE_INT32][DTYPE_UINT8]       = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT32][DTYPE_INT16]       = RULE(REFERENCE, 0,          NONE,       NONE,       NONE,       NONE),
    [DTYPE_INT32][DTYPE_UINT16]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT32][DTYPE_INT64]       = RULE(REFERENCE, 0,          0,          NONE,       NONE,       NONE),
    [DTYPE_UINT32][DTYPE_UINT8]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT32][DTYPE_INT16]      = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_UINT32][DTYPE_UINT16]     = RULE(REFERENCE, 0,          0,          0,          0,          NONE),
    [DTYPE_INT64][DTYPE_FLOAT32]     = RULE(REFERENCE, 0,          0,          FIVE,       FIVE,       FIVE),
    [DTYPE_INT64][DTYPE_INT32]       = RULE(REFERENCE, 0,          0,          NONE,       NONE,       NONE),
};
/* clang-format on */

DTypeSet support_types(Generation generation, Opcode opcode)
{
    return instructions[opcode].of[generation];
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

RoundModeSet support_cast(Generation generation, DType from, DType to)
{
    return casts[from][to].of[generation];
}

bool support_select_by_element(Generation generation)
{
    return select_by_element.of[generation];
}

DTypeSet support_copy_pad_missing_types(Generation generation)
{
    return copy_pad_missing_types.of[generation];
}

ValueRules support_value_rules(bool saturate)
{
    return (ValueRules){.saturating = saturate ? EVERY & ~F32 : 0, .nan_is_unequal = false};
}
