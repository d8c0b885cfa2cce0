#include "planner/codegen/elementwise_kernel.h"

#include "core/base/arithmetic.h"
#include "planner/model/planner.h"
#include "planner/plan/check.h"

enum {
    /* What a Compute() that Tilescope has not read may need: whole repeats for Compare, and free UB
     * for Select and for the high-level functions. */
    GENERAL_GRANULE = 128,
    GENERAL_SPARE_UB = 16 * KIB,
};

size_t elementwise_lead(const Draft *draft)
{
    const ExportRequest *request = draft->request;
    size_t input = 0;
    for (size_t i = 0; request->kind == EXPORT_GENERAL && i < request->operand_count; i++) {
        if (request->operands[i].role == ROLE_INPUT &&
            request->operands[i].dtype == DTYPE_OF_VARIANT) {
            return input;
        }
        input += request->operands[i].role == ROLE_INPUT;
    }
    return 0;
}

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

static bool check_kernel_kind(const Kernel *kernel, bool same_shapes, Error *error)
{
    const Broadcast *broadcast = &kernel->broadcast;
    if (broadcast->elements == 0) {
        return FAIL(
            error, ERROR_INVALID, "shape",
            "An empty tensor has no plan to export. Give a typical {shape}: the operator then "
            "takes any length.");
    }
    if (same_shapes && !shape_equal(&broadcast->inputs[0], &broadcast->inputs[1])) {
        return FAIL(error, ERROR_INVALID, "shape2",
                    "Inputs of different shapes need the code for broadcasts. Leave out {shape2} "
                    "or {broadcast}.");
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

/* Lists the inputs, the outputs and then the temporaries. */
static size_t list_operands(const ExportRequest *request, DType dtype, KernelOperand *operands)
{
    size_t count = 0;
    for (Role role = ROLE_INPUT; role <= ROLE_TEMPORARY; role++) {
        for (size_t i = 0; i < request->operand_count; i++) {
            KernelOperand operand = request->operands[i];
            operand.dtype = operand.dtype == DTYPE_OF_VARIANT ? dtype : operand.dtype;
            if (operand.role == role) {
                operands[count++] = operand;
            }
        }
    }
    return count;
}

/* The interface has refused the inputs and outputs already, but it knows of no temporaries. */
static bool check_temporaries(const Kernel *kernel, Error *error)
{
    const Program *program = &kernel->program;
    for (int slot = 0; !kernel->chip.family->has_bfloat16 && slot < program->buffer_count; slot++) {
        if (program->buffers[slot].dtype == DTYPE_BFLOAT16) {
            return FAIL(error, ERROR_UNSUPPORTED, "operands",
                        "%s has no bfloat16. Give the temporary %s another type.",
                        kernel->chip.name, program->buffers[slot].name);
        }
    }
    return true;
}

DType elementwise_recipe_type(const ExportRequest *request, DType dtype)
{
    Operator op = request->kernel.op;
    if (request->kind != EXPORT_RECIPE || (op != OP_EQUAL && op != OP_NOT_EQUAL)) {
        return dtype;
    }
    return dtype == DTYPE_UINT16 ? DTYPE_INT16 : dtype == DTYPE_UINT32 ? DTYPE_INT32 : dtype;
}

bool elementwise_kernel(const Draft *draft, const Chip *chip, size_t variant, Kernel *kernel,
                        Error *error)
{
    const ExportRequest *request = draft->request;
    const Interface *interface = &draft->export->interface;
    const DeclaredTensor *lead = &interface->tensors[elementwise_lead(draft)];
    bool is_general = request->kind == EXPORT_GENERAL;
    KernelOperand operands[MAX_BUFFERS];
    KernelDescription description = request->kernel;
    description.operands = operands;
    if (is_general) {
        description.by = DESCRIBED_BY_OPERANDS;
        DType dtype = interface->variant_count > 1 ? lead->dtypes[variant] : request->dtypes[0];
        description.operand_count = list_operands(request, dtype, operands);
    } else {
        description.by = DESCRIBED_BY_RECIPE;
        description.operand_count = FIRST_TEMPORARY;
        DType dtype = elementwise_recipe_type(request, lead->dtypes[variant]);
        if (dtype >= DTYPE_INPUT_COUNT) {
            return FAIL(error, ERROR_UNSUPPORTED, "dtype", "Tilescope has no recipe for %s of %s.",
                        operator_name(description.op), dtype_name(dtype));
        }
        recipe_operands(description.op, dtype, NULL, operands);
        for (int slot = 0; slot < FIRST_TEMPORARY; slot++) {
            operands[slot].name = request->operands[slot].name;
        }
    }
    if (!kernel_build(&description, chip, draft->recipes, kernel, error) ||
        !broadcast_shapes(&request->shapes[0], &request->shapes[1], "shape2", &kernel->broadcast,
                          error)) {
        return false;
    }
    for (int slot = 0; is_general && slot < kernel->program.buffer_count; slot++) {
        kernel->program.buffers[slot].granule = GENERAL_GRANULE;
    }
    bool is_plain = request->tiling.copy == COPY_PLAIN || !interface_has_copy_pad(interface);
    uint32_t outputs = (uint32_t)(interface->tensor_count - interface->input_count);
    kernel->spare_ub = (is_general ? GENERAL_SPARE_UB : 0) + (is_plain ? outputs * COPY_UNIT : 0);
    kernel->shares_queues = true;
    return (!is_general || check_temporaries(kernel, error)) &&
           check_kernel_kind(kernel, request->same_shapes, error);
}

bool elementwise_plan(const Costs *costs, const Kernel *kernel, const PlanRequest *request,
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
