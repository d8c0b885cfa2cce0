#include "plan/locate.h"

#include "base/arithmetic.h"

static uint64_t run_end(const BlockRun *run)
{
    return run->offset + run->count * run->length;
}

static Location locate_in_run(const Plan *plan, const BlockRun *run, uint64_t index)
{
    uint64_t within = (index - run->offset) % run->length;
    Location location = {.block = run->first + (index - run->offset) / run->length,
                         .tile = NOWHERE,
                         .end = index - within + run->length};
    uint64_t tile = within / plan->tile_length, position = within % plan->tile_length;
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
    uint64_t next_run = UINT64_MAX;
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        if (index < run->offset) {
            next_run = smaller(next_run, run->offset);
        } else if (index < run_end(run)) {
            return locate_in_run(plan, run, index);
        }
    }
    return (Location){.block = NOWHERE, .tile = NOWHERE, .end = next_run};
}

uint64_t plan_extent(const Plan *plan)
{
    uint64_t extent = 0;
    for (int i = 0; i < plan->run_count; i++) {
        extent = larger(extent, run_end(&plan->runs[i]));
    }
    return extent;
}
