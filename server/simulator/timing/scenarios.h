/* What a call would cost if the kernel were written in another way.
 *
 * - With two buffers for each queue, tiles are half as long if UB has no room.
 * - Repeated copies of less than 1 KiB are joined into copies of 8 KiB.
 * - After its first LOOP_RUNS runs in a block, a scalar access costs what the vector unit needs
 *   for those bytes.
 * - Tiles are twice as long only if the buffers take at most half of UB. */
#pragma once

#include "simulator/timing/work.h"

enum {
    LOOP_RUNS = 32 /* a line of scalar accesses that a block runs more often is a loop */
};

/* What is known of the block when it makes the call. */
typedef struct {
    uint64_t run; /* which time it makes this call, from 1 */
    uint64_t ub_size, ub_used;
    uint64_t lone_bytes; /* in queues that have one buffer */
} Circumstances;

double scenario_cycles(Scenario scenario, const Work *work, Price price, const Costs *costs,
                       const Circumstances *block);
