/* Runs the worked examples of Huawei's reference on a chip of each generation. */
#include <stdio.h>

#include "support/test.h"

#include "support/launch.h"
#include "worked_examples.h"

enum {
    ON_910 = 1,
    ON_310P = 2,
    ON_310B = 4,
    ON_A2 = 8,
    ON_950 = 16,
    OLD = ON_910 | ON_310P,
    ALL_CHIPS = 2 * ON_950 - 1,
    BEFORE_950 = ALL_CHIPS - ON_950,
};

static const char *const chips[] = {"Ascend910A", "Ascend310P3", "Ascend310B1", "Ascend910B1",
                                    "Ascend950PR_9579"};

#define DTYPE_OF_half DTYPE_FLOAT16
#define DTYPE_OF_float DTYPE_FLOAT32
#define DTYPE_OF_int8_t DTYPE_INT8
#define DTYPE_OF_uint8_t DTYPE_UINT8
#define DTYPE_OF_int16_t DTYPE_INT16
#define DTYPE_OF_uint16_t DTYPE_UINT16
#define DTYPE_OF_int32_t DTYPE_INT32
#define DTYPE_OF_uint32_t DTYPE_UINT32

typedef struct {
    const char *name;
    TsKernelEntry *kernel;
    DType dtype, source;
    unsigned chips;
    const char *before, *a, *b, *after;
} Example;

#define DECLARE_KERNEL(name, ...) TsKernelEntry example_##name;
#define EXAMPLE_ROW(name, T, Source, chips, before, a, b, after, ...)                              \
    {#name, example_##name, DTYPE_OF_##T, DTYPE_OF_##Source, chips, before, a, b, after},
WORKED_EXAMPLES(DECLARE_KERNEL)
FAMILY_EXAMPLES(DECLARE_KERNEL)
TsKernelEntry copy_to_nz, copy_from_nz, spill;

/* Gives the number of values. One that is not checked is NaN. */
static size_t expand(const char *list, double values[BENCH_LENGTH])
{
    size_t count = 0;
    char word[32];
    for (int length = 0; sscanf(list, "%31s%n", word, &length) == 1; list += length) {
        const char *range = strstr(word, ".."), *times = strchr(word, '*');
        double first = *word == '_' ? NAN : strtod(word, NULL);
        double span = range ? strtod(range + 2, NULL) - first : 0;
        long total = times ? strtol(times + 1, NULL, 10) : lround(fabs(span)) + 1;
        for (long i = 0; i < total; i++) {
            assert_true(count < BENCH_LENGTH);
            values[count++] = range ? first + copysign((double)i, span) : first;
        }
    }
    return count;
}

static Bits bits_of(double number, DType dtype)
{
    return dtype_is_float(dtype) ? value_round(number, dtype, ROUND_NEAREST_EVEN)
                                 : (Bits)(int64_t)number & value_mask(dtype);
}

static TestRegion region_of(RegionRole role, DType dtype, const char *list, Bits *bytes)
{
    double values[BENCH_LENGTH] = {0};
    expand(list, values);
    for (size_t i = 0; i < BENCH_LENGTH; i++) {
        value_store(bytes, i, dtype_size(dtype), bits_of(values[i], dtype));
    }
    return (TestRegion){role, dtype, bytes, (size_t)BENCH_LENGTH * dtype_size(dtype)};
}

static TestLaunch *launch_example(const Example *example, const char *chip)
{
    static Bits dst[BENCH_LENGTH], a[BENCH_LENGTH], b[BENCH_LENGTH];
    static int32_t number[1];
    static TestLaunch launch;
    launch = (TestLaunch){
        example->kernel, chip,
        .regions = {region_of(REGION_FILLED_OUTPUT, example->dtype, example->before, dst),
                    region_of(REGION_INPUT, example->source, example->a, a),
                    region_of(REGION_INPUT, example->source, example->b, b),
                    INPUT_REGION(DTYPE_INT32, number)}};
    test_launch(&launch);
    return &launch;
}

/* These two print what is wrong, so that one run shows every example that differs. */
static bool gives_its_output(const Example *example, const char *chip)
{
    const TestLaunch *launch = launch_example(example, chip);
    if (launch->findings.count > 0) {
        print_error("%s on %s: %s\n", example->name, chip, launch->findings.items[0].message);
        return false;
    }
    double expected[BENCH_LENGTH];
    DType dtype = example->dtype;
    size_t count = expand(example->after, expected);
    for (size_t i = 0; i < count; i++) {
        Bits got = value_load(launch->regions[0].bytes, i, dtype_size(dtype));
        if (!isnan(expected[i]) && got != bits_of(expected[i], dtype)) {
            print_error("%s on %s: dst[%zu] is %g, not %g\n", example->name, chip, i,
                        value_to_double(got, dtype), expected[i]);
            return false;
        }
    }
    return launch->finished;
}

static bool is_refused(const Example *example, const char *chip)
{
    if (!operator_findings_find(&launch_example(example, chip)->findings, FAULT_ILLEGAL_ON_CHIP)) {
        print_error("%s is not refused on %s\n", example->name, chip);
        return false;
    }
    return true;
}

static void each_chip_gives_the_output_or_lacks_the_instruction(void **state)
{
    (void)state;
    static const Example examples[] = {WORKED_EXAMPLES(EXAMPLE_ROW)};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        for (size_t chip = 0; chip < COUNT_OF(chips); chip++) {
            bool lacks = examples[i].chips >> chip & 1;
            wrong += !(lacks ? is_refused : gives_its_output)(&examples[i], chips[chip]);
        }
    }
    assert_int_equal(wrong, 0);
}

static void families_differ_as_the_reference_says(void **state)
{
    (void)state;
    static const Example examples[] = {FAMILY_EXAMPLES(EXAMPLE_ROW)};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        for (size_t chip = 0; chip < COUNT_OF(chips); chip++) {
            wrong +=
                (examples[i].chips >> chip & 1) && !gives_its_output(&examples[i], chips[chip]);
        }
    }
    assert_int_equal(wrong, 0);
}

static void nz_copies_and_spills_are_not_modelled(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        TsKernelEntry *kernel;
    } cases[] = {
        {"Nd2NzParams", copy_to_nz}, {"Nz2NdParamsFull", copy_from_nz}, {"InitSpmBuffer", spill}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Example example = {
            cases[i].name, cases[i].kernel, DTYPE_FLOAT16, DTYPE_FLOAT16, 0, "", "", "", ""};
        const OperatorFinding *finding =
            operator_findings_find(&launch_example(&example, NULL)->findings, FAULT_NOT_MODELLED);
        assert_non_null(finding);
        assert_contains(finding->message, cases[i].name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_chip_gives_the_output_or_lacks_the_instruction),
        cmocka_unit_test(families_differ_as_the_reference_says),
        cmocka_unit_test(nz_copies_and_spills_are_not_modelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
