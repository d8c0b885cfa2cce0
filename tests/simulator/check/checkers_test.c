#include "support/test.h"

#include "support/launch.h"

TsKernelEntry queued_tiles, finish_with_set_value, spare_buffer, select_beside_buffer,
    write_into_neighbour, read_into_neighbour, read_input_from, write_output_length,
    write_elsewhere, add_from, shift_in_place, cast_in_place, select_partly_filled,
    compare_padded_tail, and_with_garbage, get_value_at, fill_through_pointer, add_atomically,
    write_ragged_halves, write_twice, set_values, pass_through_workspace, reuse_buffer,
    compute_after_copy, compute_twice, copy_out_twice, gather_by_offsets, compare_into_register,
    use_padded_row, scale_garbage, stop_early, reduce_short_tile, keep_padding_in_queue,
    shift_rows_in_place, add_up_repeats, sine_with_scratch, sine_in_spare_ub, fill_pool,
    use_top_of_ub, clear_sync_flags;

enum {
    LENGTH = 256,
    BUFFER_LINE = 9000,
};

/* A launch, and its only finding. With no `words`, there must be none. */
typedef struct {
    const char *name;
    TsKernelEntry *kernel;
    uint32_t knob;
    FaultCode code;
    Severity severity;
    int line, other_line;
    const char *words; /* in the message or the fix */
    const char *chip;
    uint64_t blocks;
    bool no_auto_sync, addresses_only;
    Origins *origins;
} Trial;

#define RUN(entry, setting) .name = #entry " with " #setting, .kernel = (entry), .knob = (setting)
#define FAILS(code, line, other, words) FAULT_##code, SEVERITY_ERROR, line, other, words
#define WARNS(code, line, other, words) FAULT_##code, SEVERITY_WARNING, line, other, words
#define BLIND .addresses_only = true

/* The kernels' regions are named a (x), b (y) and c (the workspace). */
static const Trial trials[] = {
    {RUN(queued_tiles, 256)},
    {RUN(queued_tiles, 256), .no_auto_sync = true},
    {RUN(queued_tiles, 49152)},
    {RUN(queued_tiles, 64), FAILS(UB_OUT_OF_BOUNDS, 112, 101, "counts bytes, not elements")},
    {RUN(queued_tiles, 49184), FAILS(UB_OVERFLOW, 101, 0, ":101: 2 x 49184 B")},
    {RUN(queued_tiles, 131072), FAILS(UB_OVERFLOW, 100, 0, "take 524288 B")},
    {RUN(spare_buffer, 65536), WARNS(UB_OVERFLOW, 130, 0, "has 196608 B")},
    {RUN(select_beside_buffer, 46840)},
    {RUN(select_beside_buffer, 46848), WARNS(UB_OVERFLOW, 150, 0, "last 8192 B")},
    {RUN(use_top_of_ub, 0), .chip = "Ascend310B4"},
    {RUN(use_top_of_ub, 8192), WARNS(UB_OVERFLOW, BUFFER_LINE, 0, "has 253952 B"), "Ascend310B4"},
    {RUN(use_top_of_ub, 8224), FAILS(UB_OVERFLOW, BUFFER_LINE, 0, "has 253952 B"), "Ascend310B4"},
    {RUN(sine_with_scratch, 768)},
    {RUN(sine_with_scratch, 736), WARNS(UB_OVERFLOW, 1300, 0, "needs 768 B")},
    {RUN(sine_with_scratch, 32), .chip = "Ascend950PR_9599"},
    {RUN(sine_in_spare_ub, 768)},
    {RUN(sine_in_spare_ub, 0), FAILS(UB_OVERFLOW, 1320, 0, "InitBuffer has left")},
    {RUN(fill_pool, 4)},
    {RUN(fill_pool, 5), WARNS(QUEUE_MISUSE, 1350, 0, "bufIDSize")},
    {RUN(write_into_neighbour, 0), WARNS(UB_OUT_OF_BOUNDS, 200, BUFFER_LINE, "bytes 0 to 63")},
    {RUN(write_into_neighbour, 1), FAILS(UB_OUT_OF_BOUNDS, 200, BUFFER_LINE, "elements 0 to 7")},
    {RUN(read_into_neighbour, 0), WARNS(UB_OUT_OF_BOUNDS, 220, BUFFER_LINE, "bytes 0 to 1023")},

    {RUN(read_input_from, 0), WARNS(GM_OUT_OF_BOUNDS, 250, 0, "elements 0 to 263")},
    {RUN(read_input_from, 3), FAILS(GM_OUT_OF_BOUNDS, 250, 0, "elements 253 to 255")},
    {RUN(write_output_length, 256)},
    {RUN(write_output_length, 264), WARNS(GM_OUT_OF_BOUNDS, 300, 0, "aclrtMalloc")},
    {RUN(write_output_length, 264), FAILS(GM_OUT_OF_BOUNDS, 300, 0, "of b"), "Ascend950PR_9599"},
    {RUN(write_output_length, 272), FAILS(GM_OUT_OF_BOUNDS, 300, 0, "bytes 0 to 1087")},
    {RUN(write_output_length, 255), FAILS(UNCOVERED, 300, 0, "elements 248 to 255 of b")},
    {RUN(write_elsewhere, 0), WARNS(GM_OUT_OF_BOUNDS, 350, 0, "a, which is an input")},
    {RUN(write_elsewhere, 192)},
    {RUN(write_elsewhere, 256), FAILS(GM_OUT_OF_BOUNDS, 350, 0, "larger workspace")},

    {RUN(add_from, 8)},
    {RUN(add_from, 4), FAILS(MISALIGNED, 400, BUFFER_LINE, "element 4")},
    {RUN(shift_in_place, 0)},
    {RUN(shift_in_place, 8)},
    {RUN(shift_in_place, 16), FAILS(OPERAND_OVERLAP, 450, 0, "Element 64")},
    {RUN(shift_rows_in_place, 0)},
    {RUN(shift_rows_in_place, 48)},
    {RUN(shift_rows_in_place, 56)},
    {RUN(shift_rows_in_place, 96), FAILS(OPERAND_OVERLAP, 1250, 0, "Element 48")},
    {RUN(add_up_repeats, 0)},
    {RUN(cast_in_place, 64)},
    {RUN(cast_in_place, 128), FAILS(OPERAND_OVERLAP, 500, 0, "Element 64")},

    {RUN(select_partly_filled, 100)},
    {RUN(select_partly_filled, 128), FAILS(UNINITIALISED, 550, BUFFER_LINE, "100 to 127, which")},
    {RUN(compare_padded_tail, 100)},
    {RUN(compare_padded_tail, 101), FAILS(UNINITIALISED, 600, BUFFER_LINE, "element 100, which")},
    {RUN(and_with_garbage, 0)},
    {RUN(and_with_garbage, 4), FAILS(UNINITIALISED, 650, BUFFER_LINE, ":9100")},
    {RUN(gather_by_offsets, 256)},
    {RUN(gather_by_offsets, 250), FAILS(UNINITIALISED, 720, BUFFER_LINE, "to choose elements")},
    {RUN(reduce_short_tile, 0)},
    {RUN(reduce_short_tile, 1),
     FAILS(UNINITIALISED, 1210, 1200, "64 to 127 of a buffer, but they")},
    {RUN(reduce_short_tile, 2)},
    {RUN(reduce_short_tile, 3)},
    {RUN(keep_padding_in_queue, 0)},
    {RUN(use_padded_row, 3)},
    {RUN(use_padded_row, 8), FAILS(UNINITIALISED, 730, 0, "DataCopyPad leaves unknown values")},
    {RUN(scale_garbage, 0), .chip = "Ascend310B4"},
    {RUN(scale_garbage, 2), FAILS(UNINITIALISED, 670, BUFFER_LINE, "Muls"), "Ascend310B4"},
    {RUN(scale_garbage, 0), FAILS(UNINITIALISED, 670, BUFFER_LINE, "Muls")},
    {RUN(queued_tiles, 63520), WARNS(UB_OVERFLOW, 101, 0, "take 254080 B"), "Ascend310B4"},
    {RUN(get_value_at, 100)},
    {RUN(fill_through_pointer, 0)},

    {RUN(add_atomically, 0), WARNS(UNINITIALISED, 750, 0, "InitValue"), .blocks = 2},
    {RUN(add_atomically, 1), FAILS(OVERLAP, 750, 9100, "plain copy"), .blocks = 2},
    {RUN(add_atomically, 2), .blocks = 3},
    {RUN(write_ragged_halves, 0), WARNS(OVERLAP, 800, 800, "equal"), .blocks = 2},
    {RUN(write_ragged_halves, 1), FAILS(OVERLAP, 800, 800, "120 to 135"), "Ascend310P3", 2},
    {RUN(write_ragged_halves, 1), .chip = "Ascend310B4", .blocks = 2},
    {RUN(write_twice, 0), WARNS(OVERLAP, 9100, 9100, "equal"), .blocks = 3},
    {RUN(write_twice, 1), FAILS(OVERLAP, 9100, 9100, "comes last"), .blocks = 3},
    {RUN(set_values, 16), .blocks = 2},
    {RUN(set_values, 10), FAILS(OVERLAP, 850, 850, "cache line"), .blocks = 2},
    {RUN(pass_through_workspace, 0), FAILS(RACE, 910, 900, "SyncAll"), .blocks = 2},
    {RUN(pass_through_workspace, 1), FAILS(RACE, 910, 900, "SyncAll"), .blocks = 2},
    {RUN(pass_through_workspace, 2), .blocks = 2},
    {RUN(pass_through_workspace, 3), .blocks = 2},
    {RUN(pass_through_workspace, 1), FAILS(UNINITIALISED, 910, 0, "bytes 0 to 1023 of c")},
    {RUN(clear_sync_flags, 0), .chip = "Ascend310P3", .blocks = 4},
    {RUN(clear_sync_flags, 0), .chip = "Ascend310P3", .blocks = 4, BLIND},
    {RUN(clear_sync_flags, 32), WARNS(OVERLAP, 930, 930, "equal"), "Ascend310P3", 4},

    {RUN(reuse_buffer, 0), FAILS(RACE, 950, 952, "HardEvent::MTE3_V")},
    {RUN(reuse_buffer, 1)},
    {RUN(reuse_buffer, 2), WARNS(RACE, 950, 952, "may still be reading")},
    {RUN(compute_after_copy, 0), FAILS(RACE, 1010, 1000, "HardEvent::MTE2_V")},
    {RUN(compute_after_copy, 1)},
    {RUN(compute_after_copy, 2), .no_auto_sync = true},
    {RUN(compute_after_copy, 3)},
    {RUN(compute_after_copy, 3), FAILS(RACE, 1006, 1000, "MTE2_S"), .no_auto_sync = true},
    {RUN(compute_after_copy, 4), WARNS(RACE, 1010, 1000, "HardEvent::MTE2_V")},
    {RUN(finish_with_set_value, 0)},
    {RUN(finish_with_set_value, 1), FAILS(RACE, 1032, 1030, "HardEvent::V_MTE3")},
    {RUN(compute_twice, 0)},
    {RUN(compute_twice, 0), FAILS(RACE, 1054, 1050, "<PIPE_V>"), .no_auto_sync = true},
    {RUN(compute_twice, 0), .chip = "Ascend310B4", .no_auto_sync = true},
    {RUN(compute_twice, 1), .no_auto_sync = true},
    {RUN(copy_out_twice, 0), FAILS(RACE, 1104, 1100, "<PIPE_MTE3>")},
    {RUN(copy_out_twice, 1)},

    {RUN(queued_tiles, 256), BLIND},
    {RUN(queued_tiles, 49184), FAILS(UB_OVERFLOW, 101, 0, ":101: 2 x 49184 B"), BLIND},
    {RUN(read_input_from, 3), FAILS(GM_OUT_OF_BOUNDS, 250, 0, "elements 253 to 255"), BLIND},
    {RUN(write_output_length, 255), FAILS(UNCOVERED, 300, 0, "elements 248 to 255 of b"), BLIND},
    {RUN(add_from, 4), FAILS(MISALIGNED, 400, BUFFER_LINE, "element 4"), BLIND},
    {RUN(write_twice, 1), WARNS(OVERLAP, 9100, 9100, "not computed"), .blocks = 3, BLIND},
    {RUN(set_values, 10), FAILS(OVERLAP, 850, 850, "cache line"), .blocks = 2, BLIND},
    {RUN(compute_after_copy, 0), FAILS(RACE, 1010, 1000, "HardEvent::MTE2_V"), BLIND},
    {RUN(copy_out_twice, 0), WARNS(RACE, 1104, 1100, "<PIPE_MTE3>"), BLIND},

    {RUN(stop_early, 0), WARNS(NOT_MODELLED, 1150, 0, "Mmad")},
};

static void launch_trial(const Trial *trial, TestLaunch *launch)
{
    float x[LENGTH], y[LENGTH] = {0}, workspace[LENGTH] = {0};
    uint32_t knob = trial->knob;
    for (int i = 0; i < LENGTH; i++) {
        x[i] = (float)i;
    }
    *launch = (TestLaunch){trial->kernel,
                           trial->chip,
                           trial->blocks,
                           trial->no_auto_sync,
                           .addresses_only = trial->addresses_only,
                           .origins = trial->origins,
                           .regions = {INPUT_REGION(DTYPE_FLOAT32, x),
                                       OUTPUT_REGION(DTYPE_FLOAT32, y),
                                       {REGION_WORKSPACE, DTYPE_UINT8, workspace, sizeof workspace},
                                       {REGION_TILING, DTYPE_UINT8, &knob, sizeof knob}}};
    test_launch(launch);
}

static bool is_expected(const Trial *trial, const TestLaunch *launch)
{
    const OperatorFinding *found = &launch->findings.items[0];
    if (!trial->words) {
        return launch->finished && launch->findings.count == 0;
    }
    return launch->findings.count == 1 && found->code == trial->code &&
           found->severity == trial->severity && found->at.line == trial->line &&
           found->other.line == trial->other_line &&
           (strstr(found->message, trial->words) || strstr(found->fix, trial->words));
}

static void each_fault_is_one_finding_and_its_twin_has_none(void **state)
{
    (void)state;
    int wrong = 0;
    for (const Trial *trial = trials; trial < trials + COUNT_OF(trials); trial++) {
        TestLaunch launch;
        launch_trial(trial, &launch);
        if (is_expected(trial, &launch)) {
            continue;
        }
        wrong++;
        print_error("%s gives %zu findings.\n", trial->name, launch.findings.count);
        for (size_t i = 0; i < launch.findings.count; i++) {
            const OperatorFinding *found = &launch.findings.items[i];
            print_error("  %s %s at %d and %d: %s\n", severity_name(found->severity),
                        fault_code_name(found->code), found->at.line, found->other.line,
                        found->message);
        }
    }
    assert_int_equal(wrong, 0);
}

static void a_launch_without_values_finds_nothing_that_one_with_values_does_not(void **state)
{
    (void)state;
    for (const Trial *trial = trials; trial < trials + COUNT_OF(trials); trial++) {
        Trial blind = *trial;
        blind.addresses_only = true;
        TestLaunch launch;
        launch_trial(&blind, &launch);
        for (size_t i = 0; i < launch.findings.count; i++) {
            const OperatorFinding *found = &launch.findings.items[i];
            bool is_milder =
                found->severity == trial->severity || trial->severity == SEVERITY_ERROR;
            require(trial->words && found->code == trial->code && is_milder, "%s: %s", trial->name,
                    found->message);
        }
    }
}

static void a_launch_without_values_stops_where_it_needs_one(void **state)
{
    (void)state;
    static const Trial steered[] = {{RUN(get_value_at, 99), .line = 700},
                                    {RUN(gather_by_offsets, 256), .line = 720},
                                    {RUN(fill_through_pointer, 0), .line = 740},
                                    {RUN(queued_tiles, 256)}};
    for (size_t i = 0; i < 2 * COUNT_OF(steered); i++) {
        Trial trial = steered[i / 2];
        trial.addresses_only = i % 2;
        TestLaunch launch;
        launch_trial(&trial, &launch);
        assert_int_equal(launch.summary.is_steered, trial.line > 0);
        assert_int_equal(launch.summary.steered_at.line, trial.line);
        assert_int_equal(launch.finished, !trial.addresses_only || trial.line == 0);
        assert_int_equal(launch.findings.count, 0);
    }
}

static void a_finding_says_which_time_its_line_was_run(void **state)
{
    (void)state;
    TestLaunch launch;
    launch_trial(&(Trial){RUN(reuse_buffer, 0)}, &launch);
    assert_int_equal(launch.findings.items[0].tile, 2);
    launch_trial(&(Trial){RUN(set_values, 10), .blocks = 2}, &launch);
    assert_int_equal(launch.findings.items[0].block, 1);
    assert_int_equal(launch.findings.items[0].tile, 1);
}

static void assert_origins(Trial trial, const int expected[][3], size_t count)
{
    static Origins origins;
    TestLaunch launch;
    trial.origins = &origins;
    launch_trial(&trial, &launch);
    assert_int_equal(origins.count, count);
    for (size_t i = 0; i < count; i++) {
        const Origin *origin = &origins.items[i];
        assert_int_equal(origin->region, 1);
        assert_int_equal(origin->begin, i == 0 ? 0 : origin[-1].end);
        assert_int_equal(origin->end, expected[i][0] * sizeof(float));
        assert_int_equal(origins.lines[origin->written].line, expected[i][1]);
        assert_int_equal(origins.lines[origin->computed].line, expected[i][2]);
    }
}

/* Each row has the element at which a range ends, and the lines that wrote and computed it. */
static void origins_name_the_lines_that_made_each_part_of_an_output(void **state)
{
    (void)state;
    assert_origins((Trial){RUN(add_from, 8)},
                   (const int[][3]){{8, 9100, 9100}, {16, 9100, 400}, {LENGTH, 9100, 9100}}, 3);
    assert_origins((Trial){RUN(finish_with_set_value, 0)},
                   (const int[][3]){{LENGTH - 1, 1032, 1030}, {LENGTH, 1032, 1031}}, 2);
    assert_origins((Trial){RUN(set_values, 16), .blocks = 2}, (const int[][3]){{LENGTH, 850, 850}},
                   1);
    assert_origins((Trial){RUN(stop_early, 0)}, NULL, 0);
}

static void a_get_value_of_garbage_is_passed_to_the_caller(void **state)
{
    (void)state;
    TestLaunch launch;
    launch_trial(&(Trial){RUN(get_value_at, 99)}, &launch);
    assert_int_equal(launch.garbage_read_line, 0);
    launch_trial(&(Trial){RUN(get_value_at, 100)}, &launch);
    assert_int_equal(launch.garbage_read_line, 700);
}

static void what_cannot_be_followed_is_listed_as_unchecked(void **state)
{
    (void)state;
    TestLaunch launch;
    launch_trial(&(Trial){RUN(fill_through_pointer, 0)}, &launch);
    assert_int_equal(launch.findings.unchecked_count, 1);
    assert_contains(launch.findings.unchecked[0], "raw pointer into UB");
    launch_trial(&(Trial){RUN(compare_into_register, 0)}, &launch);
    assert_int_equal(launch.findings.unchecked_count, 1);
    assert_contains(launch.findings.unchecked[0], "compare mask");
}

static void a_finding_is_worded_in_the_language_of_its_reader(void **state)
{
    (void)state;
    TestLaunch launch;
    Audience before = audience_set((Audience){LANGUAGE_CHINESE, false});
    launch_trial(&(Trial){RUN(write_output_length, 255)}, &launch);
    audience_set(before);
    assert_contains(launch.findings.items[0].message, "b 的第 248 至 255 个元素");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_one_finding_and_its_twin_has_none),
        cmocka_unit_test(a_launch_without_values_finds_nothing_that_one_with_values_does_not),
        cmocka_unit_test(a_launch_without_values_stops_where_it_needs_one),
        cmocka_unit_test(a_finding_says_which_time_its_line_was_run),
        cmocka_unit_test(origins_name_the_lines_that_made_each_part_of_an_output),
        cmocka_unit_test(a_get_value_of_garbage_is_passed_to_the_caller),
        cmocka_unit_test(what_cannot_be_followed_is_listed_as_unchecked),
        cmocka_unit_test(a_finding_is_worded_in_the_language_of_its_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
