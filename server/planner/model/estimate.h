/* How long a plan would take on the chip. This is an estimate, never a measurement.
 *
 *     time = launch + p-norm(the busiest core's pipeline, the time that the shared memory needs)
 *
 * Times are in microseconds. No cost here grows with the element count. */
#pragma once

#include "planner/model/pipeline.h"

/* The limiting factor. */
typedef enum {
    BOUND_COPY_IN = STAGE_COPY_IN,
    BOUND_VECTOR = STAGE_VECTOR,
    BOUND_COPY_OUT = STAGE_COPY_OUT,
    BOUND_SCALAR,
    BOUND_MEMORY,
    BOUND_LAUNCH,
    BOUND_COUNT,
} Bound;

typedef struct {
    double time_us, low_us, high_us;
    double launch_us, core_us, memory_us;
    uint64_t busiest_core;
    Bound bound;
    const char *unvalidated; /* why no measurement supports it, translated; else NULL */
    bool calibrated;
} Estimate;

/* Combines the three parts into the total time. */
double estimate_join(const Costs *costs, double launch_us, double core_us, double memory_us);

/* Only the time, for choosing among plans. */
double estimate_time(const Workload *workload, const Plan *plan);

/* A lower limit on the time of every plan for a kernel. It lets a search skip most plans. */
typedef struct {
    TileCost cost; /* no plan's tiles cost less */
} Floor;

Floor estimate_floor(const Workload *workload);

/* The limit holds for plans that cover the tensor and have no more blocks than cores. If
 * `tile_length` is 0, it holds for every length and is convex in block_dim. */
double floor_time(const Workload *workload, const Floor *floor, uint64_t block_dim,
                  uint64_t buffers, uint64_t tile_length);

Estimate estimate_plan(const Costs *costs, const Kernel *kernel, const Plan *plan);

const char *bound_name(Bound bound);

/* The cost of a tile for showing what each core does. Copies are slowed until the busiest core
 * takes the whole estimated time. */
TileCost estimate_tile_cost(const Costs *costs, const Kernel *kernel, const Plan *plan,
                            const Estimate *estimate);

typedef struct {
    uint64_t blocks, elements;
    double time_us;
    StageTimes busy_us;
} CoreWork;

CoreWork core_work(const TileCost *cost, const Plan *plan, uint64_t core);
