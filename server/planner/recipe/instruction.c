#include "planner/recipe/instruction.h"

#include <stdlib.h>

Instruction instruction_make(Opcode opcode, Slot dst, Slot a, Slot b)
{
    return (Instruction){.opcode = opcode, .dst = dst, .a = a, .b = b, .mask = NO_SLOT};
}

const char *instruction_name(const Instruction *instruction)
{
    return instruction->opcode == OPCODE_COMPARE && instruction_has_scalar(instruction)
               ? "CompareScalar"
               : opcode_info(instruction->opcode)->name;
}

static Opcode scalar_loop_operation(Operator op)
{
    switch (op) {
    case OP_LESS_EQUAL:
    case OP_GREATER_EQUAL:
    case OP_LESS:
    case OP_GREATER:
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return OPCODE_SCALAR_LOOP;
    case OP_ADD:
        return OPCODE_ADD;
    case OP_SUB:
        return OPCODE_SUB;
    case OP_MUL:
        return OPCODE_MUL;
    case OP_MAXIMUM:
        return OPCODE_MAX;
    case OP_MINIMUM:
        return OPCODE_MIN;
    case OP_COUNT:
        break;
    }
    abort();
}

Opcode instruction_operation(const Instruction *instruction)
{
    return instruction->opcode == OPCODE_SCALAR_LOOP ? scalar_loop_operation(instruction->op)
                                                     : opcode_info(instruction->opcode)->operation;
}

bool instruction_has_scalar(const Instruction *instruction)
{
    switch (opcode_info(instruction->opcode)->layout) {
    case LAYOUT_SCALAR:
    case LAYOUT_FILL:
        return true;
    case LAYOUT_COMPARE:
    case LAYOUT_SELECT:
        return instruction->b == NO_SLOT;
    case LAYOUT_BINARY:
    case LAYOUT_UNARY:
    case LAYOUT_CAST:
    case LAYOUT_LOOP:
        break;
    }
    return false;
}

bool instruction_reads(const Instruction *instruction, Slot slot)
{
    return instruction->a == slot || instruction->b == slot || instruction->mask == slot;
}

void instruction_move(Instruction *instruction, const Slot *places)
{
    Slot *const slots[] = {&instruction->dst, &instruction->a, &instruction->b, &instruction->mask};
    for (size_t i = 0; i < sizeof slots / sizeof *slots; i++) {
        if (*slots[i] != NO_SLOT) {
            *slots[i] = places[*slots[i]];
        }
    }
}
