/* The tiling function's rules, set so that they give the plan's numbers at the exported length. */
#include <math.h>

#include "core/base/arithmetic.h"
#include "planner/codegen/parts.h"
#include "planner/plan/ub.h"

/* The exported rule is blocks = ceil(sqrt(elements / k)). This finds the k at which the rule agrees
 * with the planner, at the first length for which the planner uses a third of the cores. That
 * length is in the middle of the range that the rule covers. */
static double typical_constant(const ExportedKernel *exported)
{
    Kernel kernel = *exported->kernel;
    PlanRequest request = {.copy = exported->plan->copy, .buffers = exported->plan->buffers};
    Shape shapes[INPUT_COUNT] = {{0}};
    double constant = 1;
    for (uint64_t elements = KIB; elements <= GIB; elements *= 2) {
        Plan plan;
        Error ignored;
        for (int i = 0; i < INPUT_COUNT; i++) {
            shapes[i] = (Shape){1, {i == exported->scalar ? 1 : elements}};
        }
        if (!broadcast_shapes(&shapes[0], &shapes[1], NULL, &kernel.broadcast, &ignored) ||
            !planner_plan(exported->costs, &kernel, &request, &plan, &ignored)) {
            break;
        }
        constant = (double)elements / (double)(plan.block_dim * plan.block_dim);
        if (3 * plan.block_dim >= plan.load.cores) {
            break;
        }
    }
    return constant;
}

/* Returns the typical constant if it gives the plan's BLOCK_DIM. Otherwise it returns one from the
 * middle of the range of constants that do. */
static double rule_constant(const ExportedKernel *exported)
{
    double elements = (double)exported->kernel->broadcast.elements;
    double blocks = (double)exported->plan->block_dim, typical = round(typical_constant(exported));
    bool enough = exported->plan->block_dim == exported->plan->load.cores ||
                  typical * blocks * blocks >= elements;
    if (enough && typical > 0 && typical * (blocks - 1) * (blocks - 1) < elements) {
        return typical;
    }
    return elements / ((blocks - 0.5) * (blocks - 0.5));
}

/* Into how many tiles the planner cut a short block: 1 if it did not. */
static uint64_t tiles_per_block(const ExportedKernel *exported)
{
    const Plan *plan = exported->plan;
    uint64_t longest = plan_longest_block(plan);
    uint64_t fast = FAST_COPY_UNIT / kernel_narrowest(exported->kernel);
    if (plan->tile_length == ub_tile_for_block(exported->kernel, plan, longest)) {
        return 1;
    }
    return plan->tile_length == round_up(divide_up(longest, 2), fast) ? 2 : 4;
}

static void write_ub_sum(const ExportedKernel *exported, Text *out)
{
    for (int slot = 0; slot < exported->program.buffer_count; slot++) {
        bool queued = slot < FIRST_TEMPORARY && ub_copies(exported->kernel, exported->plan,
                                                          (Slot)slot) == exported->plan->buffers;
        text_printf(out, "%s%sAlignUp(", slot > 0 ? " +\n           " : "",
                    queued ? "BUFFER_NUM * " : "");
        write_buffer_bytes(&exported->program.buffers[slot], "AlignUp", out);
        text_printf(out, ", 32) /* %s */", exported->program.buffers[slot].name);
    }
}

void bind_host(const ExportedKernel *exported, Bindings *bindings)
{
    const Kernel *kernel = exported->kernel;
    bind_flag(bindings, "fixed_block_dim", exported->request->block_dim != 0);
    text_printf(binding(bindings, "per_squared_block"), "%.9g", rule_constant(exported));

    bool fixed_tile = exported->request->tile_length != 0;
    uint64_t tiles = tiles_per_block(exported);
    bind_flag(bindings, "fixed_tile", fixed_tile);
    bind_flag(bindings, "whole_block_tile", !fixed_tile && tiles == 1);
    bind_flag(bindings, "cut_block_tile", !fixed_tile && tiles > 1);
    bind_number(bindings, "tiles_per_block", tiles);

    uint64_t reserve = chip_usable_ub(&kernel->chip) - ub_usable(kernel);
    bind_flag(bindings, "reserves", reserve > 0);
    bind_number(bindings, "reserve", reserve);
    write_ub_sum(exported, binding(bindings, "ub_sum"));
    bind_string(bindings, "x1_length", exported->scalar == SLOT_X1 ? "1" : "total");
    bind_string(bindings, "x2_length", exported->scalar == SLOT_X2 ? "1" : "total");
}
