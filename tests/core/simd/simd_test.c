/* Known answers, on every instruction set. isa_check.c compares the sets with one another. */
#include "core/simd/simd.h"

#include "planner/emulate/machine.h"
#include "support/kernels.h"
#include "support/table.h"

enum {
    COPIES = 73 /* whole vectors and a rest */
};

/* Numbers as text, so that 64-bit integers stay exact. */
typedef struct {
    const char *a, *b, *result, *saturated;
} Case;

static Bits bits_of(const char *text, DType dtype)
{
    Bits bits = 0;
    Error error;
    assert_ok(!*text || value_parse(text, dtype, "value", &bits, &error));
    return bits;
}

static DType output_type(const VectorSpec *spec)
{
    bool relates = spec->operation == VECTOR_COMPARE || spec->operation == VECTOR_TEST;
    return relates ? DTYPE_UINT8 : spec->operation == VECTOR_CAST ? spec->to : spec->dtype;
}

static void expect_on(Isa isa, const VectorSpec *spec, const Case *known)
{
    Bits a[COPIES], b[COPIES], dst[COPIES];
    for (size_t i = 0; i < COPIES; i++) {
        value_store(a, i, dtype_size(spec->dtype), bits_of(known->a, spec->dtype));
        value_store(b, i, dtype_size(spec->dtype), spec->scalar);
    }
    simd_find(isa, spec)(spec, &(VectorData){dst, a, spec->scalar_b ? NULL : b, NULL, COPIES});

    DType to = output_type(spec);
    Bits expected = bits_of(spec->saturate ? known->saturated : known->result, to);
    for (size_t i = 0; i < COPIES; i++) {
        Bits got = spec->operation == VECTOR_COMPARE ? value_load(dst, i / 8, 1) >> i % 8 & 1
                                                     : value_load(dst, i, dtype_size(to));
        require(got == expected, "%s: operation %d on %s %s, %s (saturate %d): 0x%jx, not 0x%jx",
                simd_isa_name(isa), spec->operation, dtype_name(spec->dtype), known->a, known->b,
                spec->saturate, got, expected);
    }
}

/* In both modes, with b as a tensor and as a scalar. */
static void expect(VectorSpec spec, Case known)
{
    spec.scalar = bits_of(known.b, spec.dtype);
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        for (unsigned variant = 0; variant < 4 && simd_has_isa(isa); variant++) {
            spec.saturate = variant & 1;
            spec.scalar_b = variant & 2;
            expect_on(isa, &spec, &known);
        }
    }
}

#define LOWEST_64 "-9223372036854775808"
#define HIGHEST_64 "9223372036854775807"
#define HIGHEST_U64 "18446744073709551615"

static void arithmetic_rounds_wraps_and_saturates(void **state)
{
    (void)state;
    static const struct {
        VectorOperation operation;
        DType dtype;
        Case known;
    } rows[] = {
        {VECTOR_ADD, DTYPE_FLOAT16, {"2048", "1", "2048", "2048"}},
        {VECTOR_ADD, DTYPE_FLOAT16, {"2050", "1", "2052", "2052"}},
        {VECTOR_ADD, DTYPE_FLOAT16, {"65504", "15", "65504", "65504"}},
        {VECTOR_ADD, DTYPE_FLOAT16, {"65504", "16", "inf", "65504"}},
        {VECTOR_ADD, DTYPE_BFLOAT16, {"258", "1", "260", "260"}},
        {VECTOR_SUB, DTYPE_FLOAT16, {"inf", "inf", "nan", "0"}},
        {VECTOR_SUB, DTYPE_FLOAT32, {"inf", "inf", "nan", "nan"}},
        {VECTOR_MUL, DTYPE_FLOAT16, {"6e-8", "-0.5", "-0.0", "-0.0"}},
        {VECTOR_MUL, DTYPE_FLOAT16, {"6e-8", "1.5", "1.2e-7", "1.2e-7"}},
        {VECTOR_MUL, DTYPE_BFLOAT16, {"-3e38", "2", "-inf", "-3.39e38"}},
        {VECTOR_MUL, DTYPE_FLOAT32, {"1.4e-45", "2.5", "2.8e-45", "2.8e-45"}},
        {VECTOR_MUL, DTYPE_FLOAT32, {"3e38", "2", "inf", "inf"}},
        {VECTOR_MAX, DTYPE_FLOAT16, {"-0.0", "0", "0", "0"}},
        {VECTOR_MAX, DTYPE_BFLOAT16, {"-2", "-1", "-1", "-1"}},
        {VECTOR_MIN, DTYPE_FLOAT32, {"0", "-0.0", "-0.0", "-0.0"}},
        {VECTOR_MIN, DTYPE_FLOAT16, {"1", "nan", "nan", "0"}},
        {VECTOR_RELU, DTYPE_FLOAT16, {"-0.0", "", "0", "0"}},
        {VECTOR_ABS, DTYPE_FLOAT16, {"-inf", "", "inf", "65504"}},
        {VECTOR_FILL, DTYPE_FLOAT16, {"", "inf", "inf", "inf"}},
        {VECTOR_ADD, DTYPE_INT8, {"127", "1", "-128", "127"}},
        {VECTOR_SUB, DTYPE_UINT8, {"1", "2", "255", "0"}},
        {VECTOR_MUL, DTYPE_UINT16, {"65535", "65535", "1", "65535"}},
        {VECTOR_MUL, DTYPE_INT32, {"46341", "-46341", "2147479015", "-2147483648"}},
        {VECTOR_ABS, DTYPE_INT16, {"-32768", "", "-32768", "32767"}},
        {VECTOR_ADD, DTYPE_INT64, {HIGHEST_64, "1", LOWEST_64, HIGHEST_64}},
        {VECTOR_SUB, DTYPE_INT64, {LOWEST_64, "1", HIGHEST_64, LOWEST_64}},
        {VECTOR_MUL, DTYPE_INT64, {LOWEST_64, "-1", LOWEST_64, HIGHEST_64}},
        {VECTOR_ABS, DTYPE_INT64, {LOWEST_64, "", LOWEST_64, HIGHEST_64}},
        {VECTOR_ADD, DTYPE_UINT64, {HIGHEST_U64, "2", "1", HIGHEST_U64}},
        {VECTOR_MUL, DTYPE_UINT64, {HIGHEST_U64, HIGHEST_U64, "1", HIGHEST_U64}},
        {VECTOR_MAX, DTYPE_UINT64, {HIGHEST_U64, "1", HIGHEST_U64, HIGHEST_U64}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect((VectorSpec){.operation = rows[i].operation, .dtype = rows[i].dtype}, rows[i].known);
    }
}

static void casts_round_in_every_mode(void **state)
{
    (void)state;
    static const struct {
        DType from, to;
        const char *number, *results[ROUNDING_COUNT]; /* even, away, down, up, to zero, to odd */
    } rows[] = {
        {DTYPE_FLOAT16, DTYPE_INT8, "2.5", {"2", "3", "2", "3", "2", "3"}},
        {DTYPE_FLOAT16, DTYPE_INT8, "-1.5", {"-2", "-2", "-2", "-1", "-1", "-1"}},
        {DTYPE_FLOAT16, DTYPE_UINT8, "6e-8", {"0", "0", "0", "1", "0", "1"}},
        {DTYPE_FLOAT32, DTYPE_INT32, "0.49999997", {"0", "0", "0", "1", "0", "1"}},
        {DTYPE_FLOAT32,
         DTYPE_INT32,
         "8388609",
         {"8388609", "8388609", "8388609", "8388609", "8388609", "8388609"}},
        {DTYPE_FLOAT32, DTYPE_FLOAT32, "-0.5", {"-0.0", "-1", "-1", "-0.0", "-0.0", "-1"}},
        {DTYPE_FLOAT32, DTYPE_FLOAT16, "2049", {"2048", "2050", "2048", "2050", "2048", "2050"}},
        {DTYPE_FLOAT32, DTYPE_BFLOAT16, "-259", {"-260", "-260", "-260", "-258", "-258", "-258"}},
        {DTYPE_INT16, DTYPE_FLOAT16, "4097", {"4096", "4096", "4096", "4100", "4096", "4100"}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VectorSpec spec = {.operation = VECTOR_CAST, .dtype = rows[i].from, .to = rows[i].to};
        for (spec.rounding = 0; spec.rounding < ROUNDING_COUNT; spec.rounding++) {
            const char *result = rows[i].results[spec.rounding];
            expect(spec, (Case){rows[i].number, "", result, result});
        }
    }
}

static void casts_keep_to_the_range(void **state)
{
    (void)state;
    static const struct {
        DType from, to;
        Case known;
    } rows[] = {
        {DTYPE_FLOAT16, DTYPE_UINT8, {"-3", "", "0", "0"}},
        {DTYPE_FLOAT16, DTYPE_UINT8, {"inf", "", "255", "255"}},
        {DTYPE_FLOAT16, DTYPE_INT8, {"nan", "", "0", "0"}},
        {DTYPE_FLOAT16, DTYPE_FLOAT32, {"inf", "", "inf", "inf"}},
        {DTYPE_FLOAT32, DTYPE_FLOAT16, {"-65520", "", "-inf", "-65504"}},
        {DTYPE_FLOAT32, DTYPE_BFLOAT16, {"nan", "", "nan", "0"}},
        {DTYPE_FLOAT32, DTYPE_INT32, {"2147483648", "", "2147483647", "2147483647"}},
        {DTYPE_FLOAT32, DTYPE_INT64, {"-1e30", "", LOWEST_64, LOWEST_64}},
        {DTYPE_INT32, DTYPE_INT16, {"-40000", "", "-32768", "-32768"}},
        {DTYPE_INT64, DTYPE_INT32, {"4294967296", "", "2147483647", "2147483647"}},
        /* 2^60 + 2^36 + 1, which a double would round to a tie */
        {DTYPE_INT64, DTYPE_FLOAT32, {"1152921573326323713", "", "1.15292164e18", "1.15292164e18"}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect((VectorSpec){.operation = VECTOR_CAST, .dtype = rows[i].from, .to = rows[i].to},
               rows[i].known);
    }
}

static void compare_and_test_differ_only_on_nan(void **state)
{
    (void)state;
    static const struct {
        DType dtype;
        const char *a, *b, *compare, *test; /* <=, >=, <, >, ==, != */
    } rows[] = {
        {DTYPE_FLOAT16, "-0.0", "0", "110010", "110010"},
        {DTYPE_BFLOAT16, "-2", "-1", "101001", "101001"},
        {DTYPE_FLOAT32, "nan", "nan", "000000", "000001"},
        {DTYPE_UINT8, "200", "100", "010101", "010101"},
        {DTYPE_INT64, "9223372036854775806", HIGHEST_64, "101001", "101001"},
        {DTYPE_UINT64, HIGHEST_U64, "1", "010101", "010101"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (Operator op = 0; op < OP_COMPARISON_COUNT; op++) {
            const char compare[] = {rows[i].compare[op], 0}, test[] = {rows[i].test[op], 0};
            expect(
                (VectorSpec){.operation = VECTOR_COMPARE, .dtype = rows[i].dtype, .relation = op},
                (Case){rows[i].a, rows[i].b, compare, compare});
            expect((VectorSpec){.operation = VECTOR_TEST, .dtype = rows[i].dtype, .relation = op},
                   (Case){rows[i].a, rows[i].b, test, test});
            expect((VectorSpec){.operation = VECTOR_COMPARE,
                                .dtype = rows[i].dtype,
                                .relation = op,
                                .nan_is_unequal = true},
                   (Case){rows[i].a, rows[i].b, test, test});
        }
    }
}

static void select_takes_a_where_the_bit_is_set(void **state)
{
    (void)state;
    const uint16_t a[] = {1, 2, 0xFFFF}, b[] = {4, 0x7C00, 6}, expected[] = {1, 0x7C00, 0xFFFF};
    VectorSpec spec = {.operation = VECTOR_SELECT, .dtype = DTYPE_FLOAT16, .saturate = true};
    uint16_t dst[COUNT_OF(a)];
    simd_find(ISA_PORTABLE, &spec)(&spec, &(VectorData){dst, a, b, &(uint8_t){5}, COUNT_OF(a)});
    assert_memory_equal(dst, expected, sizeof dst);
}

/* From a name such as Add, Adds or Compare:LE. */
static VectorSpec spec_named(const char *name)
{
    static const char *const names[] = {
        [VECTOR_ADD] = "Add", [VECTOR_SUB] = "Sub", [VECTOR_MUL] = "Mul",   [VECTOR_MAX] = "Max",
        [VECTOR_MIN] = "Min", [VECTOR_ABS] = "Abs", [VECTOR_RELU] = "Relu",
    };
    for (VectorOperation operation = 0; operation < COUNT_OF(names); operation++) {
        if (strncmp(name, names[operation], strlen(names[operation])) == 0) {
            return (VectorSpec){.operation = operation};
        }
    }
    const char *mode = strchr(name, ':');
    Operator op = 0;
    while (!mode || strcmp(mode + 1, compare_mode_name(op)) != 0) {
        require(++op < OP_COMPARISON_COUNT, "%s is not known", name);
    }
    return (VectorSpec){.operation = VECTOR_COMPARE, .relation = op};
}

static void published_boundary_values_come_out(void **state)
{
    (void)state;
    Table table;
    size_t rows = 0;
    for (table_open(&table, "boundary-values.csv"); table_next(&table); rows++) {
        char **cells = table.cells;
        VectorSpec spec = spec_named(cells[0]);
        assert_true(dtype_find(cells[1], &spec.dtype));
        expect(spec, (Case){cells[2], cells[3], cells[4], cells[5]});
    }
    assert_true(rows > 0);
}

static size_t count_vector_steps(const Library *recipes, const Target *target, const char *method)
{
    Program program;
    Sequence machine;
    Method chosen;
    Error error;
    if (!library_lower(recipes, target, method, &program, &chosen, &error)) {
        return 0;
    }
    machine_bind(&machine, &program, target_value_rules(target));
    for (int i = 0; i < program.instruction_count; i++) {
        const VectorSpec *spec = &machine.steps[i].spec;
        require(machine.steps[i].run != simd_find(ISA_PORTABLE, spec),
                "%s %s: no vector code for operation %d from %s to %s, rounding %d", method,
                operator_name(target->op), spec->operation, dtype_name(spec->dtype),
                dtype_name(spec->to), spec->rounding);
    }
    return (size_t)program.instruction_count;
}

static void built_in_recipes_never_fall_back(void **state)
{
    const World *world = *state;
    size_t method_count = 0, steps = 0;
    const Name *methods = library_methods(world->recipes, &method_count);
    for (size_t i = 0; i < 2 * COUNT_OF(family_chips); i++) {
        Chip chip = chip_named(world, family_chips[i / 2]);
        for (unsigned j = 0; j < OP_COUNT * DTYPE_INPUT_COUNT; j++) {
            Target target = {&chip, j % OP_COUNT, j / OP_COUNT, i % 2};
            for (size_t k = 0; k < method_count; k++) {
                steps += count_vector_steps(world->recipes, &target, methods[k].name);
            }
        }
    }
    assert_true(steps > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_rounds_wraps_and_saturates),
        cmocka_unit_test(casts_round_in_every_mode),
        cmocka_unit_test(casts_keep_to_the_range),
        cmocka_unit_test(compare_and_test_differ_only_on_nan),
        cmocka_unit_test(select_takes_a_where_the_bit_is_set),
        cmocka_unit_test(published_boundary_values_come_out),
        cmocka_unit_test(built_in_recipes_never_fall_back),
    };
    return cmocka_run_group_tests(tests, load_world, unload_world);
}
