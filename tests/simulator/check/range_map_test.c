#include "support/test.h"

#include "simulator/check/range_map.h"

enum {
    CELLS = 600,
    CELL_BITS = 512, /* so that the cells span several pages */
};

static uint32_t next_random(uint32_t *seed, uint32_t bound)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % bound;
}

static void assert_holds(const RangeMap *map, const uint64_t cells[CELLS])
{
    Span whole = {0, (int64_t)CELLS * CELL_BITS};
    int64_t cell = 0;
    FOR_EACH_RANGE (range, map, whole) {
        assert_int_equal(range.span.begin, cell * CELL_BITS);
        assert_int_equal(range.value, cells[cell]);
        while (cell < CELLS && cells[cell] == range.value) {
            cell++;
        }
        assert_int_equal(range.span.end, cell * CELL_BITS);
    }
    assert_int_equal(cell, CELLS);
}

static void a_map_gives_the_longest_ranges_of_a_plain_array(void **state)
{
    (void)state;
    RangeMap map = {0};
    uint64_t cells[CELLS] = {0};
    uint32_t seed = 1;
    for (int change = 0; change < 5000; change++) {
        int64_t first = next_random(&seed, CELLS);
        int64_t end =
            (int64_t)smaller((uint64_t)first + next_random(&seed, change % 16 ? 5 : CELLS), CELLS);
        uint64_t value = next_random(&seed, 3);
        assert_true(range_map_set(&map, (Span){first * CELL_BITS, end * CELL_BITS}, value));
        for (int64_t cell = first; cell < end; cell++) {
            cells[cell] = value;
        }
        assert_holds(&map, cells);
    }
    range_map_clear(&map);
    assert_holds(&map, (uint64_t[CELLS]){0});
    range_map_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_gives_the_longest_ranges_of_a_plain_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
