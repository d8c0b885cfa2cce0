/* The registers of a core's vector unit. Zeroed, it is as a block finds it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool counter_mode;         /* the mask is a count of elements */
    uint64_t inverted_mask[2]; /* the low word first. It is inverted so that 0 is the full mask */
    uint64_t compare_mask[2];
    bool has_deq_scale;
    uint16_t deq_scale;                    /* a float16 */
    uint64_t reduced_value, reduced_index; /* of the latest reduction */
} VectorState;
