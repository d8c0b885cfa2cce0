#include "planner/plan/axes.h"

#include "planner/plan/scheme.h"
#include "planner/plan/ub.h"

/* A row this short is never cut: its pieces would cost more than the balance that they buy. */
enum {
    SHORT_ROW = 256
};

static bool shares_evenly(uint64_t slabs, uint64_t blocks)
{
    return divide_up(slabs, blocks) * blocks <= slabs + slabs / 8;
}

static bool suits(const Kernel *kernel, const Plan *plan)
{
    const AxisSplit *split = &plan->split;
    if (plan->tile_length ? plan->tile_length % split->slab != 0
                          : ub_largest_tile(kernel, plan) == 0) {
        return false;
    }
    return (split->slab == split->row && split->row < SHORT_ROW) ||
           shares_evenly(kernel->broadcast.elements / split->slab, plan->block_dim);
}

void axes_choose(const Kernel *kernel, Plan *plan)
{
    const Broadcast *broadcast = &kernel->broadcast;
    int last = broadcast->rank - 1;
    uint64_t row = broadcast->axes[last], pitch = round_up(row, kernel_unit(kernel));

    /* DataCopy cannot move a row that is no multiple of 32 B. */
    if (last > 0 && (plan->copy == COPY_PAD || pitch == row)) {
        uint64_t slab = broadcast->elements;
        for (int axis = 0; axis < last; axis++) {
            slab /= broadcast->axes[axis];
            plan->split = (AxisSplit){.axis = axis, .slab = slab, .row = row, .pitch = pitch};
            if (suits(kernel, plan)) {
                return;
            }
        }
    }
    plan->split = flat_split(kernel);
    if (last > 0 && row >= SHORT_ROW && (plan->copy == COPY_PAD || pitch == row)) {
        plan->split.axis = last;
    }
}

uint64_t axes_padded_length(const Plan *plan, uint64_t length)
{
    return bounded_product(length / plan->split.row, plan->split.pitch);
}

BufferUse buffer_use(const Kernel *kernel, const Plan *plan, Slot slot)
{
    const Broadcast *broadcast = &kernel->broadcast;
    if (kernel->program.buffers[slot].role == ROLE_TEMPORARY) {
        return USE_TEMPORARY;
    }
    int input = kernel_input_index(kernel, slot), axis = plan->split.axis;
    if (input < 0 || shape_elements(&broadcast->inputs[input]) == broadcast->elements) {
        return USE_STREAMED;
    }
    bool reused = axis != NO_AXIS && broadcast->strides[input][axis] == 0;
    return reused && !program_writes(&kernel->program, slot) ? USE_KEPT : USE_GATHERED;
}

const char *buffer_use_name(BufferUse use)
{
    static const char *const names[] = {[USE_STREAMED] = "streamed",
                                        [USE_KEPT] = "kept",
                                        [USE_GATHERED] = "gathered",
                                        [USE_TEMPORARY] = "temporary"};
    return names[use];
}
