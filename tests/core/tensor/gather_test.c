#include "support/test.h"

#include "core/base/random.h"
#include "core/tensor/gather.h"
#include "core/tensor/generate.h"

enum {
    MOST_ELEMENTS = 20000,
    GUARD = 32 /* bytes on either side of the room, which must stay as they were */
};

/* Along each axis, either input or both have the length. */
static Broadcast random_broadcast(Random *random)
{
    static const uint64_t lengths[] = {2, 2, 2, 3, 3, 4, 5, 8, 17, 70};
    Shape shapes[INPUT_COUNT] = {0};
    Error error;
    uint64_t elements = 1;
    for (uint64_t axes = random_between(random, 0, MAX_RANK); axes > 0; axes--) {
        uint64_t length = lengths[random_between(random, 0, COUNT_OF(lengths) - 1)];
        uint64_t owners = random_between(random, 1, 3);
        length = elements * length <= MOST_ELEMENTS ? length : 1;
        elements *= length;
        for (int input = 0; input < INPUT_COUNT; input++) {
            assert_ok(shape_append(&shapes[input], owners >> input & 1 ? length : 1, "", &error));
        }
    }
    Broadcast broadcast;
    assert_ok(broadcast_shapes(&shapes[0], &shapes[1], "", &broadcast, &error));
    return broadcast;
}

static void assert_gathers(const Broadcast *broadcast, int index, const Tensor *input,
                           uint64_t first, uint64_t count)
{
    unsigned size = dtype_size(input->dtype);
    size_t bytes = GUARD + count * size + GUARD;
    uint8_t *got = test_calloc(1, bytes), *expected = test_calloc(1, bytes);
    for (uint64_t i = 0; i < count; i++) {
        value_store(expected + GUARD, i, size,
                    tensor_get(input, broadcast_source(broadcast, index, first + i)));
    }
    gather(broadcast, index, input, first, count, got + GUARD);
    assert_memory_equal(got, expected, bytes);

    const void *in_place = gather_in_place(broadcast, index, input, first, count);
    if (in_place) {
        assert_memory_equal(in_place, expected + GUARD, count * size);
    } else {
        assert_true(count == 0 || shape_elements(&input->shape) < broadcast->elements);
    }
    test_free(got), test_free(expected);
}

static void any_stretch_of_any_pattern(void **state)
{
    (void)state;
    static const DType dtypes[] = {DTYPE_INT8, DTYPE_INT16, DTYPE_INT32, DTYPE_INT64};
    Random random = {1};
    for (uint64_t round = 0; round < 2000; round++) {
        Broadcast broadcast = random_broadcast(&random);
        int index = (int)random_between(&random, 0, 1);
        DType dtype = dtypes[round % COUNT_OF(dtypes)];
        Tensor input;
        Error error;
        assert_ok(tensor_create(dtype, &broadcast.inputs[index], &input, &error));
        tensor_generate(&input, &(Generator){.seed = round, .high = value_mask(dtype)}, NULL);
        uint64_t first = random_between(&random, 0, broadcast.elements - 1);
        uint64_t count = random_between(&random, 0, broadcast.elements - first);
        assert_gathers(&broadcast, index, &input, 0, broadcast.elements);
        assert_gathers(&broadcast, index, &input, first, count);
        tensor_free(&input);
    }
}

static void copies_fill_just_their_room(void **state)
{
    (void)state;
    char room[] = "...........";
    gather_copies("ab", 2, 0, room);
    assert_string_equal(room, "...........");
    gather_copies("ab", 2, 10, room);
    assert_string_equal(room, "ababababab.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_stretch_of_any_pattern),
        cmocka_unit_test(copies_fill_just_their_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
