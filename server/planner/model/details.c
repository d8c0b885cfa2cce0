#include "planner/model/details.h"

#include "core/base/arithmetic.h"
#include "planner/plan/axes.h"

void timeline_make(const TileCost *cost, const Plan *plan, const Estimate *estimate,
                   Timeline *timeline)
{
    /* A core's first block has the same number as the core. */
    const BlockRun *run = plan_find_run(plan, estimate->busiest_core);
    timeline->tile_count = run->full_tiles + (run->last_tile > 0);
    timeline->kept = 0;
    Pipeline pipeline = {0};
    for (TileWalk walk = plan_tiles(plan, estimate->busiest_core);
         timeline->kept < TIMELINE_TILES && tile_next(&walk); timeline->kept++) {
        timeline->lengths[timeline->kept] = walk.tile.length;
        timeline->times[timeline->kept] = pipeline_advance(&pipeline, cost, walk.tile.length);
    }
}

/* The work changes only where a run of blocks ends. */
uint64_t next_different_core(const Plan *plan, uint64_t core)
{
    uint64_t cores = plan->load.cores, next = cores;
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        uint64_t end = (run->first + run->count) % cores;
        next = end > core && end < next ? end : next;
    }
    return next;
}

uint64_t full_tile_compare_count(const Kernel *kernel, const Plan *plan)
{
    return plan->compare_count ? plan->compare_count
                               : round_up(axes_padded_length(plan, plan->tile_length),
                                          program_compare_granule(&kernel->program));
}
