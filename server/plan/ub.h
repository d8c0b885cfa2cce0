/* What a plan needs of one core's Unified Buffer. */
#pragma once

#include "plan/plan.h"

/* The bytes that the kernel may use. */
uint64_t ub_usable(const Kernel *kernel);

/* How many copies of a buffer the plan keeps: a queue has `buffers`, a temporary one. */
uint64_t ub_copies(const Kernel *kernel, const Plan *plan, Slot slot);

/* The bytes of one copy. */
uint64_t ub_bytes(const Kernel *kernel, const Plan *plan, Slot slot);

/* All copies of all buffers. */
uint64_t ub_used(const Kernel *kernel, const Plan *plan);

/* The longest tile, in whole 32 B units of every operand, that fits with the plan's buffering.
 * 0 if none does. */
uint64_t ub_largest_tile(const Kernel *kernel, const Plan *plan);
