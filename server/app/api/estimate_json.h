/* Estimates as replies show them. */
#pragma once

#include "planner/model/estimate.h"

/* Writes "estimate": the time, its band and the limiting factor. */
void put_estimate(Text *out, const Estimate *estimate);

/* The same with its parts, each core's busy time, and the busiest core's first tiles. It is null
 * for an empty tensor, which launches nothing. */
void put_detailed_estimate(Text *out, const Costs *costs, const Kernel *kernel, const Plan *plan);
