/* Tiling a broadcast by its axes.
 *
 * One of the merged axes is split. One step along it, with all later axes, is a slab. Blocks and
 * tiles are whole slabs. So an input that lacks the split axis is the same in every tile, and can
 * stay in UB.
 *
 * The outermost axis is split whose slab fits a tile and shares out evenly. Blocks and tiles are
 * aligned where that costs little balance. A row that is too long for a tile is split itself.
 * DataCopy cannot move rows that are no multiple of 32 B. In that case, and in every scheme but
 * the balanced one, the split is flat. */
#pragma once

#include "planner/plan/plan.h"

typedef enum {
    USE_STREAMED, /* it has the output's shape, and is copied tile by tile */
    USE_KEPT,     /* it lacks the split axis: one copy, refilled only when an outer axis moves on */
    USE_GATHERED, /* it is copied for every tile, in pieces that are repeated in UB */
    USE_TEMPORARY,
} BufferUse;

/* True if there are elements and nothing is broadcast, which is the usual case. */
static inline bool kernel_is_flat(const Kernel *kernel)
{
    const Broadcast *broadcast = &kernel->broadcast;
    return broadcast->elements > 0 && broadcast->rank == 1 && broadcast->strides[0][0] &&
           broadcast->strides[1][0];
}

/* The room in UB for a tile of this many elements, with each row padded. */
uint64_t axes_padded_length(const Plan *plan, uint64_t length);

BufferUse buffer_use(const Kernel *kernel, const Plan *plan, Slot slot);
const char *buffer_use_name(BufferUse use);
