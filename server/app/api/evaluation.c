/* Evaluates a kernel on given inputs. One output tensor holds the exact answer and the recipe's in
 * turn. */
#include "app/api/evaluation.h"

#include "core/base/clock.h"
#include "planner/emulate/emulate.h"

bool evaluation_compute(Evaluation *evaluation, Pool *pool, const atomic_bool *cancel, Error *error)
{
    const Kernel *kernel = &evaluation->kernel;
    Tensor *output = &evaluation->output;
    const Problem problem = {.op = kernel->op,
                             .saturate = kernel->saturate,
                             .broadcast = &kernel->broadcast,
                             .inputs = evaluation->inputs,
                             .cancel = cancel};
    emulate_poison(output); /* which also keeps its page faults out of the timing */
    double start = clock_wall_ms();
    reference_compute(&problem, output, pool);
    evaluation->reference_ms = clock_wall_ms() - start;

    if (evaluation->device.data) {
        reference_check(&problem, &evaluation->device, pool, &evaluation->device_mismatches);
        fault_map_make(&evaluation->plan, evaluation->device.data, output->data,
                       kernel->broadcast.elements, &evaluation->device_faults);
    }

    const Emulation emulation = {.kernel = kernel,
                                 .plan = &evaluation->plan,
                                 .inputs = evaluation->inputs,
                                 .output = output,
                                 .pool = pool,
                                 .cancel = cancel};
    emulate_poison(output);
    start = clock_wall_ms();
    if (!emulate(&emulation, error)) {
        return false;
    }
    evaluation->kernel_ms = clock_wall_ms() - start;

    reference_check(&problem, output, pool, &evaluation->mismatches);
    if (evaluation->golden && evaluation->mismatches.count > 0) {
        reference_compute(&problem, output, pool);
    }
    return !atomic_load(cancel) || FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.");
}

void evaluation_free(Evaluation *evaluation)
{
    for (int i = 0; i < INPUT_COUNT; i++) {
        tensor_free(&evaluation->inputs[i]);
    }
    tensor_free(&evaluation->device);
    tensor_free(&evaluation->output);
}
