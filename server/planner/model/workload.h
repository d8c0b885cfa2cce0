/* What a kernel asks of its chip, however it is tiled. A search works this out once, and then times
 * many plans with it. */
#pragma once

#include "planner/model/memory.h"

/* What a program asks of the vector unit and the scalar unit, for each element. */
typedef struct {
    int instructions;
    uint64_t vector_bytes;
    bool uses_scalar_unit;
} ElementWork;

typedef struct {
    const Costs *costs;
    const Kernel *kernel;
    ElementWork work;
    MemoryLoad memory;
    double in_rate; /* bytes per cycle into one core's UB */
    double cycle_us;
} Workload;

/* Both arguments must outlive the result. */
Workload workload_of(const Costs *costs, const Kernel *kernel);
