/* Where a counterexample's value goes astray. This is advice on where to look: the proof that the
 * recipe is wrong is the counterexample itself. */
#pragma once

#include "planner/prove/claim.h"

typedef struct {
    int step; /* an index into the program's instructions */
    char reason[REASON_SIZE];
} Blame;

Blame blame_step(const Claim *claim, const Example *counterexample);
