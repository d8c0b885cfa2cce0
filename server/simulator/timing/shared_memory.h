/* The traffic of all cores to global memory.
 *
 * A byte that is read twice comes from L2 the second time. */
#pragma once

#include "simulator/timing/work.h"

typedef struct {
    const Region *regions;
    size_t region_count;
    double in_rate; /* bytes per cycle into one core */
    struct {
        uint64_t read, written; /* bytes */
        int64_t cached_line;    /* that the scalar unit touched last, from 1 */
    } uses[MAX_REGIONS];
} SharedMemory;

void shared_memory_begin(SharedMemory *memory, const Device *device,
                         const ReplayQuestion *question);

/* Counts the work's bytes, and sets its `misses_cache`. */
void shared_memory_serve(SharedMemory *memory, Work *work);

void shared_memory_summarise(const SharedMemory *memory, ReplaySummary *summary);
