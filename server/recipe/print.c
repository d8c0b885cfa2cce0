#include "recipe/print.h"

#include <math.h>

static void print_scalar(Bits bits, DType dtype, Text *out)
{
    double number = value_to_double(bits, dtype);
    char text[VALUE_TEXT_SIZE];
    value_format(bits, dtype, text);
    text_printf(out, ", (%s)", dtype_c_name(dtype));
    if (!isfinite(number)) {
        text_add(out, isnan(number) ? "NAN" : number < 0 ? "-INFINITY" : "INFINITY");
    } else if (dtype_is_float(dtype) && strlen(text) > 9) {
        text_printf(out, "%a", number);
    } else {
        text_add(out, text);
    }
}

void print_instruction(const Program *program, const Instruction *instruction, Text *out)
{
    const Buffer *dst = &program->buffers[instruction->dst];
    text_printf(out, "%s(%s", opcode_info(instruction->opcode)->name, dst->name);
    const Slot sources[] = {instruction->mask, instruction->a, instruction->b};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        if (sources[i] != NO_SLOT) {
            text_printf(out, ", %s", program->buffers[sources[i]].name);
        }
    }
    if (instruction_has_scalar(instruction)) {
        print_scalar(instruction->scalar, dst->dtype, out);
    }
    if (instruction->opcode == OPCODE_CAST) {
        text_printf(out, ", RoundMode::%s", round_mode_name(instruction->round_mode));
    } else if (instruction->opcode == OPCODE_COMPARE) {
        text_printf(out, ", CMPMODE::%s", compare_mode_name(instruction->op));
    } else if (instruction->opcode == OPCODE_SELECT) {
        text_printf(out, ", SELMODE::VSEL_TENSOR_%s_MODE",
                    instruction->b == NO_SLOT ? "SCALAR" : "TENSOR");
    }
    text_add(out, ")");
}

void print_program(const Program *program, Text *out)
{
    for (int slot = FIRST_TEMPORARY; slot < program->buffer_count; slot++) {
        const Buffer *buffer = &program->buffers[slot];
        text_printf(out, "LocalTensor<%s> %s;\n", dtype_c_name(buffer->dtype), buffer->name);
    }
    for (int i = 0; i < program->instruction_count; i++) {
        print_instruction(program, &program->instructions[i], out);
        text_add(out, ";\n");
    }
}
