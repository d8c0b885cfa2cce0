/* The stages for a kernel that has no host code. The user gives what host code would. */
#pragma once

#include "simulator/engine/launch_state.h"

/* Builds the kernel, and makes a signature of its parameters and what the user says about them. */
StageResult describe_lone_kernel(Launch *launch, Error *error);

/* Takes the request's BLOCK_DIM in place of a tiling. */
StageResult take_block_dim(Launch *launch, Error *error);
