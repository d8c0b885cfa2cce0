#include "planner/model/memory.h"

#include <math.h>

#include "core/base/arithmetic.h"

/* For a chip whose file gives no L2: what an A2 has per core. */
#define USUAL_L2_PER_CORE (4 * MIB)

double memory_l2_size(const Chip *chip)
{
    bool stated = chip->l2 != 0 && chip->l2 != UNSTATED;
    return (double)(stated ? chip->l2 : USUAL_L2_PER_CORE * chip_core_num(chip));
}

MemoryUse memory_use_of_load(const Costs *costs, const MemoryLoad *load, uint64_t working_cores)
{
    Traffic traffic = load->distinct;
    double spilled = fmax(1 - costs->l2_share * load->l2 / (traffic.read + traffic.written), 0);
    MemoryUse use = {.miss_share = load->warm_cache ? spilled : 1};
    double past_l2 = use.miss_share * traffic.read + spilled * traffic.written;
    double cores = (double)larger(working_cores, 1);
    double gbps =
        costs->memory_gbps * load->l2 / (double)MIB * cores / (cores + costs->half_rate_cores);
    use.time_us =
        CALIBRATED(costs, memory) * fmax(past_l2 / gbps, load->moved / costs->l2_gbps) / 1e3;
    return use;
}
