#include "planner/plan/ub.h"

#include "core/base/arithmetic.h"
#include "planner/plan/axes.h"

uint64_t ub_usable(const Kernel *kernel)
{
    bool selects = program_uses(&kernel->program, OPCODE_SELECT);
    return excess(selects ? chip_usable_ub_with_select(&kernel->chip)
                          : chip_usable_ub(&kernel->chip),
                  kernel->spare_ub);
}

uint64_t ub_copies(const Kernel *kernel, const Plan *plan, Slot slot)
{
    Role role = kernel->program.buffers[slot].role;
    bool may_be_kept = role == ROLE_INPUT && !kernel_is_flat(kernel);
    bool is_single =
        role == ROLE_TEMPORARY || (may_be_kept && buffer_use(kernel, plan, slot) == USE_KEPT);
    return is_single ? 1 : plan->buffers;
}

uint64_t ub_bytes(const Kernel *kernel, const Plan *plan, Slot slot)
{
    return buffer_bytes(&kernel->program.buffers[slot],
                        axes_padded_length(plan, plan->tile_length));
}

/* Gives UINT64_MAX if the sum overflows. */
static uint64_t used_for_length(const Kernel *kernel, const Plan *plan, uint64_t padded_length)
{
    uint64_t used = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        uint64_t bytes = buffer_bytes(&kernel->program.buffers[slot], padded_length);
        if (!checked_multiply(bytes, ub_copies(kernel, plan, (Slot)slot), &bytes) ||
            !checked_add(used, bytes, &used)) {
            return UINT64_MAX;
        }
    }
    return used;
}

uint64_t ub_used(const Kernel *kernel, const Plan *plan)
{
    return used_for_length(kernel, plan, axes_padded_length(plan, plan->tile_length));
}

uint64_t ub_largest_tile(const Kernel *kernel, const Plan *plan)
{
    /* No buffer is padded at this length, so it gives the exact bytes per element. */
    const uint64_t sample = REPEAT_BYTES;
    uint64_t usable = ub_usable(kernel), unit = kernel_unit(kernel);
    uint64_t unpadded = usable * sample / larger(used_for_length(kernel, plan, sample), 1);
    uint64_t room = round_down(smaller(unpadded, MAX_PAD_COPY / kernel_widest(kernel)), unit);
    while (room > 0 && used_for_length(kernel, plan, room) > usable) {
        room -= unit;
    }
    uint64_t slab = plan->split.slab;
    return room / axes_padded_length(plan, slab) * slab;
}

uint64_t ub_tile_for_block(const Kernel *kernel, const Plan *plan, uint64_t block_length)
{
    uint64_t step = plan->split.slab > 1 ? plan->split.slab : kernel_unit(kernel);
    return larger(smaller(ub_largest_tile(kernel, plan), round_up(block_length, step)), step);
}
