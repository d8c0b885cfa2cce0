#include "history/runs/measured_kernel.h"

void measured_kernel_build(const History *history, const Run *run, MeasuredKernel *measured)
{
    Error ignored;
    Chip chip;
    measured->known =
        run->kind == RUN_DEVICE && run->kernel && run->kernel->chip &&
        catalogue_find(history->chips, run->kernel->chip, NULL, &chip, &ignored) &&
        kernel_build(run->kernel, &chip, history->recipes, &measured->kernel, &ignored) &&
        measured->kernel.broadcast.elements > 0;
    if (measured->known) {
        measured->costs = calibrations_costs(history->model, &chip);
    }
}

PointEstimate measured_estimate(const MeasuredKernel *measured, const Point *point)
{
    PlanRequest request = {.copy = COPY_DEFAULT, .block_dim = point->block_dim};
    Plan plan;
    Error ignored;
    if (!measured->known || point->block_dim > MAX_BLOCK_DIM || !(point->device.median_us > 0) ||
        !planner_plan(&measured->costs, &measured->kernel, &request, &plan, &ignored)) {
        return (PointEstimate){.known = false};
    }
    Estimate estimate = estimate_plan(&measured->costs, &measured->kernel, &plan);
    return (PointEstimate){true, estimate, estimate.time_us / point->device.median_us - 1};
}
