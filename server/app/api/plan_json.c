#include "app/api/plan_json.h"

#include "app/api/estimate_json.h"
#include "app/api/kernel_json.h"
#include "app/api/tiling_json.h"
#include "core/json/write.h"
#include "planner/model/details.h"
#include "planner/plan/axes.h"
#include "planner/plan/check.h"
#include "planner/plan/ub.h"

enum {
    RATIO_DECIMALS = 12
};

void put_findings(Text *out, const Findings *findings)
{
    open_array(out, "findings");
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        open_object(out, NULL);
        put_string(out, "code", finding->code);
        put_string(out, "severity", severity_name(finding->severity));
        put_string(out, "message", finding->message);
        put_string(out, "fix", finding->fix);
        if (finding->elements > 0) {
            put_uint(out, "elements", finding->elements);
        }
        if (finding->range.length > 0) {
            put_uint(out, "block", finding->block);
            put_uint(out, "offset", finding->range.offset);
            put_uint(out, "length", finding->range.length);
        }
        close_object(out);
    }
    close_array(out);
}

void put_checks(Text *out, const Findings *findings)
{
    put_bool(out, "sound", !findings_have_error(findings));
    put_uint(out, "unwritten", findings_unwritten(findings));
    put_findings(out, findings);
}

void put_plan_summary(Text *out, const Plan *plan)
{
    put_uint(out, "rounds", plan->load.rounds);
    put_uint(out, "working_cores", plan->load.working_cores);
    put_uint(out, "tile_length", plan->tile_length);
    put_uint(out, "buffers", plan->buffers);
    put_rounded(out, "core_utilization", plan->load.core_utilization, RATIO_DECIMALS);
    put_rounded(out, "balance", plan->load.balance, RATIO_DECIMALS);
}

static void put_blocks(Text *out, const Plan *plan)
{
    open_array(out, "blocks");
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        open_object(out, NULL);
        put_uint(out, "first", run->first);
        put_uint(out, "count", run->count);
        put_uint(out, "offset", run->offset);
        put_uint(out, "length", run->length);
        put_uint(out, "full_tiles", run->full_tiles);
        put_uint(out, "last_tile", run->last_tile);
        close_object(out);
    }
    close_array(out);
}

static void put_ub(Text *out, const Kernel *kernel, const Plan *plan)
{
    open_object(out, "ub");
    put_uint(out, "usable", ub_usable(kernel));
    put_uint(out, "used", ub_used(kernel, plan));
    put_uint(out, "largest_tile", ub_largest_tile(kernel, plan));
    open_array(out, "items");
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        open_object(out, NULL);
        put_string(out, "name", kernel->program.buffers[slot].name);
        put_string(out, "dtype", dtype_name(kernel->program.buffers[slot].dtype));
        put_string(out, "use", buffer_use_name(buffer_use(kernel, plan, (Slot)slot)));
        put_uint(out, "bytes", ub_bytes(kernel, plan, (Slot)slot));
        put_uint(out, "copies", ub_copies(kernel, plan, (Slot)slot));
        close_object(out);
    }
    close_array(out);
    close_object(out);
}

static void put_broadcast(Text *out, const Kernel *kernel, const AxisSplit *split)
{
    const Broadcast *broadcast = &kernel->broadcast;
    open_object(out, "broadcast");
    open_array(out, "axes");
    for (int axis = 0; axis < broadcast->rank; axis++) {
        put_uint(out, NULL, broadcast->axes[axis]);
    }
    close_array(out);
    if (split->axis == NO_AXIS) {
        put_null(out, "split_axis");
    } else {
        put_uint(out, "split_axis", (uint64_t)split->axis);
    }
    put_uint(out, "slab", split->slab);
    put_positive(out, "row_pitch", split->row > 1 ? split->pitch : 0);
    close_object(out);
}

void put_plan_members(Text *out, const Costs *costs, const Kernel *kernel, const Plan *plan)
{
    put_kernel_members(out, kernel);
    put_shape(out, "output_shape", &kernel->broadcast.output);
    put_uint(out, "elements", kernel->broadcast.elements);
    put_uint(out, "cores", plan->load.cores);
    put_string(out, "scheme", scheme_name(plan->scheme));
    put_string(out, "copy", copy_name(plan->copy));
    put_positive(out, "block_dim", plan->block_dim);
    put_plan_summary(out, plan);
    put_positive(out, "tsch_block_dim", chip_tsch_block_dim(&kernel->chip, plan->block_dim));
    put_blocks(out, plan);
    put_tiling(out, plan->scheme, &plan->tiling);
    put_ub(out, kernel, plan);
    put_broadcast(out, kernel, &plan->split);
    if (kernel_has_recipe(kernel)) {
        put_program(out, "recipe", &kernel->program);
    }
    if (program_uses(&kernel->program, OPCODE_COMPARE)) {
        put_uint(out, "compare_count", full_tile_compare_count(kernel, plan));
    }

    put_detailed_estimate(out, costs, kernel, plan);

    Findings findings;
    findings_clear(&findings);
    plan_check(kernel, plan, &findings);
    put_checks(out, &findings);
}

void put_plan(Text *out, const char *key, const Costs *costs, const Kernel *kernel,
              const Plan *plan)
{
    open_object(out, key);
    put_plan_members(out, costs, kernel, plan);
    close_object(out);
}
