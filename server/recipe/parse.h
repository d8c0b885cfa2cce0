/* Reads a recipe: straight-line code in Ascend C's call notation.
 *
 * x1 and x2 are the inputs, T is their type, and y is the output. The constants tiny (T's least
 * positive value), scale1 and scale2 (whose product is 1 / tiny) are given. CMPMODE::OP is the mode
 * of the operator being computed. */
#pragma once

#include "recipe/program.h"

typedef struct {
    Operator op;
    DType dtype; /* T */
} RecipeContext;

/* The program is neither checked nor lowered. Errors are in the field "source", with line and
 * column. */
bool recipe_parse(const char *text, const RecipeContext *context, Program *program, Error *error);
