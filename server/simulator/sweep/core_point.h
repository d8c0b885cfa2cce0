/* One launch of a sweep.
 *
 * It follows only addresses, which is quick at any size. It is run again with generated values
 * if the kernel's path depends on them, as after GetValue. It is also run again if two cores
 * write the same bytes, up to 16,777,216 elements, because only the values show whether that is
 * an error. */
#pragma once

#include "simulator/sweep/core_sweep.h"

/* Fills in a point that has its reported cores. Unless `used_values` is set already, it uses values
 * only if the kernel turns out to need them. `details` may be NULL; if not, it gets the timing with
 * its advice. The result is as session_launch gives it. */
LaunchReport *core_point_run(const Simulator *simulator, Session *session,
                             const CoreSweepRequest *request, CorePoint *point,
                             LaunchTiming *details, Error *error);

/* Whether the tiling function gives the operator's own tiling at this point too. */
bool core_point_repeats_own(Session *session, const CoreSweepRequest *request,
                            const CoreSweep *sweep, const CorePoint *point);

/* Gives the point the results of `other`. */
bool core_point_copy(CorePoint *point, const CorePoint *other, Error *error);
