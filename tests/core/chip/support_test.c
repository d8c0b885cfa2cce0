/* Checks the support tables against the lists drawn from the Ascend C API reference, and
 * lists where the implementation is known to differ from them. */
#include "core/chip/support.h"
#include "support/table.h"

enum {
    NONE = 1 << CAST_NONE,
    FIVE = 1 << CAST_RINT | 1 << CAST_FLOOR | 1 << CAST_CEIL | 1 << CAST_ROUND | 1 << CAST_TRUNC,
    I16 = DTYPE_BIT(DTYPE_INT16),
    I32 = DTYPE_BIT(DTYPE_INT32),
    BF16 = DTYPE_BIT(DTYPE_BFLOAT16),
};

/* The types that the implementation adds to the reference's, and those that it lacks. */
static const struct {
    DTypeSet added, lacking;
} type_differences[GENERATION_COUNT][OPCODE_COUNT] = {
    [GENERATION_910][OPCODE_SUB] = {I16, 0},
    [GENERATION_910][OPCODE_MUL] = {I16, 0},
    [GENERATION_910][OPCODE_MAX] = {I16, 0},
    [GENERATION_910][OPCODE_MIN] = {I16, 0},
    [GENERATION_910][OPCODE_ADDS] = {I16 | I32, 0},
    [GENERATION_910][OPCODE_MULS] = {I16 | I32, 0},
    [GENERATION_910][OPCODE_ABS] = {I16, 0},
    [GENERATION_910][OPCODE_RELU] = {DTYPE_BIT(DTYPE_FLOAT32) | I32, 0},
    [GENERATION_910][OPCODE_DUPLICATE] = {0, BF16},
    [GENERATION_310P][OPCODE_DUPLICATE] = {0, BF16},
    [GENERATION_310B][OPCODE_DUPLICATE] = {0, BF16},
    [GENERATION_310B][OPCODE_ABS] = {DTYPE_BIT(DTYPE_INT8) | I32, 0},
};

/* The same for the rounding modes of casts. */
static const struct {
    RoundModeSet added, lacking;
} cast_differences[GENERATION_COUNT][DTYPE_COUNT][DTYPE_COUNT] = {
    [GENERATION_910][DTYPE_FLOAT32][DTYPE_INT32] = {FIVE, 0},
    [GENERATION_910][DTYPE_FLOAT32][DTYPE_INT64] = {0, FIVE},
    [GENERATION_910][DTYPE_INT16][DTYPE_FLOAT16] = {0, NONE},
    [GENERATION_310P][DTYPE_FLOAT32][DTYPE_INT32] = {FIVE, 0},
    [GENERATION_310P][DTYPE_FLOAT32][DTYPE_INT64] = {0, FIVE},
    [GENERATION_310B][DTYPE_INT32][DTYPE_FLOAT16] = {FIVE, NONE},
    [GENERATION_950][DTYPE_FLOAT16][DTYPE_INT8] = {NONE, 0},
    [GENERATION_950][DTYPE_FLOAT16][DTYPE_UINT8] = {NONE, 0},
    [GENERATION_950][DTYPE_INT16][DTYPE_FLOAT16] = {NONE, 0},
    [GENERATION_950][DTYPE_INT32][DTYPE_FLOAT32] = {NONE, 0},
};

static void assert_differs_by(unsigned implemented, unsigned documented, unsigned added,
                              unsigned lacking)
{
    assert_int_equal(implemented & ~documented, added);
    assert_int_equal(documented & ~implemented, lacking);
}

static DType dtype_named(const char *name)
{
    DType dtype = DTYPE_COUNT;
    require(dtype_find(name, &dtype), "no type %s", name);
    return dtype;
}

static void instructions_take_the_documented_types(void **state)
{
    (void)state;
    Table table;
    for (table_open(&table, "instruction-support.csv"); table_next(&table);) {
        Generation generation = family_find(table.cells[0])->generation;
        Opcode opcode = 0;
        while (strcmp(opcode_info(opcode)->name, table.cells[1]) != 0) {
            opcode++;
        }
        DTypeSet types = 0, equality_only = 0;
        for (char *word; (word = strsep(&table.cells[2], " ")) && *word;) {
            DType dtype = dtype_named(strsep(&word, ":"));
            *(word ? &equality_only : &types) |= DTYPE_BIT(dtype);
        }
        DTypeSet added = type_differences[generation][opcode].added;
        DTypeSet lacking = type_differences[generation][opcode].lacking;
        assert_differs_by(support_types(generation, opcode), types, added, lacking);
        assert_int_equal(support_undocumented_types(generation, opcode), added);
        assert_int_equal(support_unimplemented_types(generation, opcode), lacking);
        if (opcode == OPCODE_COMPARE) {
            assert_int_equal(support_equality_types(generation), types | equality_only);
        }
    }
}

static void casts_have_the_documented_modes(void **state)
{
    (void)state;
    RoundModeSet documented[GENERATION_COUNT][DTYPE_COUNT][DTYPE_COUNT] = {0};
    Table table;
    for (table_open(&table, "cast-support.csv"); table_next(&table);) {
        for (RoundMode mode = 0; mode < ROUND_MODE_COUNT; mode++) {
            documented[family_find(table.cells[0])->generation][dtype_named(table.cells[1])]
                      [dtype_named(table.cells[2])] |=
                (strstr(table.cells[3], round_mode_name(mode)) ? 1U : 0U) << mode;
        }
    }
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        for (DType from = 0; from < DTYPE_COUNT; from++) {
            for (DType to = 0; to < DTYPE_COUNT; to++) {
                RoundModeSet lacking = cast_differences[generation][from][to].lacking;
                assert_differs_by(support_cast(generation, from, to),
                                  documented[generation][from][to],
                                  cast_differences[generation][from][to].added, lacking);
                assert_int_equal(support_unimplemented_cast(generation, from, to), lacking);
            }
        }
    }
}

/* An unknown family is planned with the first 910's instructions. */
static void every_generation_has_the_oldest_instructions(void **state)
{
    (void)state;
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        for (Opcode opcode = 0; (int)opcode < RECIPE_OPCODE_COUNT; opcode++) {
            DTypeSet oldest = support_types(GENERATION_910, opcode) &
                              ~support_undocumented_types(GENERATION_910, opcode);
            assert_int_equal(oldest & ~support_types(generation, opcode), 0);
        }
    }
}

static void only_the_310b_copies_some_types_as_bytes(void **state)
{
    (void)state;
    DTypeSet missing = DTYPE_BIT(DTYPE_BFLOAT16) | DTYPE_BIT(DTYPE_INT64) | DTYPE_BIT(DTYPE_UINT64);
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        assert_int_equal(support_copy_pad_missing_types(generation),
                         generation == GENERATION_310B ? missing : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_take_the_documented_types),
        cmocka_unit_test(casts_have_the_documented_modes),
        cmocka_unit_test(every_generation_has_the_oldest_instructions),
        cmocka_unit_test(only_the_310b_copies_some_types_as_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
