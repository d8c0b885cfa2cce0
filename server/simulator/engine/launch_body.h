/* A launch as the JSON that POST /operators/{id}/launches takes. */
#pragma once

#include "simulator/engine/simulator.h"

/* Adds nothing if no such body can repeat the request, as when it has files. */
void add_launch_body(Text *out, const LaunchRequest *request);
