/* Column-major (Fortran) order into row-major. */
#pragma once

#include "core/tensor/tensor.h"

/* Whether the two orders differ for this shape. */
bool transpose_moves(const Shape *shape);

/* Fills `tensor` from as many elements in column-major order. The orders must differ. */
void transpose_into(Tensor *tensor, const void *column_major);
