#include "planner/emulate/machine.h"

static const VectorOperation operations[OPCODE_COUNT] = {
    [OPCODE_ADD] = VECTOR_ADD,       [OPCODE_SUB] = VECTOR_SUB,
    [OPCODE_MUL] = VECTOR_MUL,       [OPCODE_MAX] = VECTOR_MAX,
    [OPCODE_MIN] = VECTOR_MIN,       [OPCODE_ABS] = VECTOR_ABS,
    [OPCODE_RELU] = VECTOR_RELU,     [OPCODE_DUPLICATE] = VECTOR_FILL,
    [OPCODE_CAST] = VECTOR_CAST,     [OPCODE_COMPARE] = VECTOR_COMPARE,
    [OPCODE_SELECT] = VECTOR_SELECT, [OPCODE_SCALAR_LOOP] = VECTOR_TEST,
};

void machine_bind(Machine *machine, const Program *program, bool saturate)
{
    Isa isa = simd_best_isa();
    machine->program = program;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        machine->steps[i].spec = (VectorSpec){
            .operation = operations[instruction_operation(instruction)],
            .dtype = program_work_type(program, instruction),
            .saturate = saturate,
            .scalar_b = instruction_has_scalar(instruction),
            .scalar = instruction->scalar,
            .to = program->buffers[instruction->dst].dtype,
            .rounding = round_mode_rounding(instruction->round_mode),
            .relation = instruction->op,
        };
        machine->steps[i].run = simd_find(isa, &machine->steps[i].spec);
    }
}

static uint8_t *buffer_at(uint8_t *const *buffers, Slot slot)
{
    return slot == NO_SLOT ? NULL : buffers[slot];
}

void machine_step(const Machine *machine, int index, uint8_t *const *buffers, size_t count)
{
    const Instruction *instruction = &machine->program->instructions[index];
    VectorData data = {.dst = buffers[instruction->dst],
                       .a = buffer_at(buffers, instruction->a),
                       .b = buffer_at(buffers, instruction->b),
                       .mask = buffer_at(buffers, instruction->mask),
                       .count = count};
    machine->steps[index].run(&machine->steps[index].spec, &data);
}

void machine_run(const Machine *machine, uint8_t *const *buffers, size_t count)
{
    for (int i = 0; i < machine->program->instruction_count; i++) {
        machine_step(machine, i, buffers, count);
    }
}
