/* The table of schemes, and making a plan with one of them. */
#include "planner/plan/scheme.h"

#include <math.h>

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

const char *scheme_name(Scheme scheme)
{
    return scheme_names[scheme].name;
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

uint32_t scheme_constants(Scheme scheme)
{
    return schemes[scheme]->constants;
}

static Load measure_load(const Plan *plan, uint64_t cores)
{
    Load load = {.cores = cores,
                 .working_cores = smaller(plan_working_blocks(plan), cores),
                 .rounds = divide_up(plan->block_dim, cores)};
    /* A core can have more work than the core before it only if a run begins on it. So only those
     * cores can be the busiest. */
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
