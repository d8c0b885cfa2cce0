/* The time model with the calibrations in force. Any thread may use it. */
#pragma once

#include "planner/model/costs.h"

typedef struct Calibrations Calibrations;

Calibrations *calibrations_create(Error *error);
void calibrations_destroy(Calibrations *calibrations);

/* One that is not active takes the chip's away. */
bool calibrations_set(Calibrations *calibrations, const char *chip, Calibration calibration,
                      Error *error);

/* The chip's constants, with its calibration if it has one. */
Costs calibrations_costs(Calibrations *calibrations, const Chip *chip);
