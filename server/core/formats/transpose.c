/* The source runs along the first axis and the target along the last. So for each place on the axes
 * between, that plane is copied in squares small enough to stay in the cache. */
#include "core/formats/transpose.h"

#include "core/base/arithmetic.h"

enum {
    SQUARE = 32
};

typedef struct {
    uint64_t rows, columns;
    uint64_t column_step, row_step; /* in the source and in the target */
} Plane;

/* The shape without its axes of length 1. */
static Shape squeeze(const Shape *shape)
{
    Shape squeezed = {0};
    for (int axis = 0; axis < shape->rank; axis++) {
        if (shape->axes[axis] != 1) {
            squeezed.axes[squeezed.rank++] = shape->axes[axis];
        }
    }
    return squeezed;
}

bool transpose_moves(const Shape *shape)
{
    return shape_elements(shape) > 0 && squeeze(shape).rank > 1;
}

/* Inlined for each size, which turns an element's copy into one move. */
static inline __attribute__((always_inline)) void copy_plane(Plane plane, const char *from,
                                                             char *to, unsigned size)
{
    for (uint64_t top = 0; top < plane.rows; top += SQUARE) {
        for (uint64_t left = 0; left < plane.columns; left += SQUARE) {
            for (uint64_t row = top; row < smaller(top + SQUARE, plane.rows); row++) {
                for (uint64_t i = left; i < smaller(left + SQUARE, plane.columns); i++) {
                    value_store(to, row * plane.row_step + i, size,
                                value_load(from, row + i * plane.column_step, size));
                }
            }
        }
    }
}

/* Which plane of the source is the target's plane `index`. */
static uint64_t source_plane(const Shape *shape, uint64_t index)
{
    uint64_t source = 0;
    for (int axis = shape->rank - 2; axis > 0; axis--) {
        source = source * shape->axes[axis] + index % shape->axes[axis];
        index /= shape->axes[axis];
    }
    return source;
}

void transpose_into(Tensor *tensor, const void *column_major)
{
    assert(transpose_moves(&tensor->shape));
    Shape shape = squeeze(&tensor->shape);
    uint64_t elements = shape_elements(&shape);
    uint64_t rows = shape.axes[0], columns = shape.axes[shape.rank - 1];
    Plane plane = {rows, columns, elements / columns, elements / rows};
    unsigned size = dtype_size(tensor->dtype);
    for (uint64_t index = 0; index < elements / rows / columns; index++) {
        const char *from = (const char *)column_major + source_plane(&shape, index) * rows * size;
        char *to = (char *)tensor->data + index * columns * size;
        switch (size) {
        case 1:
            copy_plane(plane, from, to, 1);
            break;
        case 2:
            copy_plane(plane, from, to, 2);
            break;
        case 4:
            copy_plane(plane, from, to, 4);
            break;
        default:
            copy_plane(plane, from, to, 8);
        }
    }
}
