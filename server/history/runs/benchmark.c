#include "history/runs/benchmark.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/clock.h"
#include "core/reference/reference.h"
#include "core/tensor/generate.h"
#include "history/runs/statistics.h"
#include "planner/emulate/emulate.h"

/* A benchmark in progress. */
typedef struct {
    const Benchmark *benchmark;
    const Observer *observer;
    Pool *pool;
    Tensor inputs[INPUT_COUNT], output;
    size_t points_done;

    /* Of the current point. */
    double wall_ms[MAX_REPEATS_PER_POINT];
    double block_ms[MAX_BLOCK_DIM], least_block_ms[MAX_BLOCK_DIM];
} Bench;

static uint64_t executions_per_point(const Benchmark *benchmark)
{
    return WARM_UPS + benchmark->repeats;
}

/* The mean over the sweep. Even a block with nothing to do is started and timed. */
static uint64_t work_per_execution(const Benchmark *benchmark)
{
    uint64_t blocks = 0;
    for (size_t point = 0; point < benchmark->block_dims.count; point++) {
        blocks += benchmark->block_dims.values[point];
    }
    return benchmark->kernel.broadcast.elements +
           divide_up(blocks * WORK_PER_BLOCK, benchmark->block_dims.count);
}

static bool plan_point(const Benchmark *benchmark, size_t point, Plan *plan, Error *error)
{
    PlanRequest request = benchmark->plan;
    request.block_dim = benchmark->block_dims.values[point];
    return planner_plan(&benchmark->costs, &benchmark->kernel, &request, plan, error);
}

static bool any_point_plans(const Benchmark *benchmark, Error *error)
{
    Plan plan;
    Error refusal;
    for (size_t point = 1; point < benchmark->block_dims.count; point++) {
        if (plan_point(benchmark, point, &plan, &refusal)) {
            return true;
        }
    }
    return plan_point(benchmark, 0, &plan, error);
}

bool benchmark_check(const Benchmark *benchmark, Error *error)
{
    assert(benchmark->repeats >= 1 && benchmark->repeats <= MAX_REPEATS_PER_POINT);
    assert(benchmark->block_dims.count > 0 && kernel_has_recipe(&benchmark->kernel));
    const Broadcast *broadcast = &benchmark->kernel.broadcast;
    if (broadcast->elements == 0) {
        return FAIL(error, ERROR_INVALID,
                    shape_elements(&broadcast->inputs[0]) == 0 ? "shape" : "shape2",
                    "An empty tensor launches no kernel, so there is nothing to measure. Give "
                    "every axis a length of at least 1.");
    }
    uint64_t executions = benchmark->block_dims.count * executions_per_point(benchmark);
    if (work_per_execution(benchmark) > MAX_RUN_WORK / executions) {
        return FAIL(error, ERROR_INVALID, "repeats",
                    "This run would execute the kernel %ju times on %ju elements, which is too "
                    "much work. Ask for fewer {repeats}, fewer or smaller {block_dims}, or a "
                    "smaller {shape}.",
                    executions, broadcast->elements);
    }
    return any_point_plans(benchmark, error);
}

uint64_t benchmark_footprint(const Benchmark *benchmark, const Pool *pool)
{
    const Kernel *kernel = &benchmark->kernel;
    const Shape *inputs = kernel->broadcast.inputs;
    return (shape_elements(&inputs[0]) + shape_elements(&inputs[1])) * dtype_size(kernel->dtype) +
           emulate_footprint(kernel, pool) + sizeof(Bench);
}

static bool still_wanted(const Bench *bench, Error *error)
{
    return !atomic_load(bench->observer->cancel) ||
           FAIL(error, ERROR_BUSY, NULL, "The run was cancelled.");
}

/* `executions` counts those of the current point. */
static bool report(const Bench *bench, uint64_t executions, const Point *point, Error *error)
{
    const Benchmark *benchmark = bench->benchmark;
    double points =
        (double)bench->points_done + (double)executions / (double)executions_per_point(benchmark);
    return bench->observer->report(bench->observer->context,
                                   points / (double)benchmark->block_dims.count, point, error);
}

static bool make_tensors(Bench *bench, Error *error)
{
    const Kernel *kernel = &bench->benchmark->kernel;
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (!still_wanted(bench, error) ||
            !tensor_create(kernel->dtype, &kernel->broadcast.inputs[i], &bench->inputs[i], error)) {
            return false;
        }
        Generator generator = generator_default(kernel->dtype, bench->benchmark->seed + i);
        tensor_generate(&bench->inputs[i], &generator, bench->pool);
    }
    return emulate_create_output(kernel, &bench->output, error);
}

/* Only the kernel is timed, not the filling of the output before it or the check after it. */
static bool execute(Bench *bench, const Plan *plan, double *wall_ms, uint64_t *mismatch_count,
                    Error *error)
{
    const Kernel *kernel = &bench->benchmark->kernel;
    Emulation emulation = {.kernel = kernel,
                           .plan = plan,
                           .inputs = bench->inputs,
                           .output = &bench->output,
                           .pool = bench->pool,
                           .cancel = bench->observer->cancel,
                           .block_ms = bench->block_ms};
    emulate_poison(&bench->output);
    double start = clock_wall_ms();
    if (!emulate(&emulation, error)) {
        return false;
    }
    *wall_ms = clock_wall_ms() - start;

    Problem problem = {.op = kernel->op,
                       .saturate = value_rules_saturate(kernel->values, kernel->dtype),
                       .broadcast = &kernel->broadcast,
                       .inputs = bench->inputs};
    Mismatches mismatches;
    reference_check(&problem, &bench->output, bench->pool, &mismatches);
    *mismatch_count = mismatches.count;
    return true;
}

/* Noise can only add to a block's CPU time, and would look like imbalance. So the shortest time of
 * each block is kept. */
static void keep_least_block_times(Bench *bench, const Plan *plan, bool first)
{
    for (uint64_t block = 0; block < plan->block_dim; block++) {
        double *least = &bench->least_block_ms[block];
        *least = first ? bench->block_ms[block] : fmin(*least, bench->block_ms[block]);
    }
}

static bool measure(Bench *bench, const Plan *plan, HostMeasurement *host, Error *error)
{
    assert(plan->block_dim <= MAX_BLOCK_DIM);
    for (uint64_t i = 0; i < executions_per_point(bench->benchmark); i++) {
        double wall_ms = 0;
        uint64_t mismatches = 0;
        if (!still_wanted(bench, error) || !report(bench, i, NULL, error) ||
            !execute(bench, plan, &wall_ms, &mismatches, error)) {
            return false;
        }
        host->mismatches = larger(host->mismatches, mismatches);
        if (i >= WARM_UPS) {
            bench->wall_ms[i - WARM_UPS] = wall_ms;
            keep_least_block_times(bench, plan, i == WARM_UPS);
        }
    }
    Summary wall = summarize(bench->wall_ms, bench->benchmark->repeats);
    host->median_ms = wall.median;
    host->min_ms = wall.min;
    host->max_ms = wall.max;
    host->spread_ms = wall.spread;
    host->core_utilization =
        measured_utilization(bench->least_block_ms, plan->block_dim, plan->load.cores);
    host->block_count = smaller(plan->block_dim, MAX_TIMED_BLOCKS);
    for (size_t block = 0; block < host->block_count; block++) {
        host->block_ms[block] = (float)bench->least_block_ms[block];
    }
    return true;
}

static bool run_next_point(Bench *bench, Error *error)
{
    const Kernel *kernel = &bench->benchmark->kernel;
    Point point = {.block_dim = bench->benchmark->block_dims.values[bench->points_done]};
    Plan plan;
    Error refusal;

    point.planned = plan_point(bench->benchmark, bench->points_done, &plan, &refusal);
    if (point.planned) {
        point.core_utilization = plan.load.core_utilization;
        point.balance = plan.load.balance;
        point.tile_length = plan.tile_length;
        point.buffers = plan.buffers;
        point.measured = emulate_accepts(kernel, &plan, &refusal);
    }
    if (!point.measured) {
        point.error = refusal.message;
    } else if (!measure(bench, &plan, &point.host, error)) {
        return false;
    }
    bench->points_done++;
    return report(bench, 0, &point, error);
}

bool benchmark_run(const Benchmark *benchmark, Pool *pool, const Observer *observer, Error *error)
{
    Bench *bench = calloc(1, sizeof *bench);
    if (!bench) {
        return FAIL_NO_MEMORY(error);
    }
    bench->benchmark = benchmark;
    bench->observer = observer;
    bench->pool = pool;

    bool ok = make_tensors(bench, error);
    while (ok && bench->points_done < benchmark->block_dims.count) {
        ok = still_wanted(bench, error) && run_next_point(bench, error);
    }
    for (int i = 0; i < INPUT_COUNT; i++) {
        tensor_free(&bench->inputs[i]);
    }
    tensor_free(&bench->output);
    free(bench);
    return ok;
}
