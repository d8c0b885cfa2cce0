#include "planner/plan/plan.h"

#include <math.h>

#include "planner/plan/scheme.h"

const Name scheme_names[SCHEME_COUNT] = {
    [SCHEME_BALANCED] = {.name = "balanced"},        [SCHEME_EVEN] = {.name = "even"},
    [SCHEME_FORMER_TAIL] = {.name = "former_tail"},  [SCHEME_BIG_SMALL] = {.name = "big_small"},
    [SCHEME_ELEWISE] = {"elewise", {"elementwise"}},
};

static const SchemeInfo *const schemes[SCHEME_COUNT] = {
    [SCHEME_BALANCED] = &balanced_scheme,       [SCHEME_EVEN] = &even_scheme,
    [SCHEME_FORMER_TAIL] = &former_tail_scheme, [SCHEME_BIG_SMALL] = &big_small_scheme,
    [SCHEME_ELEWISE] = &elewise_scheme,
};

const Name copy_names[COPY_DEFAULT] = {
    [COPY_PAD] = {"pad", {"DataCopyPad"}},
    [COPY_PLAIN] = {"plain", {"DataCopy"}},
};

const char *scheme_name(Scheme scheme)
{
    return scheme_names[scheme].name;
}

const char *copy_name(Copy copy)
{
    return copy < COPY_DEFAULT ? copy_names[copy].name : NULL;
}

const Name *scheme_fields(Scheme scheme, size_t *count)
{
    const Name *fields = schemes[scheme]->fields;
    *count = 0;
    while (*count < MAX_TILING_FIELDS && fields[*count].name) {
        ++*count;
    }
    return fields;
}

int scheme_tile_field(Scheme scheme)
{
    return schemes[scheme]->tile_field;
}

void plan_add_tiled_blocks(Plan *plan, uint64_t count, uint64_t length, uint64_t full_tiles,
                           uint64_t last_tile)
{
    BlockRun run = {.first = plan_working_blocks(plan),
                    .length = length,
                    .full_tiles = plan->tile_length ? full_tiles : 0,
                    .last_tile = last_tile};
    run.count = smaller(count, plan->block_dim - run.first);
    if (run.count == 0 || length == 0) {
        return;
    }
    if (last_tile > 0 && last_tile == plan->tile_length) {
        run.full_tiles++;
        run.last_tile = 0;
    }
    if (plan->run_count > 0) {
        BlockRun *last = &plan->runs[plan->run_count - 1];
        if (last->length == length && last->full_tiles == run.full_tiles &&
            last->last_tile == run.last_tile) {
            last->count += run.count;
            return;
        }
        run.offset = last->offset + bounded_product(last->count, last->length);
    }
    assert(plan->run_count < MAX_BLOCK_RUNS);
    plan->runs[plan->run_count++] = run;
}

void plan_add_blocks(Plan *plan, uint64_t count, uint64_t length)
{
    plan_add_tiled_blocks(plan, count, length, quotient(length, plan->tile_length),
                          modulo(length, plan->tile_length));
}

uint64_t plan_working_blocks(const Plan *plan)
{
    uint64_t blocks = 0;
    for (int i = 0; i < plan->run_count; i++) {
        blocks += plan->runs[i].count;
    }
    return blocks;
}

uint64_t plan_longest_block(const Plan *plan)
{
    uint64_t longest = 0;
    for (int i = 0; i < plan->run_count; i++) {
        longest = larger(longest, plan->runs[i].length);
    }
    return longest;
}

const BlockRun *plan_find_run(const Plan *plan, uint64_t block)
{
    assert(block < plan_working_blocks(plan));
    const BlockRun *run = plan->runs;
    while (block >= run->first + run->count) {
        run++;
    }
    return run;
}

uint64_t run_blocks_on_core(const BlockRun *run, uint64_t core, uint64_t cores)
{
    return divide_up(excess(run->first + run->count, core), cores) -
           divide_up(excess(run->first, core), cores);
}

static Load measure_load(const Plan *plan, uint64_t cores)
{
    Load load = {.cores = cores,
                 .working_cores = smaller(plan_working_blocks(plan), cores),
                 .rounds = divide_up(plan->block_dim, cores)};
    /* From one core to the next, work only grows where a run begins. */
    double total = 0, busiest = 0;
    for (const BlockRun *start = plan->runs; start < plan->runs + plan->run_count; start++) {
        double work = 0;
        for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
            work += (double)(run->length * run_blocks_on_core(run, start->first % cores, cores));
        }
        busiest = fmax(busiest, work);
        total += (double)(start->length * start->count);
    }
    if (busiest > 0) {
        load.core_utilization = total / ((double)cores * busiest);
        load.balance = total / ((double)load.working_cores * busiest);
    }
    return load;
}

static bool check_bounds(const Plan *plan, Error *error)
{
    if (plan->block_dim > MAX_BLOCK_DIM) {
        return FAIL(error, ERROR_INVALID, "tiling",
                    "These numbers make %ju blocks, but BLOCK_DIM is 1 to %d. Lengthen the blocks.",
                    plan->block_dim, MAX_BLOCK_DIM);
    }
    bool bounded = plan->tile_length <= MAX_ELEMENTS;
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        uint64_t span = bounded_product(run->full_tiles, plan->tile_length) + run->last_tile;
        bounded &=
            run->offset + bounded_product(run->count, larger(run->length, span)) <= MAX_REACH;
    }
    return bounded ||
           FAIL(error, ERROR_INVALID, "tiling",
                "These numbers reach past 2^58 elements. Look for one that underflowed.");
}

bool plan_make(const Kernel *kernel, const PlanRequest *request, Plan *plan, Error *error)
{
    if (kernel_cores(kernel) == 0) {
        return FAIL(error, ERROR_UNSUPPORTED, "kernel_type",
                    "%s has no Cube cores, so it cannot run a mixed kernel. Use \"vector\".",
                    kernel->chip.name);
    }
    const SchemeInfo *scheme = schemes[request->scheme];
    Copy usual = kernel->chip.family->has_copy_pad ? scheme->copy : COPY_PLAIN;
    *plan = (Plan){.scheme = request->scheme,
                   .copy = request->copy == COPY_DEFAULT ? usual : request->copy,
                   .buffers = request->buffers ? request->buffers : USUAL_QUEUE_DEPTH,
                   .split = flat_split(kernel)};
    if (kernel->broadcast.elements > 0) {
        plan->block_dim = request->block_dim;
        plan->compare_count = request->compare_count;
        plan->tiling = request->tiling;
        if (request->tile_length) {
            tiling_settle(&plan->tiling, scheme->tile_field, request->tile_length);
        }
        scheme->apply(kernel, plan);
    }
    if (!check_bounds(plan, error)) {
        return false;
    }
    plan->load = measure_load(plan, kernel_cores(kernel));
    return true;
}

uint64_t plan_copied(const Plan *plan, DType dtype, uint64_t length)
{
    return plan->copy == COPY_PAD ? length : round_down(length, COPY_UNIT / dtype_size(dtype));
}

uint64_t plan_compared(const Kernel *kernel, const Plan *plan)
{
    uint64_t granule = program_compare_granule(&kernel->program);
    return plan->compare_count && granule > 1 ? round_down(plan->compare_count, granule)
                                              : UINT64_MAX;
}

TileWalk plan_tiles(const Plan *plan, uint64_t block)
{
    const BlockRun *run = plan_find_run(plan, block);
    return (TileWalk){.tile.offset = run->offset + (block - run->first) * run->length,
                      .plan = plan,
                      .full_tiles = run->full_tiles,
                      .last_tile = run->last_tile};
}

bool tile_next(TileWalk *walk)
{
    walk->tile.offset += walk->tile.length;
    if (walk->full_tiles > 0) {
        walk->full_tiles--;
        walk->tile.length = walk->plan->tile_length;
    } else {
        walk->tile.length = walk->last_tile;
        walk->last_tile = 0;
    }
    return walk->tile.length > 0;
}
