/* Asks Z3, which runs as a child process with a limit on its memory. Any thread may call.
 *
 * It is started with no shell, and dies with the server. */
#pragma once

#include "core/base/text.h"
#include "planner/prove/claim.h"

typedef struct {
    const char *program; /* a path, or a name to find on PATH */
    uint64_t memory_mib;
} Solver;

/* Feeds it a script and appends what it prints. Returns false, with a translated reason, if it
 * could not be started, ran out of time or memory, or died. */
bool solver_run(const Solver *solver, const Text *script, const TimeLimit *time_limit, Text *output,
                char reason[REASON_SIZE]);

/* Asks about one class, and decides it if the answer is sat or unsat. A pair that the
 * solver finds counts only if a replay confirms it. CLASS_COUNT asks about all at once. */
void solver_decide(const Solver *solver, const Claim *claim, InputClass input_class,
                   const TimeLimit *time_limit, ClassResult classes[CLASS_COUNT]);
