/* Finds the step at which a counterexample's value goes wrong. This is only advice on where to
 * look. The counterexample itself is the proof that the recipe is wrong. */
#pragma once

#include "planner/prove/claim.h"

typedef struct {
    int step;                 /* an index into the program's instructions */
    char reason[REASON_SIZE]; /* translated */
} Blame;

Blame blame_step(const Claim *claim, const Example *counterexample);
