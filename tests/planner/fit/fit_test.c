#include "planner/fit/score.h"
#include "support/kernels.h"

#include <stdio.h>

#define HEADINGS                                                                                   \
    "duration_us,source,chip,op,kernel,dtype_in,dtype_out,input_shapes,block_dim,tile_length,"     \
    "buffers,cache\n"

static bool read_text(const char *folder, const char *text, Timings *timings, Error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/timings.csv", folder);
    write_file(folder, "timings.csv", text);
    return timings_read(path, timings, error);
}

/* Durations that a chip with other constants would give must lead the fit to that chip. */
static void finds_the_constants_behind_its_rows(void **state)
{
    Text text = {0};
    text_add(&text, HEADINGS);
    for (int i = 0; i < 90; i++) {
        text_printf(&text, "1,lab%d,910B3,Add,builtin,half;half,half,%ju,%d,,2,cold\n", i % 3,
                    UINT64_C(1) << (4 + i % 26), 1 + i * 7 % 40);
    }
    Timings timings;
    Error error;
    assert_ok(read_text(*state, text.data, &timings, &error));
    Costs truth = costs_for(&timings.rows[0].kernel);
    truth.launch_us = 3;
    truth.memory_gbps = 4;
    for (Timing *row = timings.rows; row < timings.rows + timings.count; row++) {
        Plan plan = plan_for(&row->kernel, row->request);
        row->duration_us = estimate_plan(&truth, &row->kernel, &plan).time_us;
    }
    Fit fit;
    Score score;
    assert_ok(fit_core(&timings, CORE_A2, &fit, &error));
    assert_ok(score_errors(&fit, false, ALL_SOURCES, &score, &error));
    assert_near(fit.costs.launch_us, 3, 0.15);
    assert_near(fit.costs.memory_gbps, 4, 0.2);
    assert_true(score.rows == 90 && score.ninetieth < 0.05);
    fit_free(&fit);
    timings_free(&timings);
    text_free(&text);
}

static void names_the_line_of_a_bad_row(void **state)
{
    Timings timings;
    Error error;
    assert_false(
        read_text(*state, HEADINGS "\nfast,lab,910B3,Add,,half,half,8,,,,\n", &timings, &error));
    assert_contains(error.message, "Line 3: duration_us");
    timings_free(&timings);
}

static void names_a_missing_column(void **state)
{
    Timings timings;
    Error error;
    assert_false(read_text(*state, "source,chip,kernel\nlab,910B3,builtin\n", &timings, &error));
    assert_contains(error.message, "There is no column op.");
    timings_free(&timings);
}

static void predicts_sources_that_it_has_not_seen(void **state)
{
    (void)state;
    char path[PATH_MAX];
    reference_path("timings.csv", path);
    Timings timings;
    Fit fit;
    Score flat, rows;
    Error error;
    assert_ok(timings_read(path, &timings, &error));
    assert_ok(fit_core(&timings, CORE_A2, &fit, &error));
    assert_ok(score_errors(&fit, false, ALL_SOURCES, &flat, &error));
    assert_ok(score_errors(&fit, true, ALL_SOURCES, &rows, &error));
    assert_true(flat.median <= 0.2 && flat.ninetieth <= 0.5 && rows.median <= 0.3);
    ChoiceScore choices = score_choices(&fit);
    assert_true(choices.shapes > 0 && 10 * choices.within_5_percent >= 9 * choices.shapes);
    assert_true(choices.worst <= 0.1);

    /* The constants that ship are this fit's, as far as another libm may move the search. */
    Model model;
    assert_ok(model_load(&model, &error));
    for (size_t i = 0; i < COST_COUNT; i++) {
        assert_near(*cost_at(&model.costs[CORE_A2], i) / *cost_at(&fit.costs, i), 1, 0.05);
    }
    fit_free(&fit);
    timings_free(&timings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(finds_the_constants_behind_its_rows),
        scratch_test(names_the_line_of_a_bad_row),
        scratch_test(names_a_missing_column),
        cmocka_unit_test(predicts_sources_that_it_has_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
