/* `tilescope sweep`: one case of an operator, at every core count. */
#pragma once

#include "app/cli/verb.h"
#include "planner/model/calibrations.h"
#include "simulator/sweep/core_sweep.h"

VerbAction sweep_action;

/* Works as simulator_sweep does, and shows its progress if stderr is a terminal. */
CoreSweep *sweep_with_progress(Simulator *simulator, const LaunchRequest *launch,
                               Calibrations *model, Error *error);
