#include "support/test.h"

#include "support/launch.h"

TsKernelEntry copy_tiles, pad_copies, sum_across_blocks, fill_and_forward, reuse_ub, misuse,
    print_values;

static void a_bound_queue_carries_tiles_on_every_family(void **state)
{
    (void)state;
    static const char *const chips[] = {"Ascend910A", "Ascend310P3", "Ascend310B1", "Ascend910B1"};
    for (size_t chip = 0; chip < COUNT_OF(chips); chip++) {
        int32_t input[320], output[320] = {0};
        for (int i = 0; i < 320; i++) {
            input[i] = 7 * i + 1;
        }
        test_launch_cleanly(&(TestLaunch){
            copy_tiles, chips[chip],
            .regions = {INPUT_REGION(DTYPE_INT32, input), OUTPUT_REGION(DTYPE_INT32, output)}});
        assert_memory_equal(input, output, sizeof input);
    }
}

static void padding_is_the_given_value_or_else_the_first_element(void **state)
{
    (void)state;
    uint16_t input[] = {1, 2, 3, 4, 5, 6, 7}, padded[2][16], plain[2][16];
    TestLaunch launch = {pad_copies, .regions = {INPUT_REGION(DTYPE_FLOAT16, input),
                                                 OUTPUT_REGION(DTYPE_FLOAT16, padded),
                                                 OUTPUT_REGION(DTYPE_FLOAT16, plain)}};
    test_launch_cleanly(&launch);
    for (int row = 0; row < 2; row++) {
        for (int i = 0; i < 16; i++) {
            assert_int_equal(padded[row][i], i >= 1 && i <= 3 ? 4 * row + i : 0xC000);
            assert_int_equal(plain[row][i], 4 * row + 1 + (i < 3 ? i : 0));
        }
    }
    launch.chip = "Ascend310P3";
    test_launch(&launch);
    assert_non_null(operator_findings_find(&launch.findings, FAULT_ILLEGAL_ON_CHIP));
}

static void atomic_sums_are_whole_after_sync_all(void **state)
{
    (void)state;
    int32_t sums[5] = {100, 100, 100, 100, 100}, seen[4][16] = {{0}};
    test_launch_cleanly(
        &(TestLaunch){sum_across_blocks, .block_dim = 4,
                      .regions = {{REGION_FILLED_OUTPUT, DTYPE_INT32, sums, sizeof sums},
                                  {REGION_FILLED_OUTPUT, DTYPE_INT32, seen, sizeof seen}}});
    for (int i = 0; i < 4; i++) {
        assert_int_equal(sums[i], 100 + 6 * i);
        assert_int_equal(seen[i][0], 124);
    }
}

static void sync_all_orders_a_fill_only_on_chips_that_have_it(void **state)
{
    (void)state;
    int32_t filled[16] = {0}, forwarded[8] = {0};
    TestLaunch launch = {fill_and_forward, .regions = {OUTPUT_REGION(DTYPE_INT32, filled),
                                                       OUTPUT_REGION(DTYPE_INT32, forwarded)}};
    test_launch_cleanly(&launch);
    for (int i = 0; i < 16; i++) {
        assert_int_equal(filled[i], -5);
        assert_int_equal(forwarded[i / 2], -5);
    }
    launch.chip = "Ascend310B1";
    test_launch(&launch);
    assert_true(launch.finished);
    const OperatorFinding *finding =
        operator_findings_find(&launch.findings, FAULT_ILLEGAL_ON_CHIP);
    require(finding, "There is no finding.");
    assert_int_equal(finding->severity, SEVERITY_WARNING);
    assert_non_null(operator_findings_find(&launch.findings, FAULT_RACE));
}

static void a_loop_may_reset_its_buffers_any_number_of_times(void **state)
{
    (void)state;
    test_launch_cleanly(&(TestLaunch){.kernel = reuse_ub});
}

static void each_slip_has_its_finding(void **state)
{
    (void)state;
    static const struct {
        FaultCode code;
        Severity severity;
        bool names_earlier_line;
        const char *words;
    } slips[] = {
        {FAULT_DEADLOCK, SEVERITY_ERROR, true, "Every buffer"},
        {FAULT_QUEUE_MISUSE, SEVERITY_ERROR, false, "is empty"},
        {FAULT_QUEUE_MISUSE, SEVERITY_ERROR, true, "freed already"},
        {FAULT_DEADLOCK, SEVERITY_ERROR, false, "flag 0 of V_S"},
        {FAULT_DEADLOCK, SEVERITY_ERROR, false, "set 2 times more"},
        {FAULT_QUEUE_MISUSE, SEVERITY_WARNING, false, "still set"},
        {FAULT_QUEUE_MISUSE, SEVERITY_ERROR, false, "All 8 event IDs of MTE2_V"},
        {FAULT_QUEUE_MISUSE, SEVERITY_ERROR, false, "at most 64"},
        {FAULT_NOT_MODELLED, SEVERITY_WARNING, false, "TPosition::A1"},
        {FAULT_KERNEL_CRASH, SEVERITY_ERROR, false, "local.GetSize() == 9"},
        {FAULT_QUEUE_MISUSE, SEVERITY_WARNING, true, "set again"},
        {FAULT_ILLEGAL_ON_CHIP, SEVERITY_ERROR, false, "SetAtomicMax"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        int32_t slip[] = {(int32_t)i};
        TestLaunch launch = {misuse, .regions = {INPUT_REGION(DTYPE_INT32, slip)}};
        test_launch(&launch);
        const OperatorFinding *finding = operator_findings_find(&launch.findings, slips[i].code);
        require(finding, "Slip %zu has no finding.", i);
        assert_contains(finding->message, slips[i].words);
        assert_contains(finding->at.file, "pipes_kernels.cpp");
        assert_int_equal(finding->severity, slips[i].severity);
        assert_int_equal(finding->other.line > 0 && finding->other.line < finding->at.line,
                         slips[i].names_earlier_line);
    }
}

static void printing_follows_the_types_of_the_values(void **state)
{
    (void)state;
    Text printed = {0};
    test_launch_cleanly(&(TestLaunch){print_values, .printed = &printed});
    assert_string_equal(text_string(&printed),
                        "-3 4294967295 ff 1.50 3.500000 text 100% %n %d\n"
                        "3 2 -3\n"
                        "[   7|7   |-007|   2.5|  a]\n"
                        "DumpTensor: desc=7, data_type=float16, position=UB\n[2.5, 3.5]\n");
    text_free(&printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bound_queue_carries_tiles_on_every_family),
        cmocka_unit_test(padding_is_the_given_value_or_else_the_first_element),
        cmocka_unit_test(atomic_sums_are_whole_after_sync_all),
        cmocka_unit_test(sync_all_orders_a_fill_only_on_chips_that_have_it),
        cmocka_unit_test(a_loop_may_reset_its_buffers_any_number_of_times),
        cmocka_unit_test(each_slip_has_its_finding),
        cmocka_unit_test(printing_follows_the_types_of_the_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
