/* Gives a finding its smallest case, its pattern, and the command that repeats it.
 *
 * The case is the smallest that a limited search finds, and it is run again in new processes. */
#pragma once

#include "simulator/search/state.h"

/* False if the finding is void: the case was only slow, and passes within the whole time limit. */
bool make_example(Runner *runner, const Sighting *sighting, CheckFinding *found);
