/* Checks that a program can run. Errors name `field`, and give the line and column of an
 * instruction that has them. */
#pragma once

#include "core/chip/chip.h"
#include "core/chip/support.h"
#include "planner/recipe/program.h"

/* Refuses mixed types, reading what was never written, and a missing output. On success each
 * buffer knows whether it only holds masks, and how Compare needs it padded. */
bool check_meaning(Program *program, const char *field, Error *error);

/* Refuses, as ERROR_UNSUPPORTED, an instruction, type or rounding mode that the chip lacks. One
 * that Huawei's reference lists is let through, and check_find_unimplemented finds it. */
bool check_support(const Program *program, const Chip *chip, const char *field, Error *error);

/* Takes only what both the reference and the implementation have. Errors name "method". */
bool check_builtin_support(const Program *program, const Chip *chip, Error *error);

/* The first instruction that the reference lists and the chip lacks, or NULL. If there is one,
 * `why` says what is missing and what the chip has instead. */
const Instruction *check_find_unimplemented(const Program *program, const Chip *chip, Error *why);

/* The first instruction that can overflow in a type whose overflow is uncertain, or NULL. */
const Instruction *check_find_uncertain(const Program *program, ValueRules rules);
