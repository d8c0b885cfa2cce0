#include "planner/plan/axes.h"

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
    if (kernel_is_flat(kernel)) {
        return USE_STREAMED;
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
