/* Estimates as replies show them. Each is null for an empty tensor, which launches nothing. */
#pragma once

#include "model/estimate.h"

/* Writes "estimate": the time, its band and the limiting factor. */
void put_estimate(Text *out, const Plan *plan, const Estimate *estimate);

/* The same with its parts, each core's busy time, and the busiest core's first tiles. */
void put_detailed_estimate(Text *out, const Costs *costs, const Kernel *kernel, const Plan *plan);
