/* Turns a request into a case: a variant, the inputs' shapes, and the attributes. */
#pragma once

#include "simulator/engine/launch_state.h"

StageResult choose_case(Launch *launch, Error *error);

/* Moves the case on to the next variant that suits the request as well, and differs only in its
 * outputs. False if there is none. */
bool choose_other_output_types(Launch *launch);
