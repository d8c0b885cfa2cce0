/* Copying in: an input's elements for one tile, without ever expanding the input. */
#pragma once

#include "base/broadcast.h"
#include "base/tensor.h"
#include "plan/plan.h"

/* Writes what `tile` of the output reads of input number `index`. The tile lies within the output.
 */
void gather(const Broadcast *broadcast, int index, const Tensor *input, Range tile, uint8_t *to);
