/* Says which changes to a kernel are estimated to make it quicker.
 *
 * Most changes are timed by a replay. The advice idle_cores and overloaded_core only divides the
 * cores' total time, so it is not given for a kernel that calls SyncAll. */
#pragma once

#include "simulator/estimate/launch_timing.h"

/* Fills the advice of a timing whose replay tried the scenarios. `block_dim_line` is where the host
 * code sets BLOCK_DIM, and may be zeroed. */
void timing_advise(LaunchTiming *timing, const TimingOptions *options,
                   const SourceLine *block_dim_line);
