#include "planner/recipe/instruction.h"

#include <assert.h>

static const OpcodeInfo opcodes[OPCODE_COUNT] = {
    [OPCODE_ADD] = {.name = "Add", .layout = LAYOUT_BINARY},
    [OPCODE_SUB] = {.name = "Sub", .layout = LAYOUT_BINARY},
    [OPCODE_MUL] = {.name = "Mul", .layout = LAYOUT_BINARY},
    [OPCODE_MAX] = {.name = "Max", .layout = LAYOUT_BINARY},
    [OPCODE_MIN] = {.name = "Min", .layout = LAYOUT_BINARY},
    [OPCODE_ADDS] = {.name = "Adds", .layout = LAYOUT_SCALAR, .tensor_twin = OPCODE_ADD},
    [OPCODE_MULS] = {.name = "Muls", .layout = LAYOUT_SCALAR, .tensor_twin = OPCODE_MUL},
    [OPCODE_MAXS] = {.name = "Maxs", .layout = LAYOUT_SCALAR, .tensor_twin = OPCODE_MAX},
    [OPCODE_MINS] = {.name = "Mins", .layout = LAYOUT_SCALAR, .tensor_twin = OPCODE_MIN},
    [OPCODE_ABS] = {.name = "Abs", .layout = LAYOUT_UNARY},
    [OPCODE_RELU] = {.name = "Relu", .layout = LAYOUT_UNARY},
    [OPCODE_DUPLICATE] = {.name = "Duplicate", .layout = LAYOUT_FILL},
    [OPCODE_CAST] = {.name = "Cast", .layout = LAYOUT_CAST},
    [OPCODE_COMPARE] = {.name = "Compare", .layout = LAYOUT_COMPARE},
    [OPCODE_SELECT] = {.name = "Select", .layout = LAYOUT_SELECT},
    [OPCODE_SCALAR_LOOP] = {.name = "ScalarLoop", .layout = LAYOUT_LOOP},
};

static const struct {
    const char *name;
    Rounding rounding;
} round_modes[ROUND_MODE_COUNT] = {
    [CAST_NONE] = {"CAST_NONE", ROUND_NEAREST_EVEN},
    [CAST_RINT] = {"CAST_RINT", ROUND_NEAREST_EVEN},
    [CAST_FLOOR] = {"CAST_FLOOR", ROUND_DOWN},
    [CAST_CEIL] = {"CAST_CEIL", ROUND_UP},
    [CAST_ROUND] = {"CAST_ROUND", ROUND_NEAREST_AWAY},
    [CAST_TRUNC] = {"CAST_TRUNC", ROUND_TO_ZERO},
    [CAST_ODD] = {"CAST_ODD", ROUND_TO_ODD},
};

const OpcodeInfo *opcode_info(Opcode opcode)
{
    return &opcodes[opcode];
}

const char *round_mode_name(RoundMode mode)
{
    return round_modes[mode].name;
}

Rounding round_mode_rounding(RoundMode mode)
{
    return round_modes[mode].rounding;
}

const char *compare_mode_name(Operator op)
{
    static const char *const names[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = "LE", [OP_GREATER_EQUAL] = "GE", [OP_LESS] = "LT",
        [OP_GREATER] = "GT",    [OP_EQUAL] = "EQ",         [OP_NOT_EQUAL] = "NE",
    };
    assert(operator_compares(op));
    return names[op];
}

Instruction instruction_make(Opcode opcode, Slot dst, Slot a, Slot b)
{
    return (Instruction){.opcode = opcode, .dst = dst, .a = a, .b = b, .mask = NO_SLOT};
}

const char *instruction_name(const Instruction *instruction)
{
    return instruction->opcode == OPCODE_COMPARE && instruction_has_scalar(instruction)
               ? "CompareScalar"
               : opcodes[instruction->opcode].name;
}

Opcode instruction_operation(const Instruction *instruction)
{
    static const Opcode by_operator[OP_COUNT] = {
        [OP_ADD] = OPCODE_ADD,     [OP_SUB] = OPCODE_SUB,     [OP_MUL] = OPCODE_MUL,
        [OP_MAXIMUM] = OPCODE_MAX, [OP_MINIMUM] = OPCODE_MIN,
    };
    const OpcodeInfo *info = &opcodes[instruction->opcode];
    if (info->layout == LAYOUT_LOOP && !operator_compares(instruction->op)) {
        return by_operator[instruction->op];
    }
    return info->layout == LAYOUT_SCALAR ? info->tensor_twin : instruction->opcode;
}

bool instruction_has_scalar(const Instruction *instruction)
{
    OperandLayout layout = opcodes[instruction->opcode].layout;
    return layout == LAYOUT_SCALAR || layout == LAYOUT_FILL ||
           ((layout == LAYOUT_SELECT || layout == LAYOUT_COMPARE) && instruction->b == NO_SLOT);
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
