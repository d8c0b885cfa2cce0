#include "model/planner.h"

#include <stdio.h>

#include "base/arithmetic.h"

void block_dims_default(const Kernel *kernel, BlockDims *block_dims)
{
    block_dims->count = smaller(larger(2 * kernel_cores(kernel), 16), MAX_SWEEP_POINTS);
    for (size_t i = 0; i < block_dims->count; i++) {
        block_dims->values[i] = (uint16_t)(i + 1);
    }
}

bool planner_plan(const Kernel *kernel, const PlanRequest *request, Plan *plan, Error *error)
{
    PlanRequest settled = *request;
    if (settled.block_dim == 0 && settled.scheme == SCHEME_BALANCED && !settled.tiling.known) {
        /* Every core, as long as each gets 4 KiB of the widest operand. */
        uint64_t worthwhile = kernel->broadcast.elements * kernel_widest(kernel) / (4 * KIB);
        settled.block_dim = larger(smaller(worthwhile, kernel_cores(kernel)), 1);
    }
    return plan_make(kernel, &settled, plan, error);
}

void planner_explain(const Kernel *kernel, const Plan *plan, char reason[MESSAGE_SIZE])
{
    if (kernel->broadcast.elements == 0) {
        snprintf(reason, MESSAGE_SIZE, "The tensor is empty, so skip the launch.");
    } else if (plan->block_dim == plan->load.cores) {
        snprintf(reason, MESSAGE_SIZE, "BLOCK_DIM %ju gives every core one block.",
                 plan->block_dim);
    } else {
        snprintf(reason, MESSAGE_SIZE,
                 "BLOCK_DIM %ju is enough: more blocks would each get less than 4 KiB.",
                 plan->block_dim);
    }
}
