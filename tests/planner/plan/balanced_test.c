/* Properties of the balanced scheme, over seeded random kernels, lengths and BLOCK_DIMs. */
#include "planner/plan/check.h"
#include "planner/plan/ub.h"
#include "support/kernels.h"

typedef void Property(const Kernel *kernel, const Plan *plan);

static void for_random_plans(const World *world, unsigned length_bits, Property *property)
{
    static const DType dtypes[] = {DTYPE_FLOAT16, DTYPE_FLOAT32, DTYPE_INT8, DTYPE_INT32,
                                   DTYPE_INT64};
    static const Operator ops[] = {OP_LESS_EQUAL, OP_NOT_EQUAL, OP_ADD, OP_MUL};
    Random random = {length_bits};
    for (int i = 0; i < 3000; i++) {
        Kernel kernel = kernel_for(world, PICK(&random, family_chips), PICK(&random, ops),
                                   PICK(&random, dtypes), "auto");
        set_length(&kernel, random_size(&random, length_bits));
        uint64_t block_dim = smaller(random_size(&random, i % 8 ? 8 : 16), MAX_BLOCK_DIM);
        Plan plan = plan_for(&kernel, (PlanRequest){.copy = COPY_DEFAULT,
                                                    .block_dim = block_dim,
                                                    .buffers = random_between(&random, 1, 2)});
        assert_int_equal(plan.block_dim, block_dim);
        property(&kernel, &plan);
    }
}

static void blocks_partition(const Kernel *kernel, const Plan *plan)
{
    uint64_t block = 0, offset = 0, shortest = UINT64_MAX, longest = 0;
    uint64_t fine = kernel_unit(kernel), fast = FAST_COPY_UNIT / kernel_narrowest(kernel);
    bool all_fast = true;
    for (const BlockRun *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        assert_int_equal(run->first, block);
        assert_int_equal(run->offset, offset);
        uint64_t starts = run->offset | (run->count > 1 ? run->length : 0);
        assert_int_equal(starts % fine, 0);
        all_fast &= starts % fast == 0;
        block += run->count;
        offset += run->count * run->length;
        shortest = smaller(shortest, run->length);
        longest = larger(longest, run->length);
    }
    assert_int_equal(offset, kernel->broadcast.elements);
    assert_true(block <= plan->block_dim);
    assert_true(longest - shortest <= (all_fast ? fast : fine));
    assert_true(all_fast || longest <= 101 * fast);
    /* No split into 32 B units has a longest block more than 1% shorter. */
    assert_true(longest - longest / 100 <= round_up(divide_up(offset, plan->block_dim), fine));
}

static void tiles_fill_ub(const Kernel *kernel, const Plan *plan)
{
    Findings findings = {0};
    plan_check(kernel, plan, &findings);
    require(findings.count == 0 || findings.items[0].severity != SEVERITY_ERROR, "%s",
            findings.items[0].message);
    assert_true(ub_used(kernel, plan) <= ub_usable(kernel));

    Plan longer = *plan;
    longer.tile_length += kernel_unit(kernel);
    assert_true(ub_used(kernel, &longer) > ub_usable(kernel) ||
                plan->tile_length >= plan->runs[0].length);
}

static void tiles_cover_once(const Kernel *kernel, const Plan *plan)
{
    uint64_t next = 0, elements = kernel->broadcast.elements;
    for (uint64_t block = 0; block < plan_working_blocks(plan); block++) {
        for (TileWalk walk = plan_tiles(plan, block); tile_next(&walk);) {
            assert_int_equal(walk.tile.offset, next);
            assert_in_range(walk.tile.length, 1, plan->tile_length);
            next += plan_copied(plan, kernel->program.buffers[SLOT_Y].dtype, walk.tile.length);
        }
    }
    assert_int_equal(next, kernel->chip.family->has_copy_pad
                               ? elements
                               : round_up(elements, kernel_unit(kernel)));
}

static void load_matches_a_count(const Kernel *kernel, const Plan *plan)
{
    uint64_t work[128] = {0}, cores = kernel_cores(kernel), busiest = 0, working = 0;
    for (uint64_t block = 0; block < plan_working_blocks(plan); block++) {
        working += work[block % cores] == 0;
        work[block % cores] += plan_find_run(plan, block)->length;
        busiest = larger(busiest, work[block % cores]);
    }
    double in_busiest = (double)kernel->broadcast.elements / (double)busiest;
    assert_near(plan->load.core_utilization, in_busiest / (double)cores, 1e-12);
    assert_near(plan->load.balance, in_busiest / (double)working, 1e-12);
}

static void blocks_cover_the_tensor_aligned_and_even(void **state)
{
    for_random_plans(*state, 16, blocks_partition);
    for_random_plans(*state, 56, blocks_partition);
}

static void tiles_are_the_largest_that_fit(void **state)
{
    for_random_plans(*state, 56, tiles_fill_ub);
}

static void tiles_write_each_element_once(void **state)
{
    for_random_plans(*state, 22, tiles_cover_once);
}

static void utilization_follows_its_definition(void **state)
{
    for_random_plans(*state, 40, load_matches_a_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_cover_the_tensor_aligned_and_even),
        cmocka_unit_test(tiles_are_the_largest_that_fit),
        cmocka_unit_test(tiles_write_each_element_once),
        cmocka_unit_test(utilization_follows_its_definition),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
