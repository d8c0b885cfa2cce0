/* The registers of a core's vector unit. Zeroed, it is as a block finds it. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool counter_mode; /* the mask is a count of elements */
} VectorState;
