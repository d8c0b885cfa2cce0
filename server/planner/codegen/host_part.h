/* The tiling function of an element-wise export. Its rules are set so that they give the plan's
 * numbers for the typical call.
 *
 * It splits the output as the balanced scheme does. BLOCK_DIM is the square root of the length over
 * a constant, up to the core count. With several families, a tile has the length that fits on the
 * one whose method needs the most UB. */
#pragma once

#include "planner/codegen/kind.h"

/* What the tiling function must know of one type. It has one row for all families, so each figure
 * is that of the family which needs the most UB. Zeroed, it is empty. */
typedef struct {
    DType dtype;
    double elements_per_squared_block;
    uint64_t spare_bytes, padding_bytes;
    bool families_differ;
    int buffer_count;
    Buffer buffers[MAX_BUFFERS];
} HostRow;

/* `is_planned` says that the export's plan is for this kernel. */
void host_row_add(HostRow *row, const Draft *draft, const Kernel *kernel, bool is_planned);

void bind_host_row(Draft *draft, const HostRow *row);
void bind_host(Draft *draft);
