/* Holds the row kernels against a slow model that works in double and in 128-bit integers. */
#include "support/test.h"

#include "core/base/random.h"
#include "core/reference/reference.h"
#include "core/tensor/generate.h"

__extension__ typedef __int128 Wide;

static Bits model_comparison(Operator op, bool less, bool equal, bool greater)
{
    const bool answers[OP_COMPARISON_COUNT] = {
        [OP_LESS_EQUAL] = less || equal,
        [OP_GREATER_EQUAL] = greater || equal,
        [OP_LESS] = less,
        [OP_GREATER] = greater,
        [OP_EQUAL] = equal,
        [OP_NOT_EQUAL] = !equal,
    };
    return answers[op];
}

static Bits model_float(Operator op, bool saturate, DType dtype, Bits x1, Bits x2)
{
    double a = value_to_double(x1, dtype), b = value_to_double(x2, dtype);
    if (operator_compares(op)) {
        return model_comparison(op, isless(a, b), a == b, isgreater(a, b));
    }
    double results[OP_COUNT] = {[OP_ADD] = a + b,
                                [OP_SUB] = a - b,
                                [OP_MUL] = a * b,
                                [OP_MAXIMUM] = fmax(a, b),
                                [OP_MINIMUM] = fmin(a, b)};
    if (a == 0 && b == 0) {
        results[OP_MAXIMUM] = value_to_double(x1 & x2, dtype);
        results[OP_MINIMUM] = value_to_double(x1 | x2, dtype);
    }
    double result = isunordered(a, b) ? NAN : results[op];
    if (saturate && dtype != DTYPE_FLOAT32) {
        double highest = value_to_double(value_highest(dtype), dtype);
        result = isnan(result) ? 0 : copysign(fmin(fabs(result), highest), result);
    }
    return value_round(result, dtype, ROUND_NEAREST_EVEN);
}

static Wide widen(Bits bits, DType dtype)
{
    return dtype_is_signed(dtype) ? (Wide)value_to_int64(bits, dtype) : (Wide)bits;
}

static Bits model_integer(Operator op, bool saturate, DType dtype, Bits x1, Bits x2)
{
    Wide a = widen(x1, dtype), b = widen(x2, dtype);
    if (operator_compares(op)) {
        return model_comparison(op, a < b, a == b, b < a);
    }
    Wide results[OP_COUNT] = {[OP_ADD] = a + b,
                              [OP_SUB] = a - b,
                              [OP_MAXIMUM] = a < b ? b : a,
                              [OP_MINIMUM] = a < b ? a : b};
    bool beyond_wide = __builtin_mul_overflow(a, b, &results[OP_MUL]) && op == OP_MUL;
    if (dtype == DTYPE_BOOL) {
        return results[op] != 0;
    }
    if (saturate && (beyond_wide || results[op] > widen(value_highest(dtype), dtype))) {
        return value_highest(dtype);
    }
    if (saturate && results[op] < widen(value_lowest(dtype), dtype)) {
        return value_lowest(dtype);
    }
    return (Bits)results[op] & value_mask(dtype);
}

typedef struct {
    Tensor inputs[INPUT_COUNT];
    Broadcast broadcast;
} Operands;

/* Each input starts with its type's edge values, and goes on with random bit patterns. */
static Operands make_operands(DType dtype, const char *shape1, const char *shape2)
{
    Operands operands;
    Error error;
    Bits edges[MAX_EDGE_VALUES];
    size_t edge_count = edge_values(dtype, edges);
    Random random = {dtype};
    Shape shapes[INPUT_COUNT];
    for (int input = 0; input < INPUT_COUNT; input++) {
        assert_ok(shape_parse(input ? shape2 : shape1, "shape", &shapes[input], &error));
        assert_ok(tensor_create(dtype, &shapes[input], &operands.inputs[input], &error));
        for (uint64_t i = 0; i < shape_elements(&shapes[input]); i++) {
            Bits noise = random_next(&random) >> (dtype == DTYPE_BOOL ? 63 : i % 3 * 16);
            value_store(operands.inputs[input].data, i, dtype_size(dtype),
                        i < edge_count ? edges[i] : noise);
        }
    }
    assert_ok(broadcast_shapes(&shapes[0], &shapes[1], "shape2", &operands.broadcast, &error));
    return operands;
}

static void free_operands(Operands *operands)
{
    tensor_free(&operands->inputs[0]);
    tensor_free(&operands->inputs[1]);
}

static Problem problem_of(const Operands *operands, Operator op, bool saturate)
{
    return (Problem){op, saturate, &operands->broadcast, operands->inputs, NULL};
}

static Tensor compute(const Problem *problem, Pool *pool)
{
    Tensor output;
    Error error;
    DType dtype = operator_output(problem->op, problem->inputs[0].dtype);
    assert_ok(tensor_create(dtype, &problem->broadcast->output, &output, &error));
    reference_compute(problem, &output, pool);
    return output;
}

static void assert_follows_model(const Operands *operands, Operator op, bool saturate, Pool *pool)
{
    Problem problem = problem_of(operands, op, saturate);
    Tensor output = compute(&problem, pool);
    DType dtype = operands->inputs[0].dtype;
    for (uint64_t i = 0; i < operands->broadcast.elements; i++) {
        Bits x1 = tensor_get(&operands->inputs[0], broadcast_source(&operands->broadcast, 0, i));
        Bits x2 = tensor_get(&operands->inputs[1], broadcast_source(&operands->broadcast, 1, i));
        Bits expected =
            (dtype_is_float(dtype) ? model_float : model_integer)(op, saturate, dtype, x1, x2);
        require(tensor_get(&output, i) == expected,
                "%s of %s %#jx and %#jx (saturate %d) is %#jx, not %#jx", operator_name(op),
                dtype_name(dtype), x1, x2, saturate, tensor_get(&output, i), expected);
    }
    Mismatches mismatches;
    reference_check(&problem, &output, pool, &mismatches);
    assert_int_equal(mismatches.count, 0);
    tensor_free(&output);
}

static void every_operator_on_every_type(void **pool)
{
    for (DType dtype = 0; dtype < DTYPE_INPUT_COUNT; dtype++) {
        Operands operands = make_operands(dtype, "150,1", "150");
        for (Operator op = 0; op < OP_COUNT; op++) {
            assert_follows_model(&operands, op, false, *pool);
            assert_follows_model(&operands, op, true, *pool);
        }
        free_operands(&operands);
    }
}

static void every_16_bit_float_rounds_rightly(void **pool)
{
    for (DType dtype = DTYPE_FLOAT16; dtype <= DTYPE_BFLOAT16; dtype++) {
        Operands operands = make_operands(dtype, "24,1", "65536");
        for (Bits bits = 0; bits <= UINT16_MAX; bits++) {
            value_store(operands.inputs[1].data, bits, 2, bits);
        }
        assert_follows_model(&operands, OP_ADD, false, *pool);
        assert_follows_model(&operands, OP_MUL, false, *pool);
        free_operands(&operands);
    }
}

static void rows_follow_any_broadcast(void **pool)
{
    static const char *const shapes[][INPUT_COUNT] = {
        {"()", "()"},
        {"0,3", "3"},
        {"4095", "4095"},
        {"4097", "()"},
        {"3,5001", "5001"},
        {"5001,3", "5001,1"},
        {"601,511", "601,1"},
        {"601,1", "513"},
        {"7,1,11,1,13", "5,1,3,13"},
        {"3,1,3,1,3,1,3,1", "3,1,3,1,3,1,3"},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (int first = 0; first < INPUT_COUNT; first++) {
            Operands operands = make_operands(DTYPE_INT32, shapes[i][first], shapes[i][1 - first]);
            assert_follows_model(&operands, OP_SUB, false, *pool);
            assert_follows_model(&operands, OP_LESS, false, NULL);
            free_operands(&operands);
        }
    }
}

static void check_counts_all_and_keeps_the_first(void **pool)
{
    enum {
        GAP = 1000,
        WRONG = 200
    };
    Operands operands = make_operands(DTYPE_INT16, "200,1000", "1000");
    Problem problem = problem_of(&operands, OP_LESS_EQUAL, false);
    Tensor output = compute(&problem, NULL);
    output.dtype = DTYPE_INT8;
    for (uint64_t i = 0; i < WRONG; i++) {
        ((uint8_t *)output.data)[i * GAP + 7] ^= 1;
    }
    Mismatches mismatches;
    reference_check(&problem, &output, *pool, &mismatches);
    assert_int_equal(mismatches.count, WRONG);
    assert_int_equal(mismatches.kept, MISMATCHES_KEPT);
    for (uint64_t i = 0; i < MISMATCHES_KEPT; i++) {
        const Mismatch *mismatch = &mismatches.first[i];
        assert_int_equal(mismatch->index, i * GAP + 7);
        assert_int_equal(mismatch->x1, tensor_get(&operands.inputs[0], mismatch->index));
        assert_int_equal(mismatch->x2, tensor_get(&operands.inputs[1], 7));
        assert_int_equal(mismatch->got, tensor_get(&output, mismatch->index));
        assert_int_equal(mismatch->expected, mismatch->got ^ 1);
    }
    tensor_free(&output);
    free_operands(&operands);
}

static void any_nan_matches_but_zeros_keep_their_sign(void **pool)
{
    uint16_t x[] = {0x7E00, 0, 0x7E00}, y[] = {0xFC01, 0x8000, 0x7C00};
    Shape shape = {1, {COUNT_OF(x)}};
    Tensor input = {DTYPE_FLOAT16, shape, x, true}, output = {DTYPE_FLOAT16, shape, y, true};
    Operands operands = {.inputs = {input, input}};
    Error error;
    assert_ok(broadcast_shapes(&shape, &shape, "shape", &operands.broadcast, &error));
    Problem problem = problem_of(&operands, OP_ADD, false);
    Mismatches mismatches;
    reference_check(&problem, &output, *pool, &mismatches);
    assert_int_equal(mismatches.count, 2);
    assert_int_equal(mismatches.first[0].index, 1);
}

static void check_counts_dense_mismatches(void **pool)
{
    Operands operands = make_operands(DTYPE_INT16, "300001", "()");
    const Operator ops[] = {OP_LESS, OP_ADD};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        Problem problem = problem_of(&operands, ops[i], false);
        Tensor output = compute(&problem, NULL);
        for (uint64_t index = 0; index < operands.broadcast.elements; index += 3) {
            ((uint8_t *)output.data)[index * dtype_size(output.dtype)] ^= 0x80;
        }
        Mismatches mismatches;
        reference_check(&problem, &output, *pool, &mismatches);
        assert_int_equal(mismatches.count, 100001);
        assert_int_equal(mismatches.first[MISMATCHES_KEPT - 1].index, 3 * (MISMATCHES_KEPT - 1));
        tensor_free(&output);
    }
    free_operands(&operands);
}

static void cancelled_work_writes_nothing(void **pool)
{
    Operands operands = make_operands(DTYPE_INT8, "()", "()");
    Problem problem = problem_of(&operands, OP_EQUAL, false);
    atomic_bool cancel = true;
    problem.cancel = &cancel;
    uint8_t y = 7;
    reference_compute(&problem, &(Tensor){.dtype = DTYPE_UINT8, .data = &y}, *pool);
    assert_int_equal(y, 7);
    free_operands(&operands);
}

static int start_pool(void **pool)
{
    *pool = pool_create(3);
    return *pool ? 0 : -1;
}

static int stop_pool(void **pool)
{
    pool_destroy(*pool);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operator_on_every_type),
        cmocka_unit_test(every_16_bit_float_rounds_rightly),
        cmocka_unit_test(rows_follow_any_broadcast),
        cmocka_unit_test(check_counts_all_and_keeps_the_first),
        cmocka_unit_test(check_counts_dense_mismatches),
        cmocka_unit_test(cancelled_work_writes_nothing),
        cmocka_unit_test(any_nan_matches_but_zeros_keep_their_sign),
    };
    return cmocka_run_group_tests(tests, start_pool, stop_pool);
}
