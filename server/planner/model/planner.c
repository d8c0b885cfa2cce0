#include "planner/model/planner.h"

#include <math.h>

#include "core/base/arithmetic.h"
#include "planner/plan/check.h"

/* The largest tile with two buffers is the simplest plan, and the one most like those that were
 * measured. Another plan replaces it only if its estimate is below this share of the time. */
static const double replacing_time_share = 0.97;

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

static bool is_plain_balanced(const PlanRequest *request)
{
    return request->scheme == SCHEME_BALANCED && !request->tiling.known;
}

bool planner_chooses_block_dim(const PlanRequest *request)
{
    return is_plain_balanced(request) && request->block_dim == 0;
}

static bool can_launch(const Kernel *kernel, const Plan *plan)
{
    Findings findings;
    findings_clear(&findings);
    findings.terse = true;
    check_launch(kernel, plan, &findings);
    return findings.count == 0;
}

/* Tries double and single buffering, each with its largest tile. A block with only a few tiles
 * cannot overlap much of its work, so shorter tiles are tried too. */
static bool choose_buffering(const Costs *costs, const Kernel *kernel, PlanRequest request,
                             Floor floor, Choice *choice, Error *error)
{
    Plan plan, usual;
    if (!plan_make(kernel, &request, &usual, error)) {
        return false;
    }
    double usual_us = can_launch(kernel, &usual) ? estimate_time(costs, kernel, &usual) : INFINITY;
    double time_to_beat = usual_us * replacing_time_share;
    *choice = (Choice){request.block_dim, usual_us, usual};
    if (request.buffers) {
        return true;
    }
    const struct {
        uint64_t buffers, tiles;
    } others[] = {{1, 1}, {2, 2}, {2, 4}};
    for (size_t i = 0; i < (request.tile_length ? 1 : COUNT_OF(others)); i++) {
        PlanRequest other = request;
        other.buffers = others[i].buffers;
        if (others[i].tiles > 1) {
            uint64_t step =
                usual.split.slab > 1 ? usual.split.slab : FAST_COPY_UNIT / kernel_narrowest(kernel);
            other.tile_length =
                round_up(divide_up(plan_longest_block(&usual), others[i].tiles), step);
        }
        if ((others[i].tiles > 1 && other.tile_length >= usual.tile_length) ||
            (usual.load.rounds == 1 &&
             floor_time(costs, kernel, floor, other.block_dim, other.buffers) >= time_to_beat)) {
            continue;
        }
        if (!plan_make(kernel, &other, &plan, error)) {
            return false;
        }
        double time_us = estimate_time(costs, kernel, &plan);
        if (time_us < time_to_beat && can_launch(kernel, &plan)) {
            choice_offer(choice, request.block_dim, &plan, time_us);
        }
    }
    return true;
}

/* Lists BLOCK_DIMs up to the core count, since more blocks only add launch time. Above 128, the
 * step grows with the value. */
static void list_candidates(const Kernel *kernel, BlockDims *candidates)
{
    uint64_t most = smaller(kernel_cores(kernel), MAX_BLOCK_DIM), block_dim = 0;
    candidates->count = 0;
    do {
        block_dim = larger(smaller(block_dim + 1 + block_dim / 128, most), 1);
        assert(candidates->count < COUNT_OF(candidates->values));
        candidates->values[candidates->count++] = (uint16_t)block_dim;
    } while (block_dim < most);
}

/* The index of the candidate with the lowest floor. */
static size_t most_promising(const Costs *costs, const Kernel *kernel, Floor floor,
                             const BlockDims *candidates)
{
    size_t low = 0, high = candidates->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (floor_time(costs, kernel, floor, candidates->values[middle + 1], USUAL_QUEUE_DEPTH) <
            floor_time(costs, kernel, floor, candidates->values[middle], USUAL_QUEUE_DEPTH)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Starts at the candidate with the lowest floor, and searches upward and then downward. Each
 * direction ends where the floor is above the time of the best plan so far. */
static bool choose_block_dim(const Costs *costs, const Kernel *kernel, PlanRequest request,
                             Floor floor, Choice *best, Error *error)
{
    BlockDims candidates;
    list_candidates(kernel, &candidates);
    ptrdiff_t start = (ptrdiff_t)most_promising(costs, kernel, floor, &candidates);
    *best = (Choice){.time_us = INFINITY};
    for (int step = 1; step >= -1; step -= 2) {
        for (ptrdiff_t i = start - (step < 0); i >= 0 && i < (ptrdiff_t)candidates.count;
             i += step) {
            request.block_dim = candidates.values[i];
            Choice choice;
            if (floor_time(costs, kernel, floor, request.block_dim, USUAL_QUEUE_DEPTH) >
                best->time_us) {
                break;
            }
            if (!choose_buffering(costs, kernel, request, floor, &choice, error)) {
                return false;
            }
            choice_offer(best, choice.block_dim, &choice.plan, choice.time_us);
        }
    }
    return true;
}

bool planner_plan(const Costs *costs, const Kernel *kernel, const PlanRequest *request, Plan *plan,
                  Error *error)
{
    if (!is_plain_balanced(request) || kernel->broadcast.elements == 0) {
        return plan_make(kernel, request, plan, error);
    }
    Choice choice;
    if (!(request->block_dim ? choose_buffering : choose_block_dim)(
            costs, kernel, *request, estimate_floor(costs, kernel), &choice, error)) {
        return false;
    }
    *plan = choice.plan;
    return true;
}
