#include "fixture.h"

static HostResult run(const char *family, size_t variant, Shape second)
{
    start_case(family);
    a_case.variant = variant;
    give(0, (Shape){1, {4}});
    give(1, second);
    return infer_and_tile();
}

static void a_key_is_decoded_into_template_arguments(void **state)
{
    (void)state;
    assert_string_equal(signature.kernel_file, "blend_apt");
    assert_int_equal(run("Ascend910B", 0, (Shape){2, {3, 1}}), HOST_ACCEPTED);
    assert_true(shape_equal(&a_case.tensors[2].shape, &(Shape){2, {3, 4}}));
    assert_int_equal(word_at(0), 48);
    assert_int_equal(tiling.kernel.tiling_key, 0x101);
    assert_int_equal(tiling.kernel.template_argument_count, 2);
    assert_true(tiling.kernel.template_arguments[0].is_type);
    assert_int_equal(tiling.kernel.template_arguments[1].value, 2);
    assert_int_equal(findings.count + findings.unchecked_count, 0);
}

static void a_combination_that_is_not_selected_is_a_finding(void **state)
{
    (void)state;
    assert_int_equal(run("Ascend910B", 0, (Shape){3, {2, 3, 4}}), HOST_FAILED);
    assert_non_null(strstr(findings.items[0].message, "ASCENDC_TPL_SEL"));
}

static void what_the_operator_does_not_take_is_declined(void **state)
{
    (void)state;
    assert_int_equal(run("Ascend910B", 0, (Shape){1, {3}}), HOST_DECLINED);
    assert_int_equal(run("Ascend910B", 1, (Shape){3, {2, 3, 4}}), HOST_ACCEPTED);
    assert_int_equal(run("Ascend310B", 1, (Shape){3, {2, 3, 4}}), HOST_DECLINED);
    assert_int_equal(findings.unchecked_count, 1);
    assert_non_null(strstr(findings.unchecked[0], "does not declare these types"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_decoded_into_template_arguments),
        cmocka_unit_test(a_combination_that_is_not_selected_is_a_finding),
        cmocka_unit_test(what_the_operator_does_not_take_is_declined),
    };
    return cmocka_run_group_tests(tests, open_operator, NULL);
}
