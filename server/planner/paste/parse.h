/* Reads a recipe: the body of an Ascend C Compute() function, as far as it is straight-line code
 * once the type is known. docs/recipes.md has the language. What cannot be modelled is refused.
 *
 * x1 and x2 are the inputs, T is their type, and y is the output. The constants tiny (T's least
 * positive value), scale1 and scale2 (whose product is 1 / tiny) are given. CMPMODE::OP is the mode
 * of the operator being computed.
 *
 * ScalarLoop(y, x1, x2) applies the operator on the scalar unit. CompareScalar and Compares need
 * a constant. A scalar is rounded to its tensor's float type, or must fit its integer type
 * exactly. Branches may test is_same_v, IsSameType and SupportType, and `return` and
 * static_assert work. Tensors that no instruction uses take no UB. */
#pragma once

#include "planner/recipe/program.h"

typedef struct {
    Operator op;
    DType dtype;                        /* T */
    const char *names[FIRST_TEMPORARY]; /* what the text calls the operands; NULL to find out */
} RecipeContext;

/* The program is neither checked nor lowered. It has the text's own names, and only the temporaries
 * that are used. Errors are in the field "source", with line and column, or in "names". */
bool recipe_parse(const char *text, const RecipeContext *context, Program *program, Error *error);
