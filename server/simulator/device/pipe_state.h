/* A core's queues, events and atomic mode. Zeroed, it is as a block finds it. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t ub_allocated; /* bytes that InitBuffer has handed out */
} PipeState;
