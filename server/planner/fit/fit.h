/* Fits the time model's constants to measurements, and tries them on measurements that they were
 * not fitted to. The same rows always give the same result.
 *
 * The search starts from published figures. It minimises a robust loss on the log of estimated
 * over measured time. Each source counts as the square root of its rows. The band is the middle
 * 90% of the left-out rows. A family that has no rows keeps its constants. */
#pragma once

#include "planner/fit/timings.h"

/* One measurement, with its estimate from a model that was fitted without the measurement's
 * source. */
typedef struct {
    const Timing *timing;
    double estimate_us;
    double roofline_us; /* all bytes at the memory's peak rate, and nothing else */
    bool in_band;       /* that band was also set without its source */
} Trial;

typedef struct {
    Costs costs; /* fitted to every row, with the band that the trials give */
    Trial *trials;
    size_t count;
} Fit;

bool fit_has_rows(const Timings *timings, CoreKind kind);

/* Fits the rows of one kind of core. Free the result even after a failure. */
bool fit_core(const Timings *timings, CoreKind kind, Fit *fit, Error *error);
void fit_free(Fit *fit);
