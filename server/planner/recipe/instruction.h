/* One step of a recipe: an opcode with its operands. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/chip/opcode.h"

/* An index into a program's buffers. */
typedef int16_t Slot;
enum {
    NO_SLOT = -1
};

typedef struct {
    Opcode opcode;
    Slot dst, a, b, mask; /* NO_SLOT if it has no such operand, or `b` is a scalar */
    Bits scalar;          /* of the type that it works in */
    RoundMode round_mode; /* of Cast */
    Operator op;          /* of Compare and the scalar loop */
    int line, column;     /* in the recipe */
} Instruction;

Instruction instruction_make(Opcode opcode, Slot dst, Slot a, Slot b);

/* The name of its opcode, or "CompareScalar" for a Compare with a scalar. */
const char *instruction_name(const Instruction *instruction);

/* What it does to an element. This is Add for Add, for Adds, and for a scalar loop that adds. */
Opcode instruction_operation(const Instruction *instruction);

bool instruction_has_scalar(const Instruction *instruction);
bool instruction_reads(const Instruction *instruction, Slot slot);

/* Renumbers its buffers: slot i becomes places[i]. */
void instruction_move(Instruction *instruction, const Slot *places);
