/* Chips' calibrations of the time model. */
#pragma once

#include "history/store/measured.h"

/* Shares of the measured time. */
typedef struct {
    double median, ninetieth;
} StoredErrorSize;

/* The strings are borrowed. */
typedef struct {
    const char *chip;
    double launch, core, memory;
    uint64_t runs, points; /* that it was fitted to */
    StoredErrorSize before, after;
    bool improves;
    bool counted_left_out; /* false in a calibration that release 0.1 made */
    uint64_t left_out[LEFT_OUT_COUNT];
    const char *created_at; /* the store sets it */
} StoredCalibration;

/* Replaces any that the chip has. */
bool store_put_calibration(Store *store, const StoredCalibration *calibration, Error *error);
bool store_delete_calibration(Store *store, const char *chip, bool *found, Error *error);

/* Visits one chip's, or with NULL every chip's. */
typedef void CalibrationVisitor(void *context, const StoredCalibration *calibration);
bool store_each_calibration(Store *store, const char *chip, CalibrationVisitor *visit,
                            void *context, Error *error);
