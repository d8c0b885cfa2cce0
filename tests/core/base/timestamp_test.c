#include "support/test.h"

#include "core/base/timestamp.h"

static void a_time_names_its_first_and_last_millisecond(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"2024-02-29", "2024-02-29T00:00:00.000Z", "2024-02-29T23:59:59.999Z"},
        {"2026-01-01+08:00", "2025-12-31T16:00:00.000Z", "2026-01-01T15:59:59.999Z"},
        {"2026-03-01 08:30", "2026-03-01T08:30:00.000Z", "2026-03-01T08:30:59.999Z"},
        {"2026-03-01T08:30:05 0800", "2026-03-01T00:30:05.000Z", "2026-03-01T00:30:05.999Z"},
        {"2026-03-01T23:00:00.5-01", "2026-03-02T00:00:00.500Z", "2026-03-02T00:00:00.599Z"},
        {"2026-03-01T08:30:05.123456Z", "2026-03-01T08:30:05.123Z", "2026-03-01T08:30:05.123Z"},
        {"9999-12-31-05:00", "9999-12-31T05:00:00.000Z", "9999-12-31T23:59:59.999Z"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int last = 0; last <= 1; last++) {
            char moment[TIMESTAMP_SIZE];
            Error error;
            assert_ok(timestamp_parse(cases[i][0], last, "since", moment, &error));
            assert_string_equal(moment, cases[i][1 + last]);
        }
    }
}

static void what_is_no_time_is_refused(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "",
        "today",
        "2026-02-29",
        "2026-00-10",
        "2026-03-00",
        "1969-12-31",
        "2026-03-01T",
        "2026-03-01T24:00",
        "2026-03-01T08:30+",
        "2026-03-01Zx",
        "2026-04-31",
        "2026-3-1",
        " 2026-03-01",
        "2026-03-01T08:30:60",
        "2026-03-01T08:30.5",
        "2026-03-01+15",
        "2026-03-01+130",
        "2026-03-01+08:",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char moment[TIMESTAMP_SIZE];
        Error error;
        require(!timestamp_parse(cases[i], false, "since", moment, &error), "Took %s", cases[i]);
        assert_string_equal(error.field, "since");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_names_its_first_and_last_millisecond),
        cmocka_unit_test(what_is_no_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
