/* Element-wise exports: a known operator by its recipes, or any operator from its operands.
 *
 * A broadcast input is never expanded in GM. Many narrow rows share a tile with no padding, so its
 * tiles differ from the plan's. An input reaches UB by:
 * - one copy, if the tile has every element of it;
 * - Duplicate, if the tile has one element;
 * - one copy and one instruction for each row, if it repeats rows of 128 elements or more that are
 *   multiples of 32 B;
 * - one copy and one Gather otherwise, or the scalar unit on the first 910 and for 64-bit types.
 *
 * Without DataCopyPad, a block writes its last 32 B again as one piece. The scalar unit reads a
 * tensor's ragged end, and writes an output of less than 32 B. */
#include <stdio.h>

#include "planner/codegen/edge_check.h"
#include "planner/codegen/elementwise_kernel.h"
#include "planner/codegen/host_part.h"
#include "planner/codegen/kernel_part.h"
#include "planner/plan/check.h"

static void declare_tensor(Interface *interface, const char *name, bool is_input)
{
    snprintf(interface->tensors[interface->tensor_count++].name, BUFFER_NAME_SIZE, "%s", name);
    interface->input_count += is_input;
}

static bool is_left_out(const ExportRequest *request, const Interface *interface, DType dtype)
{
    bool subtracts = request->kind == EXPORT_RECIPE && request->kernel.op == OP_SUB;
    return request->every_dtype &&
           ((dtype == DTYPE_BFLOAT16 && !interface_has_bfloat16(interface)) ||
            (dtype == DTYPE_BOOL && subtracts));
}

static bool declare_recipe(const ExportRequest *request, Interface *interface, Error *error)
{
    Operator op = request->kernel.op;
    for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
        declare_tensor(interface, operand_names[slot], slot < INPUT_COUNT);
    }
    for (size_t i = 0; i < request->dtype_count; i++) {
        DType dtype = request->dtypes[i];
        if (!is_left_out(request, interface, dtype)) {
            size_t variant = interface->variant_count++;
            interface->tensors[SLOT_X1].dtypes[variant] = dtype;
            interface->tensors[SLOT_X2].dtypes[variant] = dtype;
            interface->tensors[SLOT_Y].dtypes[variant] = operator_compares(op) ? DTYPE_BOOL : dtype;
        }
    }
    return operator_name_make(request->name, operator_name(op), &interface->name, error);
}

static bool check_operands(const ExportRequest *request, Error *error)
{
    size_t counts[ROLE_TEMPORARY + 1] = {0};
    bool input_varies = false;
    for (size_t i = 0; i < request->operand_count; i++) {
        const KernelOperand *operand = &request->operands[i];
        counts[operand->role]++;
        input_varies |= operand->role == ROLE_INPUT && operand->dtype == DTYPE_OF_VARIANT;
        bool names_golden_file = strncmp(operand->name, "golden", strlen("golden")) == 0;
        if (!tensor_name_is_safe(operand->name) || names_golden_file) {
            return FAIL(error, ERROR_INVALID, "operands",
                        "\"%.60s\" cannot name a tensor in Compute(). Use a name that starts with "
                        "a small letter and means nothing else in C++ or the kernel, such as x1.",
                        operand->name);
        }
    }
    if (counts[ROLE_INPUT] == 0 || counts[ROLE_OUTPUT] == 0) {
        return FAIL(error, ERROR_UNSUPPORTED, "operands",
                    "An exported operator needs at least one input and one output in {operands}.");
    }
    if (counts[ROLE_INPUT] + counts[ROLE_OUTPUT] > MAX_EXPORT_TENSORS) {
        return FAIL(error, ERROR_UNSUPPORTED, "operands",
                    "An exported operator may have at most %d inputs and outputs together.",
                    MAX_EXPORT_TENSORS);
    }
    return input_varies || request->dtype_count == 1 ||
           FAIL(error, ERROR_INVALID, "operands",
                "With several types, at least one input must take each of them in turn. Leave out "
                "that input's own {dtype}.");
}

static bool declare_general(const ExportRequest *request, Interface *interface, Error *error)
{
    if (!operator_name_make(request->name, "element_wise", &interface->name, error) ||
        !check_operands(request, error)) {
        return false;
    }
    for (Role role = ROLE_INPUT; role <= ROLE_OUTPUT; role++) {
        for (size_t i = 0; i < request->operand_count; i++) {
            const KernelOperand *operand = &request->operands[i];
            if (operand->role != role) {
                continue;
            }
            DType *dtypes = interface->tensors[interface->tensor_count].dtypes;
            declare_tensor(interface, operand->name, role == ROLE_INPUT);
            interface->variant_count = 0;
            for (const DType *dtype = request->dtypes;
                 dtype < request->dtypes + request->dtype_count; dtype++) {
                if (!is_left_out(request, interface, *dtype)) {
                    dtypes[interface->variant_count++] =
                        operand->dtype == DTYPE_OF_VARIANT ? *dtype : operand->dtype;
                }
            }
        }
    }
    return true;
}

/* Says in the reader's language what is wrong with a kernel's results, and where if the export has
 * other kernels too. */
static bool word_warning(const Export *export, const Kernel *kernel, const EdgeCheck *edges,
                         char message[MESSAGE_SIZE])
{
    bool is_wrong = edge_check_warning(kernel, edges, message);
    if (is_wrong && export->interface.variant_count * export->interface.chip_count > 1) {
        message_add(message, MESSAGE_SIZE, "That is for %s on %s.", dtype_name(kernel->dtype),
                    kernel->chip.family->name);
    }
    return is_wrong;
}

/* The reply lists several warnings, and the README has the first. */
static void note_results(Draft *draft, const Kernel *kernel, DType dtype)
{
    Export *export = draft->export;
    export->methods[export->method_count] = (ExportedMethod){kernel->chip.family->generation, dtype,
                                                             .method.exactness = kernel->exactness};
    snprintf(export->methods[export->method_count++].method.name, METHOD_NAME_SIZE, "%s",
             kernel->method);
    bind_flag(&draft->bindings, "inexact", kernel->exactness == EXACTNESS_INEXACT);
    if (export->warning_count == MAX_EXPORT_WARNINGS) {
        return;
    }
    EdgeCheck edges = edge_check(kernel);
    ExportWarning *warning = &export->warnings[export->warning_count];
    warning->code = edges.other_operator ? "other_operator" : "wrong_result";
    export->warning_count += word_warning(export, kernel, &edges, warning->message);

    char wrong[MESSAGE_SIZE] = "";
    Findings findings;
    findings_clear(&findings);
    Audience reader = audience_set((Audience){.language = draft->request->language});
    check_available(kernel, &findings);
    if (edges.wrong) {
        word_warning(export, kernel, &edges, wrong);
    }
    audience_set(reader);
    const Finding *missing = findings_find(&findings, "instruction_unavailable");
    if (binding(&draft->bindings, "wrong_result")->length == 0) {
        bind_string(&draft->bindings, "wrong_result", missing ? missing->message : wrong);
    }
}

static void note_given_code(const char *source, Export *export)
{
    if (source && (strstr(source, "DeQue") || strstr(source, "AllocTensor"))) {
        ExportWarning *warning = &export->warnings[export->warning_count++];
        warning->code = "queue_calls";
        message_format(warning->message, MESSAGE_SIZE,
                       "{source} seems to use queues, which will not compile. Give only the "
                       "arithmetic: each operand is a LocalTensor already, with `count` elements.");
    }
}

/* Every chip must be able to run the typical call. The first chip's plan is the export's. */
static bool make_plans(Draft *draft, size_t *planned_variant, Error *error)
{
    Export *export = draft->export;
    const Interface *interface = &export->interface;
    for (size_t i = interface->chip_count; i-- > 0;) {
        const Chip *chip = &interface->chips[i];
        *planned_variant = 0;
        while (!interface_serves(interface, chip, *planned_variant)) {
            ++*planned_variant;
        }
        export->costs = calibrations_costs(draft->model, chip);
        if (!elementwise_kernel(draft, chip, *planned_variant, &export->kernel, error) ||
            !elementwise_plan(&export->costs, &export->kernel, &draft->request->tiling,
                              &export->plan, error)) {
            return false;
        }
    }
    export->has_plan = true;
    return true;
}

/* Adds one type's method on each generation, and its row of the host's table. */
static bool add_variant(Draft *draft, size_t variant, bool is_planned, MethodList *methods,
                        Error *error)
{
    const Interface *interface = &draft->export->interface;
    HostRow row = {.dtype = interface->tensors[elementwise_lead(draft)].dtypes[variant]};
    bool done[GENERATION_COUNT] = {0};
    for (size_t i = 0; i < interface->chip_count; i++) {
        const Chip *chip = &interface->chips[i];
        Kernel kernel;
        if (done[chip->family->generation] || !interface_serves(interface, chip, variant)) {
            continue;
        }
        if (!elementwise_kernel(draft, chip, variant, &kernel, error)) {
            return false;
        }
        done[chip->family->generation] = true;
        method_list_add(methods, draft, &kernel, row.dtype);
        bind_flag(&draft->bindings, "as_signed",
                  elementwise_recipe_type(draft->request, row.dtype) != row.dtype);
        host_row_add(&row, draft, &kernel, is_planned && i == 0);
        if (kernel_has_recipe(&kernel)) {
            note_results(draft, &kernel, row.dtype);
        }
    }
    bind_host_row(draft, &row);
    return true;
}

static void bind_typical_call(Draft *draft)
{
    const ExportRequest *request = draft->request;
    const Export *export = draft->export;
    Bindings *bindings = &draft->bindings;
    bool is_general = request->kind == EXPORT_GENERAL;
    bind_flag(bindings, "general", is_general);
    bind_flag(bindings, "unwritten", is_general && !request->kernel.source);
    bind_flag(bindings, "broadcasts", export_broadcasts(request, &export->interface));
    bind_string(bindings, "op", is_general ? "" : operator_name(request->kernel.op));
    bind_string(bindings, "dtype",
                dtype_name(is_general ? kernel_lead_type(&export->kernel) : export->kernel.dtype));
    bind_number(bindings, "elements", export->kernel.broadcast.elements);
    bind_number(bindings, "block_dim", export->plan.block_dim);
    bind_number(bindings, "tile_length", export->plan.tile_length);
    bind_number(bindings, "buffers", export->plan.buffers);
    binding(bindings, "inexact");
    binding(bindings, "wrong_result");
    bind_copies(bindings, &export->interface, request->tiling.copy == COPY_PLAIN);
}

static bool bind_elementwise(Draft *draft, Error *error)
{
    const Interface *interface = &draft->export->interface;
    const DType *dtypes = interface->tensors[elementwise_lead(draft)].dtypes;
    size_t planned = 0;
    if (!make_plans(draft, &planned, error)) {
        return false;
    }
    MethodList methods = {0};
    DTypeSet done = 0; /* Variants that differ only in their format or output share their code. */
    bool made = true;
    for (size_t variant = 0; made && variant < interface->variant_count; variant++) {
        made = (done & DTYPE_BIT(dtypes[variant])) ||
               add_variant(draft, variant, variant == planned, &methods, error);
        done |= DTYPE_BIT(dtypes[variant]);
    }
    if (made) {
        bind_typical_call(draft);
        bind_kernel(draft, &methods);
        bind_host(draft);
    }
    if (draft->request->kind == EXPORT_GENERAL) {
        note_given_code(draft->request->kernel.source, draft->export);
    }
    method_list_free(&methods);
    return made;
}

#define ELEMENTWISE_GENERATOR(declare)                                                             \
    {                                                                                              \
        declare, bind_elementwise, "elementwise/about.md.in",                                      \
        {                                                                                          \
            {"op_host/@name@_tiling.h", "elementwise/tiling.h.in"},                                \
                {"op_host/@name@.cpp", "elementwise/host.cpp.in"},                                 \
                {"op_kernel/@name@.cpp", "elementwise/kernel.cpp.in"},                             \
                {"op_kernel/@name@_tiles.h", "elementwise/tiles.h.in"},                            \
                {"op_kernel/@name@_copies.h", "copies.h.in"},                                      \
        }                                                                                          \
    }

const ExportGenerator recipe_generator = ELEMENTWISE_GENERATOR(declare_recipe);
const ExportGenerator general_generator = ELEMENTWISE_GENERATOR(declare_general);
