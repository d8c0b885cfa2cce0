#include "model/planner.h"

#include <math.h>

#include "base/arithmetic.h"
#include "plan/check.h"

/* The largest tile with two buffers is the simplest plan, and the one most like those that were
 * measured. Any other must be estimated this much quicker to replace it. */
static const double worthwhile = 0.97;

void block_dims_default(const Kernel *kernel, BlockDims *block_dims)
{
    block_dims->count = smaller(larger(2 * kernel_cores(kernel), 16), MAX_SWEEP_POINTS);
    for (size_t i = 0; i < block_dims->count; i++) {
        block_dims->values[i] = (uint16_t)(i + 1);
    }
}

void choice_offer(Choice *choice, uint64_t block_dim, const Plan *plan, double time_us)
{
    bool ties = time_us == choice->time_us && block_dim < choice->block_dim;
    if (choice->block_dim == 0 || time_us < choice->time_us || ties) {
        *choice = (Choice){block_dim, time_us, *plan};
    }
}

static bool is_ours(const PlanRequest *request)
{
    return request->scheme == SCHEME_BALANCED && !request->tiling.known;
}

bool planner_chooses_block_dim(const PlanRequest *request)
{
    return is_ours(request) && request->block_dim == 0;
}

/* What cannot be launched takes forever. */
static double time_if_launched(const Costs *costs, const Kernel *kernel, const Plan *plan)
{
    Findings findings;
    findings_clear(&findings);
    findings.terse = true;
    check_launch(kernel, plan, &findings);
    return findings.count ? INFINITY : estimate_time(costs, kernel, plan);
}

/* Double and single buffering, each with its largest tile. A block of few such tiles overlaps
 * little of its work, so shorter ones are tried too. */
static bool choose_buffering(const Costs *costs, const Kernel *kernel, PlanRequest request,
                             Choice *choice, Error *error)
{
    Plan plan, usual;
    if (!plan_make(kernel, &request, &usual, error)) {
        return false;
    }
    *choice = (Choice){request.block_dim, time_if_launched(costs, kernel, &usual), usual};
    if (request.buffers) {
        return true;
    }
    const struct {
        uint64_t buffers, tiles;
    } others[] = {{1, 1}, {2, 2}, {2, 4}};
    double bar = choice->time_us * worthwhile;
    for (size_t i = 0; i < (request.tile_length ? 1 : COUNT_OF(others)); i++) {
        PlanRequest other = request;
        other.buffers = others[i].buffers;
        if (others[i].tiles > 1) {
            uint64_t step =
                usual.split.slab > 1 ? usual.split.slab : FAST_COPY_UNIT / kernel_narrowest(kernel);
            other.tile_length =
                round_up(divide_up(plan_longest_block(&usual), others[i].tiles), step);
        }
        if (others[i].tiles > 1 && other.tile_length >= usual.tile_length) {
            continue;
        }
        if (!plan_make(kernel, &other, &plan, error)) {
            return false;
        }
        double time_us = time_if_launched(costs, kernel, &plan);
        if (time_us < bar) {
            choice_offer(choice, request.block_dim, &plan, time_us);
        }
    }
    return true;
}

/* More blocks than cores only add launches. Past 128, each step up is a share of the last. Gives 0
 * after the last. */
static uint64_t next_block_dim(uint64_t block_dim, uint64_t cores)
{
    return block_dim < cores ? smaller(block_dim + 1 + block_dim / 128, cores) : 0;
}

static uint64_t most_promising(const Costs *costs, const Kernel *kernel, Floor floor)
{
    uint64_t cores = kernel_cores(kernel), best = 1;
    double least_us = INFINITY;
    for (uint64_t block_dim = 1; block_dim; block_dim = next_block_dim(block_dim, cores)) {
        double floor_us = floor_time(costs, kernel, floor, block_dim);
        if (floor_us > least_us) {
            break;
        }
        best = block_dim;
        least_us = floor_us;
    }
    return best;
}

/* Starts with a good plan, and then makes only those that could be as quick. */
static bool choose_block_dim(const Costs *costs, const Kernel *kernel, PlanRequest request,
                             Choice *best, Error *error)
{
    Floor floor = estimate_floor(costs, kernel);
    uint64_t cores = kernel_cores(kernel), first = most_promising(costs, kernel, floor);
    request.block_dim = first;
    if (!choose_buffering(costs, kernel, request, best, error)) {
        return false;
    }
    for (uint64_t block_dim = 1; block_dim; block_dim = next_block_dim(block_dim, cores)) {
        bool hopeless = floor_time(costs, kernel, floor, block_dim) > best->time_us;
        if (hopeless && block_dim > first) {
            break;
        }
        if (hopeless || block_dim == first) {
            continue;
        }
        Choice choice;
        request.block_dim = block_dim;
        if (!choose_buffering(costs, kernel, request, &choice, error)) {
            return false;
        }
        choice_offer(best, block_dim, &choice.plan, choice.time_us);
    }
    return true;
}

bool planner_plan(const Costs *costs, const Kernel *kernel, const PlanRequest *request, Plan *plan,
                  Error *error)
{
    if (!is_ours(request) || kernel->broadcast.elements == 0) {
        return plan_make(kernel, request, plan, error);
    }
    Choice choice;
    if (!(request->block_dim ? choose_buffering : choose_block_dim)(costs, kernel, *request,
                                                                    &choice, error)) {
        return false;
    }
    *plan = choice.plan;
    return true;
}
