/* A user's own recipe. Unlike a built-in one it runs as written: nothing is widened, substituted or
 * shared. */
#pragma once

#include "planner/methods/library.h"
#include "planner/paste/parse.h"

/* The name of its method. */
#define SOURCE_METHOD "source"

/* Parses and checks it for the target. `names` is as in RecipeContext. If the chip cannot run it,
 * the error names the library's methods that it can. */
bool source_compile(const Library *library, const Target *target, const char *text,
                    const char *const names[FIRST_TEMPORARY], Program *program, Error *error);
