/* The time model, with each chip's current calibration. Any thread may use it. */
#pragma once

#include "planner/model/costs.h"

typedef struct Calibrations Calibrations;

Calibrations *calibrations_create(Error *error);
void calibrations_destroy(Calibrations *calibrations);

/* Setting a calibration that is not active removes the chip's calibration. */
bool calibrations_set(Calibrations *calibrations, const char *chip, Calibration calibration,
                      Error *error);

/* The chip's constants, with its calibration if it has one. */
Costs calibrations_costs(Calibrations *calibrations, const Chip *chip);
