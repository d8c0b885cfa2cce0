/* Z3, for tests. */
#pragma once

#include "planner/prove/solver.h"

extern const Solver test_solver;

/* Five minutes from now. */
TimeLimit test_time_limit(void);

/* Skips the test where Z3 is not installed, unless this is CI. */
void need_solver(void);
