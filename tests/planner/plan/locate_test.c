#include "support/test.h"

#include "planner/plan/fault_map.h"

/* Blocks of 100, 100 and 70 in tiles of 32. The last block loses its tail of 6. */
static const Plan plan = {
    .block_dim = 3,
    .tile_length = 32,
    .run_count = 2,
    .runs = {{.count = 2, .length = 100, .full_tiles = 3, .last_tile = 4},
             {.first = 2, .count = 1, .offset = 200, .length = 70, .full_tiles = 2}},
};

static void elements_are_found_where_the_walk_puts_them(void **state)
{
    (void)state;
    for (uint64_t block = 0; block < plan.block_dim; block++) {
        uint64_t tile = 0;
        for (TileWalk walk = plan_tiles(&plan, block); tile_next(&walk); tile++) {
            for (uint64_t i = 0; i < walk.tile.length; i++) {
                Location found = plan_locate(&plan, walk.tile.offset + i);
                Location expected = {block, tile, i, walk.tile.offset + walk.tile.length};
                assert_memory_equal(&found, &expected, sizeof found);
            }
        }
    }
    Location lost = plan_locate(&plan, 264);
    assert_true(lost.block == 2 && lost.tile == NOWHERE && lost.end == 270);
    assert_int_equal(plan_locate(&plan, 270).block, NOWHERE);
    assert_int_equal(plan_extent(&plan), 270);
}

static void faults_are_grouped_by_block_and_by_gap(void **state)
{
    (void)state;
    enum {
        LENGTH = 4000
    };
    const uint8_t expected[LENGTH] = {0};
    uint8_t got[LENGTH] = {[10] = 1, [42] = 1, [75] = 9, [101] = 1};
    FaultMap map;
    fault_map_make(&plan, got, expected, LENGTH, &map);
    const FaultGroups blocks = {2, {{10, 75, 3}, {101, 101, 1}}};
    const FaultGroups stretches = {2, {{10, 42, 2}, {75, 101, 2}}};
    assert_memory_equal(&map.blocks, &blocks, sizeof blocks);
    assert_memory_equal(&map.stretches, &stretches, sizeof stretches);

    for (size_t i = 0; i < LENGTH; i++) {
        got[i] = i % 40 == 0;
    }
    fault_map_make(&plan, got, expected, LENGTH, &map);
    assert_int_equal(map.stretches.count, 100);
    assert_int_equal(map.stretches.kept[FAULT_GROUPS_KEPT - 1].last, 40 * (FAULT_GROUPS_KEPT - 1));
    assert_int_equal(map.blocks.count, 4); /* what lies past the last block is a group too */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_are_found_where_the_walk_puts_them),
        cmocka_unit_test(faults_are_grouped_by_block_and_by_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
