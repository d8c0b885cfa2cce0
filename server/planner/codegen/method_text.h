/* The struct Method of an element-wise kernel: its temporaries, and its Compute(). */
#pragma once

#include "planner/codegen/kind.h"

/* Writes the recipe's calls with their counts and barriers, or else the user's own code. The
 * operator's type is spelt T, so that types which are computed alike get the same text. */
void write_method(const Draft *draft, const Kernel *kernel, Text *out);
