#include "support/execute.h"

#include "core/tensor/generate.h"
#include "planner/emulate/emulate.h"

void generate_inputs(const Kernel *kernel, uint64_t seed, Tensor inputs[INPUT_COUNT])
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        Error error;
        assert_ok(tensor_create(kernel->dtype, &kernel->broadcast.inputs[i], &inputs[i], &error));
        Generator generator = generator_default(kernel->dtype, seed + (uint64_t)i);
        generator.edge_share = 0.2;
        tensor_generate(&inputs[i], &generator, NULL);
    }
}

Tensor execute(const Kernel *kernel, const Plan *plan, const Tensor *inputs, Pool *pool)
{
    Tensor output;
    Error error;
    assert_ok(emulate_create_output(kernel, &output, &error));
    emulate_poison(&output);
    Emulation emulation = {
        .kernel = kernel, .plan = plan, .inputs = inputs, .output = &output, .pool = pool};
    assert_ok(emulate(&emulation, &error));
    return output;
}

Mismatches execute_and_check(const Kernel *kernel, const Plan *plan, Tensor *inputs, Pool *pool)
{
    Tensor output = execute(kernel, plan, inputs, pool);
    Problem problem = {.op = kernel->op,
                       .saturate = value_rules_saturate(kernel->values, kernel->dtype),
                       .broadcast = &kernel->broadcast,
                       .inputs = inputs};
    Mismatches mismatches;
    reference_check(&problem, &output, pool, &mismatches);
    tensor_free(&output);
    tensor_free(&inputs[0]);
    tensor_free(&inputs[1]);
    return mismatches;
}
