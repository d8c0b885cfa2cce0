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
 * nothing in the planner. */
#define EACH_INSTRUCTION(X) EACH_RECIPE_INSTRUCTION(X)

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
