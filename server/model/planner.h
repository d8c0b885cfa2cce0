/* Settles whatever a request leaves open, and makes the plan. */
#pragma once

#include "plan/plan.h"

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

/* A faulty tiling is still a plan: plan_check judges it. */
bool planner_plan(const Kernel *kernel, const PlanRequest *request, Plan *plan, Error *error);

/* One sentence on why the planner chose this plan's BLOCK_DIM. */
void planner_explain(const Kernel *kernel, const Plan *plan, char reason[MESSAGE_SIZE]);
