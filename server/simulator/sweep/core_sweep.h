/* Runs one case of an operator while the platform reports 1, 2, 3... cores. Only the host code is
 * told these counts: the kernel always runs on the real chip, as it would after an edit of the
 * chip's file. The command line and the HTTP API both call this.
 *
 * A chip with more than 256 cores gets the first 255 counts and its own. If the operator's own
 * launch runs out of time, no other count is tried. A point with an error is never recommended. */
#pragma once

#include "simulator/estimate/timed_launch.h"

enum {
    MAX_CORE_POINTS = 256
};

typedef struct {
    /* The case. A lone kernel has no host code to tell, so it is launched with each count as its
     * BLOCK_DIM. Its own choice is `block_dim`, or else every core. */
    LaunchRequest launch;
    Costs costs;

    /* Called at the start and after each point, by one thread at a time. May be NULL. */
    void (*progress)(void *context, size_t done, size_t total);
    void *context;
} CoreSweepRequest;

typedef struct {
    uint64_t reported_cores;
    Outcome outcome;
    bool tiled, finished, timed; /* how far it got */
    bool used_values;            /* otherwise it followed addresses only */
    uint64_t block_dim, tiling_key;

    /* Counted on the real chip's cores, if the kernel finished. */
    uint64_t working_cores;
    double core_utilization, balance;

    Estimate estimate;
    size_t finding_count;
    OperatorFinding *findings; /* without those that only follow from others */
} CorePoint;

typedef struct {
    /* The operator's own choice on the real chip, which alone decides the verdict. Its findings and
     * notes include those about the sweep as a whole. */
    LaunchReport *launch;
    LaunchTiming timing; /* of that launch */

    bool is_lone;
    size_t point_count;
    CorePoint points[MAX_CORE_POINTS];
    const CorePoint *own;         /* NULL if it does not build. There are then no points */
    const CorePoint *recommended; /* NULL if no point passed */
    char reason[MESSAGE_SIZE];
    double elapsed_ms; /* on the host, never NPU time */
} CoreSweep;

static inline bool core_sweep_has_one_block_dim(const CoreSweep *sweep)
{
    bool same = true;
    for (size_t i = 0; i < sweep->point_count; i++) {
        same &= sweep->points[i].tiled && sweep->points[i].block_dim == sweep->own->block_dim;
    }
    return same;
}

/* NULL means a wrong request, a cancelled one, or a failure of ours. */
CoreSweep *simulator_sweep(Simulator *simulator, const CoreSweepRequest *request, Error *error);

/* Accepts NULL. */
void core_sweep_free(CoreSweep *sweep);
