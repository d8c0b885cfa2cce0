#include "support/test.h"

#include "core/base/random.h"
#include "core/tensor/broadcast.h"

static Shape shape_of(const char *text)
{
    Shape shape;
    Error error;
    assert_ok(shape_parse(text, "shape", &shape, &error));
    return shape;
}

static void shapes_are_read_as_people_write_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"8,2048", "[8, 2048]"},
        {" (8, 2048) ", "[8, 2048]"},
        {"[8 2048]", "[8, 2048]"},
        {"8x2048", "[8, 2048]"},
        {"（8，2048）", "[8, 2048]"},
        {"torch.Size([8, 2048])", "[8, 2048]"},
        {"(8,)", "[8]"},
        {"()", "[]"},
        {"0x10", "[0, 10]"},
        {"72057594037927936", "[72057594037927936]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[SHAPE_TEXT_SIZE];
        Shape shape = shape_of(cases[i][0]);
        assert_string_equal(shape_format(&shape, text), cases[i][1]);
    }
}

static void bad_shapes_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "not a shape"},
        {"-1", "not a shape"},
        {"8,,2", "not a shape"},
        {"8x", "not a shape"},
        {"(8]", "not a shape"},
        {"1.5", "not a shape"},
        {"1,1,1,1,1,1,1,1,1", "8 axes"},
        {"72057594037927937", "2^56"},
        {"99999999999999999999999", "2^56"},
        {"0,4294967296,4294967296", "2^56"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Shape shape;
        Error error;
        require(!shape_parse(cases[i][0], "shape2", &shape, &error), "\"%s\" passed", cases[i][0]);
        assert_string_equal(error.field, "shape2");
        assert_contains(error.message, cases[i][1]);
    }
}

/* NumPy's rule, axis by axis from the last, with nothing merged. */
static uint64_t plain_source(const Shape *input, const Shape *output, uint64_t index)
{
    uint64_t source = 0, stride = 1;
    for (int back = 1; back <= input->rank; back++) {
        uint64_t length = input->axes[input->rank - back], full = output->axes[output->rank - back];
        source += length == 1 ? 0 : index % full * stride;
        stride *= length;
        index /= full;
    }
    return source;
}

/* Some of the last axes of `full`, each either kept or made 1. */
static Shape thinned(const Shape *full, Random *random)
{
    Shape shape = {.rank = (int)random_between(random, 0, (uint64_t)full->rank)};
    for (int axis = 0; axis < shape.rank; axis++) {
        shape.axes[axis] = random_next(random) % 3 ? full->axes[full->rank - shape.rank + axis] : 1;
    }
    return shape;
}

static void merged_axes_read_the_same_elements(void **state)
{
    (void)state;
    Random random = {3};
    for (int round = 0; round < 2000; round++) {
        Shape full = {.rank = MAX_RANK};
        for (int axis = 0; axis < MAX_RANK; axis++) {
            full.axes[axis] = random_between(&random, 1, 3);
        }
        const Shape inputs[] = {thinned(&full, &random), thinned(&full, &random)};
        Broadcast broadcast;
        Error error;
        assert_ok(broadcast_shapes(&inputs[0], &inputs[1], "shape2", &broadcast, &error));
        for (uint64_t i = 0; i < broadcast.elements; i++) {
            for (int input = 0; input < INPUT_COUNT; input++) {
                assert_int_equal(broadcast_source(&broadcast, input, i),
                                 plain_source(&inputs[input], &broadcast.output, i));
            }
        }
    }
}

static void outputs_follow_numpy(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"8,1,6,1", "7,1,5", "[8, 7, 6, 5]"},
        {"()", "()", "[]"},
        {"1,3", "0,1", "[0, 3]"},
        {"2,3", "4,3", "axis 0 is 2 in x1 and 4 in x2"},
        {"0", "2", "do not broadcast"},
        {"4294967296,1", "4294967296", "2^56"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Shape x1 = shape_of(cases[i][0]), x2 = shape_of(cases[i][1]);
        Broadcast broadcast;
        Error error;
        char text[SHAPE_TEXT_SIZE];
        bool fits = broadcast_shapes(&x1, &x2, "shape2", &broadcast, &error);
        assert_int_equal(fits, *cases[i][2] == '[');
        const char *outcome = fits ? shape_format(&broadcast.output, text) : error.message;
        assert_contains(outcome, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_read_as_people_write_them),
        cmocka_unit_test(bad_shapes_are_refused),
        cmocka_unit_test(merged_axes_read_the_same_elements),
        cmocka_unit_test(outputs_follow_numpy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
