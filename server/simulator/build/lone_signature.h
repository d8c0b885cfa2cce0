/* Describes a lone kernel's parameters, from the records that its library holds. */
#pragma once

#include "simulator/build/device_code.h"
#include "simulator/build/layout.h"

/* Gives NULL, or else the name of a parameter that cannot be described. */
const Token *lone_signature_make(const KernelEntry *entry, const LayoutRecords *records,
                                 LoneKernel *kernel);
