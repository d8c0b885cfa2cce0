#include "fixture.h"

static HostResult run(uint64_t length, int64_t mode)
{
    start_case("Ascend910B");
    give(0, (Shape){1, {length}});
    give(2, (Shape){1, {5}});
    a_case.attributes[0] = (AttributeValue){.is_set = mode != 0, .count = 1, .integers = {mode}};
    return infer_and_tile();
}

static void lists_combine_into_variants(void **state)
{
    (void)state;
    assert_int_equal(signature.variant_count, 4);
    assert_int_equal(signature.parameters[1].presence, PRESENCE_OPTIONAL);
    assert_int_equal(signature.parameters[2].dtypes[1], DTYPE_INT32);
    assert_int_equal(signature.parameters[3].dtypes[1], DTYPE_FLOAT16);
    assert_int_equal(signature.parameters[3].dtypes[2], DTYPE_NOT_MODELLED);
    assert_true(signature.parameters[3].has_initial_value);
}

static void tiling_is_laid_out_as_described(void **state)
{
    (void)state;
    const TilingStruct *outer = &signature.tiling_structs.structs[1];
    const StructField *fields = &signature.tiling_structs.fields[outer->first_field];
    assert_string_equal(outer->registered_for, "Scale");
    assert_int_equal(fields[1].dtype, DTYPE_UINT32);
    assert_int_equal(fields[3].offset, 24);

    assert_int_equal(run(1000, 0), HOST_ACCEPTED);
    assert_string_equal(tiling.struct_name, "ScaleTiling");
    assert_int_equal(tiling.size, 32);
    assert_int_equal(word_at(4), 1000);
    assert_int_equal(word_at(8), 5); /* the third input took the absent one's index */
    assert_int_equal(word_at(12), 1);
    assert_int_equal(word_at(16), 7);
    assert_int_equal(word_at(24), 196352);
    assert_int_equal(tiling.block_dim, 48);
    assert_int_equal(tiling.workspace_size, 16 << 20);
    assert_int_equal(a_case.tensors[3].shape.axes[0], 1000);
    assert_int_equal(findings.count, 0);
    assert_int_equal(findings.unchecked_count, 1);
}

static void each_way_to_fail_is_told_apart(void **state)
{
    (void)state;
    assert_int_equal(run(8, 1), HOST_DECLINED);
    assert_int_equal(findings.count, 0);
    assert_int_equal(run(8, 2), HOST_FAILED);
    assert_int_equal(findings.items[0].code, FAULT_TILING_CRASH);
    assert_non_null(strstr(findings.items[0].message, "no such mode"));
    assert_int_equal(run(8, 3), HOST_FAILED);
    assert_int_equal(findings.items[0].code, FAULT_NOT_MODELLED);
    assert_int_equal(run(UINT64_C(1) << 32, 0), HOST_ACCEPTED);
    assert_int_equal(findings.items[0].code, FAULT_INTEGER_OVERFLOW);
    assert_non_null(strstr(findings.items[0].at.file, "msopgen_kernels.cpp"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_combine_into_variants),
        cmocka_unit_test(tiling_is_laid_out_as_described),
        cmocka_unit_test(each_way_to_fail_is_told_apart),
    };
    return cmocka_run_group_tests(tests, open_operator, NULL);
}
