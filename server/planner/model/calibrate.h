/* Adjusts the time model to one chip's own measurements.
 *
 * To judge the factors, runs are left out in ten folds. The band keeps its width. */
#pragma once

#include "planner/model/estimate.h"

enum {
    MIN_CALIBRATION_POINTS = 3
};

typedef struct {
    double launch_us, core_us, memory_us; /* the parts of its estimate, with no calibration */
    double device_us;
    uint64_t run; /* points of one run are neighbours in the array, and share a fold */
} Observation;

typedef struct {
    double median, ninetieth; /* as shares of the measured time */
} ErrorSize;

typedef struct {
    Calibration calibration; /* fitted to every point */
    ErrorSize before;
    ErrorSize after; /* each point as estimated by a calibration that was fitted without it */
} CalibrationResult;

static inline bool calibration_improves(const CalibrationResult *result)
{
    return result->after.median < result->before.median;
}

/* `count` must be at least MIN_CALIBRATION_POINTS. It fails only if memory runs out. */
bool calibrate(const Costs *costs, const Observation *points, size_t count,
               CalibrationResult *result, Error *error);
