/* The one judge of every plan, ours too. It looks only at what the plan does, never at which scheme
 * made it, and its cost does not grow with the element count. Each function adds to `findings`. */
#pragma once

#include "planner/plan/finding.h"

/* check_kernel and check_tiling. */
void plan_check(const Kernel *kernel, const Plan *plan, Findings *findings);

/* What holds for the kernel whatever its tiling: doubts about the chip and the method. */
void check_kernel(const Kernel *kernel, Findings *findings);

/* The three below. The tensor is not empty. */
void check_tiling(const Kernel *kernel, const Plan *plan, Findings *findings);

/* Whether the tiling has no error. `findings` is cleared, and gets them without their words. */
bool plan_is_sound(const Kernel *kernel, const Plan *plan, Findings *findings);

/* The errors that keep the chip from running the plan at all. */
void check_launch(const Kernel *kernel, const Plan *plan, Findings *findings);

/* Whether each element is written exactly once, and nothing else is touched. */
void check_coverage(const Kernel *kernel, const Plan *plan, Findings *findings);

/* What slows the plan down or asks for care. */
void check_efficiency(const Kernel *kernel, const Plan *plan, Findings *findings);
