/* From a kernel in a profile to the description that is stored with its run. */
#pragma once

#include "history/profile/import.h"
#include "planner/describe/description.h"

/* A description with the memory that it points to. It must not be copied. */
typedef struct {
    KernelDescription description;
    KernelOperand operands[2 * MAX_MSPROF_TENSORS];
    char names[2 * MAX_MSPROF_TENSORS][BUFFER_NAME_SIZE];
} ProfiledDescription;

/* False if the profile does not say enough to describe the kernel in that way. */
bool profiled_describe(const ImportRequest *request, const ProfiledKernel *profiled, DescribedBy by,
                       ProfiledDescription *described);

/* Builds the kernel from a recipe if the chip has one for it, and otherwise from its operands.
 * `by` tells which. False if neither works. */
bool profiled_build(const ImportRequest *request, const ProfiledKernel *profiled, DescribedBy *by,
                    Kernel *kernel);
