/* Adjusts a chip's estimates to its device runs, and keeps the store and the model in step.
 *
 * Call calibration_offer and calibration_remove between catalogue_begin_change and
 * catalogue_end_change, so that the chip is not replaced meanwhile. */
#pragma once

#include "history/runs/history.h"
#include "history/store/calibrations.h"

typedef struct {
    bool dry_run;        /* it is never applied */
    bool force;          /* it is applied even if it does not improve the estimates */
    bool include_custom; /* the user says that their own kernels are tiled as the plans are */
} CalibrationOptions;

/* Fits the factors to the runs whose kernel a plan describes, and changes nothing. The result
 * points into `chip`. */
bool calibration_fit(const History *history, const Chip *chip, CalibrationOptions options,
                     StoredCalibration *fitted, Error *error);

/* Applies the calibration if the options allow that, and then visits it as it now stands. */
bool calibration_offer(const History *history, const StoredCalibration *fitted,
                       CalibrationOptions options, CalibrationVisitor *visit, void *context,
                       Error *error);

bool calibration_remove(const History *history, const char *chip, bool *found, Error *error);

/* Gives the model every stored calibration, when the server starts. */
bool calibration_restore_all(const History *history, Error *error);
