#include "app/api/estimate_json.h"

#include "core/json/write.h"
#include "planner/model/details.h"

enum {
    US_DECIMALS = 4
};

static const char *const stage_names[STAGE_COUNT] = {"copy_in", "vector", "copy_out"};

static void put_headline(Text *out, const Estimate *estimate)
{
    put_rounded(out, "time_us", estimate->time_us, US_DECIMALS);
    put_rounded(out, "low_us", estimate->low_us, US_DECIMALS);
    put_rounded(out, "high_us", estimate->high_us, US_DECIMALS);
    put_string(out, "bound", bound_name(estimate->bound));
    put_bool(out, "validated", !estimate->unvalidated);
    put_bool(out, "calibrated", estimate->calibrated);
}

void put_estimate(Text *out, const Estimate *estimate)
{
    open_object(out, "estimate");
    put_headline(out, estimate);
    close_object(out);
}

static void put_cores(Text *out, const TileCost *cost, const Plan *plan)
{
    open_array(out, "cores");
    for (uint64_t core = 0; core < plan->load.cores; core = next_different_core(plan, core)) {
        CoreWork work = core_work(cost, plan, core);
        open_object(out, NULL);
        put_uint(out, "first", core);
        put_uint(out, "count", next_different_core(plan, core) - core);
        put_uint(out, "blocks", work.blocks);
        put_uint(out, "elements", work.elements);
        put_rounded(out, "time_us", work.time_us, US_DECIMALS);
        open_object(out, "busy_us");
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            put_rounded(out, stage_names[stage], work.busy_us.stage[stage], US_DECIMALS);
        }
        close_object(out);
        close_object(out);
    }
    close_array(out);
}

static void put_timeline(Text *out, const TileCost *cost, const Plan *plan,
                         const Estimate *estimate)
{
    Timeline timeline;
    timeline_make(cost, plan, estimate, &timeline);
    open_object(out, "timeline");
    put_uint(out, "core", estimate->busiest_core);
    put_uint(out, "tile_count", timeline.tile_count);
    open_array(out, "tiles");
    for (size_t i = 0; i < timeline.kept; i++) {
        const TileTimes *times = &timeline.times[i];
        open_object(out, NULL);
        put_uint(out, "length", timeline.lengths[i]);
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            open_array(out, stage_names[stage]);
            put_rounded(out, NULL, estimate->launch_us + times->start.stage[stage], US_DECIMALS);
            put_rounded(out, NULL, estimate->launch_us + times->end.stage[stage], US_DECIMALS);
            close_array(out);
        }
        close_object(out);
    }
    close_array(out);
    close_object(out);
}

void put_detailed_estimate(Text *out, const Costs *costs, const Kernel *kernel, const Plan *plan)
{
    if (plan->block_dim == 0) {
        put_null(out, "estimate");
        return;
    }
    Estimate estimate = estimate_plan(costs, kernel, plan);
    TileCost cost = estimate_tile_cost(costs, kernel, plan, &estimate);
    open_object(out, "estimate");
    put_headline(out, &estimate);
    put_string(out, "unvalidated_because", estimate.unvalidated);
    put_rounded(out, "launch_us", estimate.launch_us, US_DECIMALS);
    put_rounded(out, "core_us", estimate.core_us, US_DECIMALS);
    put_rounded(out, "memory_us", estimate.memory_us, US_DECIMALS);
    put_cores(out, &cost, plan);
    if (plan->run_count > 0) {
        put_timeline(out, &cost, plan, &estimate);
    }
    close_object(out);
}
