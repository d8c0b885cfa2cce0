/* How CANN's files and tools name a chip. */
#pragma once

#include "core/chip/chip.h"

#define USUAL_SOC "ascend910b"

/* The family that Short_SoC_version names, or else the one that has the chip's NpuArch. */
const Family *soc_family(const Chip *chip);

/* Whether an operator that gives this name to AddConfig is built for the chip. */
bool soc_is_built_as(const Chip *chip, const char *soc);

/* The next two are for a chip of a known family. They never return text from the chip's file. */

/* The name that AddConfig and ASCEND_COMPUTE_UNIT take, once it is in lower case. */
const char *soc_build_name(const Chip *chip);

/* The name to put after "ai_core-", so that msopgen makes a project for soc_build_name. */
const char *soc_msopgen_name(const Chip *chip);
