/* Checks the support tables against the lists drawn from the Ascend C API reference. */
#include "core/chip/support.h"
#include "support/table.h"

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
        assert_int_equal(support_types(generation, opcode), types);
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
                assert_int_equal(support_cast(generation, from, to),
                                 documented[generation][from][to]);
            }
        }
    }
}

/* An unknown family is planned with the first 910's instructions. */
static void every_generation_has_the_oldest_instructions(void **state)
{
    (void)state;
    for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
        for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
            assert_int_equal(
                support_types(GENERATION_910, opcode) & ~support_types(generation, opcode), 0);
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
