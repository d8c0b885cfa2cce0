#include "planner/model/estimate.h"

#include <math.h>

#include "planner/model/rates.h"
#include "planner/plan/axes.h"
#include "planner/plan/ub.h"

/* Upper limits on the relative rounding error of an estimate, and of one that is made in floats. */
#define ROUNDING 1e-9
#define FLOAT_ROUNDING 1e-5

const char *bound_name(Bound bound)
{
    static const char *const names[BOUND_COUNT] = {
        [BOUND_COPY_IN] = "copy_in", [BOUND_VECTOR] = "vector", [BOUND_COPY_OUT] = "copy_out",
        [BOUND_SCALAR] = "scalar",   [BOUND_MEMORY] = "memory", [BOUND_LAUNCH] = "launch",
    };
    return names[bound];
}

/* A core can have more work than the core before it only if a run begins on it. So only those cores
 * can be the busiest. */
static double busiest_core_time(const TileCost *cost, const Plan *plan, uint64_t *busiest)
{
    double times[MAX_BLOCK_RUNS], longest = 0;
    for (int i = 0; i < plan->run_count; i++) {
        times[i] = block_time(cost, plan, &plan->runs[i]);
    }
    *busiest = 0;
    for (int start = 0; start < plan->run_count; start++) {
        uint64_t cores = plan->load.cores, core = plan->runs[start].first % cores;
        double time = 0;
        for (int i = 0; i < plan->run_count; i++) {
            time += times[i] * (double)run_blocks_on_core(&plan->runs[i], core, cores);
        }
        if (time > longest) {
            longest = time;
            *busiest = core;
        }
    }
    return longest;
}

double estimate_join(const Costs *costs, double launch_us, double core_us, double memory_us)
{
    double longer = fmax(core_us, memory_us), ratio = fmin(core_us, memory_us) / longer;
    return launch_us + longer * pow(1 + pow(ratio, costs->overlap), 1 / costs->overlap);
}

static double memory_time(const Workload *workload, uint64_t working_cores)
{
    return memory_use_of_load(workload->costs, &workload->memory, working_cores).time_us;
}

static Estimate add_up(const Workload *workload, const Plan *plan, const TileCost *cost)
{
    const Costs *costs = workload->costs;
    Estimate estimate = {.bound = BOUND_LAUNCH};
    if (plan->block_dim == 0) {
        return estimate;
    }
    estimate.launch_us = launch_time(costs, workload->kernel->warm_cache, plan->block_dim);
    estimate.core_us = busiest_core_time(cost, plan, &estimate.busiest_core);
    estimate.memory_us = memory_time(workload, plan->load.working_cores);
    estimate.time_us =
        estimate_join(costs, estimate.launch_us, estimate.core_us, estimate.memory_us);
    return estimate;
}

double estimate_time(const Workload *workload, const Plan *plan)
{
    TileCost cost = tile_cost(workload, plan);
    return add_up(workload, plan, &cost).time_us;
}

Floor estimate_floor(const Workload *workload)
{
    /* This split repeats the most of a broadcast input, and pads nothing. */
    const Plan cheapest = {.split = {.axis = 0, .row = 1, .pitch = 1}};
    TileCost cost = tile_cost(workload, &cheapest);
    if (!kernel_is_flat(workload->kernel)) { /* Another split may copy an input only once. */
        cost.per_block += cost.per_tile.stage[STAGE_COPY_IN];
        cost.per_tile.stage[STAGE_COPY_IN] = 0;
    }
    return (Floor){cost};
}

/* Just under the p-norm of estimate_join. A search needs dozens, and powf is much quicker. */
static double least_overlapped(const Costs *costs, double core_us, double memory_us)
{
    double longer = core_us > memory_us ? core_us : memory_us;
    float ratio = (float)((core_us + memory_us - longer) / longer), p = (float)costs->overlap;
    return longer * powf(1 + powf(ratio, p), 1 / p) * (1 - FLOAT_ROUNDING);
}

/* Some block is at least as long as the mean. */
double floor_time(const Workload *workload, const Floor *floor, uint64_t block_dim,
                  uint64_t buffers, uint64_t tile_length)
{
    const Costs *costs = workload->costs;
    double length = (double)workload->kernel->broadcast.elements / (double)block_dim;
    return launch_time(costs, workload->kernel->warm_cache, block_dim) +
           least_overlapped(costs, least_block_time(&floor->cost, length, buffers, tile_length),
                            memory_time(workload, block_dim));
}

static Bound find_bound(const Kernel *kernel, const Plan *plan, const TileCost *cost,
                        const Estimate *estimate)
{
    if (2 * estimate->launch_us >= estimate->time_us) {
        return BOUND_LAUNCH;
    }
    if (estimate->memory_us >= estimate->core_us) {
        return BOUND_MEMORY;
    }
    StageTimes busy = core_work(cost, plan, estimate->busiest_core).busy_us;
    Stage longest = STAGE_COPY_IN;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        longest = busy.stage[stage] > busy.stage[longest] ? stage : longest;
    }
    bool scalar = longest == STAGE_VECTOR && program_uses(&kernel->program, OPCODE_SCALAR_LOOP);
    return scalar ? BOUND_SCALAR : (Bound)longest;
}

static const char *why_unvalidated(const Kernel *kernel, const Plan *plan)
{
    bool by_rows = kernel->broadcast.rank > 1, is_a2 = core_kind_of(&kernel->chip) == CORE_A2;
    if (!family_was_measured(&kernel->chip)) {
        return translate("No chip of this family was measured.");
    }
    if (core_is_thinly_measured(&kernel->chip)) {
        return translate("Only small tensors were measured on this family.");
    }
    if (!kernel_has_recipe(kernel)) {
        return translate("Only the operands are known, so the time of the computation is a guess.");
    }
    if (plan->load.rounds > 1) {
        return translate("No kernel with more blocks than cores was measured.");
    }
    if (kernel->type == KERNEL_VECTOR_SYNC) {
        return translate("No kernel that synchronises across cores was measured.");
    }
    if (kernel->type == KERNEL_MIX) {
        return translate("No mixed kernel was measured.");
    }
    if (!is_a2 && (kernel->warm_cache || by_rows)) {
        return translate(
            "For this family, a warm L2 and broadcasts by rows have too few measurements.");
    }
    if (plan->split.axis == NO_AXIS) {
        return translate("No flat split of a broadcast was measured.");
    }
    if (program_uses(&kernel->program, OPCODE_SCALAR_LOOP)) {
        return translate(
            "Loops on the scalar unit have too few measurements, and they differ widely.");
    }
    return ub_used(kernel, plan) > ub_usable(kernel) ? translate("The plan does not fit UB.")
                                                     : NULL;
}

Estimate estimate_plan(const Costs *costs, const Kernel *kernel, const Plan *plan)
{
    Workload workload = workload_of(costs, kernel);
    TileCost cost = tile_cost(&workload, plan);
    Estimate estimate = add_up(&workload, plan, &cost);
    bool by_rows = kernel->broadcast.rank > 1;
    estimate.low_us = estimate.time_us * (by_rows ? costs->low_rows : costs->low);
    estimate.high_us = estimate.time_us * (by_rows ? costs->high_rows : costs->high);
    estimate.bound = find_bound(kernel, plan, &cost, &estimate);
    estimate.calibrated = costs->calibration.active;
    estimate.unvalidated = why_unvalidated(kernel, plan);
    return estimate;
}

static double slowed_time(TileCost cost, const Plan *plan, double factor)
{
    cost = tile_cost_slowed(cost, factor);
    return busiest_core_time(&cost, plan, &(uint64_t){0});
}

/* Finds the factor by which copies are slowed. The time is convex and piecewise linear in that
 * factor, so the secant method, started from above, needs only a few steps. */
TileCost estimate_tile_cost(const Costs *costs, const Kernel *kernel, const Plan *plan,
                            const Estimate *estimate)
{
    Workload workload = workload_of(costs, kernel);
    TileCost alone = tile_cost(&workload, plan);
    double wanted = estimate->time_us - estimate->launch_us;
    double above = 0x1p25, above_us = slowed_time(alone, plan, above), factor = above / 2;
    for (;;) {
        double time_us = slowed_time(alone, plan, factor);
        double next = factor - (time_us - wanted) * (above - factor) / (above_us - time_us);
        if (!(next < factor * (1 - ROUNDING)) || factor == 1) {
            return tile_cost_slowed(alone, factor);
        }
        above = factor;
        above_us = time_us;
        factor = fmax(next, 1);
    }
}

CoreWork core_work(const TileCost *cost, const Plan *plan, uint64_t core)
{
    CoreWork work = {0};
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        uint64_t blocks = run_blocks_on_core(run, core, plan->load.cores);
        if (blocks == 0) {
            continue;
        }
        StageTimes busy = block_busy(cost, plan, run);
        work.blocks += blocks;
        work.elements += blocks * run->length;
        work.time_us += (double)blocks * block_time(cost, plan, run);
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            work.busy_us.stage[stage] += (double)blocks * busy.stage[stage];
        }
    }
    return work;
}
