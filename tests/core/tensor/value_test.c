#include "support/test.h"

#include "core/base/random.h"
#include "core/tensor/value.h"

static const DType halves[] = {DTYPE_FLOAT16, DTYPE_BFLOAT16};

static void known_bit_patterns_have_their_values(void **state)
{
    (void)state;
    static const struct {
        DType dtype;
        Bits bits;
        double number;
    } cases[] = {
        {DTYPE_FLOAT16, 0x3C00, 1},         {DTYPE_FLOAT16, 0xFBFF, -65504},
        {DTYPE_FLOAT16, 0x0001, 0x1p-24},   {DTYPE_FLOAT16, 0x0400, 0x1p-14},
        {DTYPE_FLOAT16, 0x7C00, INFINITY},  {DTYPE_BFLOAT16, 0x4049, 3.140625},
        {DTYPE_BFLOAT16, 0x0001, 0x1p-133}, {DTYPE_BFLOAT16, 0x7F7F, 0x1.FEp127},
        {DTYPE_INT8, 0x80, -128},           {DTYPE_UINT8, 0xFF, 255},
        {DTYPE_INT32, 0xFFFFFFFF, -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        require(value_to_double(cases[i].bits, cases[i].dtype) == cases[i].number, "case %zu", i);
    }
}

static void every_16_bit_float_survives_a_double_and_text(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        DType dtype = halves[i];
        Bits quiet_nan = dtype == DTYPE_FLOAT16 ? 0x7E00 : 0x7FC0;
        for (Bits bits = 0; bits <= UINT16_MAX; bits++) {
            double number = value_to_double(bits, dtype);
            Bits expected = isnan(number) ? quiet_nan : bits, parsed = 0;
            for (Rounding rounding = 0; rounding < ROUNDING_COUNT; rounding++) {
                assert_int_equal(value_round(number, dtype, rounding), expected);
            }
            char text[VALUE_TEXT_SIZE];
            Error error;
            value_format(bits, dtype, text);
            assert_ok(value_parse(text, dtype, "x", &parsed, &error));
            assert_int_equal(parsed, expected);
        }
    }
}

static void check_gap(DType dtype, Bits inner)
{
    Bits outer = inner + 1, even = inner & 1 ? outer : inner, odd = inner + outer - even;
    double tie = (value_to_double(inner, dtype) + value_to_double(outer, dtype)) / 2;
    assert_int_equal(value_round(tie, dtype, ROUND_NEAREST_EVEN), even);
    assert_int_equal(value_round(nextafter(tie, 0), dtype, ROUND_NEAREST_EVEN), inner);
    assert_int_equal(value_round(nextafter(tie, 2 * tie), dtype, ROUND_NEAREST_EVEN), outer);
    assert_int_equal(value_round(tie, dtype, ROUND_NEAREST_AWAY), outer);
    assert_int_equal(value_round(tie, dtype, ROUND_TO_ZERO), inner);
    assert_int_equal(value_round(tie, dtype, ROUND_TO_ODD), odd);
    assert_int_equal(value_round(tie, dtype, ROUND_UP), tie > 0 ? outer : inner);
    assert_int_equal(value_round(tie, dtype, ROUND_DOWN), tie > 0 ? inner : outer);
}

static void every_gap_between_16_bit_floats_rounds_as_its_mode_says(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        for (Bits bits = 0; bits < value_highest(halves[i]); bits++) {
            check_gap(halves[i], bits);
            check_gap(halves[i], bits | 0x8000);
        }
    }
}

static void overflow_depends_on_the_mode(void **state)
{
    (void)state;
    assert_int_equal(value_round(65519.99, DTYPE_FLOAT16, ROUND_NEAREST_EVEN), 0x7BFF);
    assert_int_equal(value_round(65520, DTYPE_FLOAT16, ROUND_NEAREST_EVEN), 0x7C00);
    assert_int_equal(value_round(1e300, DTYPE_FLOAT16, ROUND_TO_ZERO), 0x7BFF);
    assert_int_equal(value_round(1e300, DTYPE_FLOAT16, ROUND_TO_ODD), 0x7BFF);
    assert_int_equal(value_round(-1e300, DTYPE_FLOAT16, ROUND_UP), 0xFBFF);
    assert_int_equal(value_round(-1e300, DTYPE_FLOAT16, ROUND_DOWN), 0xFC00);
}

static void float32_rounds_as_the_processor_does(void **state)
{
    (void)state;
    Random random = {7};
    for (int i = 0; i < 100000; i++) {
        double number =
            ldexp((double)(random_next(&random) >> 38), (int)random_between(&random, 0, 280) - 180);
        float rounded = (float)number;
        assert_int_equal(value_round(number, DTYPE_FLOAT32, ROUND_NEAREST_EVEN),
                         value_load(&rounded, 0, sizeof rounded));
    }
}

static void text_is_read_exactly(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        DType dtype;
        Bits bits;
    } cases[] = {
        {"18446744073709551615", DTYPE_UINT64, UINT64_MAX},
        {"-9223372036854775808", DTYPE_INT64, (Bits)1 << 63},
        {"9007199254740993.0", DTYPE_INT64, ((Bits)1 << 53) + 1},
        {"1.25e2", DTYPE_INT8, 125},
        {"-1200e-2", DTYPE_INT8, 0xF4},
        {"0e999999", DTYPE_INT8, 0},
        {"-0", DTYPE_UINT8, 0},
        {" +7 ", DTYPE_INT16, 7},
        {"\n7", DTYPE_INT16, 7},
        {"TRUE", DTYPE_BOOL, 1},
        {"0.1", DTYPE_FLOAT16, 0x2E66},
        {"-0", DTYPE_FLOAT16, 0x8000},
        {"-Infinity", DTYPE_FLOAT16, 0xFC00},
        {"1e-999", DTYPE_FLOAT32, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bits bits = 0;
        Error error;
        assert_ok(value_parse(cases[i].text, cases[i].dtype, "x", &bits, &error));
        require(bits == cases[i].bits, "\"%s\" gave 0x%jx", cases[i].text, bits);
    }
}

static void what_a_type_cannot_hold_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        DType dtype;
        const char *reason;
    } cases[] = {
        {"128", DTYPE_INT8, "-128 to 127"},
        {"-1", DTYPE_UINT64, "from 0"},
        {"2", DTYPE_BOOL, "0 to 1"},
        {"18446744073709551616", DTYPE_UINT64, "does not fit"},
        {"-9223372036854775809", DTYPE_INT64, "does not fit"},
        {"1.00000000000000000001", DTYPE_INT32, "whole"},
        {"1e-999", DTYPE_INT32, "whole"},
        {"1e999", DTYPE_INT64, "does not fit"},
        {"nan", DTYPE_INT32, "whole"},
        {"65520", DTYPE_FLOAT16, "65504"},
        {"1e999", DTYPE_FLOAT32, "beyond"},
        {"", DTYPE_FLOAT32, "not a number"},
        {"0x10", DTYPE_INT32, "not a number"},
        {"1,5", DTYPE_FLOAT32, "not a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bits bits = 0;
        Error error;
        require(!value_parse(cases[i].text, cases[i].dtype, "x", &bits, &error), "\"%s\" passed",
                cases[i].text);
        assert_string_equal(error.field, "x");
        assert_contains(error.message, cases[i].reason);
    }
}

static void doubles_print_short_and_read_back(void **state)
{
    (void)state;
    char text[VALUE_TEXT_SIZE];
    double_format(0.1, text);
    assert_string_equal(text, "0.1");
    Random random = {11};
    for (int i = 0; i < 20000; i++) {
        double number = 0;
        value_store(&number, 0, sizeof number, random_next(&random));
        double_format(number, text);
        require(isnan(number) || strtod(text, NULL) == number, "%a gave %s", number, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_bit_patterns_have_their_values),
        cmocka_unit_test(every_16_bit_float_survives_a_double_and_text),
        cmocka_unit_test(every_gap_between_16_bit_floats_rounds_as_its_mode_says),
        cmocka_unit_test(overflow_depends_on_the_mode),
        cmocka_unit_test(float32_rounds_as_the_processor_does),
        cmocka_unit_test(text_is_read_exactly),
        cmocka_unit_test(what_a_type_cannot_hold_is_refused),
        cmocka_unit_test(doubles_print_short_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
