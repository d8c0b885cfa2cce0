/* One pair of inputs, followed through a program. */
#pragma once

#include "core/chip/support.h"
#include "planner/recipe/program.h"

/* Gives what each instruction leaves in its destination; for Compare, that is 0 or 1. Returns the
 * output. */
Bits trace_pair(const Program *program, ValueRules rules, Bits x1, Bits x2,
                Bits results[MAX_INSTRUCTIONS]);
