/* The values that the README and the files in test/ take. These go with every kind of export. */
#pragma once

#include "planner/codegen/kind.h"

/* Called after the kind has bound its own values. A kind that is not element-wise has bound
 * `expect`, its right answer as a NumPy expression in the names of its inputs and attributes. */
void bind_kit(Draft *draft);
