#include "planner/plan/locate.h"

#include "core/base/arithmetic.h"

static Location locate_in_run(const Plan *plan, const BlockRun *run, uint64_t index)
{
    uint64_t within = (index - run->offset) % run->length;
    Location location = {.block = run->first + (index - run->offset) / run->length,
                         .tile = NOWHERE,
                         .end = index - within + run->length};
    uint64_t step = plan->tile_length ? plan->tile_length : run->length;
    uint64_t tile = within / step, position = within % step;
    uint64_t length = tile < run->full_tiles    ? plan->tile_length
                      : tile == run->full_tiles ? run->last_tile
                                                : 0;
    if (position < length) {
        location.tile = tile;
        location.position = position;
        location.end = smaller(location.end, index - position + length);
    }
    return location;
}

Location plan_locate(const Plan *plan, uint64_t index)
{
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        if (index < run_end(run)) {
            return locate_in_run(plan, run, index);
        }
    }
    return (Location){.block = NOWHERE, .tile = NOWHERE, .end = UINT64_MAX};
}

uint64_t plan_extent(const Plan *plan)
{
    return plan->run_count ? run_end(&plan->runs[plan->run_count - 1]) : 0;
}
