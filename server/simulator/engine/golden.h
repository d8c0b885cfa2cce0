/* Compares a launch's outputs with the golden files that the user gave. */
#pragma once

#include "simulator/engine/launch_state.h"

StageResult compare_with_golden(Launch *launch, Error *error);
