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

bool sweep_run(const PlanInputs *inputs, const BlockDims *block_dims, SweepVisitor *visit,
               void *context, Choice *best, Error *error)
{
    *best = (Choice){0};
    for (size_t i = 0; i < block_dims->count && inputs->kernel.broadcast.elements > 0; i++) {
        SweepPoint point;
        if (!make_point(inputs, block_dims->values[i], &point, error)) {
            return false;
        }
        if (!findings_have_error(&point.findings)) {
            choice_offer(best, point.block_dim, &point.plan, point.estimate.time_us);
        }
        visit(context, &point);
    }
    return true;
}

Advice sweep_advise(const PlanInputs *inputs, const Choice *best)
{
    return planner_advise(&inputs->costs, &inputs->kernel, &inputs->wanted, best);
}

Advice sweep_advise_plan(const PlanInputs *inputs, const Plan *plan)
{
    Choice choice = {0};
    Findings findings;
    if (plan_is_sound(&inputs->kernel, plan, &findings)) {
        choice_offer(&choice, plan->block_dim, plan,
                     estimate_time(&inputs->costs, &inputs->kernel, plan));
    }
    return sweep_advise(inputs, &choice);
}
