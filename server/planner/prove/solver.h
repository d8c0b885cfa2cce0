/* Z3, run as a child process: with no shell, a cap on its memory, and no life beyond the call or
 * the server. Any thread may call. */
#pragma once

#include "core/base/text.h"
#include "planner/prove/claim.h"

typedef struct {
    const char *program; /* a path, or a name to find on PATH */
    uint64_t memory_mib;
} Solver;

/* Feeds it a script and appends what it prints. False, with a reason for the user, if it could not
 * be started, was stopped for want of time_limit, or died. */
bool solver_run(const Solver *solver, const Text *script, const TimeLimit *time_limit, Text *output,
                char reason[REASON_SIZE]);

/* Asks about one class, and rules on it unless the answer is neither sat nor unsat. A pair that the
 * solver finds counts only if a replay confirms it. CLASS_COUNT asks about all at once. */
void solver_decide(const Solver *solver, const Claim *claim, InputClass input_class,
                   const TimeLimit *time_limit, ClassResult classes[CLASS_COUNT]);
