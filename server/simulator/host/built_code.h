/* Loads a user's built code into the calling process, so only the confined child may use this. */
#pragma once

#include "core/base/error.h"

/* Gives the address of the symbol, or NULL. The error is ERROR_INVALID if the code uses a name that
 * it does not define. Any other cause, such as a folder from which no code may be run, is not the
 * fault of the code, and is ERROR_UNSUPPORTED. */
void *built_code_load(const char *path, const char *symbol, Error *error);
