#include "support/test.h"

#include "support/launch.h"

enum {
    LENGTH = 32
};

TsKernelEntry element_functions, fold_rows_and_columns, sum_into_any_element,
    softmax_of_padded_rows, broadcast_and_pad;

/* The input is 0, 0.5, 1 and so on, times `scale`. Elements that nothing wrote are -1. */
static void expect(TsKernelEntry *kernel, float scale, const float expected[LENGTH])
{
    float x[LENGTH], y[LENGTH] = {0};
    for (int i = 0; i < LENGTH; i++) {
        x[i] = scale * (float)i / 2;
    }
    TestLaunch launch = {
        kernel, .regions = {INPUT_REGION(DTYPE_FLOAT32, x), OUTPUT_REGION(DTYPE_FLOAT32, y)}};
    test_launch_cleanly(&launch);
    assert_contains(launch.findings.unchecked[0], "High-level functions");
    for (int i = 0; i < LENGTH; i++) {
        require(fabsf(y[i] - expected[i]) <= 1e-6F * fabsf(expected[i]), "y[%d] is %.9g, not %.9g",
                i, y[i], expected[i]);
    }
}

/* clang-format off */
static void functions_take_a_count_scratch_space_and_scalars(void **state)
{
    (void)state;
    expect(element_functions, 1, (const float[]){
        0,    0.46211716F, -1, -1, -1, -1, -1, -1,
        4,    4,            5,  6, -1, -1, -1, -1, /* a tie goes to the even number */
        256,  362.03867F,  -1, -1, -1, -1, -1, -1,
        2.5F, 2.5F,        -1, -1, -1, -1, -1, -1});
}

static void folds_skip_the_padding_of_each_row(void **state)
{
    (void)state;
    expect(fold_rows_and_columns, 2, (const float[]){
         3, 27, 51, 75, -1, -1, -1, -1,
        24, 25, 26, -1, -1, -1, -1, -1,
         1,  4,  7, 10, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1});
}

static void sums_may_start_at_any_element(void **state)
{
    (void)state;
    expect(sum_into_any_element, 2, (const float[]){
        -1, -1, -1,  3, 27, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1});
}

static void softmax_gives_shares_sums_and_maxima(void **state)
{
    (void)state;
    const float sum = 1.3678794F;
    expect(softmax_of_padded_rows, 2, (const float[]){
        0.26894142F, 0.73105858F, -1,  -1,  -1,  -1,  -1,  -1,
        -1,          -1,          -1,  -1,  -1,  -1,  -1,  -1,
        sum,         sum,         sum, sum, sum, sum, sum, sum,
        1,           1,           1,   1,   1,   1,   1,   1});
}

static void broadcast_and_pad_move_whole_elements(void **state)
{
    (void)state;
    expect(broadcast_and_pad, 2, (const float[]){
        8, 8, 8, 8, 9, 9, 9, 9,
        0, 1, 2, 3, 4, 5, 6, 7,
        0, 1, 2, 3, 4, 5, 6, 7,
        9, 0, 1, 2, 3, 4, 9, 9});
}
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_take_a_count_scratch_space_and_scalars),
        cmocka_unit_test(folds_skip_the_padding_of_each_row),
        cmocka_unit_test(sums_may_start_at_any_element),
        cmocka_unit_test(softmax_gives_shares_sums_and_maxima),
        cmocka_unit_test(broadcast_and_pad_move_whole_elements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
