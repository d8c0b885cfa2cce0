/* Template tiling keys, which GET_TPL_TILING_KEY makes. */
#pragma once

#include "simulator/contract/case.h"
#include "simulator/include/tilescope/abi/host.h"

/* Fills in the template arguments that the choice's key stands for. There are none if the operator
 * declares none. False if ASCENDC_TPL_SEL does not list them, so that CANN builds no such kernel.
 */
bool template_key_decode(const TsDefinition *definition, KernelChoice *choice);
