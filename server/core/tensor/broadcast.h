/* How two inputs map onto the output, by NumPy's rules. */
#pragma once

#include "core/base/error.h"
#include "core/tensor/shape.h"

enum {
    INPUT_COUNT = 2
};

typedef struct {
    Shape inputs[INPUT_COUNT], output;
    uint64_t elements; /* of the output */

    /* The same mapping in the fewest axes: those of length 1 are dropped, and neighbours that
     * broadcast alike are merged. There is always at least one. A stride is in elements, and is 0
     * along an axis that the input lacks. */
    int rank;
    uint64_t axes[MAX_RANK];
    uint64_t strides[INPUT_COUNT][MAX_RANK];
} Broadcast;

/* Refuses shapes that do not broadcast, naming the axis, as an error in `field`. */
bool broadcast_shapes(const Shape *x1, const Shape *x2, const char *field, Broadcast *broadcast,
                      Error *error);

/* Which element of an input the output's element `index` reads. */
uint64_t broadcast_source(const Broadcast *broadcast, int input, uint64_t index);
