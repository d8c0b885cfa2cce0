#include "planner/codegen/edge_check.h"

#include "core/base/arithmetic.h"
#include "core/tensor/generate.h"
#include "planner/emulate/trace.h"

enum {
    MAX_PAIRS = MAX_EDGE_VALUES * MAX_EDGE_VALUES
};

/* The arrays hold packed elements of any type. */
typedef struct {
    uint64_t count;
    Bits x1[MAX_PAIRS], x2[MAX_PAIRS], y[MAX_PAIRS];
} Pairs;

static DType output_type(const Kernel *kernel)
{
    return operator_compares(kernel->op) ? DTYPE_UINT8 : kernel->dtype;
}

static void run_pair(const Kernel *kernel, Bits x1, Bits x2, Pairs *pairs)
{
    Bits steps[MAX_INSTRUCTIONS];
    Bits y = trace_pair(&kernel->program, kernel->values, x1, x2, steps);
    value_store(pairs->x1, pairs->count, dtype_size(kernel->dtype), x1);
    value_store(pairs->x2, pairs->count, dtype_size(kernel->dtype), x2);
    value_store(pairs->y, pairs->count++, dtype_size(output_type(kernel)), y);
}

static void run_pairs(const Kernel *kernel, Pairs *pairs)
{
    Bits values[MAX_EDGE_VALUES];
    size_t count = edge_values(kernel->dtype, values);
    for (size_t latest = 0; latest < count; latest++) {
        for (size_t earlier = 0; earlier < latest; earlier++) {
            run_pair(kernel, values[earlier], values[latest], pairs);
            run_pair(kernel, values[latest], values[earlier], pairs);
        }
        run_pair(kernel, values[latest], values[latest], pairs);
    }
}

static Mismatches compare_with(Operator op, const Kernel *kernel, Pairs *pairs)
{
    Shape shape = {1, {pairs->count}};
    Broadcast broadcast;
    broadcast_shapes(&shape, &shape, NULL, &broadcast, &(Error){0});
    Tensor inputs[] = {{.dtype = kernel->dtype, .shape = shape, .data = pairs->x1},
                       {.dtype = kernel->dtype, .shape = shape, .data = pairs->x2}};
    Tensor output = {.dtype = output_type(kernel), .shape = shape, .data = pairs->y};
    Problem problem = {.op = op,
                       .saturate = value_rules_saturate(kernel->values, kernel->dtype),
                       .broadcast = &broadcast,
                       .inputs = inputs};
    Mismatches mismatches = {0};
    reference_check(&problem, &output, NULL, &mismatches);
    return mismatches;
}

EdgeCheck edge_check(const Kernel *kernel)
{
    if (kernel->exactness == EXACTNESS_EXACT) {
        return (EdgeCheck){0};
    }
    Pairs pairs = {0};
    run_pairs(kernel, &pairs);
    Mismatches mismatches = compare_with(kernel->op, kernel, &pairs);
    EdgeCheck check = {.wrong = mismatches.count > 0, .example = mismatches.first[0]};
    for (Operator op = 0; check.wrong && !check.other_operator && op < OP_COUNT; op++) {
        check.computes = op;
        check.other_operator = operator_compares(op) == operator_compares(kernel->op) &&
                               compare_with(op, kernel, &pairs).count == 0;
    }
    return check;
}

bool edge_check_warning(const Kernel *kernel, const EdgeCheck *check, char message[MESSAGE_SIZE])
{
    if (!check->wrong) {
        message_format(message, MESSAGE_SIZE, "This method is wrong for some inputs.");
        return kernel->exactness == EXACTNESS_INEXACT;
    }
    char x1[VALUE_TEXT_SIZE], x2[VALUE_TEXT_SIZE], got[VALUE_TEXT_SIZE], expected[VALUE_TEXT_SIZE];
    value_format(check->example.x1, kernel->dtype, x1);
    value_format(check->example.x2, kernel->dtype, x2);
    value_format(check->example.got, output_type(kernel), got);
    value_format(check->example.expected, output_type(kernel), expected);
    message_format(message, MESSAGE_SIZE,
                   "For x1 = %s and x2 = %s this kernel gives %s, but %s is %s.", x1, x2, got,
                   operator_name(kernel->op), expected);
    if (check->other_operator) {
        message_add(message, MESSAGE_SIZE, "On every pair of edge values it computes %s instead.",
                    operator_name(check->computes));
    }
    return true;
}
