/* Exports along an axis: the reductions and softmax. They have no plan, since the simulator's sweep
 * tells how they use a chip.
 *
 * The input is seen as [outer, length, inner], and one [length, inner] is a slab. The kernel folds
 * the back half of a tile onto its front half with Add, Max or Min, and Gather picks apart what is
 * no longer aligned. It needs no reduction instruction, so one code serves every family. Short
 * slabs share a tile. One whose inner is below 128 is copied in one piece, and a wider one may be
 * cut into strips of columns. With fewer slabs or strips than cores, the axis is split, and the
 * cores meet through the workspace and SyncAll. A softmax reads a row that is longer than UB three
 * times.
 *
 * Tiles are added in batches of 256, so a long sum stays accurate. A mean first scales its inputs
 * by a power of two, and a softmax first subtracts the maximum.
 *
 * The exported tilescope.json sets a stricter tolerance for a softmax. For a sum and a mean it
 * keeps the values between -2 and 4, because a sum of huge values that cancel depends on its order.
 */
#include "core/base/arithmetic.h"
#include "planner/codegen/kind.h"

#define FLOATS (DTYPE_BIT(DTYPE_FLOAT16) | DTYPE_BIT(DTYPE_BFLOAT16) | DTYPE_BIT(DTYPE_FLOAT32))
#define NUMBERS (FLOATS | DTYPE_BIT(DTYPE_INT32))
#define NUMPY(method) "x." #method "(axes, keepdims=keep_dims)"
#define POWERS "np.exp(x - x.max(axes, keepdims=True))"

/* The last column is the number of elements over the square of the quickest BLOCK_DIM. It comes
 * from sweeps of float16 rows on a simulated 910B1. */
static const struct {
    const char *name, *instruction, *expect;
    DTypeSet dtypes;
    uint64_t per_squared_block;
} operators[AXIS_OPERATOR_COUNT] = {
    [AXIS_SUM] = {"reduce_sum", "ADD", NUMPY(sum), NUMBERS, 2048},
    [AXIS_MEAN] = {"reduce_mean", "ADD", NUMPY(mean), FLOATS, 2048},
    [AXIS_MAX] = {"reduce_max", "MAX", NUMPY(max), NUMBERS, 2048},
    [AXIS_MIN] = {"reduce_min", "MIN", NUMPY(min), NUMBERS, 2048},
    [AXIS_SOFTMAX] = {"softmax", "", POWERS " / " POWERS ".sum(axes, keepdims=True)", FLOATS, 256},
};

static bool check_axes(const AxisRequest *request, const Shape *shape, Error *error)
{
    char text[SHAPE_TEXT_SIZE];
    if (shape_elements(shape) == 0) {
        return FAIL(error, ERROR_INVALID, "shape",
                    "An operator along an axis declines empty tensors. Give a typical {shape}.");
    }
    unsigned seen = 0;
    for (const int64_t *axis = request->axes; axis < request->axes + request->count; axis++) {
        if (*axis < -shape->rank || *axis >= shape->rank) {
            return FAIL(error, ERROR_INVALID, "axis", "The {shape} %s has no axis %jd.",
                        shape_format(shape, text), *axis);
        }
        unsigned bit = 1U << (*axis < 0 ? *axis + shape->rank : *axis);
        if (seen & bit) {
            return FAIL(error, ERROR_INVALID, "axis", "{axis} names the axis %jd of %s twice.",
                        *axis, shape_format(shape, text));
        }
        seen |= bit;
    }
    unsigned lowest = seen & -seen;
    return ((seen + lowest) & seen) == 0 ||
           FAIL(
               error, ERROR_UNSUPPORTED, "axis",
               "These axes of %s are not neighbours. Give axes such as 1,2 in {axis}, and call the "
               "operator once for each such group.",
               shape_format(shape, text));
}

static bool declare_types(const ExportRequest *request, Interface *interface, Error *error)
{
    DTypeSet known = operators[request->axis.op].dtypes;
    if (request->every_dtype && !interface_has_bfloat16(interface)) {
        known &= ~DTYPE_BIT(DTYPE_BFLOAT16);
    }
    for (size_t i = 0; i < request->dtype_count; i++) {
        DType dtype = request->dtypes[i];
        if (known & DTYPE_BIT(dtype)) {
            size_t variant = interface->variant_count++;
            interface->tensors[0].dtypes[variant] = interface->tensors[1].dtypes[variant] = dtype;
        } else if (!request->every_dtype) {
            return FAIL(error, ERROR_UNSUPPORTED, "dtype",
                        "%s is not exported for %s. Use one of these types: %s.",
                        operators[request->axis.op].name, dtype_name(dtype),
                        known == NUMBERS ? "float16, bfloat16, float32, int32"
                                         : "float16, bfloat16, float32");
        }
    }
    return true;
}

static bool declare_axis(const ExportRequest *request, Interface *interface, Error *error)
{
    const AxisRequest *axis = &request->axis;
    interface->input_count = 1;
    interface->tensor_count = 2;
    interface->tensors[0] = (DeclaredTensor){.name = "x"};
    interface->tensors[1] = (DeclaredTensor){.name = "y"};

    DeclaredAttribute *attributes = interface->attributes;
    attributes[0] = (DeclaredAttribute){"axes", DECLARED_LIST_INT, .count = axis->count};
    memcpy(attributes[0].values, axis->axes, sizeof axis->axes);
    attributes[1] = (DeclaredAttribute){"keep_dims", DECLARED_BOOL, 1, {axis->keep_dims}};
    interface->attribute_count = axis->op == AXIS_SOFTMAX ? 1 : 2;

    return check_axes(axis, &request->shapes[0], error) &&
           declare_types(request, interface, error) &&
           operator_name_make(request->name, operators[axis->op].name, &interface->name, error);
}

/* The default axes, and other ones that a check should try as well. */
static void bind_axes(const AxisRequest *request, Bindings *bindings)
{
    static const char *const usual[] = {"-1", "0", "1", "-2, -1"};
    Text *axes = binding(bindings, "axes"), *others = binding(bindings, "other_axes");
    for (size_t i = 0; i < request->count; i++) {
        text_printf(axes, "%s%jd", i ? ", " : "", request->axes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (strcmp(usual[i], text_string(axes)) != 0) {
            text_printf(others, ", [%s]", usual[i]);
        }
    }
}

static bool bind_axis(Draft *draft, Error *error)
{
    (void)error;
    const ExportRequest *request = draft->request;
    const Interface *interface = &draft->export->interface;
    Bindings *bindings = &draft->bindings;
    AxisOperator op = request->axis.op;
    bool first_910 = false;
    for (size_t i = 0; i < interface->chip_count; i++) {
        first_910 |= interface->chips[i].family->generation == GENERATION_910;
    }
    bind_flag(bindings, "first_910", first_910);
    bind_copies(bindings, interface, false);

    bind_string(bindings, "op", operators[op].name);
    bind_string(bindings, "OP", operators[op].instruction);
    bind_string(bindings, "expect", operators[op].expect);
    bind_flag(bindings, "softmax", op == AXIS_SOFTMAX);
    bind_flag(bindings, "adds", op == AXIS_SUM || op == AXIS_MEAN);
    bind_flag(bindings, "mean", op == AXIS_MEAN);
    bind_string(bindings, "unit_outputs", op == AXIS_SOFTMAX ? "length * width" : "width");
    bind_axes(&request->axis, bindings);
    bind_string(bindings, "keep_dims", request->axis.keep_dims ? "true" : "false");

    bind_number(bindings, "per_squared_block", operators[op].per_squared_block);
    bind_flag(bindings, "fixed_block_dim", request->tiling.block_dim > 0);
    bind_number(bindings, "block_dim", request->tiling.block_dim);
    return true;
}

const ExportGenerator axis_generator = {
    declare_axis,
    bind_axis,
    "axis/about.md.in",
    {
        {"op_host/@name@_tiling.h", "axis/tiling.h.in"},
        {"op_host/@name@.cpp", "axis/host.cpp.in"},
        {"op_kernel/@name@.cpp", "axis/kernel.cpp.in"},
        {"op_kernel/@name@_rows.h", "axis/rows.h.in"},
        {"op_kernel/@name@_copies.h", "copies.h.in"},
        {"tilescope.json", "axis/tilescope.json.in"},
    },
};
