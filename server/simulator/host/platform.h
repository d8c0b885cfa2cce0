/* What the platform API tells host code about a chip. */
#pragma once

#include "core/chip/chip.h"
#include "simulator/include/tilescope/abi/host.h"

/* The result points into `chip`. */
TsChip platform_answers(const Chip *chip);
