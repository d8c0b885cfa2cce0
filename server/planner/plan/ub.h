/* What a plan needs of one core's Unified Buffer. */
#pragma once

#include "planner/plan/plan.h"

/* The bytes that the kernel may use. */
uint64_t ub_usable(const Kernel *kernel);

/* How many copies of a buffer there are: a queue has `buffers`, a temporary or a kept input one. */
uint64_t ub_copies(const Kernel *kernel, const Plan *plan, Slot slot);

/* The bytes of one copy. */
uint64_t ub_bytes(const Kernel *kernel, const Plan *plan, Slot slot);

/* All copies of all buffers. */
uint64_t ub_used(const Kernel *kernel, const Plan *plan);

/* The longest tile that fits with the plan's buffering and split: whole slabs, or else whole 32 B
 * units of every operand. 0 if none does. */
uint64_t ub_largest_tile(const Kernel *kernel, const Plan *plan);

/* That tile, or one that holds a block of this length if that is shorter. Never 0. */
uint64_t ub_tile_for_block(const Kernel *kernel, const Plan *plan, uint64_t block_length);
