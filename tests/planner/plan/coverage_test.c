/* The checker against two witnesses, over seeded random tilings that are mostly faulty: a count of
 * every element, and the emulator. */
#include "planner/plan/check.h"
#include "planner/plan/coverage.h"
#include "planner/plan/locate.h"
#include "support/execute.h"

enum {
    MAX_LENGTH = 6000
};

/* A scheme's own numbers, some of them then replaced as a careless user might. */
static Plan random_plan(const Kernel *kernel, Random *random)
{
    PlanRequest request = {.scheme = (Scheme)random_between(random, 0, SCHEME_COUNT - 1),
                           .copy = (Copy)random_between(random, COPY_PAD, COPY_DEFAULT),
                           .block_dim = random_size(random, 8),
                           .tile_length = random_next(random) % 3 ? random_size(random, 9) : 0,
                           .buffers = random_between(random, 1, 2)};
    Plan plan;
    Error error;
    assert_ok(plan_make(kernel, &request, &plan, &error));

    size_t count = 0;
    scheme_fields(request.scheme, &count);
    request.tiling = random_next(random) % 2 ? plan.tiling : (Tiling){0};
    for (uint64_t changes = random_between(random, 0, 3); changes > 0; changes--) {
        uint64_t field = random_between(random, 0, count - 1), old = plan.tiling.values[field];
        request.tiling.known |= 1U << field;
        request.tiling.values[field] = random_next(random) % 2
                                           ? random_size(random, 8) - 1
                                           : excess(old + random_between(random, 0, 40), 20);
    }
    assert_ok(plan_make(kernel, &request, &plan, &error));
    return plan;
}

static Kernel random_kernel(const World *world, Random *random)
{
    static const DType dtypes[] = {DTYPE_FLOAT16, DTYPE_FLOAT32, DTYPE_INT8, DTYPE_INT64};
    Kernel kernel = kernel_for(world, "910B1", OP_LESS, PICK(random, dtypes), "auto");
    set_length(&kernel, random_between(random, 1, random_next(random) % 4 ? MAX_LENGTH : 200));
    return kernel;
}

static void add_missed(MissedElements *missed, uint64_t element)
{
    missed->first.offset = missed->elements++ ? missed->first.offset : element;
}

static Coverage count_every_element(const Plan *plan, DType dtype, uint64_t elements)
{
    uint32_t copies[MAX_LENGTH] = {0};
    bool in_a_tile[MAX_LENGTH] = {0};
    Coverage coverage = {0};
    for (uint64_t block = 0; block < plan_working_blocks(plan); block++) {
        for (TileWalk walk = plan_tiles(plan, block); tile_next(&walk);) {
            uint64_t start = walk.tile.offset, copied = plan_copied(plan, dtype, walk.tile.length);
            coverage.reach = larger(coverage.reach, copied ? start + copied : 0);
            for (uint64_t i = start; i < smaller(start + walk.tile.length, elements); i++) {
                in_a_tile[i] = true;
                copies[i] += i < start + copied;
            }
        }
    }
    uint64_t blocks_end = plan_extent(plan);
    for (uint64_t i = 0; i < elements; i++) {
        Miss outside = i < blocks_end ? MISS_AFTER_TILES : MISS_AFTER_BLOCKS;
        coverage.repeats += excess(copies[i], 1);
        if (copies[i] == 0) {
            add_missed(&coverage.missed[in_a_tile[i] ? MISS_ROUNDED_DOWN : outside], i);
        }
    }
    return coverage;
}

static void closed_forms_match_a_count_of_every_element(void **state)
{
    static const DType dtypes[] = {DTYPE_INT8, DTYPE_FLOAT16, DTYPE_FLOAT32};
    Random random = {1};
    unsigned gaps_under_overlaps = 0;
    for (int i = 0; i < 20000; i++) {
        Kernel kernel = random_kernel(*state, &random);
        Plan plan = random_plan(&kernel, &random);
        DType dtype = PICK(&random, dtypes);
        Coverage got = coverage_measure(&plan, dtype, kernel.broadcast.elements);
        Coverage expected = count_every_element(&plan, dtype, kernel.broadcast.elements);
        for (Miss miss = 0; miss < MISS_COUNT; miss++) {
            assert_int_equal(got.missed[miss].elements, expected.missed[miss].elements);
            assert_int_equal(got.missed[miss].first.offset, expected.missed[miss].first.offset);
        }
        assert_int_equal(got.repeats, expected.repeats);
        assert_int_equal(got.reach, expected.reach);
        gaps_under_overlaps += got.repeats > 0 && got.missed[MISS_ROUNDED_DOWN].elements > 0;
    }
    assert_true(gaps_under_overlaps > 100);
}

static uint64_t count_unwritten(const Tensor *output, Range range)
{
    uint64_t unwritten = 0;
    for (uint64_t i = range.offset; i < range.offset + range.length; i++) {
        unwritten += tensor_get(output, i) > 1;
    }
    return unwritten;
}

static void the_emulator_leaves_just_the_reported_elements_unwritten(void **state)
{
    Pool *pool = pool_create(2);
    Random random = {2};
    unsigned faulty = 0;
    for (uint64_t i = 0; i < 3000; i++) {
        Kernel kernel = random_kernel(*state, &random);
        if (i % 4 == 0) {
            set_random_shapes(&kernel, &random, 12);
        }
        Plan plan = random_plan(&kernel, &random);
        Findings findings = {0};
        plan_check(&kernel, &plan, &findings);
        if (findings_find(&findings, "ub_overflow")) {
            continue;
        }
        Tensor inputs[INPUT_COUNT];
        generate_inputs(&kernel, i, inputs);
        Tensor output = execute(&kernel, &plan, inputs, pool);
        uint64_t reported = 0;
        for (const Finding *found = findings.items; found < findings.items + findings.count;
             found++) {
            if (strcmp(found->code, "uncovered") == 0) {
                reported += found->elements;
                assert_int_equal(count_unwritten(&output, found->range), found->range.length);
            }
        }
        assert_int_equal(count_unwritten(&output, (Range){0, kernel.broadcast.elements}), reported);
        tensor_free(&output);
        assert_int_equal(execute_and_check(&kernel, &plan, inputs, pool).count, reported);
        faulty += reported > 0;
    }
    pool_destroy(pool);
    assert_in_range(faulty, 500, 2500);
}

static void any_numbers_are_judged_or_refused(void **state)
{
    Random random = {3};
    unsigned judged = 0;
    for (int i = 0; i < 20000; i++) {
        Kernel kernel = random_kernel(*state, &random);
        set_length(&kernel, random_size(&random, 56));
        PlanRequest request = {.scheme = (Scheme)random_between(&random, 0, SCHEME_COUNT - 1),
                               .copy = (Copy)random_between(&random, COPY_PAD, COPY_DEFAULT),
                               .block_dim = random_size(&random, 8) - 1,
                               .compare_count = random_size(&random, 56) - 1};
        for (int field = 0; field < MAX_TILING_FIELDS; field++) {
            if (random_next(&random) % 4 == 0) {
                tiling_settle(&request.tiling, field, random_size(&random, 56) - 1);
            }
        }
        Plan plan;
        Error error;
        Findings findings = {0};
        if (!plan_make(&kernel, &request, &plan, &error)) {
            assert_string_equal(error.field, "tiling");
            continue;
        }
        plan_check(&kernel, &plan, &findings);
        uint64_t unwritten = 0;
        for (size_t j = 0; j < findings.count; j++) {
            unwritten +=
                strcmp(findings.items[j].code, "uncovered") ? 0 : findings.items[j].elements;
        }
        assert_true(unwritten <= kernel.broadcast.elements);
        judged++;
    }
    assert_true(judged > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_forms_match_a_count_of_every_element),
        cmocka_unit_test(the_emulator_leaves_just_the_reported_elements_unwritten),
        cmocka_unit_test(any_numbers_are_judged_or_refused),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
