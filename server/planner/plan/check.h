/* The checks that every plan goes through, whichever scheme made it. They look only at what the
 * plan does, and their cost does not grow with the element count. Each function adds to
 * `findings`. */
#pragma once

#include "planner/plan/finding.h"

/* Runs check_kernel and check_tiling. */
void plan_check(const Kernel *kernel, const Plan *plan, Findings *findings);

/* Finds the problems of the chip and the method, which do not depend on the tiling. */
void check_kernel(const Kernel *kernel, Findings *findings);

/* Finds a mode or an instruction that the request asks for and the chip lacks. */
void check_available(const Kernel *kernel, Findings *findings);

/* Runs check_available, and finds results that depend on undocumented integer overflow. */
void check_values(const Kernel *kernel, Findings *findings);

/* Lists what was not checked in a user's own source. It adds nothing for any other kernel.
 * check_kernel includes it. */
void check_source(const Kernel *kernel, Findings *findings);

/* Runs check_launch, check_coverage and check_efficiency. The tensor must not be empty. */
void check_tiling(const Kernel *kernel, const Plan *plan, Findings *findings);

/* Whether the tiling has no error. `findings` is cleared, and then gets the findings without their
 * messages. */
bool plan_is_sound(const Kernel *kernel, const Plan *plan, Findings *findings);

/* The errors that keep the chip from running the plan at all. */
void check_launch(const Kernel *kernel, const Plan *plan, Findings *findings);

/* Whether each element is written exactly once, and nothing else is touched. */
void check_coverage(const Kernel *kernel, const Plan *plan, Findings *findings);

/* Finds what makes the plan slow, and what is easy to get wrong in its code. */
void check_efficiency(const Kernel *kernel, const Plan *plan, Findings *findings);
