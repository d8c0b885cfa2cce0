/* The values that the README and the files in test/ take. These go with every kind of export.
 *
 * test/data.py gives a known element-wise operator pairs of edge values and then random ones. It
 * demands NumPy's exact answer, though integers may wrap or clamp on a chip that saturates. Other
 * operators get random values and the usual tolerances, whose absolute part shrinks if all results
 * are below 1. test/run.cpp passes every tensor in the format ND.
 *
 * The README gives msopgen the chip file's SoC_version if msopgen knows it. Otherwise it gives the
 * family's name, such as ascend950, or Ascend910B1 for an A2. */
#pragma once

#include "planner/codegen/kind.h"

/* Called after the kind has bound its own values. A kind that is not element-wise has bound
 * `expect`, its right answer as a NumPy expression in the names of its inputs and attributes. */
void bind_kit(Draft *draft);
