#include "planner/model/workload.h"

#include "planner/model/rates.h"

typedef enum {
    UNIT_VECTOR, /* its time grows with the bytes that it works on */
    UNIT_SCALAR, /* its time grows with the number of elements */
} Unit;

/* The unit that runs each operation of core/chip/opcode.h. */
#define TIME_ADD UNIT_VECTOR
#define TIME_SUB UNIT_VECTOR
#define TIME_MUL UNIT_VECTOR
#define TIME_MAX UNIT_VECTOR
#define TIME_MIN UNIT_VECTOR
#define TIME_ABS UNIT_VECTOR
#define TIME_RELU UNIT_VECTOR
#define TIME_DUPLICATE UNIT_VECTOR
#define TIME_CAST UNIT_VECTOR
#define TIME_COMPARE UNIT_VECTOR
#define TIME_SELECT UNIT_VECTOR
#define TIME_SCALAR_LOOP UNIT_SCALAR

#define TIME_ROW(opcode, name, layout, operation) TIME_##operation,
static const Unit units[] = {EACH_RECIPE_INSTRUCTION(TIME_ROW)};

/* Without a recipe, one instruction on the widest type is assumed for each temporary, and for each
 * input after the first. */
static ElementWork guess_work(const Kernel *kernel)
{
    int instructions = -1;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        instructions += kernel->program.buffers[slot].role != ROLE_OUTPUT;
    }
    instructions = instructions > 1 ? instructions : 1;
    return (ElementWork){instructions, (uint64_t)instructions * kernel_widest_buffer(kernel),
                         false};
}

static ElementWork count_work(const Program *program)
{
    ElementWork work = {.instructions = program->instruction_count};
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        switch (units[instruction->opcode]) {
        case UNIT_VECTOR:
            work.vector_bytes += program_element_bytes(program, instruction);
            break;
        case UNIT_SCALAR:
            work.uses_scalar_unit = true;
            break;
        }
    }
    return work;
}

Workload workload_of(const Costs *costs, const Kernel *kernel)
{
    Traffic traffic = kernel_traffic(kernel);
    const MemoryLoad memory = {memory_l2_size(&kernel->chip), kernel->warm_cache, traffic,
                               traffic.read + traffic.written};
    return (Workload){
        .costs = costs,
        .kernel = kernel,
        .work = kernel_has_recipe(kernel) ? count_work(&kernel->program) : guess_work(kernel),
        .memory = memory,
        .in_rate = copy_in_rate(costs, memory_use_of_load(costs, &memory, 1).miss_share),
        .cycle_us = cycle_time(costs, &kernel->chip),
    };
}
