/* A kernel that makes the device calls which a script names.
 *
 * Its calls take any values that the Ascend C headers can pass on, so numbers are only cut to the
 * widths of those headers' parameters. It has no raw pointers, since those are the user's own. */
#pragma once

#include "fuzz/support/script.h"
#include "simulator/include/tilescope/abi/device.h"

enum {
    SCRIPTED_REGIONS = 5
};

typedef struct {
    const Statement *statements;
    size_t count;
    uint64_t rounds; /* Each block goes through the statements this many times. */
    uintptr_t regions[SCRIPTED_REGIONS];
} KernelScript;

/* Its one argument is a KernelScript, whose words it must all know. */
TsKernelEntry scripted_kernel;

bool scripted_kernel_knows(const char *word);
