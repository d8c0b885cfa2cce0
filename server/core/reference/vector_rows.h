/* The comparisons of rows.h on the host's vector unit: AVX2 or NEON. */
#pragma once

#include "core/reference/rows.h"

enum {
    VECTOR_ROW_BLOCK = 64 /* elements per step; a shorter row goes to the portable kernel */
};

/* Gives the same bytes as row_kernel's. NULL for other operators, and on other processors. */
RowKernel *vector_row_kernel(Operator op, DType dtype);
