#include "support/test.h"

#include "core/base/name.h"
#include "core/tensor/operator.h"

static void the_usual_spellings_are_known(void **state)
{
    (void)state;
    static const char *const types[][2] = {{"half", "float16"},      {"FP16", "float16"},
                                           {"DT_BF16", "bfloat16"},  {"ge::DT_FLOAT", "float32"},
                                           {"torch.int64", "int64"}, {"uint8_t", "uint8"}};
    Error error;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        DType dtype;
        assert_ok(dtype_parse(types[i][0], DTYPE_INPUT_COUNT, "dtype", &dtype, &error));
        assert_string_equal(dtype_name(dtype), types[i][1]);
    }
    static const char *const operators[][2] = {{"LessEqual", "less_equal"},
                                               {"le", "less_equal"},
                                               {"GREATER-EQUAL", "greater_equal"},
                                               {"less", "less"}};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        Operator op;
        assert_ok(operator_parse(operators[i][0], "op", &op, &error));
        assert_string_equal(operator_name(op), operators[i][1]);
    }
}

static void only_a_near_name_is_suggested(void **state)
{
    (void)state;
    DType dtype;
    Error error;
    assert_false(dtype_parse("flaot16", DTYPE_INPUT_COUNT, "dtype", &dtype, &error));
    assert_string_equal(error.field, "dtype");
    assert_contains(error.message, "Did you mean \"float16\"?");

    char endless[4096] = "";
    memset(endless, 'z', sizeof endless - 1);
    assert_false(dtype_parse(endless, DTYPE_INPUT_COUNT, "dtype", &dtype, &error));
    assert_null(strstr(error.message, "Did you mean"));
    assert_contains(error.message, "uint64, bool.");
}

static void each_slip_of_the_fingers_counts_one(void **state)
{
    (void)state;
    static const struct {
        const char *typed;
        size_t distance;
    } cases[] = {{"Block-Dim", 0}, {"blcok_dim", 1}, {"block_dims", 1}, {"blok_din", 2}, {"", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Nearest nearest = {.wanted = cases[i].typed};
        nearest_offer(&nearest, "block_dim");
        assert_int_equal(nearest.distance, cases[i].distance);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_spellings_are_known),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(each_slip_of_the_fingers_counts_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
