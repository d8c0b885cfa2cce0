/* The limits and defaults of a scan over sizes. */
#pragma once

#include "planner/plan/scan.h"

enum {
    DEFAULT_SCAN_SIZES = 65536
};

#define MAX_SCAN_STEP (MAX_ELEMENTS / DEFAULT_SCAN_SIZES)

/* The last size of a scan for which the user gave none. */
uint64_t scan_default_last(SizeRange sizes);

/* Refuses a range of more than MAX_SCAN_SIZES. */
bool scan_check_range(SizeRange sizes, Error *error);

/* Gives the kernel flat inputs of that size, and makes the plan that a scan checks for it. */
bool scan_plan_size(Kernel *kernel, const PlanRequest *request, uint64_t size, Plan *plan,
                    Error *error);
