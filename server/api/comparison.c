/* Computing a comparison. One output tensor holds the exact answer and the recipe's in turn. */
#include "api/comparison.h"

#include "base/clock.h"
#include "emulate/emulate.h"

bool comparison_compute(Comparison *comparison, Pool *pool, const atomic_bool *cancel, Error *error)
{
    const Kernel *kernel = &comparison->kernel;
    Tensor *output = &comparison->output;
    const Problem problem = {.op = kernel->op,
                             .saturate = kernel->saturate,
                             .broadcast = &kernel->broadcast,
                             .inputs = comparison->inputs,
                             .cancel = cancel};
    emulate_poison(output); /* which also keeps its page faults out of the timing */
    double start = clock_wall_ms();
    reference_compute(&problem, output, pool);
    comparison->reference_ms = clock_wall_ms() - start;

    if (comparison->device.data) {
        reference_check(&problem, &comparison->device, pool, &comparison->device_mismatches);
        fault_map_make(&comparison->plan, comparison->device.data, output->data,
                       kernel->broadcast.elements, &comparison->device_faults);
    }

    const Emulation emulation = {.kernel = kernel,
                                 .plan = &comparison->plan,
                                 .inputs = comparison->inputs,
                                 .output = output,
                                 .pool = pool,
                                 .cancel = cancel};
    emulate_poison(output);
    start = clock_wall_ms();
    if (!emulate(&emulation, error)) {
        return false;
    }
    comparison->kernel_ms = clock_wall_ms() - start;

    reference_check(&problem, output, pool, &comparison->mismatches);
    if (comparison->golden && comparison->mismatches.count > 0) {
        reference_compute(&problem, output, pool);
    }
    return !atomic_load(cancel) || FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.");
}

void comparison_free(Comparison *comparison)
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        tensor_free(&comparison->inputs[i]);
    }
    tensor_free(&comparison->device);
    tensor_free(&comparison->output);
}
