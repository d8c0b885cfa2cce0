/* The vector instructions that recipes are made of. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/tensor/operator.h"
#include "core/tensor/value.h"

typedef enum {
    OPCODE_ADD,
    OPCODE_SUB,
    OPCODE_MUL,
    OPCODE_MAX,
    OPCODE_MIN,
    OPCODE_ADDS,
    OPCODE_MULS,
    OPCODE_MAXS,
    OPCODE_MINS,
    OPCODE_ABS,
    OPCODE_RELU,
    OPCODE_DUPLICATE,
    OPCODE_CAST,
    OPCODE_COMPARE,
    OPCODE_SELECT,
    OPCODE_SCALAR_LOOP, /* ours: the scalar unit applies an operator to one element at a time */
    OPCODE_COUNT,
} Opcode;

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
    Opcode tensor_twin; /* for LAYOUT_SCALAR, the same operation on two tensors */
} OpcodeInfo;

typedef enum {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    ROUND_MODE_COUNT,
} RoundMode;

/* An index into a program's buffers. */
typedef int16_t Slot;
enum {
    NO_SLOT = -1
};

typedef struct {
    Opcode opcode;
    Slot dst, a, b, mask; /* NO_SLOT where the form has none, and `b` where a scalar stands in */
    Bits scalar;          /* of the type that it works in */
    RoundMode round_mode; /* of Cast */
    Operator op;          /* of Compare and the scalar loop */
    int line, column;     /* in the recipe */
} Instruction;

const OpcodeInfo *opcode_info(Opcode opcode);

/* "CAST_RINT". */
const char *round_mode_name(RoundMode mode);
Rounding round_mode_rounding(RoundMode mode);

/* A comparison's CMPMODE: "LE". */
const char *compare_mode_name(Operator op);

Instruction instruction_make(Opcode opcode, Slot dst, Slot a, Slot b);

/* Its opcode's, but "CompareScalar" for a Compare with a scalar. */
const char *instruction_name(const Instruction *instruction);

/* What it does to an element, whatever its operands: Add for Adds, and for a scalar loop that adds.
 */
Opcode instruction_operation(const Instruction *instruction);

bool instruction_has_scalar(const Instruction *instruction);
bool instruction_reads(const Instruction *instruction, Slot slot);

/* Renumbers its buffers: slot i becomes places[i]. */
void instruction_move(Instruction *instruction, const Slot *places);
