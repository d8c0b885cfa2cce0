/* Tells an operator that ignores the core count from one that has too little work.
 *
 * BLOCK_DIM "is fixed" if it never changes, and "stops" at a number if it follows the cores only
 * that far. If only the size changes it, a note says that it "does not follow the core count".
 * Nothing is said on a chip with one core. */
#pragma once

#include "simulator/sweep/core_sweep.h"

/* Adds a finding to the sweep's launch if BLOCK_DIM does not follow the core count. To be sure, it
 * runs the tiling function on larger inputs in `session`. */
void judge_core_use(CoreSweep *sweep, Session *session, const LaunchRequest *request);
