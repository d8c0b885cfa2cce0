/* Figures about a plan that are computed only to be shown.
 *
 * In the cores and the timeline, copies are slowed until the busiest core fills the estimate, as
 * the shared memory would slow them. */
#pragma once

#include "planner/model/estimate.h"

enum {
    TIMELINE_TILES = 12
};

/* The first tiles of the busiest core's first block. Times are counted from the end of the launch.
 */
typedef struct {
    uint64_t tile_count; /* of the whole block */
    size_t kept;
    uint64_t lengths[TIMELINE_TILES];
    TileTimes times[TIMELINE_TILES];
} Timeline;

/* The plan must have a block. */
void timeline_make(const TileCost *cost, const Plan *plan, const Estimate *estimate,
                   Timeline *timeline);

/* The first core after `core` that has different work, or the number of cores if there is none. */
uint64_t next_different_core(const Plan *plan, uint64_t core);

/* The count that the Compare instruction gets for a full tile. */
uint64_t full_tile_compare_count(const Kernel *kernel, const Plan *plan);
