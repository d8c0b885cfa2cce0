#include "planner/model/sweep.h"

#include "planner/plan/check.h"

static bool make_point(const PlanInputs *inputs, uint64_t block_dim, SweepPoint *point,
                       Error *error)
{
    PlanRequest wanted = inputs->wanted;
    wanted.block_dim = point->block_dim = block_dim;
    if (!planner_plan(&inputs->costs, &inputs->kernel, &wanted, &point->plan, error)) {
        return false;
    }
    point->estimate = estimate_plan(&inputs->costs, &inputs->kernel, &point->plan);
    findings_clear(&point->findings);
    check_tiling(&inputs->kernel, &point->plan, &point->findings);
    return true;
}

static void try_unasked(const PlanInputs *inputs, const BlockDims *asked, Trials *trials)
{
    BlockDims usual;
    block_dims_default(&inputs->kernel, &usual);
    bool was_asked[MAX_SWEEP_POINTS + 1] = {0};
    for (size_t i = 0; i < asked->count; i++) {
        if (asked->values[i] <= MAX_SWEEP_POINTS) {
            was_asked[asked->values[i]] = true;
        }
    }
    for (size_t i = 0; i < usual.count && inputs->kernel.broadcast.elements > 0; i++) {
        if (!was_asked[usual.values[i]]) {
            trials->has_faulty |= !choice_try(&trials->unasked, &inputs->costs, &inputs->kernel,
                                              inputs->wanted, usual.values[i]);
        }
    }
}

bool sweep_run(const PlanInputs *inputs, const BlockDims *block_dims, SweepVisitor *visit,
               void *context, Trials *trials, Error *error)
{
    *trials = (Trials){0};
    for (size_t i = 0; i < block_dims->count && inputs->kernel.broadcast.elements > 0; i++) {
        SweepPoint point;
        if (!make_point(inputs, block_dims->values[i], &point, error)) {
            return false;
        }
        if (findings_have_error(&point.findings)) {
            trials->has_faulty = true;
        } else {
            choice_offer(&trials->best, point.block_dim, &point.plan, point.estimate.time_us);
        }
        visit(context, &point);
    }
    try_unasked(inputs, block_dims, trials);
    return true;
}

Advice sweep_advise(const PlanInputs *inputs, const Trials *trials)
{
    return planner_advise(&inputs->costs, &inputs->kernel, &inputs->wanted, trials);
}

Advice sweep_advise_plan(const PlanInputs *inputs, const Plan *plan)
{
    Trials trials = {0};
    Findings findings;
    if (plan_is_sound(&inputs->kernel, plan, &findings)) {
        Workload workload = workload_of(&inputs->costs, &inputs->kernel);
        choice_offer(&trials.best, plan->block_dim, plan, estimate_time(&workload, plan));
    }
    return sweep_advise(inputs, &trials);
}
