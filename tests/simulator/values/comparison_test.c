#include "simulator/values/comparison.h"

#include <stdio.h>

#include "core/tensor/generate.h"
#include "simulator/values/differences.h"
#include "support/values.h"

static void assert_finding(const Trial *trial, size_t index, Cause cause, Severity severity,
                           const char *part)
{
    const OperatorFinding *finding = &trial->findings.items[index];
    assert_in_range(index + 1, 1, trial->findings.count);
    assert_contains(finding->message, part);
    assert_int_equal(finding->code, FAULT_WRONG_RESULT);
    assert_int_equal(finding->kind, cause);
    assert_int_equal(finding->severity, severity);
}

static Trial *binary(const char *name, const char *dtype, const char *x, const char *y)
{
    char parameters[128];
    snprintf(parameters, sizeof parameters, "x %s, y %s -> z %s", dtype, dtype, dtype);
    Trial *trial = trial_create(name, parameters);
    trial_set(trial, 0, NULL, x);
    trial_set(trial, 1, NULL, y);
    return trial;
}

static Trial *with_expected(const char *shape, const char *x, const char *expected)
{
    Trial *trial = trial_create("Any", "x float32 -> y float32");
    trial_set(trial, 0, shape, x);
    trial->expected[1] = tensor_of(DTYPE_FLOAT32, shape, expected);
    return trial;
}

static void a_wrong_comparison_names_its_most_ordinary_inputs(void **state)
{
    (void)state;
    Trial *trial = trial_create("LessEqual", "x1 float32, x2 float32 -> y bool");
    trial_set(trial, 0, NULL, "1e-40 3 nan 3e38 1 7");
    trial_set(trial, 1, NULL, "0 2 1 inf inf 7");
    assert_int_equal(trial_judge(trial, "0 0 0 1 1 1"), 0);
    assert_int_equal(trial->findings.unchecked_count, 0);
    assert_int_equal(trial_judge(trial, "1 1 1 0 0 1"), 2);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR,
                   "y differs from the exact answer in 2 of 6 elements. For x1 = 3, x2 = 2, "
                   "element 1 is 1, and should be 0. The first is element 0, and the last is 1.");
    assert_finding(trial, 1, CAUSE_NOT_FINITE, SEVERITY_ERROR,
                   "For x1 = 1, x2 = inf, element 4 is 0, and should be 1.");
    trial_free(trial);
}

/* The number of findings for products that were worked out in float32 and then narrowed. */
static size_t judge_narrowing(Trial *trial, Rounding rounding)
{
    Error error;
    DType dtype = trial->inputs[0].dtype;
    Tensor got = {0};
    assert_ok(tensor_create(dtype, &trial->inputs[0].shape, &got, &error));
    for (uint64_t i = 0; i < shape_elements(&got.shape); i++) {
        float product =
            (float)(element_number(&trial->inputs[0], i) * element_number(&trial->inputs[1], i));
        value_store(got.data, i, 2, value_round(product, dtype, rounding));
    }
    memset(&trial->findings, 0, sizeof trial->findings);
    compare_output(&(Comparison){.kind = REFERENCE_ARITHMETIC,
                                 .signature = &trial->signature,
                                 .a_case = &trial->a_case,
                                 .output = 2,
                                 .inputs = trial->inputs,
                                 .got = &got,
                                 .expected = &trial->expected[2]},
                   &trial->findings);
    tensor_free(&got);
    return trial->findings.count;
}

static void a_product_must_be_rounded_to_a_nearest_value(void **state)
{
    (void)state;
    static const char *const dtypes[] = {"float16", "bfloat16"};
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        Trial *trial = binary("Mul", dtypes[i], "0", "0");
        for (size_t input = 0; input < 2; input++) {
            trial_set(trial, input, "100000", "0");
            Generator generator = generator_default(trial->inputs[input].dtype, input);
            generator.edge_share = 0.2;
            tensor_generate(&trial->inputs[input], &generator, NULL);
        }
        assert_int_equal(trial_ask(trial), ORACLE_ANSWERED);
        assert_int_equal(judge_narrowing(trial, ROUND_NEAREST_EVEN), 0);
        assert_int_equal(judge_narrowing(trial, ROUND_NEAREST_AWAY), 0);
        assert_int_not_equal(judge_narrowing(trial, ROUND_UP), 0);
        assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, ", y = ");
        assert_contains(trial->findings.items[0].fix, "CAST_RINT");
        trial_free(trial);
    }
}

static void arithmetic_on_special_values_is_at_most_a_warning(void **state)
{
    (void)state;
    Trial *trial = binary("Maximum", "float16", "-0.0 nan 6e-8 inf", "0 1 0 1");
    assert_int_equal(trial_judge(trial, "-0.0 nan 6e-8 inf"), 0);
    assert_int_equal(trial_judge(trial, "0 1 0 inf"), 2);
    assert_finding(trial, 0, CAUSE_NOT_FINITE, SEVERITY_WARNING, "x = nan, y = 1");
    assert_finding(trial, 1, CAUSE_EXTREME, SEVERITY_WARNING, "element 2 is 0");
    trial_saturate(trial);
    assert_int_equal(trial_judge(trial, "0 0 6e-8 65504"), 0);
    assert_int_equal(trial_judge(trial, "0 nan 6e-8 inf"), 0);
    assert_int_equal(trial_judge(trial, "nan nan 6e-8 inf"), 0);
    trial_free(trial);

    trial = binary("Add", "float32", "1", "2");
    assert_int_equal(trial_judge(trial, "nan"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "is nan, and should be 3");
    trial_free(trial);
}

static void an_integer_that_does_not_fit_may_wrap_or_clamp(void **state)
{
    (void)state;
    Trial *trial = binary("Add", "int8", "100 -100 1", "100 -100 2");
    assert_int_equal(trial_judge(trial, "-56 56 3"), 0);
    assert_int_equal(trial_judge(trial, "127 -128 3"), 1);
    assert_finding(trial, 0, CAUSE_CLAMPED, SEVERITY_WARNING, "in 2 of 3 elements");
    assert_int_equal(trial_judge(trial, "-128 0 127"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "in 3 of 3 elements");
    trial_saturate(trial);
    assert_int_equal(trial_judge(trial, "127 56 3"), 0);
    trial_free(trial);

    trial = binary("Add", "int64", "9007199254740992", "1");
    assert_int_equal(trial_judge(trial, "9007199254740992"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "should be 9007199254740993");
    trial_free(trial);

    trial = binary("Add", "int8", "1", "2");
    trial->tolerances.of[DTYPE_INT8] = (Tolerance){true, 1, 0};
    assert_int_equal(trial_judge(trial, "4"), 0);
    assert_int_equal(trial_judge(trial, "5"), 1);
    trial_free(trial);
}

static void a_golden_file_is_held_to_the_tolerance(void **state)
{
    (void)state;
    Trial *trial = with_expected(NULL, "1 2 3", "86 nan 0");
    assert_int_equal(trial_compare(trial, REFERENCE_FILE, "86.005 nan 0.00005"), 0);
    assert_contains(trial->findings.unchecked[0], "an absolute and a relative tolerance of 0.0001");
    assert_int_equal(trial_compare(trial, REFERENCE_FILE, "87 1 0"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR,
                   "y differs from its golden file in 2 of 3 elements. Element 0 is 87, and should "
                   "be 86. Element 1 is 1, and should be nan.");
    trial->tolerances.of[DTYPE_FLOAT32] = (Tolerance){true, 1, 0};
    assert_int_equal(trial_compare(trial, REFERENCE_FILE, "87 nan -1"), 0);
    assert_contains(trial->findings.unchecked[0],
                    "absolute tolerance of 1 and a relative one of 0");
    trial_free(trial);
}

static void slight_misses_are_an_error_only_if_they_are_common(void **state)
{
    (void)state;
    Trial *trial = with_expected("8", "1", "1");
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1.001"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_WARNING, "in 8 of 8");
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1.001 1.001 1.25"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "Element 2 is 1.25");
    trial->tolerances.of[DTYPE_FLOAT32] = (Tolerance){true, 1e-4, 1e-4};
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1.001"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "in 8 of 8");
    trial_free(trial);

    trial = with_expected("64", "1", "1");
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1.001 1"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "in 32 of 64");
    trial_free(trial);
}

static void zeros_do_not_pass_for_many_small_values(void **state)
{
    (void)state;
    Trial *trial = with_expected("20000", "1", "3e-5 7e-5");
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "3.001e-5 6.999e-5"), 0);
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "0"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "in 20000 of 20000");
    trial_free(trial);

    trial = with_expected("20000", "1", "1e-17");
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1e-7 0"), 0);
    trial_free(trial);
}

static void another_core_count_may_round_differently(void **state)
{
    (void)state;
    Trial *trial = with_expected("64", "100", "5000 0");
    assert_int_equal(trial_compare(trial, REFERENCE_OTHER_CORES, "5001 0.01"), 0);
    assert_int_equal(trial_compare(trial, REFERENCE_OTHER_CORES, "5000 70"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "Element 1 changes from 70 to 0.");
    trial_free(trial);
}

static void overflow_is_an_error_only_within_a_stated_range(void **state)
{
    (void)state;
    Trial *trial = with_expected(NULL, "1 100", "1 1");
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1 nan"), 1);
    assert_finding(trial, 0, CAUSE_EXTREME, SEVERITY_WARNING, "very large or very small");
    trial->ranges[0] = (ValueRange){true, -100, 100};
    assert_int_equal(trial_compare(trial, REFERENCE_NUMPY, "1 nan"), 1);
    assert_finding(trial, 0, CAUSE_ORDINARY, SEVERITY_ERROR, "Element 1 is nan");
    trial_free(trial);
}

static void locate_by_element(const void *context, size_t output, uint64_t element, SourceLine *at,
                              SourceLine *other)
{
    *at = source_line(context, (int)element);
    *other = source_line(context, (int)output);
}

static void a_finding_has_the_lines_of_its_example(void **state)
{
    (void)state;
    Trial *trial = binary("Add", "int32", "1 2", "1 2");
    assert_int_equal(trial_ask(trial), ORACLE_ANSWERED);
    Tensor got = tensor_of(DTYPE_INT32, NULL, "2 5");
    const Comparison comparison = {.kind = REFERENCE_ARITHMETIC,
                                   .signature = &trial->signature,
                                   .a_case = &trial->a_case,
                                   .output = 2,
                                   .inputs = trial->inputs,
                                   .got = &got,
                                   .expected = &trial->expected[2],
                                   .locate = locate_by_element,
                                   .context = "add.cpp"};
    compare_output(&comparison, &trial->findings);
    compare_output(&comparison, &trial->findings);
    const OperatorFinding *finding = &trial->findings.items[0];
    assert_int_equal(trial->findings.count, 1);
    assert_int_equal(finding->occurrences, 2);
    assert_string_equal(finding->at.file, "add.cpp");
    assert_int_equal(finding->at.line, 1);
    assert_int_equal(finding->other.line, 2);
    tensor_free(&got);
    trial_free(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_comparison_names_its_most_ordinary_inputs),
        cmocka_unit_test(a_product_must_be_rounded_to_a_nearest_value),
        cmocka_unit_test(arithmetic_on_special_values_is_at_most_a_warning),
        cmocka_unit_test(an_integer_that_does_not_fit_may_wrap_or_clamp),
        cmocka_unit_test(a_golden_file_is_held_to_the_tolerance),
        cmocka_unit_test(slight_misses_are_an_error_only_if_they_are_common),
        cmocka_unit_test(zeros_do_not_pass_for_many_small_values),
        cmocka_unit_test(another_core_count_may_round_differently),
        cmocka_unit_test(overflow_is_an_error_only_within_a_stated_range),
        cmocka_unit_test(a_finding_has_the_lines_of_its_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
