#include "core/chip/opcode.h"

#include <assert.h>

#define OPCODE_ROW(opcode, name, layout, operation) {name, LAYOUT_##layout, OPCODE_##operation},
static const OpcodeInfo opcodes[] = {EACH_INSTRUCTION(OPCODE_ROW)};

#define ROUND_MODE_ROW(mode, rounding) {#mode, rounding},
static const struct {
    const char *name;
    Rounding rounding;
} round_modes[] = {EACH_ROUND_MODE(ROUND_MODE_ROW)};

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
    static_assert(OP_COMPARISON_COUNT == 6, "Each comparison needs a row here.");
    static const char *const names[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = "LE", [OP_GREATER_EQUAL] = "GE", [OP_LESS] = "LT",
        [OP_GREATER] = "GT",    [OP_EQUAL] = "EQ",         [OP_NOT_EQUAL] = "NE",
    };
    assert(operator_compares(op));
    return names[op];
}
