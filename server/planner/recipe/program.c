#include "planner/recipe/program.h"

#include <stdio.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/chip/family.h"

const char *const operand_names[FIRST_TEMPORARY] = {"x1", "x2", "y"};

void program_start(Program *program, DType input, DType output)
{
    program->buffers[SLOT_X1] = (Buffer){"x1", ROLE_INPUT, input, .granule = 1};
    program->buffers[SLOT_X2] = (Buffer){"x2", ROLE_INPUT, input, .granule = 1};
    program->buffers[SLOT_Y] = (Buffer){"y", ROLE_OUTPUT, output, .granule = 1};
    program->buffer_count = FIRST_TEMPORARY;
    program->instruction_count = 0;
    skipped_clear(&program->skipped);
}

bool program_add_buffer(Program *program, const char *name, Role role, DType dtype,
                        const char *field, Slot *slot, Error *error)
{
    if (program->buffer_count == MAX_BUFFERS) {
        return FAIL(error, ERROR_INVALID, field,
                    "There are more than %d tensors, and a kernel can have only %d buffers. Reuse "
                    "some.",
                    MAX_BUFFERS, MAX_UB_BUFFERS);
    }
    Buffer buffer = {.role = role, .dtype = dtype, .granule = 1};
    if (snprintf(buffer.name, sizeof buffer.name, "%s", name) >= BUFFER_NAME_SIZE) {
        return FAIL(error, ERROR_INVALID, field,
                    "The name \"%s...\" is longer than %d bytes. Shorten it.", buffer.name,
                    BUFFER_NAME_SIZE - 1);
    }
    *slot = (Slot)program->buffer_count++;
    program->buffers[*slot] = buffer;
    return true;
}

bool program_add_instruction(Program *program, const Instruction *instruction, const char *field,
                             Error *error)
{
    if (program->instruction_count == MAX_INSTRUCTIONS) {
        return FAIL(error, ERROR_INVALID, field, "A recipe has at most %d instructions.",
                    MAX_INSTRUCTIONS);
    }
    program->instructions[program->instruction_count++] = *instruction;
    return true;
}

void program_ask_for_names(Error *error)
{
    error_add(error, "Say which tensors are x1, x2 and y in the field {names}, as in {\"x1\": "
                     "\"xLocal\", \"x2\": \"yLocal\", \"y\": \"zLocal\"}.");
}

Slot program_find_buffer(const Program *program, const char *name)
{
    for (int slot = 0; slot < program->buffer_count; slot++) {
        if (strcmp(program->buffers[slot].name, name) == 0) {
            return (Slot)slot;
        }
    }
    return NO_SLOT;
}

bool program_uses(const Program *program, Opcode opcode)
{
    for (int i = 0; i < program->instruction_count; i++) {
        if (program->instructions[i].opcode == opcode) {
            return true;
        }
    }
    return false;
}

bool program_writes(const Program *program, Slot slot)
{
    for (int i = 0; i < program->instruction_count; i++) {
        if (program->instructions[i].dst == slot) {
            return true;
        }
    }
    return false;
}

DType program_work_type(const Program *program, const Instruction *instruction)
{
    return program->buffers[instruction->a == NO_SLOT ? instruction->dst : instruction->a].dtype;
}

uint64_t program_compare_granule(const Program *program)
{
    uint64_t granule = 1;
    for (int slot = 0; slot < program->buffer_count; slot++) {
        granule = larger(granule, program->buffers[slot].granule);
    }
    return granule;
}

uint64_t program_element_bytes(const Program *program, const Instruction *instruction)
{
    return larger(dtype_size(program_work_type(program, instruction)),
                  dtype_size(program->buffers[instruction->dst].dtype));
}

uint64_t program_vector_bytes(const Program *program)
{
    uint64_t bytes = 0;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        if (instruction->opcode != OPCODE_SCALAR_LOOP) {
            bytes += program_element_bytes(program, instruction);
        }
    }
    return bytes;
}
