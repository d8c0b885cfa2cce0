#include "support/test.h"

#include "history/runs/statistics.h"

static void summary_ignores_one_slow_sample(void **state)
{
    (void)state;
    Summary odd = summarize((double[]){4, 900, 1, 3, 2}, 5);
    assert_near(odd.median, 3, 0);
    assert_near(odd.min, 1, 0);
    assert_near(odd.max, 900, 0);
    assert_near(odd.spread, 2, 0);
}

static void summary_interpolates(void **state)
{
    (void)state;
    Summary even = summarize((double[]){8, 1, 4, 2}, 4), single = summarize((double[]){7}, 1);
    assert_near(even.median, 3, 0);
    assert_near(even.spread, 5 - 1.75, 0);
    assert_near(single.median, 7, 0);
    assert_near(single.spread, 0, 0);
}

static void blocks_are_dealt_to_cores_in_turn(void **state)
{
    (void)state;
    const double block_ms[] = {1, 2, 3, 4, 5};
    assert_near(measured_utilization(block_ms, 5, 1), 1, 0);
    assert_near(measured_utilization(block_ms, 5, 2), 15.0 / (2 * (1 + 3 + 5)), 1e-15);
    assert_near(measured_utilization(block_ms, 5, 48), 15.0 / (48 * 5), 1e-15);
    assert_true(isnan(measured_utilization((double[]){0, 0}, 2, 2)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summary_ignores_one_slow_sample),
        cmocka_unit_test(summary_interpolates),
        cmocka_unit_test(blocks_are_dealt_to_cores_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
