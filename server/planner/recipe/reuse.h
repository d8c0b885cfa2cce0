/* Reduces a program's temporaries, which leaves room in UB for longer tiles. */
#pragma once

#include "planner/recipe/program.h"

/* Lets temporaries of one type share a buffer where their lives do not overlap, and drops those
 * that are never used. A shared buffer keeps the name of its first user. */
void share_temporaries(Program *program);
