/* Carries marks from a step's sources to its destination, as the step carries the values. */
#pragma once

#include "simulator/check/inspection.h"

/* Adds to `results` the bits of the destination that depend on some doubtful bits of a source. */
void mark_flow_follow(Inspection *inspection, Doubt source, Doubts *results);
