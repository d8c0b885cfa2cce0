/* Makes a plan, and uses the time model to choose the numbers that the request leaves out.
 *
 * This applies only to the balanced scheme. A template, or a user's own tiling, is reproduced
 * unchanged. For those, a sweep shows which BLOCK_DIM is best. */
#pragma once

#include "planner/model/estimate.h"

enum {
    MAX_SWEEP_POINTS = 1024
};

/* The BLOCK_DIMs of a sweep, in the order asked for, each from 1 to MAX_BLOCK_DIM. */
typedef struct {
    size_t count;
    uint16_t values[MAX_SWEEP_POINTS];
} BlockDims;

/* 1 to twice the core count, and at least to 16. */
void block_dims_default(const Kernel *kernel, BlockDims *block_dims);

/* A faulty tiling still gives a plan. plan_check finds its faults. */
bool planner_plan(const Costs *costs, const Kernel *kernel, const PlanRequest *request, Plan *plan,
                  Error *error);

/* Whether the planner chooses this request's BLOCK_DIM. */
bool planner_chooses_block_dim(const PlanRequest *request);

/* The quickest of the plans offered to it. Zeroed, it has none. */
typedef struct {
    uint64_t block_dim; /* as requested, which a template may have lowered */
    double time_us;
    Plan plan;
} Choice;

void choice_offer(Choice *choice, uint64_t block_dim, const Plan *plan, double time_us);
