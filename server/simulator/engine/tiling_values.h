/* Names the bytes of a tiling, field by field. */
#pragma once

#include "simulator/engine/simulator.h"

/* Sets the report's tiling values, which then point into `structs` and the report. `is_plain` says
 * that the kernel reads the last struct. With no struct for the tiling, there are no values. */
bool name_tiling_values(LaunchReport *report, const TilingStructs *structs, bool is_plain,
                        Error *error);
