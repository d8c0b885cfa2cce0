/* Today's estimates for the points that a device measured. */
#pragma once

#include "history/runs/history.h"
#include "history/store/runs.h"
#include "planner/model/planner.h"

/* The kernel of a device run, built from its stored description. */
typedef struct {
    bool known; /* false if the profile gave no types or shapes, or the chip is gone */
    Kernel kernel;
    Costs costs;
} MeasuredKernel;

void measured_kernel_build(const History *history, const Run *run, MeasuredKernel *measured);

typedef struct {
    bool known; /* the rest is set */
    Estimate estimate;
    double error; /* the share by which it exceeds the measured time */
} PointEstimate;

/* If the point's BLOCK_DIM is unknown, the estimate is for the one that the planner chooses. */
PointEstimate measured_estimate(const MeasuredKernel *measured, const Point *point);
