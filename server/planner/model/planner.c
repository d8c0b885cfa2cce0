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

/* A search for the quickest plan. */
typedef struct {
    Workload workload;
    Floor floor;
    Choice best; /* so far */
    Error *error;
} Search;

/* No plan of so many blocks takes less time. */
static double floor_at(const Search *search, uint64_t block_dim)
{
    return floor_time(&search->workload, &search->floor, block_dim, USUAL_QUEUE_DEPTH, 0);
}

/* Tries double and single buffering, each with its largest tile. A block with only a few tiles
 * cannot overlap much of its work, so shorter tiles are tried too. */
static bool try_bufferings(Search *search, const PlanRequest *request)
{
    const Workload *workload = &search->workload;
    const Kernel *kernel = workload->kernel;
    Plan plan, usual;
    if (!plan_make(kernel, request, &usual, search->error)) {
        return false;
    }
    double usual_us = can_launch(kernel, &usual) ? estimate_time(workload, &usual) : INFINITY;
    double time_to_beat = usual_us * replacing_time_share;
    choice_offer(&search->best, request->block_dim, &usual, usual_us);
    if (request->buffers) {
        return true;
    }
    static const struct {
        uint64_t buffers, tiles;
    } others[] = {{1, 1}, {2, 2}, {2, 4}};
    PlanRequest other = *request;
    for (size_t i = 0; i < (request->tile_length ? 1 : COUNT_OF(others)); i++) {
        other.buffers = others[i].buffers;
        if (others[i].tiles > 1) {
            uint64_t step =
                usual.split.slab > 1 ? usual.split.slab : FAST_COPY_UNIT / kernel_narrowest(kernel);
            other.tile_length =
                round_up(divide_up(plan_longest_block(&usual), others[i].tiles), step);
        }
        if ((others[i].tiles > 1 && other.tile_length >= usual.tile_length) ||
            (usual.load.rounds == 1 &&
             floor_time(workload, &search->floor, other.block_dim, other.buffers,
                        other.tile_length) >= fmin(time_to_beat, search->best.time_us))) {
            continue;
        }
        if (!plan_make(kernel, &other, &plan, search->error)) {
            return false;
        }
        double time_us = estimate_time(workload, &plan);
        if (time_us < time_to_beat && time_us <= search->best.time_us &&
            can_launch(kernel, &plan)) {
            choice_offer(&search->best, request->block_dim, &plan, time_us);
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
static size_t most_promising(const Search *search, const BlockDims *candidates)
{
    size_t low = 0, high = candidates->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (floor_at(search, candidates->values[middle + 1]) <
            floor_at(search, candidates->values[middle])) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Starts at the candidate with the lowest floor, and searches upward and then downward. Each
 * direction ends where the floor is above the time of the best plan so far. */
static bool try_block_dims(Search *search, PlanRequest request)
{
    BlockDims candidates;
    list_candidates(search->workload.kernel, &candidates);
    ptrdiff_t start = (ptrdiff_t)most_promising(search, &candidates);
    for (int step = 1; step >= -1; step -= 2) {
        for (ptrdiff_t i = start - (step < 0); i >= 0 && i < (ptrdiff_t)candidates.count;
             i += step) {
            request.block_dim = candidates.values[i];
            if (floor_at(search, request.block_dim) > search->best.time_us) {
                break;
            }
            if (!try_bufferings(search, &request)) {
                return false;
            }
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
    Search search = {workload_of(costs, kernel), .best.time_us = INFINITY, .error = error};
    search.floor = estimate_floor(&search.workload);
    if (!(request->block_dim ? try_bufferings(&search, request)
                             : try_block_dims(&search, *request))) {
        return false;
    }
    *plan = search.best.plan;
    return true;
}
