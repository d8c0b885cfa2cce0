/* The estimated time of a launch, in JSON. */
#pragma once

#include "simulator/estimate/launch_timing.h"

/* Writes `estimate`, as put_estimate does, and `timing`: its parts, each core's pipes, the
 * costliest lines and the advice. Both are null if there is no estimate. */
void put_launch_timing_members(Text *out, const LaunchTiming *timing);

/* A whole document in Chrome's trace format, with the names that msprof's simulator uses. */
void put_chrome_trace(Text *out, const LaunchTiming *timing);

/* An upper limit on its bytes, unless names need escapes. */
size_t chrome_trace_size(const LaunchTiming *timing);

/* The member "timeline": the trace's slices in a far shorter form. */
void put_timeline(Text *out, const LaunchTiming *timing);
