/* What a plan needs of one core's Unified Buffer.
 *
 * Each queue takes `buffers` copies and each temporary takes one, all rounded up to 32 B.
 * Compare pads its operands to 256 B. */
#pragma once

#include "planner/plan/plan.h"

/* The bytes that the kernel may use. */
uint64_t ub_usable(const Kernel *kernel);

/* How many copies of a buffer there are. A queue has the plan's `buffers`. A temporary or a kept
 * input has one. */
uint64_t ub_copies(const Kernel *kernel, const Plan *plan, Slot slot);

/* The bytes of one copy. */
uint64_t ub_bytes(const Kernel *kernel, const Plan *plan, Slot slot);

/* The bytes of all copies of all buffers. */
uint64_t ub_used(const Kernel *kernel, const Plan *plan);

/* The longest tile that fits UB with the plan's buffers and split, or 0 if none fits. It is made of
 * whole slabs, or else of whole 32 B units of every operand. */
uint64_t ub_largest_tile(const Kernel *kernel, const Plan *plan);

/* The longest tile that fits, but no longer than a block of this length needs. It is never 0. */
uint64_t ub_tile_for_block(const Kernel *kernel, const Plan *plan, uint64_t block_length);
