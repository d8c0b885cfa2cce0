/* Plans one kernel at several BLOCK_DIMs, and advises which one to use.
 *
 * If the request leaves out some of the default BLOCK_DIMs, they are tried too. The advice names
 * the best of them if it beats the recommended one. */
#pragma once

#include "planner/model/advice.h"
#include "planner/plan/finding.h"

/* Everything that a plan is made from. */
typedef struct {
    Kernel kernel;
    PlanRequest wanted;
    Costs costs;
} PlanInputs;

typedef struct {
    uint64_t block_dim; /* as requested; the plan has the one that is launched */
    Plan plan;
    Estimate estimate;
    Findings findings; /* about the tiling; check_kernel gives those that all points share */
} SweepPoint;

/* The point lasts only for the call. */
typedef void SweepVisitor(void *context, const SweepPoint *point);

/* Visits the points in order, and notes the quickest one that has no error. An empty tensor has no
 * points. The usual BLOCK_DIMs that were left out are tried too, but not visited. */
bool sweep_run(const PlanInputs *inputs, const BlockDims *block_dims, SweepVisitor *visit,
               void *context, Trials *trials, Error *error);

Advice sweep_advise(const PlanInputs *inputs, const Trials *trials);

/* The same advice for a single plan, whose BLOCK_DIM the planner chose. */
Advice sweep_advise_plan(const PlanInputs *inputs, const Plan *plan);
