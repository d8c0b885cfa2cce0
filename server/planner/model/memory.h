/* The memory that all cores share: global memory, behind L2.
 * Tensors that fit L2 stay there, so outputs are written back only after the kernel has ended, and
 * warm inputs are never fetched. */
#pragma once

#include "planner/model/costs.h"
#include "planner/plan/kernel.h"

typedef struct {
    double miss_share; /* of the inputs, which comes from global memory */
    double time_us;    /* to move the tensors */
} MemoryUse;

MemoryUse memory_use(const Costs *costs, const Kernel *kernel, uint64_t working_cores);
