#include "planner/codegen/export.h"

#include <ctype.h>

#include "core/base/arithmetic.h"
#include "core/base/asset.h"
#include "core/chip/soc.h"
#include "planner/codegen/parts.h"
#include "planner/plan/check.h"

static const struct {
    const char *path, *template;
} files[EXPORT_FILES] = {
    {"README.md", "server/planner/codegen/templates/README.md.in"},
    {"@name@.json", "server/planner/codegen/templates/operator.json.in"},
    {"op_host/@name@_tiling.h", "server/planner/codegen/templates/tiling.h.in"},
    {"op_host/@name@.cpp", "server/planner/codegen/templates/host.cpp.in"},
    {"op_kernel/@name@.cpp", "server/planner/codegen/templates/kernel.cpp.in"},
    {"test/data.py", "server/planner/codegen/templates/data.py.in"},
    {"test/run.cpp", "server/planner/codegen/templates/run.cpp.in"},
};

static bool check_scalar_loop(const Kernel *kernel, Error *error)
{
    const Program *program = &kernel->program;
    bool overflows = kernel->op == OP_ADD || kernel->op == OP_SUB || kernel->op == OP_MUL;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        DType dtype = program_work_type(program, instruction);
        if (instruction->opcode != OPCODE_SCALAR_LOOP) {
            continue;
        }
        if (value_rules_saturate(kernel->values, dtype) && (dtype_is_float(dtype) || overflows)) {
            return FAIL(error, ERROR_UNSUPPORTED, "method",
                        "A scalar loop is exported only for integers that wrap, not for a "
                        "saturating %s of %s. Use a type and a {method} that the vector unit has.",
                        operator_name(kernel->op), dtype_name(dtype));
        }
        if (dtype_is_float(dtype)) {
            return FAIL(error, ERROR_UNSUPPORTED, "method",
                        "A scalar loop is exported only for integers that wrap, not for a %s of "
                        "%s. Use a type and a {method} that the vector unit has.",
                        operator_name(kernel->op), dtype_name(dtype));
        }
    }
    return true;
}

static bool check_kernel_kind(const Kernel *kernel, Error *error)
{
    const Broadcast *broadcast = &kernel->broadcast;
    char x1[SHAPE_TEXT_SIZE], x2[SHAPE_TEXT_SIZE];
    if (broadcast->elements == 0) {
        return FAIL(
            error, ERROR_INVALID, "shape",
            "An empty tensor has no plan to export. Give a typical {shape}: the operator then "
            "takes any length.");
    }
    if (broadcast->rank > 1) {
        return FAIL(error, ERROR_UNSUPPORTED, "shape2",
                    "The broadcast of %s against %s cannot be exported: the generator emits only "
                    "inputs of the same shape, or one scalar. Expand the smaller input first.",
                    shape_format(&broadcast->inputs[0], x1),
                    shape_format(&broadcast->inputs[1], x2));
    }
    if (!kernel->chip.family->name) {
        return FAIL(error, ERROR_UNSUPPORTED, "chip",
                    "%s is of an unknown family, so its Ascend C API is unknown too. Export for a "
                    "chip of a known one.",
                    kernel->chip.name);
    }
    if (kernel->type != KERNEL_VECTOR) {
        return FAIL(error, ERROR_UNSUPPORTED, "kernel_type",
                    "Only a vector kernel can be exported. Leave out {kernel_type}.");
    }
    if (kernel->saturate && !kernel->chip.family->always_saturates) {
        return FAIL(error, ERROR_UNSUPPORTED, "saturate",
                    "An exported kernel runs in its chip's default mode, and does not switch to "
                    "saturating. Leave out {saturate}.");
    }
    return check_scalar_loop(kernel, error);
}

static bool make_sound_plan(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                            Plan *plan, Error *error)
{
    if (request->scheme != SCHEME_BALANCED || request->tiling.known || request->compare_count) {
        return FAIL(error, ERROR_UNSUPPORTED, request->scheme ? "scheme" : "tiling",
                    "Only the balanced scheme is exported, since it alone is right for any length. "
                    "Leave out {scheme}, {tiling} and {compare_count}.");
    }
    if (!planner_plan(costs, kernel, request, plan, error)) {
        return false;
    }
    Findings findings;
    findings_clear(&findings);
    check_tiling(kernel, plan, &findings);
    if (findings_have_error(&findings)) {
        return FAIL(error, ERROR_UNSUPPORTED, NULL, "The plan has an error (%s). %s %s",
                    findings.items[0].code, findings.items[0].message, findings.items[0].fix);
    }
    return plan->copy == COPY_PAD || plan->tile_length % kernel_unit(kernel) == 0 ||
           FAIL(
               error, ERROR_UNSUPPORTED, "tile_length",
               "With DataCopy, other lengths would lose elements. Make {tile_length} a multiple of "
               "%ju.",
               kernel_unit(kernel));
}

static void bind_in_case(Bindings *bindings, const char *key, const char *text, int (*convert)(int))
{
    for (Text *value = binding(bindings, key); *text; text++) {
        text_append(value, &(char){(char)convert((unsigned char)*text)}, 1);
    }
}

/* Binds a type's name as msopgen spells it, and in capitals as it follows ge::DT_ and ACL_. */
static void bind_type(Bindings *bindings, const char *lower_key, const char *upper_key, DType dtype)
{
    const char *name = dtype == DTYPE_FLOAT32    ? "float"
                       : dtype == DTYPE_BFLOAT16 ? "bf16"
                                                 : dtype_name(dtype);
    bind_string(bindings, lower_key, name);
    bind_in_case(bindings, upper_key, name, toupper);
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

static void bind_common(const ExportedKernel *exported, const OperatorName *name,
                        Bindings *bindings)
{
    const Kernel *kernel = exported->kernel;
    const Plan *plan = exported->plan;
    DType output = operator_compares(kernel->op) ? DTYPE_BOOL : kernel->dtype;
    bind_string(bindings, "Name", name->camel);
    bind_string(bindings, "name", name->snake);
    bind_string(bindings, "UPPER", name->upper);
    bind_string(bindings, "chip", kernel->chip.name);
    bind_string(bindings, "family", kernel->chip.family->name);
    bind_in_case(bindings, "soc", soc_build_name(&kernel->chip), tolower);
    bind_string(bindings, "msopgen_soc", soc_msopgen_name(&kernel->chip));
    bind_string(bindings, "op", operator_name(kernel->op));
    bind_string(bindings, "dtype", dtype_name(kernel->dtype));
    bind_string(bindings, "method", kernel->method);
    bind_flag(bindings, "inexact", kernel->exactness == EXACTNESS_INEXACT);
    bind_type(bindings, "json_in", "IN", kernel->dtype);
    bind_type(bindings, "json_out", "OUT", output);
    bind_number(bindings, "in_size", dtype_size(kernel->dtype));
    bind_number(bindings, "out_size", dtype_size(output));
    bind_string(bindings, "layout",
                exported->scalar == NO_SLOT   ? "two inputs of the same size"
                : exported->scalar == SLOT_X1 ? "a scalar x1 and a tensor x2"
                                              : "a tensor x1 and a scalar x2");
    bind_number(bindings, "elements", kernel->broadcast.elements);
    bind_number(bindings, "unit", kernel_unit(kernel));
    bind_number(bindings, "block_dim", plan->block_dim);
    bind_number(bindings, "tile_length", plan->tile_length);
    bind_number(bindings, "buffers", plan->buffers);
    bind_flag(bindings, "plain", plan->copy == COPY_PLAIN);
    bind_sweep(plan, binding(bindings, "sweep"));
}

static void bind_warning(const Kernel *kernel, const EdgeCheck *edges, Bindings *bindings)
{
    char warning[MESSAGE_SIZE] = "";
    Findings findings;
    findings_clear(&findings);
    Audience reader = audience_set((Audience){.language = LANGUAGE_ENGLISH});
    check_available(kernel, &findings);
    if (edges->wrong) {
        edge_check_warning(kernel, edges, warning);
    }
    audience_set(reader);
    const Finding *missing = findings_find(&findings, "instruction_unavailable");
    bind_string(bindings, "wrong_result", missing ? missing->message : warning);
}

bool export_make(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
                 const char *name, Export *export, Error *error)
{
    if (!operator_name_make(name, kernel->op, &export->name, error) ||
        !check_kernel_kind(kernel, error) ||
        !make_sound_plan(costs, kernel, request, &export->plan, error)) {
        return false;
    }
    ExportedKernel exported = {costs, kernel, request, &export->plan, kernel->program, NO_SLOT};
    make_tensor_names_safe(&exported.program);
    for (int i = 0; i < INPUT_COUNT; i++) {
        exported.scalar =
            (Slot)(kernel->broadcast.strides[i][0] == 0 ? SLOT_X1 + i : exported.scalar);
    }
    export->edges = edge_check(kernel);
    Bindings bindings = {0};
    bind_warning(kernel, &export->edges, &bindings);
    bind_common(&exported, &export->name, &bindings);
    bind_host(&exported, &bindings);
    bind_kernel(&exported, &bindings);
    bind_test_data(&exported, &bindings);

    bool failed = false;
    for (size_t i = 0; i < EXPORT_FILES; i++) {
        template_expand(files[i].path, &bindings, &export->files[i].path);
        template_fill(asset_find(files[i].template)->data, &bindings, &export->files[i].text);
        failed |= export->files[i].path.failed || export->files[i].text.failed;
    }
    bindings_free(&bindings);
    return !failed || FAIL_NO_MEMORY(error);
}

void export_free(Export *export)
{
    for (size_t i = 0; i < EXPORT_FILES; i++) {
        text_free(&export->files[i].path);
        text_free(&export->files[i].text);
    }
}
