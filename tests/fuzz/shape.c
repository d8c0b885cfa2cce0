/* Two shapes, one to a line. Each survives being printed, and they broadcast by NumPy's rules. */
#include "core/tensor/broadcast.h"
#include "fuzz/support/fuzz.h"

static bool read_shape(const char *text, Shape *shape)
{
    Error error = {0};
    if (!shape_parse(text, "shape", shape, &error)) {
        return expect_refusal(&error);
    }
    uint64_t elements = 1;
    for (int axis = 0; axis < shape->rank; axis++) {
        expect(checked_multiply(elements, shape->axes[axis], &elements), "%s", text);
    }
    expect(elements == shape_elements(shape) && elements <= MAX_ELEMENTS, "%s", text);

    char printed[SHAPE_TEXT_SIZE];
    Shape again;
    expect_ok(shape_parse(shape_format(shape, printed), "shape", &again, &error));
    expect(shape_equal(shape, &again), "%s", printed);
    return true;
}

/* Counted from the last axis, as broadcasting aligns them. */
static uint64_t axis_from_end(const Shape *shape, int axis)
{
    return axis < shape->rank ? shape->axes[shape->rank - 1 - axis] : 1;
}

static uint64_t source_of(const Shape *input, const Shape *output, uint64_t index)
{
    uint64_t source = 0, stride = 1;
    for (int axis = 0; axis < output->rank; axis++) {
        source += index % axis_from_end(output, axis) % axis_from_end(input, axis) * stride;
        stride *= axis_from_end(input, axis);
        index /= axis_from_end(output, axis);
    }
    return source;
}

static void expect_mapping(const Shape shapes[INPUT_COUNT], const Broadcast *broadcast)
{
    const Shape *output = &broadcast->output;
    for (int axis = 0; axis < MAX_RANK; axis++) {
        uint64_t one = axis_from_end(&shapes[0], axis), other = axis_from_end(&shapes[1], axis);
        expect(one == other || one == 1 || other == 1, "axis %d from the end", axis);
        expect(axis_from_end(output, axis) == (one == 1 ? other : one), "axis %d", axis);
    }
    expect(broadcast->elements == shape_elements(output), "%ju", broadcast->elements);
    for (uint64_t end = broadcast->elements; end > 0; end /= 3) {
        for (int i = 0; i < INPUT_COUNT; i++) {
            expect(broadcast_source(broadcast, i, end - 1) ==
                       source_of(&shapes[i], output, end - 1),
                   "element %ju of input %d", end - 1, i);
        }
    }
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    Shape shapes[INPUT_COUNT];
    Broadcast broadcast;
    Error error = {0};
    if (!read_shape(take_line(&input), &shapes[0]) || !read_shape(take_line(&input), &shapes[1])) {
        return false;
    }
    if (!broadcast_shapes(&shapes[0], &shapes[1], "shape2", &broadcast, &error)) {
        return expect_refusal(&error);
    }
    expect_mapping(shapes, &broadcast);
    return true;
}
