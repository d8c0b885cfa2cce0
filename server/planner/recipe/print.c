#include "planner/recipe/print.h"

#include <math.h>

/* Every plan's reply prints its recipe, and this is several times as fast as text_printf. */
#define ADD_ALL(out, ...) add_all(out, (const char *const[]){__VA_ARGS__, NULL})

static void add_all(Text *out, const char *const *pieces)
{
    for (; *pieces; pieces++) {
        text_add(out, *pieces);
    }
}

static void print_scalar(Bits bits, DType dtype, Text *out)
{
    double number = value_to_double(bits, dtype);
    char text[VALUE_TEXT_SIZE];
    value_format(bits, dtype, text);
    ADD_ALL(out, "(", dtype_c_name(dtype), ")");
    if (!isfinite(number)) {
        text_add(out, isnan(number) ? "NAN" : number < 0 ? "-INFINITY" : "INFINITY");
    } else if (dtype_is_float(dtype) && strlen(text) > 9) {
        text_printf(out, "%a", number);
    } else {
        text_add(out, text);
    }
}

void print_open_call(const Program *program, const Instruction *instruction,
                     ScalarPrinter *print_constant, Text *out)
{
    const Buffer *dst = &program->buffers[instruction->dst];
    ADD_ALL(out, instruction_name(instruction), "(", dst->name);
    const Slot sources[] = {instruction->mask, instruction->a, instruction->b};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        if (sources[i] != NO_SLOT) {
            ADD_ALL(out, ", ", program->buffers[sources[i]].name);
        }
    }
    if (instruction_has_scalar(instruction)) {
        text_add(out, ", ");
        print_constant(instruction->scalar, program_work_type(program, instruction), out);
    }
    if (instruction->opcode == OPCODE_CAST) {
        ADD_ALL(out, ", RoundMode::", round_mode_name(instruction->round_mode));
    } else if (instruction->opcode == OPCODE_COMPARE) {
        ADD_ALL(out, ", CMPMODE::", compare_mode_name(instruction->op));
    } else if (instruction->opcode == OPCODE_SELECT) {
        ADD_ALL(out, ", SELMODE::VSEL_TENSOR_", instruction->b == NO_SLOT ? "SCALAR" : "TENSOR",
                "_MODE");
    }
}

void print_instruction(const Program *program, const Instruction *instruction, Text *out)
{
    print_open_call(program, instruction, print_scalar, out);
    text_add(out, ")");
}

/* Operands need declaring only if they are not x1, x2 and y, or hold truth values as int8_t. */
static bool has_plain_operands(const Program *program)
{
    bool plain = true;
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        plain &= strcmp(program->buffers[slot].name, operand_names[slot]) == 0 &&
                 !program->buffers[slot].retyped;
    }
    return plain;
}

static void print_operands(const Program *program, Text *out)
{
    static const char *const origins[FIRST_TEMPORARY] = {"inQueueX1.DeQue", "inQueueX2.DeQue",
                                                         "outQueueY.AllocTensor"};
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        const char *type = dtype_c_name(program->buffers[slot].dtype);
        text_printf(out, "LocalTensor<%s> %s = %s<%s>();\n", type, program->buffers[slot].name,
                    origins[slot], type);
    }
}

void print_program(const Program *program, Text *out)
{
    bool declares_operands = program->instruction_count > 0 && !has_plain_operands(program);
    if (declares_operands) {
        print_operands(program, out);
    }
    for (int slot = FIRST_TEMPORARY; slot < program->buffer_count; slot++) {
        const Buffer *buffer = &program->buffers[slot];
        ADD_ALL(out, "LocalTensor<", dtype_c_name(buffer->dtype), "> ", buffer->name, ";\n");
    }
    for (int i = 0; i < program->instruction_count; i++) {
        print_instruction(program, &program->instructions[i], out);
        text_add(out, ";\n");
    }
    if (declares_operands) {
        text_printf(out, "outQueueY.EnQue(%s);\n", program->buffers[SLOT_Y].name);
    }
}
