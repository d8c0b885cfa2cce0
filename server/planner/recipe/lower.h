/* Fits a built-in recipe to a chip: widens its inputs to the type it computes in, routes casts
 * through types that the chip can cast, and substitutes for instructions that it lacks.
 *
 * - 8-bit types and bool widen to float16, and bfloat16 and int16 to float32. An 8-bit sum or
 *   product is wrapped before it is cast back.
 * - A missing cast goes through float32 and float16.
 * - A missing Mins becomes Duplicate and Min, and so on. A missing Abs becomes max(t, -t).
 * - Temporaries whose lives do not overlap share a buffer. */
#pragma once

#include "core/chip/chip.h"
#include "core/chip/support.h"
#include "planner/recipe/program.h"

/* What a kernel is asked to compute, and where. */
typedef struct {
    const Chip *chip;
    Operator op;
    DType dtype;
    bool saturate;
} Target;

/* The type of the inputs in UB, where a bool is a uint8. */
static inline DType target_ub_type(const Target *target)
{
    return target->dtype == DTYPE_BOOL ? DTYPE_UINT8 : target->dtype;
}

static inline ValueRules target_value_rules(const Target *target)
{
    return support_value_rules(target->chip->family->generation, target->saturate);
}

/* Refuses a type that the chip does not have at all. */
bool target_check(const Target *target, Error *error);

/* For a request that asks for a mode which the chip lacks. Most families take it, and run in their
 * own mode. */
bool target_check_other_mode(const Target *target, Error *error);

/* `recipe` was parsed with T as the type to compute in, which can hold every value of the target's
 * type. `mirror` swaps its inputs. The result is checked; errors are in the field "method". */
bool lower_recipe(const Program *recipe, const Target *target, bool mirror, Program *lowered,
                  Error *error);
