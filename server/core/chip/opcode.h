/* The chips' instructions. Each is declared once, in the list below.
 *
 * The support table, the parser, the emulator, the prover and the time model each expand the list,
 * and paste a column onto a prefix of their own, as in SUPPORT_ADD. So a file that lacks a row for
 * an instruction does not compile. */
#pragma once

#include "core/tensor/operator.h"
#include "core/tensor/value.h"

/* A switch that leaves out a value of its enum is an error in every build. */
#pragma GCC diagnostic error "-Wswitch"

/* X(opcode, name in Ascend C, OperandLayout, operation)
 *
 * The operation is the opcode that does the same to an element: Adds adds, as Add does.
 * ScalarLoop is Tilescope's name for applying an operator to each element on the scalar unit. */
/* clang-format off */
#define EACH_RECIPE_INSTRUCTION(X)                     \
    X(ADD,         "Add",        BINARY,  ADD)         \
    X(SUB,         "Sub",        BINARY,  SUB)         \
    X(MUL,         "Mul",        BINARY,  MUL)         \
    X(MAX,         "Max",        BINARY,  MAX)         \
    X(MIN,         "Min",        BINARY,  MIN)         \
    X(ADDS,        "Adds",       SCALAR,  ADD)         \
    X(MULS,        "Muls",       SCALAR,  MUL)         \
    X(MAXS,        "Maxs",       SCALAR,  MAX)         \
    X(MINS,        "Mins",       SCALAR,  MIN)         \
    X(ABS,         "Abs",        UNARY,   ABS)         \
    X(RELU,        "Relu",       UNARY,   RELU)        \
    X(DUPLICATE,   "Duplicate",  FILL,    DUPLICATE)   \
    X(CAST,        "Cast",       CAST,    CAST)        \
    X(COMPARE,     "Compare",    COMPARE, COMPARE)     \
    X(SELECT,      "Select",     SELECT,  SELECT)      \
    X(SCALAR_LOOP, "ScalarLoop", LOOP,    SCALAR_LOOP)

/* An instruction that recipes cannot use goes at the end of this list. It needs a support row, but
 * nothing in the planner. Reductions that take the same types share a row. */
#define EACH_INSTRUCTION(X)                                      \
    EACH_RECIPE_INSTRUCTION(X)                                   \
    X(DIV,            "Div",             BINARY, DIV)            \
    X(SUBS,           "Subs",            SCALAR, SUB)            \
    X(DIVS,           "Divs",            SCALAR, DIV)            \
    X(AND,            "And",             BINARY, AND)            \
    X(OR,             "Or",              BINARY, OR)             \
    X(ANDS,           "Ands",            SCALAR, AND)            \
    X(ORS,            "Ors",             SCALAR, OR)             \
    X(NOT,            "Not",             UNARY,  NOT)            \
    X(SHIFT_LEFT,     "ShiftLeft",       SCALAR, SHIFT_LEFT)     \
    X(SHIFT_RIGHT,    "ShiftRight",      SCALAR, SHIFT_RIGHT)    \
    X(LEAKY_RELU,     "LeakyRelu",       SCALAR, LEAKY_RELU)     \
    X(NEG,            "Neg",             UNARY,  NEG)            \
    X(EXP,            "Exp",             UNARY,  EXP)            \
    X(LN,             "Ln",              UNARY,  LN)             \
    X(SQRT,           "Sqrt",            UNARY,  SQRT)           \
    X(RSQRT,          "Rsqrt",           UNARY,  RSQRT)          \
    X(RECIPROCAL,     "Reciprocal",      UNARY,  RECIPROCAL)     \
    X(AXPY,           "Axpy",            SCALAR, MUL_ADD_DST)    \
    X(MUL_ADD_DST,    "MulAddDst",       BINARY, MUL_ADD_DST)    \
    X(FUSED_MUL_ADD,  "FusedMulAdd",     BINARY, FUSED_MUL_ADD)  \
    X(MUL_ADD_RELU,   "MulAddRelu",      BINARY, MUL_ADD_RELU)   \
    X(ADD_RELU,       "AddRelu",         BINARY, ADD_RELU)       \
    X(SUB_RELU,       "SubRelu",         BINARY, SUB_RELU)       \
    X(MUL_CAST,       "MulCast",         BINARY, MUL_CAST)       \
    X(COPY,           "Copy",            UNARY,  COPY)           \
    X(CREATE_INDEX,   "CreateVecIndex",  FILL,   CREATE_INDEX)   \
    X(REDUCE_SUM,     "ReduceSum",       UNARY,  REDUCE_SUM)     \
    X(REDUCE_EXTREME, "ReduceMax",       UNARY,  REDUCE_EXTREME) \
    X(WHOLE_SUM,      "WholeReduceSum",  UNARY,  WHOLE_SUM)      \
    X(WHOLE_EXTREME,  "WholeReduceMax",  UNARY,  WHOLE_EXTREME)  \
    X(BLOCK_REDUCE,   "BlockReduceSum",  UNARY,  BLOCK_REDUCE)   \
    X(PAIR_SUM,       "PairReduceSum",   UNARY,  PAIR_SUM)       \
    X(REPEAT_SUM,     "RepeatReduceSum", UNARY,  WHOLE_SUM)      \
    X(GATHER,         "Gather",          BINARY, GATHER)         \
    X(GATHER_BLOCKS,  "Gatherb",         BINARY, GATHER_BLOCKS)  \
    X(SCATTER,        "Scatter",         BINARY, SCATTER)        \
    X(GATHER_MASK,    "GatherMask",      BINARY, GATHER_MASK)    \
    X(BRCB,           "Brcb",            UNARY,  BRCB)           \
    X(TRANSPOSE,      "Transpose",       UNARY,  TRANSPOSE)      \
    X(TO_5HD,         "TransDataTo5HD",  UNARY,  TO_5HD)

/* X(RoundMode, how it rounds) */
#define EACH_ROUND_MODE(X)            \
    X(CAST_NONE,  ROUND_NEAREST_EVEN) \
    X(CAST_RINT,  ROUND_NEAREST_EVEN) \
    X(CAST_FLOOR, ROUND_DOWN)         \
    X(CAST_CEIL,  ROUND_UP)           \
    X(CAST_ROUND, ROUND_NEAREST_AWAY) \
    X(CAST_TRUNC, ROUND_TO_ZERO)      \
    X(CAST_ODD,   ROUND_TO_ODD)

#define OPCODE_ENUMERATOR(opcode, name, layout, operation) OPCODE_##opcode,
typedef enum {
    EACH_INSTRUCTION(OPCODE_ENUMERATOR)
    OPCODE_COUNT,
} Opcode;

#define OPCODE_PLUS_ONE(opcode, name, layout, operation) +1 /* NOLINT(bugprone-macro-parentheses) */
enum { RECIPE_OPCODE_COUNT = 0 EACH_RECIPE_INSTRUCTION(OPCODE_PLUS_ONE) };

#define ROUND_MODE_ENUMERATOR(mode, rounding) mode,
typedef enum {
    EACH_ROUND_MODE(ROUND_MODE_ENUMERATOR)
    ROUND_MODE_COUNT,
} RoundMode;
/* clang-format on */

/* What an instruction takes between its destination and its count. */
typedef enum {
    LAYOUT_BINARY,  /* a, b */
    LAYOUT_SCALAR,  /* a, scalar */
    LAYOUT_UNARY,   /* a */
    LAYOUT_FILL,    /* scalar */
    LAYOUT_CAST,    /* a, RoundMode */
    LAYOUT_COMPARE, /* a, b or scalar, CMPMODE; writes one bit per element */
    LAYOUT_SELECT,  /* mask, a, b or scalar, SELMODE; takes a where the mask's bit is 1 */
    LAYOUT_LOOP,    /* a, b */
} OperandLayout;

typedef struct {
    const char *name;
    OperandLayout layout;
    Opcode operation;
} OpcodeInfo;

const OpcodeInfo *opcode_info(Opcode opcode);

/* Its name in Ascend C, such as "CAST_RINT". */
const char *round_mode_name(RoundMode mode);
Rounding round_mode_rounding(RoundMode mode);

/* A comparison's CMPMODE, such as "LE". */
const char *compare_mode_name(Operator op);
