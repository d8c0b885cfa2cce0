#include "planner/recipe/packed.h"

#include <stdlib.h>
#include <string.h>

struct PackedProgram {
    size_t buffer_count, instruction_count;
    unsigned char bytes[]; /* the buffers, and then the instructions */
};

PackedProgram *program_pack(const Program *program)
{
    size_t buffers = (size_t)program->buffer_count * sizeof(Buffer);
    size_t instructions = (size_t)program->instruction_count * sizeof(Instruction);
    PackedProgram *packed = malloc(sizeof *packed + buffers + instructions);
    if (packed) {
        packed->buffer_count = (size_t)program->buffer_count;
        packed->instruction_count = (size_t)program->instruction_count;
        memcpy(packed->bytes, program->buffers, buffers);
        memcpy(packed->bytes + buffers, program->instructions, instructions);
    }
    return packed;
}

void program_unpack(const PackedProgram *packed, Program *program)
{
    size_t buffers = packed->buffer_count * sizeof(Buffer);
    size_t instructions = packed->instruction_count * sizeof(Instruction);
    program->buffer_count = (int)packed->buffer_count;
    program->instruction_count = (int)packed->instruction_count;
    memcpy(program->buffers, packed->bytes, buffers);
    memcpy(program->instructions, packed->bytes + buffers, instructions);
    skipped_clear(&program->skipped);
}
