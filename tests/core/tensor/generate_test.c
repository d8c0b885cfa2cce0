#include "support/test.h"

#include "core/base/random.h"
#include "core/tensor/generate.h"

enum {
    ELEMENTS = 70001 /* more than one of the generator's chunks */
};

static Tensor generated(DType dtype, const Generator *generator, Pool *pool)
{
    Tensor tensor;
    Error error;
    assert_ok(tensor_create(dtype, &(Shape){1, {ELEMENTS}}, &tensor, &error));
    tensor_generate(&tensor, generator, pool);
    return tensor;
}

static void the_numbers_are_splitmix64(void **state)
{
    (void)state;
    Random random = {0};
    assert_int_equal(random_next(&random), 0xE220A8397B1DCDAF);
    assert_int_equal(random_next(&random), 0x6E789E6AA1B965F4);
}

static void the_seed_alone_decides_the_bytes(void **state)
{
    (void)state;
    Pool *pool = pool_create(3);
    Generator generator = generator_default(DTYPE_FLOAT16, 5);
    Tensor alone = generated(DTYPE_FLOAT16, &generator, NULL);
    Tensor pooled = generated(DTYPE_FLOAT16, &generator, pool);
    generator.seed++;
    Tensor other = generated(DTYPE_FLOAT16, &generator, pool);
    assert_memory_equal(alone.data, pooled.data, tensor_bytes(&alone));
    assert_memory_not_equal(alone.data, other.data, tensor_bytes(&alone));
    tensor_free(&alone), tensor_free(&pooled), tensor_free(&other);
    pool_destroy(pool);
}

static void default_values_fill_their_range_evenly(void **state)
{
    (void)state;
    for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
        Generator generator = generator_default(dtype, 9);
        Tensor tensor = generated(dtype, &generator, NULL);
        double least = INFINITY, most = -INFINITY, sum = 0;
        for (uint64_t i = 0; i < ELEMENTS; i++) {
            double number = value_to_double(tensor_get(&tensor, i), dtype);
            least = fmin(least, number);
            most = fmax(most, number);
            sum += number;
        }
        double low = dtype_is_signed(dtype) ? -100 : 0, high = dtype == DTYPE_BOOL ? 1 : 100;
        assert_near(least, low + 0.1, 0.11);
        assert_near(most, high - 0.1, 0.11);
        assert_near(sum / ELEMENTS, (low + high) / 2, (high - low) / 100);
        tensor_free(&tensor);
    }
}

static void edge_values_take_their_share(void **state)
{
    (void)state;
    Generator generator = {.seed = 2, .low = 77, .high = 77, .edge_share = 0.25};
    for (DType dtype = 0; dtype < DTYPE_BOOL; dtype++) {
        Tensor tensor = generated(dtype, &generator, NULL);
        uint64_t edges = 0, lowest = 0, highest = 0;
        for (uint64_t i = 0; i < ELEMENTS; i++) {
            Bits bits = tensor_get(&tensor, i);
            edges += bits != generator.low;
            lowest += bits == value_lowest(dtype);
            highest += bits == value_highest(dtype);
        }
        assert_near((double)edges / ELEMENTS, generator.edge_share, 0.01);
        assert_true(lowest > 0 && highest > 0);
        tensor_free(&tensor);
    }
}

/* Subnormals, the widest range, and a range of one value. */
static void floats_are_rounded_to_nearest(void **state)
{
    (void)state;
    for (DType dtype = DTYPE_FLOAT16; dtype <= DTYPE_FLOAT32; dtype++) {
        Bits normal = (Bits)1 << dtype_digits(dtype), highest = value_highest(dtype);
        const Bits ranges[][2] = {{0, normal}, {value_lowest(dtype), highest}, {highest, highest}};
        for (size_t i = 0; i < COUNT_OF(ranges); i++) {
            Generator generator = {.seed = i, .low = ranges[i][0], .high = ranges[i][1]};
            Tensor tensor = generated(dtype, &generator, NULL);
            Random random = {generator.seed};
            random.state = random_next(&random);
            random.state = random_next(&random);
            double low = value_to_double(generator.low, dtype);
            double span = value_to_double(generator.high, dtype) - low;
            for (uint64_t index = 0; index < 50000; index++) {
                double number = low + span * ldexp((double)(random_next(&random) >> 12), -52);
                assert_int_equal(tensor_get(&tensor, index),
                                 value_round(number, dtype, ROUND_NEAREST_EVEN));
            }
            tensor_free(&tensor);
        }
    }
}

static void cancelled_work_writes_nothing(void **state)
{
    (void)state;
    atomic_bool cancel = true;
    uint8_t element = 7;
    tensor_generate(&(Tensor){.dtype = DTYPE_UINT8, .data = &element},
                    &(Generator){.cancel = &cancel}, NULL);
    assert_int_equal(element, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_are_splitmix64),
        cmocka_unit_test(the_seed_alone_decides_the_bytes),
        cmocka_unit_test(default_values_fill_their_range_evenly),
        cmocka_unit_test(edge_values_take_their_share),
        cmocka_unit_test(floats_are_rounded_to_nearest),
        cmocka_unit_test(cancelled_work_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
