#include "planner/codegen/data_part.h"

#include "core/base/arithmetic.h"
#include "core/tensor/generate.h"
#include "planner/recipe/check.h"

static void write_edges(DType dtype, Text *out)
{
    enum {
        PER_LINE = 4
    };
    Bits edges[MAX_EDGE_VALUES];
    size_t count = edge_values(dtype, edges);
    for (size_t i = 0; i < count; i++) {
        text_printf(out, "%s0x%0*jX,",
                    i == 0         ? "    "
                    : i % PER_LINE ? " "
                                   : "\n    ",
                    2 * (int)dtype_size(dtype), edges[i]);
    }
}

static void bind_sweep(const Plan *plan, Text *out)
{
    uint64_t cores = plan->load.cores, last = 0;
    const uint64_t steps[] = {1, SAMPLES_BLOCK_DIM, cores / 2, cores};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] > last && steps[i] <= cores && steps[i] != plan->block_dim) {
            text_printf(out, "%ju ", last = steps[i]);
        }
    }
    text_printf(out, "%ju", plan->block_dim);
}

void bind_test_data(Draft *draft)
{
    const Kernel *kernel = &draft->export->kernel;
    const Interface *interface = &draft->export->interface;
    Bindings *bindings = &draft->bindings;
    DType output = interface->tensors[interface->input_count].dtypes[0];
    bool x1_is_scalar = kernel->broadcast.rank == 1 && kernel->broadcast.strides[0][0] == 0;
    bool x2_is_scalar = kernel->broadcast.rank == 1 && kernel->broadcast.strides[1][0] == 0;
    bind_flag(bindings, "has_scalar", x1_is_scalar || x2_is_scalar);
    bind_string(bindings, "scalar", x1_is_scalar ? "x1" : "x2");
    write_cann_type(kernel->dtype, binding(bindings, "IN"));
    write_cann_type(output, binding(bindings, "OUT"));
    bind_number(bindings, "in_size", dtype_size(kernel->dtype));
    bind_number(bindings, "out_size", dtype_size(output));
    bind_sweep(&draft->export->plan, binding(bindings, "sweep"));

    DType dtype = kernel->dtype;
    Operator op = kernel->op;
    bool is_float = dtype_is_float(dtype), compares = operator_compares(op);
    bool saturates = !compares && value_rules_saturate(kernel->values, dtype);
    bool may_clamp = !compares && check_find_uncertain(&kernel->program, kernel->values);
    bind_flag(bindings, "bfloat16", dtype == DTYPE_BFLOAT16);
    bind_flag(bindings, "compares", compares);
    bind_flag(bindings, "may_clamp", may_clamp);
    bind_flag(bindings, "saturates_floats", saturates);
    bind_flag(bindings, "plain_arithmetic", !compares && !saturates);
    bind_string(bindings, "numpy_op",
                op == OP_SUB   ? "subtract"
                : op == OP_MUL ? "multiply"
                               : operator_name(op));
    bind_string(bindings, "numpy_in",
                dtype == DTYPE_BOOL       ? "bool_"
                : dtype == DTYPE_BFLOAT16 ? "float32"
                                          : dtype_name(dtype));
    text_printf(binding(bindings, "numpy_bits"), "uint%u", 8 * dtype_size(dtype));
    write_edges(dtype, binding(bindings, "edges"));

    /* Few distinct values, so that equal pairs are common. */
    bind_string(bindings, "random_range",
                dtype == DTYPE_BOOL      ? "0, 2"
                : dtype_is_signed(dtype) ? "-20, 21"
                                         : "0, 41");
    bind_string(bindings, "random_scale", is_float ? " / 3" : "");
}
