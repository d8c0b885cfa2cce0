#include "core/tensor/broadcast.h"

#include <assert.h>

/* The length of `shape` along an axis of the output, to which it is aligned at the right. */
static uint64_t length_along(const Shape *shape, int output_rank, int axis)
{
    int own = axis - (output_rank - shape->rank);
    return own < 0 ? 1 : shape->axes[own];
}

static void merge_axes(Broadcast *broadcast)
{
    const Shape *output = &broadcast->output;
    unsigned present[MAX_RANK] = {0}; /* per merged axis, a bit for each input that has it */
    int rank = 0;
    for (int axis = 0; axis < output->rank && broadcast->elements > 1; axis++) {
        unsigned inputs = 0;
        for (int input = 0; input < INPUT_COUNT; input++) {
            bool has = length_along(&broadcast->inputs[input], output->rank, axis) != 1;
            inputs |= (unsigned)has << input;
        }
        if (inputs != 0 && rank > 0 && present[rank - 1] == inputs) {
            broadcast->axes[rank - 1] *= output->axes[axis];
        } else if (inputs != 0) {
            present[rank] = inputs;
            broadcast->axes[rank++] = output->axes[axis];
        }
    }
    if (rank == 0) {
        present[0] = ~0U;
        broadcast->axes[rank++] = broadcast->elements;
    }
    broadcast->rank = rank;

    for (int input = 0; input < INPUT_COUNT; input++) {
        uint64_t stride = 1;
        for (int axis = rank - 1; axis >= 0; axis--) {
            if (present[axis] >> input & 1) {
                broadcast->strides[input][axis] = stride;
                stride *= broadcast->axes[axis];
            }
        }
    }
}

bool broadcast_shapes(const Shape *x1, const Shape *x2, const char *field, Broadcast *broadcast,
                      Error *error)
{
    Broadcast result = {.inputs = {*x1, *x2}};
    int rank = x1->rank > x2->rank ? x1->rank : x2->rank;
    for (int axis = 0; axis < rank; axis++) {
        uint64_t a = length_along(x1, rank, axis), b = length_along(x2, rank, axis);
        if (a != b && a != 1 && b != 1) {
            char first[SHAPE_TEXT_SIZE], second[SHAPE_TEXT_SIZE];
            return FAIL(error, ERROR_INVALID, field,
                        "The shapes %s and %s do not broadcast: axis %d is %ju in x1 and %ju in "
                        "x2. Make them equal, or one of them 1.",
                        shape_format(x1, first), shape_format(x2, second), axis, a, b);
        }
        if (!shape_append(&result.output, a == 1 ? b : a, field, error)) {
            return false;
        }
    }
    result.elements = shape_elements(&result.output);
    merge_axes(&result);
    *broadcast = result;
    return true;
}

uint64_t broadcast_source(const Broadcast *broadcast, int input, uint64_t index)
{
    assert(index < broadcast->elements);
    uint64_t source = 0;
    for (int axis = broadcast->rank - 1; axis >= 0; axis--) {
        source += index % broadcast->axes[axis] * broadcast->strides[input][axis];
        index /= broadcast->axes[axis];
    }
    return source;
}
