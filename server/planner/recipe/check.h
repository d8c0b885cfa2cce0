/* Checks that a program can run. Errors name `field`, and give the line and column of an
 * instruction that has them. */
#pragma once

#include "core/chip/chip.h"
#include "planner/recipe/program.h"

/* Refuses mixed types, reading what was never written, and a missing output. On success each
 * buffer knows whether it only holds masks, and how Compare needs it padded. */
bool check_meaning(Program *program, const char *field, Error *error);

/* Refuses, as ERROR_UNSUPPORTED, an instruction, type or rounding mode that the chip lacks. */
bool check_support(const Program *program, const Chip *chip, const char *field, Error *error);
