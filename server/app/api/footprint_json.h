#pragma once

#include "simulator/engine/simulator.h"

/* The member "footprint", of a launch with OBSERVER_FOOTPRINT. It is null if the kernel did not
 * start, or ended its process. `wrong` is as the request had it, zeroed before the launch. */
void put_footprint(Text *out, const LaunchReport *report, const Stretches *wrong);
