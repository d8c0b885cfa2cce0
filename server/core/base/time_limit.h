/* When long work must stop: at a deadline, or as soon as it is cancelled. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "core/base/clock.h"

typedef struct {
    double deadline_ms;        /* by clock_wall_ms */
    const atomic_bool *cancel; /* may be NULL */
} TimeLimit;

static inline bool time_limit_cancelled(const TimeLimit *limit)
{
    return limit->cancel && atomic_load(limit->cancel);
}

static inline bool time_limit_reached(const TimeLimit *limit)
{
    return time_limit_cancelled(limit) || clock_wall_ms() > limit->deadline_ms;
}
