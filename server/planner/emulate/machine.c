#include "planner/emulate/machine.h"

#include <assert.h>

#include "planner/emulate/bit_steps.h"

/* The primitive that runs each operation of core/chip/opcode.h. */
#define EMULATE_ADD VECTOR_ADD
#define EMULATE_SUB VECTOR_SUB
#define EMULATE_MUL VECTOR_MUL
#define EMULATE_MAX VECTOR_MAX
#define EMULATE_MIN VECTOR_MIN
#define EMULATE_ABS VECTOR_ABS
#define EMULATE_RELU VECTOR_RELU
#define EMULATE_DUPLICATE VECTOR_FILL
#define EMULATE_CAST VECTOR_CAST
#define EMULATE_COMPARE VECTOR_COMPARE
#define EMULATE_SELECT VECTOR_SELECT
#define EMULATE_SCALAR_LOOP VECTOR_TEST

#define EMULATE_ROW(opcode, name, layout, operation) EMULATE_##operation,
static const VectorOperation operations[OPCODE_COUNT] = {EACH_RECIPE_INSTRUCTION(EMULATE_ROW)};

static_assert((int)MAX_INSTRUCTIONS <= SEQUENCE_STEPS && (int)MAX_BUFFERS <= STEP_BUFFERS &&
                  (int)NO_SLOT == NO_BUFFER,
              "A sequence must hold any program.");

void machine_bind(Sequence *machine, const Program *program, ValueRules rules)
{
    Isa isa = simd_best_isa();
    machine->step_count = program->instruction_count;
    machine->chain_count = 0;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        DType result = program->buffers[instruction->dst].dtype;
        VectorSpec spec = {
            .operation = operations[instruction_operation(instruction)],
            .dtype = program_work_type(program, instruction),
            .saturate = value_rules_saturate(rules, result),
            .scalar_b = instruction_has_scalar(instruction),
            .scalar = instruction->scalar,
            .to = result,
            .rounding = round_mode_rounding(instruction->round_mode),
            .relation = instruction->op,
            .nan_is_unequal = rules.nan_is_unequal,
        };
        Primitive *on_bits = bit_step_of(instruction->opcode);
        machine->steps[i] = (BoundStep){.run = on_bits ? on_bits : simd_find(isa, &spec),
                                        .spec = spec,
                                        .foreign = on_bits != NULL,
                                        .dst = instruction->dst,
                                        .a = instruction->a,
                                        .b = instruction->b,
                                        .mask = instruction->mask};
    }
}

void machine_bind_chained(Sequence *machine, const Program *program, ValueRules rules)
{
    machine_bind(machine, program, rules);
    sequence_join(machine, simd_best_isa(), SLOT_Y);
}
