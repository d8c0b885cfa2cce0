/* Decides what a user's own tiling numbers mean at other sizes than the one they were made for.
 *
 * Constants, such as tileNum, are kept at every size. If the numbers include the element count,
 * each other number is compared with what the template computes for that count. If they agree, the
 * number is computed again at each size. If not, it is the user's own, and is kept. */
#pragma once

#include "planner/plan/finding.h"

/* Returns the request to use at every size, and adds findings that say what was decided. */
PlanRequest scan_tiling_request(const Kernel *kernel, const PlanRequest *given, Findings *findings);
