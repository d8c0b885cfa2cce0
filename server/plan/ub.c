#include "plan/ub.h"

#include "base/arithmetic.h"

uint64_t ub_usable(const Kernel *kernel)
{
    return program_uses(&kernel->program, OPCODE_SELECT) ? chip_usable_ub_with_select(&kernel->chip)
                                                         : chip_usable_ub(&kernel->chip);
}

uint64_t ub_copies(const Kernel *kernel, const Plan *plan, Slot slot)
{
    return kernel->program.buffers[slot].role == ROLE_TEMPORARY ? 1 : plan->buffers;
}

uint64_t ub_bytes(const Kernel *kernel, const Plan *plan, Slot slot)
{
    return buffer_bytes(&kernel->program.buffers[slot], plan->tile_length);
}

/* Stops at UINT64_MAX. */
static uint64_t used_with_tile(const Kernel *kernel, const Plan *plan, uint64_t tile_length)
{
    uint64_t used = 0;
    for (int slot = 0; slot < kernel->program.buffer_count; slot++) {
        uint64_t bytes = buffer_bytes(&kernel->program.buffers[slot], tile_length);
        if (!checked_add(used, bytes * ub_copies(kernel, plan, (Slot)slot), &used)) {
            return UINT64_MAX;
        }
    }
    return used;
}

uint64_t ub_used(const Kernel *kernel, const Plan *plan)
{
    return used_with_tile(kernel, plan, plan->tile_length);
}

uint64_t ub_largest_tile(const Kernel *kernel, const Plan *plan)
{
    /* At a multiple of every granule nothing is padded, which gives the cost of an element. */
    const uint64_t sample = REPEAT_BYTES;
    uint64_t usable = ub_usable(kernel), unit = kernel_unit(kernel);
    uint64_t unpadded = usable * sample / larger(used_with_tile(kernel, plan, sample), 1);
    uint64_t tile = round_down(smaller(unpadded, MAX_PAD_COPY / kernel_widest(kernel)), unit);
    while (tile > 0 && used_with_tile(kernel, plan, tile) > usable) {
        tile -= unit;
    }
    return tile;
}
