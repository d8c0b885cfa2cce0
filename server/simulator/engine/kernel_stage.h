/* The stages that build and launch a kernel. */
#pragma once

#include "simulator/engine/launch_state.h"

/* Ends the stages if the launch is illegal or has nothing to do. */
StageResult require_launchable(Launch *launch, Error *error);

/* Builds the kernel that the tiling chose, unless the launch is illegal or has nothing to do. */
StageResult prepare_kernel(Launch *launch, Error *error);

StageResult run_kernel(Launch *launch, Error *error);
