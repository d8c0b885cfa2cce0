/* The built-in recipes of configs/recipes, and the choice among them.
 * A Library does not change once made, so any thread may read it. */
#pragma once

#include "chip/chip.h"
#include "recipe/program.h"

typedef struct Library Library;

Library *library_create(Error *error);
void library_destroy(Library *library);
