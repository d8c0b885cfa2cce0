/* Turns a request into a case: a variant, the inputs' shapes, and the attributes. */
#pragma once

#include "simulator/engine/launch_state.h"

StageResult choose_case(Launch *launch, Error *error);
