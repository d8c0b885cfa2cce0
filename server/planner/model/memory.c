#include "planner/model/memory.h"

#include <math.h>

#include "core/base/arithmetic.h"

/* For a chip whose file gives no L2: what an A2 has per core. */
#define USUAL_L2_PER_CORE (4 * MIB)

MemoryUse memory_use(const Costs *costs, const Kernel *kernel, uint64_t working_cores)
{
    const Chip *chip = &kernel->chip;
    bool stated = chip->l2 != 0 && chip->l2 != UNSTATED;
    double l2 = (double)(stated ? chip->l2 : USUAL_L2_PER_CORE * chip_core_num(chip));
    Traffic traffic = kernel_traffic(kernel);
    double bytes = traffic.read + traffic.written;

    double spilled = fmax(1 - costs->l2_share * l2 / bytes, 0);
    MemoryUse use = {.miss_share = kernel->warm_cache ? spilled : 1};
    double past_l2 = use.miss_share * traffic.read + spilled * traffic.written;
    double cores = (double)larger(working_cores, 1);
    double gbps = costs->memory_gbps * l2 / (double)MIB * cores / (cores + costs->half_rate_cores);
    use.time_us = CALIBRATED(costs, memory) * fmax(past_l2 / gbps, bytes / costs->l2_gbps) / 1e3;
    return use;
}
