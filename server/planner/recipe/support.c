#include "planner/recipe/support.h"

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

/* clang-format off */
static const DTypeSet types[OPCODE_COUNT][GENERATION_COUNT] = {
    /*                      910           310P          310B          A2, A3        950 */
    [OPCODE_ADD]         = {FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY},
    [OPCODE_SUB]         = {FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY},
    [OPCODE_MUL]         = {FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY & ~(I8 | U8)},
    [OPCODE_MAX]         = {FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY},
    [OPCODE_MIN]         = {FLOATS | I32, USUAL,        USUAL,        USUAL,        EVERY},
    [OPCODE_ADDS]        = {FLOATS,       USUAL,        USUAL,        USUAL,        EVERY_SCALAR},
    [OPCODE_MULS]        = {FLOATS,       USUAL,        USUAL,        USUAL,        EVERY_SCALAR & ~(I8 | U8)},
    [OPCODE_MAXS]        = {0,            USUAL,        USUAL,        USUAL,        EVERY_SCALAR},
    [OPCODE_MINS]        = {0,            USUAL,        USUAL,        USUAL,        EVERY_SCALAR},
    [OPCODE_ABS]         = {FLOATS,       FLOATS,       FLOATS | I16, FLOATS,       USUAL | I8 | I64},
    [OPCODE_RELU]        = {F16,          FLOATS | I32, FLOATS | I32, FLOATS | I32, FLOATS | I32 | I64},
    [OPCODE_DUPLICATE]   = {FILLABLE,     FILLABLE,     FILLABLE,     FILLABLE,     EVERY},
    [OPCODE_COMPARE]     = {FLOATS,       FLOATS,       FLOATS,       FLOATS,       EVERY},
    [OPCODE_SELECT]      = {FLOATS,       FLOATS,       FLOATS,       FLOATS,       EVERY},
    [OPCODE_SCALAR_LOOP] = {EVERY ^ BF16, EVERY ^ BF16, EVERY,        EVERY,        EVERY},
};

static const DTypeSet scalar_compare_types[GENERATION_COUNT] =
                           {0,            FLOATS,       FILLABLE ^ BF16, FLOATS,    EVERY};

static const RoundModeSet casts[DTYPE_COUNT][DTYPE_COUNT][GENERATION_COUNT] = {
    /* from, to                         910         310P        310B        A2, A3      950 */
    [DTYPE_FLOAT16][DTYPE_BFLOAT16]  = {0,          0,          0,          0,          FIVE},
    [DTYPE_FLOAT16][DTYPE_FLOAT32]   = {NONE,       NONE,       NONE,       NONE,       NONE},
    [DTYPE_FLOAT16][DTYPE_INT8]      = {SIX ^ RINT, SIX ^ RINT, SIX,        SIX,        FIVE},
    [DTYPE_FLOAT16][DTYPE_UINT8]     = {SIX ^ RINT, SIX ^ RINT, SIX,        SIX,        FIVE},
    [DTYPE_FLOAT16][DTYPE_INT16]     = {0,          RINT,       FIVE,       FIVE,       FIVE},
    [DTYPE_FLOAT16][DTYPE_INT32]     = {FIVE,       FIVE,       FIVE,       FIVE,       FIVE},
    [DTYPE_BFLOAT16][DTYPE_FLOAT16]  = {0,          0,          0,          0,          FIVE},
    [DTYPE_BFLOAT16][DTYPE_FLOAT32]  = {0,          0,          NONE,       NONE,       NONE},
    [DTYPE_BFLOAT16][DTYPE_INT32]    = {0,          0,          FIVE,       FIVE,       FIVE},
    [DTYPE_FLOAT32][DTYPE_FLOAT16]   = {NONE | ODD, NONE | ODD, SIX | ODD,  SIX | ODD,  SIX | ODD},
    [DTYPE_FLOAT32][DTYPE_BFLOAT16]  = {0,          0,          FIVE,       FIVE,       FIVE},
    [DTYPE_FLOAT32][DTYPE_FLOAT32]   = {0,          0,          FIVE,       FIVE,       FIVE},
    [DTYPE_FLOAT32][DTYPE_INT16]     = {0,          0,          FIVE,       FIVE,       FIVE},
    [DTYPE_FLOAT32][DTYPE_INT32]     = {0,          0,          FIVE,       FIVE,       FIVE},
    [DTYPE_FLOAT32][DTYPE_INT64]     = {FIVE,       FIVE,       FIVE,       FIVE,       FIVE},
    [DTYPE_INT8][DTYPE_FLOAT16]      = {NONE,       NONE,       NONE,       NONE,       NONE},
    [DTYPE_INT8][DTYPE_INT16]        = {0,          0,          0,          0,          NONE},
    [DTYPE_INT8][DTYPE_INT32]        = {0,          0,          0,          0,          NONE},
    [DTYPE_UINT8][DTYPE_FLOAT16]     = {NONE,       NONE,       NONE,       NONE,       NONE},
    [DTYPE_UINT8][DTYPE_UINT16]      = {0,          0,          0,          0,          NONE},
    [DTYPE_UINT8][DTYPE_UINT32]      = {0,          0,          0,          0,          NONE},
    [DTYPE_INT16][DTYPE_FLOAT16]     = {NONE,       NONE,       SIX,        SIX,        FIVE},
    [DTYPE_INT16][DTYPE_FLOAT32]     = {0,          0,          NONE,       NONE,       NONE},
    [DTYPE_INT16][DTYPE_UINT8]       = {0,          0,          0,          0,          NONE},
    [DTYPE_INT16][DTYPE_INT32]       = {0,          0,          0,          0,          NONE},
    [DTYPE_INT16][DTYPE_UINT32]      = {0,          0,          0,          0,          NONE},
    [DTYPE_UINT16][DTYPE_UINT8]      = {0,          0,          0,          0,          NONE},
    [DTYPE_UINT16][DTYPE_UINT32]     = {0,          0,          0,          0,          NONE},
    [DTYPE_INT32][DTYPE_FLOAT16]     = {0,          0,          NONE,       0,          0},
    [DTYPE_INT32][DTYPE_FLOAT32]     = {NONE,       NONE,       SIX,        SIX,        FIVE},
    [DTYPE_INT32][DTYPE_UINT8]       = {0,          0,          0,          0,          NONE},
    [DTYPE_INT32][DTYPE_INT16]       = {0,          NONE,       NONE,       NONE,       NONE},
    [DTYPE_INT32][DTYPE_UINT16]      = {0,          0,          0,          0,          NONE},
    [DTYPE_INT32][DTYPE_INT64]       = {0,          0,          NONE,       NONE,       NONE},
    [DTYPE_UINT32][DTYPE_UINT8]      = {0,          0,          0,          0,          NONE},
    [DTYPE_UINT32][DTYPE_INT16]      = {0,          0,          0,          0,          NONE},
    [DTYPE_UINT32][DTYPE_UINT16]     = {0,          0,          0,          0,          NONE},
    [DTYPE_INT64][DTYPE_FLOAT32]     = {0,          0,          FIVE,       FIVE,       FIVE},
    [DTYPE_INT64][DTYPE_INT32]       = {0,          0,          NONE,       NONE,       NONE},
};
/* clang-format on */

DTypeSet support_types(Generation generation, Opcode opcode)
{
    return types[opcode][generation];
}

DTypeSet support_scalar_compare_types(Generation generation)
{
    return scalar_compare_types[generation];
}

DTypeSet support_equality_types(Generation generation)
{
    return types[OPCODE_COMPARE][generation] | (generation == GENERATION_A2 ? I32 : 0);
}

RoundModeSet support_cast(Generation generation, DType from, DType to)
{
    return casts[from][to][generation];
}

bool support_select_by_element(Generation generation)
{
    return generation != GENERATION_910;
}
