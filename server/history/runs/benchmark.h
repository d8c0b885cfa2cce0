/* Measures a kernel on the server's CPU at each BLOCK_DIM of a sweep, checking every output against
 * the exact answer. None of these times says how long an NPU would take.
 *
 * The output is overwritten before each execution, so elements that a tiling misses count as
 * mismatches. Neither that nor the check is timed. */
#pragma once

#include <stdatomic.h>

#include "core/base/pool.h"
#include "history/store/runs.h"
#include "planner/model/planner.h"

enum {
    WARM_UPS = 1,
    DEFAULT_REPEATS = 5,
    MAX_REPEATS_PER_POINT = 1000,
};

/* Work is counted in output elements, over all executions of a run. */
#define WORK_PER_BLOCK 256
#define MAX_RUN_WORK (UINT64_C(1) << 38)

/* A Benchmark owns nothing, so it is copied freely. */
typedef struct {
    Kernel kernel;
    Costs costs;
    PlanRequest plan; /* the sweep supplies its block_dim */
    BlockDims block_dims;
    uint64_t repeats; /* from 1 to MAX_REPEATS_PER_POINT */
    uint64_t seed;    /* x1 is generated from it, and x2 from the next */
} Benchmark;

/* Refuses a benchmark that has nothing to measure, or too much. */
bool benchmark_check(const Benchmark *benchmark, Error *error);

/* The bytes that running it allocates. */
uint64_t benchmark_footprint(const Benchmark *benchmark, const Pool *pool);

typedef struct {
    /* Called as the work advances from 0 to 1, with each point once it is complete and otherwise
     * with NULL. A failure ends the benchmark. */
    bool (*report)(void *context, double progress, const Point *point, Error *error);
    void *context;
    const atomic_bool *cancel; /* once it is set, the benchmark soon fails */
} Observer;

/* A point that cannot be planned or launched is reported with its reason, and the rest go on. */
bool benchmark_run(const Benchmark *benchmark, Pool *pool, const Observer *observer, Error *error);
