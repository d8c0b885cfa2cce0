#include "planner/codegen/kit_part.h"

#include <ctype.h>

#include "core/base/arithmetic.h"
#include "core/chip/soc.h"
#include "core/tensor/generate.h"
#include "planner/codegen/interface_part.h"

static const char *separator(const Text *list)
{
    return list->length > 0 ? ", " : "";
}

static DTypeSet types_among(const Interface *interface, size_t tensor_count)
{
    DTypeSet types = 0;
    for (size_t i = 0; i < tensor_count; i++) {
        for (size_t variant = 0; variant < interface->variant_count; variant++) {
            types |= DTYPE_BIT(interface->tensors[i].dtypes[variant]);
        }
    }
    return types;
}

static void write_edges(DType dtype, Text *out)
{
    Bits edges[MAX_EDGE_VALUES];
    size_t count = edge_values(dtype, edges), per_line = dtype_size(dtype) == 8 ? 4 : 8;
    text_printf(out, "    \"%s\": [", dtype_name(dtype));
    for (size_t i = 0; i < count; i++) {
        text_printf(out, "%s0x%0*jX,", i % per_line ? " " : "\n        ",
                    2 * (int)dtype_size(dtype), edges[i]);
    }
    text_add(out, "\n    ],");
}

static void bind_types(const Interface *interface, Bindings *bindings)
{
    for (size_t i = 0; i < interface->tensor_count; i++) {
        const DeclaredTensor *tensor = &interface->tensors[i];
        Text *row =
            binding_line(bindings, i < interface->input_count ? "input_rows" : "output_rows");
        text_printf(row, "    \"%s\": [", tensor->name);
        for (size_t variant = 0; variant < interface->variant_count; variant++) {
            text_printf(row, "%s\"%s\"", variant ? ", " : "", dtype_name(tensor->dtypes[variant]));
        }
        text_add(row, "],");
    }
    DTypeSet of_inputs = types_among(interface, interface->input_count);
    DTypeSet of_all = types_among(interface, interface->tensor_count);
    for (DType dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (of_inputs & DTYPE_BIT(dtype)) {
            write_edges(dtype, binding_line(bindings, "edges"));
        }
        if (of_all & DTYPE_BIT(dtype)) {
            Text *row = binding_line(bindings, "acl_types");
            text_printf(row, "    {\"%s\", ACL_", dtype_name(dtype));
            write_cann_type(dtype, row);
            text_add(row, "},");
        }
    }
}

/* Adds a parameter to answer() in data.py. */
static void add_parameter(Bindings *bindings, const char *name)
{
    Text *list = binding(bindings, "answer_parameters");
    bool is_taken = is_python_keyword(name) || strcmp(name, "np") == 0;
    text_printf(list, "%s%s%s", separator(list), name, is_taken ? "_" : "");
}

/* Adds an argument to the aclnn call in run.cpp. */
static void add_argument(Bindings *bindings, const char *name, const char *member)
{
    text_printf(binding_line(bindings, "aclnn_arguments"), "            call.at(\"%s\").%s,", name,
                member);
}

static void bind_input(const char *name, const Shape *shape, Bindings *bindings)
{
    Text *shapes = binding(bindings, "typical_shapes");
    Text *options = binding(bindings, "shape_options");
    text_printf(shapes, "%s\"%s\": (", separator(shapes), name);
    text_printf(options, " --shape %s=%s", name, shape->rank == 0 ? "'[]'" : "");
    for (int i = 0; i < shape->rank; i++) {
        text_printf(shapes, "%s%ju", i ? ", " : "", shape->axes[i]);
        text_printf(options, "%s%ju", i ? "," : "", shape->axes[i]);
    }
    text_add(shapes, shape->rank == 1 ? ",)" : ")");
    add_parameter(bindings, name);
    add_argument(bindings, name, "tensor");
}

static void bind_attribute(const DeclaredAttribute *attribute, Bindings *bindings)
{
    Text *values = binding(bindings, "typical_attributes");
    text_printf(values, "%s\"%s\": ", separator(values), attribute->name);
    if (attribute->kind == DECLARED_BOOL) {
        text_add(values, attribute->values[0] ? "True" : "False");
    } else if (attribute->kind == DECLARED_INT) {
        text_printf(values, "%jd", attribute->values[0]);
    } else {
        text_add(values, "(");
        for (size_t i = 0; i < attribute->count; i++) {
            text_printf(values, "%s%jd", i ? ", " : "", attribute->values[i]);
        }
        text_add(values, attribute->count == 1 ? ",)" : ")");
    }
    add_parameter(bindings, attribute->name);
    add_argument(bindings, attribute->name,
                 attribute->kind == DECLARED_LIST_INT ? "list" : "numbers.at(0)");
}

/* aclnn takes the inputs, the attributes and then the outputs. */
static void bind_typical_call(const Interface *interface, const Shape shapes[INPUT_COUNT],
                              Bindings *bindings)
{
    for (size_t i = 0; i < interface->input_count; i++) {
        bind_input(interface->tensors[i].name, &shapes[i == 1], bindings);
    }
    binding(bindings, "typical_attributes");
    for (size_t i = 0; i < interface->attribute_count; i++) {
        bind_attribute(&interface->attributes[i], bindings);
    }
    for (size_t i = interface->input_count; i < interface->tensor_count; i++) {
        add_argument(bindings, interface->tensors[i].name, "tensor");
    }
    size_t variant = 0;
    while (!interface_serves(interface, interface->chips, variant)) {
        variant++;
    }
    bind_string(bindings, "typical_dtype", dtype_name(interface->tensors[0].dtypes[variant]));
}

static void bind_chips(const Interface *interface, Bindings *bindings)
{
    for (size_t i = 0; i < interface->chip_count; i++) {
        const Chip *chip = &interface->chips[i];
        text_printf(binding_line(bindings, "chip_rows"), "    \"%s\": %s,", chip->name,
                    chip->family->always_saturates ? "True" : "False");
        bind_string(bindings, "compute_units", i ? ";" : "");
        text_add_in_case(binding(bindings, "compute_units"), soc_build_name(chip), tolower);
    }
    bind_flag(bindings, "several_chips", interface->chip_count > 1);
}

/* A few counts of the first chip's cores, and then the planner's own if there is one. */
static void write_block_dims(const Export *export, Text *out)
{
    uint64_t cores = chip_core_num(export->interface.chips), last = 0;
    uint64_t final = export->has_plan ? export->plan.block_dim : cores;
    const uint64_t steps[] = {1, SAMPLES_BLOCK_DIM, cores / 2, cores};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] > last && steps[i] <= cores && steps[i] != final) {
            text_printf(out, "%ju ", last = steps[i]);
        }
    }
    text_printf(out, "%ju", final);
}

static bool may_clamp(const Interface *interface, Operator op)
{
    DTypeSet types = types_among(interface, 1);
    bool is_uncertain = false;
    for (size_t i = 0; i < interface->chip_count; i++) {
        Generation generation = interface->chips[i].family->generation;
        is_uncertain |= (support_value_rules(generation, false).uncertain & types) != 0;
    }
    return is_uncertain && (op == OP_ADD || op == OP_SUB || op == OP_MUL);
}

static void bind_answer(const ExportRequest *request, const Interface *interface,
                        Bindings *bindings)
{
    Operator op = request->kernel.op;
    bool is_known = request->kind == EXPORT_RECIPE;
    Text *expect = binding(bindings, "expect");
    if (is_known) {
        text_printf(expect, "np.%s(%s)",
                    op == OP_SUB   ? "subtract"
                    : op == OP_MUL ? "multiply"
                                   : operator_name(op),
                    text_string(binding(bindings, "answer_parameters")));
    }
    bind_flag(bindings, "known", is_known);
    bind_flag(bindings, "general", request->kind == EXPORT_GENERAL);
    bind_flag(bindings, "elementwise", is_known || request->kind == EXPORT_GENERAL);
    bind_flag(bindings, "compares", is_known && operator_compares(op));
    bind_flag(bindings, "may_clamp", is_known && may_clamp(interface, op));

    /* A check finds a known operator's answer by itself, unless it has been given another name. */
    bind_flag(bindings, "needs_expect", is_known && request->name);
}

void bind_kit(Draft *draft)
{
    const Interface *interface = &draft->export->interface;
    Bindings *bindings = &draft->bindings;
    bind_types(interface, bindings);
    bind_typical_call(interface, draft->request->shapes, bindings);
    bind_chips(interface, bindings);
    bind_answer(draft->request, interface, bindings);
    write_block_dims(draft->export, binding(bindings, "block_dims"));
}
