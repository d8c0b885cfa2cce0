#include "plan/plan.h"

#include <math.h>

#include "base/arithmetic.h"
#include "plan/scheme.h"

const Name scheme_names[SCHEME_COUNT] = {
    [SCHEME_BALANCED] = {.name = "balanced"},
};

static const SchemeInfo *const schemes[SCHEME_COUNT] = {
    [SCHEME_BALANCED] = &balanced_scheme,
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

const char *const *scheme_fields(Scheme scheme)
{
    return schemes[scheme]->fields;
}

void plan_add_blocks(Plan *plan, uint64_t count, uint64_t length)
{
    if (count == 0 || length == 0) {
        return;
    }
    BlockRun run = {.count = count,
                    .length = length,
                    .full_tiles = length / plan->tile_length,
                    .last_tile = length % plan->tile_length};
    if (plan->run_count > 0) {
        BlockRun *last = &plan->runs[plan->run_count - 1];
        if (last->length == length) {
            last->count += count;
            return;
        }
        run.first = last->first + last->count;
        run.offset = last->offset + last->count * last->length;
    }
    assert(plan->run_count < MAX_BLOCK_RUNS);
    plan->runs[plan->run_count++] = run;
}

uint64_t plan_working_blocks(const Plan *plan)
{
    uint64_t blocks = 0;
    for (int i = 0; i < plan->run_count; i++) {
        blocks += plan->runs[i].count;
    }
    return blocks;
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

bool plan_make(const Kernel *kernel, const PlanRequest *request, Plan *plan, Error *error)
{
    assert(request->block_dim > 0 && request->buffers > 0);
    if (kernel_cores(kernel) == 0) {
        return FAIL(error, ERROR_UNSUPPORTED, "kernel_type",
                    "%s has no Cube cores, so it cannot run a mixed kernel. Use \"vector\".",
                    kernel->chip.name);
    }
    const SchemeInfo *scheme = schemes[request->scheme];
    Copy usual = kernel->chip.family->has_copy_pad ? scheme->copy : COPY_PLAIN;
    *plan = (Plan){.scheme = request->scheme,
                   .copy = request->copy == COPY_DEFAULT ? usual : request->copy,
                   .buffers = request->buffers};
    if (kernel->broadcast.elements > 0) {
        plan->block_dim = request->block_dim;
        plan->tile_length = request->tile_length;
        scheme->apply(kernel, plan);
    }
    plan->load = measure_load(plan, kernel_cores(kernel));
    return true;
}

uint64_t plan_copied(const Plan *plan, DType dtype, uint64_t length)
{
    return plan->copy == COPY_PAD ? length : round_down(length, COPY_UNIT / dtype_size(dtype));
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
