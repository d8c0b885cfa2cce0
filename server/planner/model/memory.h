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

/* What a launch asks of the memory, in bytes. */
typedef struct {
    double l2;
    bool warm_cache;
    Traffic distinct; /* each byte counts once, however often it is moved */
    double moved;     /* by all copies together */
} MemoryLoad;

/* In bytes. It is a guess for a chip whose file gives none. */
double memory_l2_size(const Chip *chip);

MemoryUse memory_use_of_load(const Costs *costs, const MemoryLoad *load, uint64_t working_cores);
