#include "support/kernels.h"

static Estimate estimate(const Kernel *kernel, PlanRequest request)
{
    Costs costs = costs_for(kernel);
    request.copy = COPY_DEFAULT;
    Plan plan = plan_for(kernel, request);
    return estimate_plan(&costs, kernel, &plan);
}

static Kernel add_on_910b1(const World *world, uint64_t elements)
{
    Kernel kernel = kernel_for(world, "910B1", OP_ADD, DTYPE_FLOAT16, "auto");
    set_length(&kernel, elements);
    return kernel;
}

static void stages_wait_for_their_buffers(void **state)
{
    (void)state;
    /* Per tile: 3 to copy in, 2 to compute, 1 to copy out. */
    TileCost cost = {.per_element = {{3, 2, 1}}};
    static const double third_tile_ends[] = {[1] = 16, [2] = 12};
    for (cost.buffers = 1; cost.buffers <= 2; cost.buffers++) {
        Pipeline pipeline = {0};
        pipeline_advance(&pipeline, &cost, 1);
        pipeline_advance(&pipeline, &cost, 1);
        assert_near(pipeline_advance(&pipeline, &cost, 1).end.stage[STAGE_COPY_OUT],
                    third_tile_ends[cost.buffers], 0);
    }
}

static void the_closed_form_follows_the_tile_by_tile_timeline(void **state)
{
    (void)state;
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        TileCost cost = {.buffers = random_between(&random, 1, 2)};
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            cost.per_element.stage[stage] = (double)random_between(&random, 1, 9);
        }
        Plan plan = {.tile_length = 8};
        BlockRun run = {.full_tiles = random_between(&random, 1, 40)};
        Pipeline pipeline = {0};
        double end = 0;
        while (pipeline.tiles < run.full_tiles) {
            end = pipeline_advance(&pipeline, &cost, plan.tile_length).end.stage[STAGE_COPY_OUT];
        }
        assert_near(block_time(&cost, &plan, &run), end, 0);
    }
}

static void the_limiting_factor_is_named(void **state)
{
    Kernel small = add_on_910b1(*state, 1024), large = add_on_910b1(*state, 1 << 26);
    Kernel scalar = kernel_for(*state, "910B1", OP_LESS, DTYPE_INT64, "auto");
    Kernel rows = large;
    set_length(&scalar, 1 << 20);
    set_shapes(&rows, "1000000,31", "31");
    assert_int_equal(estimate(&small, (PlanRequest){0}).bound, BOUND_LAUNCH);
    assert_int_equal(estimate(&large, (PlanRequest){0}).bound, BOUND_MEMORY);
    assert_int_equal(estimate(&large, (PlanRequest){.block_dim = 2}).bound, BOUND_COPY_IN);
    assert_int_equal(estimate(&scalar, (PlanRequest){0}).bound, BOUND_SCALAR);
    assert_int_equal(estimate(&rows, (PlanRequest){0}).bound, BOUND_VECTOR);
}

static void what_should_cost_time_does(void **state)
{
    Kernel kernel = add_on_910b1(*state, 1 << 23);
    double cold = estimate(&kernel, (PlanRequest){.block_dim = 48}).time_us;
    kernel.warm_cache = true;
    double warm = estimate(&kernel, (PlanRequest){.block_dim = 48}).time_us;
    assert_true(warm < cold / 2);
    assert_true(estimate(&kernel, (PlanRequest){.block_dim = 49}).time_us > warm);
    assert_true(estimate(&kernel, (PlanRequest){.block_dim = 48, .tile_length = 256}).time_us >
                2 * warm);
    assert_true(estimate(&kernel, (PlanRequest){.block_dim = 4, .buffers = 1}).time_us >
                estimate(&kernel, (PlanRequest){.block_dim = 4, .buffers = 2}).time_us);
}

static void the_planner_gives_larger_tensors_more_cores(void **state)
{
    uint64_t before = 1;
    for (unsigned bits = 0; bits <= 56; bits += 2) {
        Kernel kernel = add_on_910b1(*state, UINT64_C(1) << bits);
        uint64_t block_dim = plan_for(&kernel, (PlanRequest){.copy = COPY_DEFAULT}).block_dim;
        assert_in_range(block_dim, bits >= 26 ? 48 : before, bits <= 10 ? 1 : bits <= 14 ? 4 : 48);
        before = block_dim;
    }
}

static void no_block_dim_is_estimated_quicker_than_the_planners(void **state)
{
    static const DType dtypes[] = {DTYPE_FLOAT16, DTYPE_FLOAT32, DTYPE_INT8, DTYPE_INT64};
    Random random = {2};
    for (int i = 0; i < 1500; i++) {
        Kernel kernel =
            kernel_for(*state, PICK(&random, family_chips), OP_LESS, PICK(&random, dtypes), "auto");
        kernel.warm_cache = i % 2;
        set_random_shapes(&kernel, &random, (unsigned)random_between(&random, 4, 40));
        Estimate chosen = estimate(&kernel, (PlanRequest){0});
        assert_true(isfinite(chosen.high_us) && chosen.low_us > 0);
        assert_true(chosen.low_us < chosen.time_us && chosen.time_us < chosen.high_us);
        Costs costs = costs_for(&kernel);
        Workload workload = workload_of(&costs, &kernel);
        Floor floor = estimate_floor(&workload);
        for (uint64_t other = 1; other <= kernel_cores(&kernel); other++) {
            double time_us = estimate(&kernel, (PlanRequest){.block_dim = other}).time_us;
            assert_true(chosen.time_us <= time_us);
            PlanRequest single = {.block_dim = other, .buffers = 1};
            assert_true(floor_time(&workload, &floor, other, 2, 0) <= time_us);
            assert_true(floor_time(&workload, &floor, other, 1, 0) <=
                        estimate(&kernel, single).time_us);
            PlanRequest tiled = {.block_dim = other,
                                 .buffers = random_between(&random, 1, 2),
                                 .tile_length = random_size(&random, 16)};
            assert_true(floor_time(&workload, &floor, other, tiled.buffers, tiled.tile_length) <=
                        estimate(&kernel, tiled).time_us);
        }
    }
}

static void slowed_copies_make_the_busiest_core_fill_the_estimate(void **state)
{
    Random random = {3};
    for (int i = 0; i < 1000; i++) {
        Kernel kernel =
            kernel_for(*state, PICK(&random, family_chips), OP_LESS, DTYPE_FLOAT16, "auto");
        set_random_shapes(&kernel, &random, (unsigned)random_between(&random, 4, 40));
        Plan plan = plan_for(&kernel, (PlanRequest){.block_dim = random_size(&random, 8)});
        Costs costs = costs_for(&kernel);
        Estimate whole = estimate_plan(&costs, &kernel, &plan);
        Workload workload = workload_of(&costs, &kernel);
        TileCost slowed = estimate_tile_cost(&costs, &kernel, &plan, &whole),
                 alone = tile_cost(&workload, &plan);
        double longest = 0;
        for (uint64_t core = 0; core < plan.load.cores; core++) {
            longest = fmax(longest, core_work(&slowed, &plan, core).time_us);
        }
        assert_true(fabs((whole.launch_us + longest) / whole.time_us - 1) < 1e-6);
        assert_true(slowed.per_tile.stage[STAGE_COPY_OUT] >= alone.per_tile.stage[STAGE_COPY_OUT]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_wait_for_their_buffers),
        cmocka_unit_test(the_closed_form_follows_the_tile_by_tile_timeline),
        cmocka_unit_test(the_limiting_factor_is_named),
        cmocka_unit_test(what_should_cost_time_does),
        cmocka_unit_test(the_planner_gives_larger_tensors_more_cores),
        cmocka_unit_test(no_block_dim_is_estimated_quicker_than_the_planners),
        cmocka_unit_test(slowed_copies_make_the_busiest_core_fill_the_estimate),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
