#include "core/formats/csv_number.h"

#include "support/test.h"

static void reads_a_cell_with_either_mark(void **state)
{
    (void)state;
    static const struct {
        const char *cell;
        double with_point, with_comma; /* NaN if it is no number */
    } cases[] = {
        {"12", 12, 12},
        {"３９．１５", 39.15, NAN},
        {"39.15", 39.15, NAN},
        {"39,15", NAN, 39.15},
        {"1,234", 1234, 1.234},
        {"0,234", NAN, 0.234},
        {"1234,567", NAN, 1234.567},
        {"1,234.5", 1234.5, NAN},
        {"1.234.567", NAN, 1234567},
        {"1\u00A0234,5", NAN, 1234.5},
        {"1\u00A0899,980", NAN, 1899.98},
        {"1'899.980", 1899.98, NAN},
        {"1 234 567", 1234567, 1234567},
        {"1'234.5", 1234.5, NAN},
        {"1,5E+03", NAN, 1500},
        {"'-2.5", -2.5, NAN},
        {"1,23,4", NAN, NAN},
        {"1e999", NAN, NAN},
        {"0x10", NAN, NAN},
        {"inf", NAN, NAN},
        {"12 us", NAN, NAN},
        {"", NAN, NAN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double expected[] = {cases[i].with_point, cases[i].with_comma};
        for (DecimalMark mark = DECIMAL_POINT; mark < DECIMAL_UNKNOWN; mark++) {
            double number = 0;
            bool read = csv_number(cases[i].cell, mark, &number);
            require(read ? number == expected[mark] : isnan(expected[mark]), "%s with mark %d",
                    cases[i].cell, mark);
        }
    }
}

static void only_some_cells_show_their_mark(void **state)
{
    (void)state;
    assert_int_equal(csv_decimal_mark("6.28"), DECIMAL_POINT);
    assert_int_equal(csv_decimal_mark("1.234,5"), DECIMAL_COMMA);
    assert_int_equal(csv_decimal_mark("6,280"), DECIMAL_UNKNOWN);
    assert_int_equal(csv_decimal_mark("N/A"), DECIMAL_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_cell_with_either_mark),
        cmocka_unit_test(only_some_cells_show_their_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
