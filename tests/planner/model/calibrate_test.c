#include "planner/model/calibrate.h"
#include "support/kernels.h"

enum {
    POINTS = 30
};

/* Points that each part dominates in turn, as a chip with these factors would measure them. */
static CalibrationResult calibrate_to(const Costs *costs, Calibration truth, double scatter)
{
    Observation points[POINTS];
    Random random = {1};
    for (uint64_t i = 0; i < POINTS; i++) {
        Observation *point = &points[i];
        *point = (Observation){2, i % 3 == 1 ? 50 : 0.5, i % 3 == 2 ? 80 : 0.2, .run = i / 2};
        point->device_us =
            estimate_join(costs, truth.launch * point->launch_us, truth.core * point->core_us,
                          truth.memory * point->memory_us);
        point->device_us *= exp(scatter * ((double)random_between(&random, 0, 200) / 100 - 1));
    }
    CalibrationResult result;
    Error error;
    assert_ok(calibrate(costs, points, POINTS, &result, &error));
    return result;
}

static void finds_each_factor(void **state)
{
    Kernel kernel = kernel_for(*state, "910B1", OP_ADD, DTYPE_FLOAT16, "auto");
    Costs costs = costs_for(&kernel);
    CalibrationResult result = calibrate_to(&costs, (Calibration){true, 1.5, 0.7, 2}, 0);
    assert_near(result.calibration.launch, 1.5, 0.03);
    assert_near(result.calibration.core, 0.7, 0.02);
    assert_near(result.calibration.memory, 2, 0.04);
    assert_true(result.before.median > 0.25 && result.after.ninetieth < 0.02);

    /* Noise cannot be fitted away, and points that are left out show that. */
    result = calibrate_to(&costs, (Calibration){true, 1, 1, 1}, 0.5);
    assert_true(result.after.median >= result.before.median);
}

static void the_factors_scale_the_parts_of_an_estimate(void **state)
{
    Kernel kernel = kernel_for(*state, "910B1", OP_ADD, DTYPE_FLOAT16, "auto");
    set_length(&kernel, 1 << 22);
    Plan plan = plan_for(&kernel, (PlanRequest){.block_dim = 8});
    Costs costs = costs_for(&kernel);
    Estimate plain = estimate_plan(&costs, &kernel, &plan);
    costs.calibration = (Calibration){true, 2, 3, 4};
    Estimate adjusted = estimate_plan(&costs, &kernel, &plan);
    assert_near(adjusted.launch_us, 2 * plain.launch_us, 1e-9);
    assert_near(adjusted.core_us, 3 * plain.core_us, 1e-9);
    assert_near(adjusted.memory_us, 4 * plain.memory_us, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_factor),
        cmocka_unit_test(the_factors_scale_the_parts_of_an_estimate),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
