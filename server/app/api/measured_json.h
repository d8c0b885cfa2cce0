/* Stored measurements beside the estimate. */
#pragma once

#include "app/api/service.h"
#include "history/store/runs.h"
#include "planner/model/planner.h"

/* The kernel of a device run, made again from its stored request. */
typedef struct {
    bool known; /* false if the profile gave no types or shapes, or the chip is gone */
    Kernel kernel;
    Costs costs;
} MeasuredKernel;

void measured_kernel_read(const Service *service, const Run *run, MeasuredKernel *measured);

/* The estimate for a device point; where its BLOCK_DIM is unknown, for the planner's choice. */
bool measured_estimate(const MeasuredKernel *measured, const Point *point, Estimate *estimate);

/* Writes "estimate", and "estimate_error": by what share it exceeds the measured time. */
void put_point_estimate(Text *out, const MeasuredKernel *measured, const Point *point);

/* Writes "host_points" and "device_points": what is stored for this kernel, by BLOCK_DIM. */
bool put_stored_points(Text *out, const Service *service, const Kernel *kernel, Scheme scheme,
                       Error *error);
