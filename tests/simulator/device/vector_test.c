/* Runs each vector instruction on a[i] = i and b[i] = 200 - i % 100, with dst[i] = 7 before. */
#include "support/table.h"

#include "support/launch.h"
#include "vector_bench.h"

#define F16 DTYPE_FLOAT16
#define F32 DTYPE_FLOAT32
#define I16 DTYPE_INT16
#define I32 DTYPE_INT32

enum {
    BEFORE = 7
};

typedef struct {
    const char *name;
    TsKernelEntry *kernel;
    DType dtype, source;
    double (*expected)(int i, double a, double b);
} Example;

typedef struct {
    Bits dst[BENCH_LENGTH], a[BENCH_LENGTH], b[BENCH_LENGTH];
    int32_t number;
    TestLaunch launch;
} Bench;

static double b_at(int i)
{
    return 200 - i % 100;
}

static Bits bits_of(double number, DType dtype)
{
    return dtype_is_float(dtype) ? value_round(number, dtype, ROUND_NEAREST_EVEN)
                                 : (Bits)(int64_t)number & value_mask(dtype);
}

static Bench *prepare(TsKernelEntry *kernel, DType dtype, DType source, int32_t number)
{
    static Bench bench;
    size_t size = dtype_size(dtype), source_size = dtype_size(source);
    for (int i = 0; i < BENCH_LENGTH; i++) {
        value_store(bench.dst, i, size, bits_of(BEFORE, dtype));
        value_store(bench.a, i, source_size, bits_of(i, source));
        value_store(bench.b, i, source_size, bits_of(b_at(i), source));
    }
    bench.number = number;
    bench.launch = (TestLaunch){
        kernel, .regions = {{REGION_FILLED_OUTPUT, dtype, bench.dst, BENCH_LENGTH * size},
                            {REGION_INPUT, source, bench.a, BENCH_LENGTH * source_size},
                            {REGION_INPUT, source, bench.b, BENCH_LENGTH * source_size},
                            {REGION_INPUT, I32, &bench.number, sizeof bench.number}}};
    return &bench;
}

static double result_at(const Bench *bench, int i)
{
    DType dtype = bench->launch.regions[0].dtype;
    return value_to_double(value_load(bench->dst, i, dtype_size(dtype)), dtype);
}

/* X(kernel, type of dst, type of the sources, the value of dst[i]) */
/* clang-format off */
#define COUNT_EXAMPLES(X)                                           \
    X(add,                 F32, F32, a + b)                         \
    X(divide,              F16, F16, a / b)                         \
    X(logarithm,           F32, F32, b)                             \
    X(root,                F16, F16, b)                             \
    X(scale,               F16, F16, 2 * a + 1)                     \
    X(axpy,                F32, F16, 3 * a + BEFORE)                \
    X(invert_root,         F32, F32, sqrt(b))                       \
    X(leak,                F16, F16, fmax(a - b, (a - b) / 4))      \
    X(scale_by_element,    F16, F16, 3 * a)                         \
    X(fused,               F32, F32, a * BEFORE + b)                \
    X(sub_relu_cast,       F16, F32, fmax(a - b, 0))                \
    X(sign_extend,         I16, I16, a < 128 ? a : a - 256)         \
    X(and_not,             I16, I16, i & ~(int)b)                   \
    X(round_down_quarters, I32, F32, floor(-a / 4))                 \
    X(dequantise,          F16, I32, a / 2)                         \
    X(choose,              F16, F16, fmin(a, b))                    \
    X(choose_scalar,       F32, F32, a >= 70 ? a : 5)               \
    X(reuse_mask,          F32, F32, i % 64 < 10 ? a : b)           \
    X(count_in_mask,       F32, F32, a + b)                         \
    X(reverse,             F32, F32, 255 - a)

#define WHOLE_EXAMPLES(X)                                                                           \
    X(add_odd_lanes,        F16, F16, i % 2 ? a + b : BEFORE)                                       \
    X(add_strided,          F32, F32, i < 128 ? 2 * i - i % 8 + b_at(i / 64 * 8 + i % 8) : BEFORE)  \
    X(use_operators,        F32, F32, a > b ? a * b : 0)                                            \
    X(use_compare_register, F32, F32, i < 64 ? fmax(a, b) : BEFORE)                                 \
    X(sum_repeats,          F32, F32, i < 4 ? 640 * i + 45 : BEFORE)                                \
    X(max_blocks,           F16, F16, i < 16 ? 16 * i + 15 : BEFORE)                                \
    X(sum_pairs,            F32, F32, i < 128 ? 4 * i + 1 : BEFORE)                                 \
    X(keep_odd,             F32, F32, i < 128 ? 2 * i + 1 : i == 128 ? 128 : BEFORE)                \
    X(or_words,             I32, I32, i | (int)b)                                                   \
    X(transpose_floats,     F32, F32, (i & 128) + i % 16 * 8 + (i >> 4 & 7))                        \
    X(reverse_blocks,       F32, F32, 248 - i + 2 * (i % 8))                                        \
    X(widen_in_repeats,     F32, F16, i % 64 < 60 ? a : BEFORE)                                     \
    X(add_up_rows,          F32, F32, i < 64 ? BEFORE + 4 * a + 384 : BEFORE)                       \
    X(spread,               F32, F32, floor(a / 8))                                                 \
    X(transpose,            F16, F16, i % 16 * 16 + floor(a / 16))
/* clang-format on */

#define DECLARE_EXAMPLE(kernel, dtype, source, value)                                              \
    TsKernelEntry kernel;                                                                          \
    static double kernel##_gives(int i, double a, double b)                                        \
    {                                                                                              \
        (void)i, (void)a, (void)b;                                                                 \
        return value;                                                                              \
    }
#define EXAMPLE_ROW(kernel, dtype, source, value) {#kernel, kernel, dtype, source, kernel##_gives},
COUNT_EXAMPLES(DECLARE_EXAMPLE)
WHOLE_EXAMPLES(DECLARE_EXAMPLE)

TsKernelEntry sum, sum_halves, find_maximum, compare_some, add_bytes, cast_without_mode,
    cast_without_scale, repeat_too_often, scatter, boundary_half, boundary_float, boundary_int16,
    boundary_int32;

static void check_example(const Example *example, int count)
{
    Bench *bench = prepare(example->kernel, example->dtype, example->source, count);
    test_launch_cleanly(&bench->launch);
    for (int i = 0; i < BENCH_LENGTH; i++) {
        double exact = i < count ? example->expected(i, i, b_at(i)) : BEFORE;
        double expected = value_to_double(bits_of(exact, example->dtype), example->dtype);
        require(fabs(result_at(bench, i) - expected) <= 1e-6 * fabs(expected),
                "%s on %d elements: dst[%d] is %g, not %g", example->name, count, i,
                result_at(bench, i), expected);
    }
}

static void count_forms_write_their_count_and_no_more(void **state)
{
    (void)state;
    static const Example examples[] = {COUNT_EXAMPLES(EXAMPLE_ROW)};
    static const int counts[] = {0, 1, 63, 64, 65, 128, 129, 256};
    for (size_t i = 0; i < COUNT_OF(examples) * COUNT_OF(counts); i++) {
        check_example(&examples[i / COUNT_OF(counts)], counts[i % COUNT_OF(counts)]);
    }
}

static void masks_and_strides_choose_the_elements(void **state)
{
    (void)state;
    static const Example examples[] = {WHOLE_EXAMPLES(EXAMPLE_ROW)};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        check_example(&examples[i], BENCH_LENGTH);
    }
}

static const Bench *run_cleanly(const char *chip, TsKernelEntry *kernel, DType dtype, int32_t count)
{
    Bench *bench = prepare(kernel, dtype, dtype, count);
    bench->launch.chip = chip;
    test_launch_cleanly(&bench->launch);
    return bench;
}

static void reductions_cover_their_count(void **state)
{
    (void)state;
    static const char *const chips[] = {"Ascend910B1", "Ascend310B1"};
    static const int counts[] = {1, 63, 64, 65, 200, 256};
    for (size_t i = 0; i < COUNT_OF(chips) * COUNT_OF(counts); i++) {
        int count = counts[i / 2];
        const Bench *bench = run_cleanly(chips[i % 2], sum, F32, count);
        assert_near(result_at(bench, 0), count * (count - 1) / 2.0, 0);
        assert_near(result_at(bench, 1), result_at(bench, 0), 0);
        bench = run_cleanly(chips[i % 2], find_maximum, F32, count);
        assert_near(result_at(bench, 0), count > 70 ? 999 : count - 1, 0);
        assert_near(result_at(bench, 1), count > 70 ? 70 : count - 1, 0);
    }
}

/* (2048 + 1) + (1 + 1) is 2050 in half. Adding in order gives 2048, and exactly gives 2052. */
static void a_sum_adds_neighbours_in_pairs(void **state)
{
    (void)state;
    assert_near(result_at(run_cleanly(NULL, sum_halves, F16, 4), 0), 2050, 0);
}

static void compare_treats_a_short_repeat_as_the_family_does(void **state)
{
    (void)state;
    Bench *bench = prepare(compare_some, DTYPE_UINT8, F32, 76);
    test_launch(&bench->launch);
    assert_memory_equal(bench->dst, "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\7\7\7", 11);
    assert_contains(bench->launch.findings.items[0].message, "the last 12 of these 76");

    bench = prepare(compare_some, DTYPE_UINT8, F32, 76);
    bench->launch.chip = "Ascend310B1";
    test_launch_cleanly(&bench->launch);
    assert_memory_equal(bench->dst, "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x0F\0\0\0\0\0\0\7", 17);
}

static void what_the_chip_lacks_is_an_error(void **state)
{
    (void)state;
    static const struct {
        TsKernelEntry *kernel;
        DType dtype, source;
        const char *words;
    } cases[] = {
        {add_bytes, DTYPE_INT8, DTYPE_INT8, "Add does not take int8_t"},
        {cast_without_mode, I32, F32, "does not have the mode CAST_NONE"},
        {cast_without_scale, F16, I32, "Call SetDeqScale first"},
        {repeat_too_often, F32, F32, "256 repeats"},
        {scatter, F32, F32, "does not have Scatter"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestLaunch *launch = &prepare(cases[i].kernel, cases[i].dtype, cases[i].source, 64)->launch;
        test_launch(launch);
        const OperatorFinding *finding =
            operator_findings_find(&launch->findings, FAULT_ILLEGAL_ON_CHIP);
        require(finding && finding->severity == SEVERITY_ERROR, "No error says %s", cases[i].words);
        assert_contains(finding->message, cases[i].words);
        assert_contains(finding->at.file, "vector_kernels.cpp");
    }
}

static Bits parsed(const char *text, DType dtype)
{
    Error error;
    Bits bits = 0;
    assert_ok(!*text || value_parse(text, dtype, "value", &bits, &error));
    return bits;
}

/* Huawei lists these for A2. Of a chip that always saturates, only the floats are known. */
static void check_boundary_values(const char *chip, bool saturates)
{
#define BOUNDARY_NAME(name, ...) name,
    static const char *const names[] = {BOUNDARY_INSTRUCTIONS(BOUNDARY_NAME)};
    static TsKernelEntry *const kernels[DTYPE_COUNT] = {[F16] = boundary_half,
                                                        [F32] = boundary_float,
                                                        [I16] = boundary_int16,
                                                        [I32] = boundary_int32};
    Table table;
    size_t rows = 0;
    for (table_open(&table, "boundary-values.csv"); table_next(&table); rows++) {
        char **cells = table.cells;
        DType dtype = DTYPE_COUNT;
        int32_t number = 0;
        while (strcmp(names[number], cells[0]) != 0) {
            require((size_t)++number < COUNT_OF(names), "No kernel runs %s", cells[0]);
        }
        require(dtype_find(cells[1], &dtype), "No type is called %s", cells[1]);
        if (saturates && !dtype_is_float(dtype)) {
            continue;
        }
        const char *listed = cells[saturates ? 5 : 4];
        Bench *bench = prepare(kernels[dtype], dtype, dtype, number);
        bench->launch.chip = chip;
        bench->a[0] = parsed(cells[2], dtype);
        bench->b[0] = parsed(cells[3], dtype);
        test_launch_cleanly(&bench->launch);
        double got = result_at(bench, 0), expected = value_to_double(parsed(listed, dtype), dtype);
        require(got == expected || (isnan(got) && isnan(expected)),
                "On %s, %s(%s, %s) in %s is %g, not %s", chip, cells[0], cells[2], cells[3],
                cells[1], got, listed);
    }
    assert_true(rows > 0);
}

static void boundary_values_are_as_huawei_lists_them(void **state)
{
    (void)state;
    check_boundary_values("Ascend910B1", false);
    check_boundary_values("Ascend310P3", true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(count_forms_write_their_count_and_no_more),
        cmocka_unit_test(masks_and_strides_choose_the_elements),
        cmocka_unit_test(reductions_cover_their_count),
        cmocka_unit_test(a_sum_adds_neighbours_in_pairs),
        cmocka_unit_test(compare_treats_a_short_repeat_as_the_family_does),
        cmocka_unit_test(what_the_chip_lacks_is_an_error),
        cmocka_unit_test(boundary_values_are_as_huawei_lists_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
