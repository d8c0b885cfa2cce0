/* One core at work: what each stage costs per tile, and how the stages of its tiles overlap.
 * Times are in microseconds.
 *
 * Vector work is that of the lowered recipe, on padded rows, plus a cost for each broadcast row. */
#pragma once

#include "planner/model/workload.h"
#include "planner/plan/plan.h"

typedef enum {
    STAGE_COPY_IN,
    STAGE_VECTOR,
    STAGE_COPY_OUT,
    STAGE_COUNT,
} Stage;

typedef struct {
    double stage[STAGE_COUNT];
} StageTimes;

/* A tile's cost is linear in its length. */
typedef struct {
    StageTimes per_tile, per_element;
    double per_block; /* to load the inputs that stay in UB */
    uint64_t buffers;
} TileCost;

TileCost tile_cost(const Workload *workload, const Plan *plan);

/* The same with its copies slower by a factor, as when other cores want the memory too. */
TileCost tile_cost_slowed(TileCost cost, double factor);

typedef struct {
    StageTimes start, end;
} TileTimes;

/* A zeroed Pipeline is ready for a block's first tile. */
typedef struct {
    uint64_t tiles;
    StageTimes ends[MAX_QUEUE_DEPTH]; /* of the latest tiles */
} Pipeline;

/* Times the next tile, from the start of its block. */
TileTimes pipeline_advance(Pipeline *pipeline, const TileCost *cost, uint64_t length);

/* From a block's start to the end of its last copy out. The cost does not grow with its tiles. */
double block_time(const TileCost *cost, const Plan *plan, const BlockRun *run);

/* No block of this length, or a greater one, takes less. A `tile_length` of 0 stands for any. */
double least_block_time(const TileCost *cost, double length, uint64_t buffers,
                        uint64_t tile_length);

/* How long each stage is busy during one block. */
StageTimes block_busy(const TileCost *cost, const Plan *plan, const BlockRun *run);
