#include "planner/codegen/method_text.h"

#include <math.h>

#include "core/base/arithmetic.h"
#include "core/chip/support.h"
#include "planner/recipe/print.h"

#define INDENT "        "

typedef struct {
    const Draft *draft;
    const Kernel *kernel;
    Program program; /* the kernel's, with names that are safe in C++ */
    Bindings bindings;
} Writing;

static Text *body_line(Writing *writing)
{
    Text *body = binding_line(&writing->bindings, "body");
    text_add(body, INDENT);
    return body;
}

static void add_comment(Writing *writing, const char *english)
{
    text_printf(binding(&writing->bindings, "body"), " // %s",
                template_words(&writing->bindings, english));
}

static DType in_ub(DType dtype)
{
    return dtype == DTYPE_BOOL ? DTYPE_UINT8 : dtype;
}

static bool follows_variant(const Writing *writing, int slot)
{
    const ExportRequest *request = writing->draft->request;
    const Buffer *buffer = &writing->program.buffers[slot];
    if (writing->draft->export->interface.variant_count == 1) {
        return false;
    }
    if (request->kind == EXPORT_RECIPE) {
        bool holds_truth =
            buffer->mask_only || (slot == SLOT_Y && operator_compares(request->kernel.op));
        return !holds_truth && buffer->dtype == in_ub(writing->kernel->dtype);
    }
    const KernelOperand *operand = request->operands;
    while (strcmp(operand->name, buffer->name) != 0) {
        operand++;
    }
    return operand->dtype == DTYPE_OF_VARIANT;
}

static const char *type_of(const Writing *writing, int slot)
{
    DType dtype = in_ub(writing->program.buffers[slot].dtype);
    return follows_variant(writing, slot) ? "T" : dtype_c_name(dtype);
}

static void bind_operand(Writing *writing, int slot)
{
    const Buffer *buffer = &writing->program.buffers[slot];
    const char *name = buffer->name, *type = type_of(writing, slot);
    Text *parameters = binding(&writing->bindings, "parameters");
    bool fits_a_line = writing->draft->export->interface.tensor_count <= FIRST_TEMPORARY;
    const char *comma = fits_a_line ? ", " : ",\n" INDENT INDENT INDENT INDENT "   ";
    if (buffer->retyped) {
        text_printf(parameters, "LocalTensor<uint8_t> %sBytes_%s", name, comma);
        text_printf(binding_line(&writing->bindings, "locals"),
                    INDENT "LocalTensor<%s> %s = %sBytes_.ReinterpretCast<%s>();", type, name, name,
                    type);
    } else {
        text_printf(parameters, "LocalTensor<%s> %s%s", type, name, comma);
    }
}

static void bind_temporary(Writing *writing, int slot)
{
    Bindings *bindings = &writing->bindings;
    const Buffer *buffer = &writing->program.buffers[slot];
    const char *name = buffer->name, *type = type_of(writing, slot);
    text_printf(binding_line(bindings, "members"), "    TBuf<TPosition::VECCALC> %sBuffer_;", name);
    text_printf(binding_line(bindings, "locals"),
                INDENT "LocalTensor<%s> %s = %sBuffer_.Get<%s>();", type, name, name, type);
    Text *init = binding_line(bindings, "init_buffers");
    text_printf(init, INDENT "pipe.InitBuffer(%sBuffer_, ", name);
    if (buffer->granule > 1) {
        text_printf(init, "RoundUp(tileLength, %u)", buffer->granule);
    } else {
        text_add(init, "tileLength");
    }
    if (buffer->mask_only) {
        text_add(init, " / 8);");
    } else {
        text_printf(init, " * sizeof(%s));", type);
    }
}

/* Writes the exact value without using double, which an AI Core does not have. */
static void write_constant(Bits bits, DType dtype, Text *out)
{
    char text[VALUE_TEXT_SIZE];
    value_format(bits, dtype, text);
    double number = value_to_double(bits, dtype);
    text_printf(out, "static_cast<%s>(", dtype_c_name(dtype));
    if (!isfinite(number)) {
        text_add(out, isnan(number) ? "__builtin_nanf(\"\")"
                      : number < 0  ? "-__builtin_inff()"
                                    : "__builtin_inff()");
    } else if (dtype_is_float(dtype) && (strlen(text) > 9 || strchr(text, 'e'))) {
        text_printf(out, "%af", number);
    } else if (dtype_is_float(dtype)) {
        text_printf(out, "%s%sf", text, strchr(text, '.') ? "" : ".0");
    } else if (fabs(number) > INT32_MAX) {
        text_printf(out, "0x%jxULL", bits);
    } else {
        text_add(out, text);
    }
    text_add(out, ")");
}

static void write_call(Writing *writing, const Instruction *instruction)
{
    const Program *program = &writing->program;
    Text *out = body_line(writing);
    print_open_call(program, instruction, write_constant, out);
    if (instruction->opcode == OPCODE_COMPARE) {
        text_printf(out, ", RoundUp(count, %ju));",
                    support_compare_granule(program_work_type(program, instruction)));
        add_comment(writing, TRANSLATABLE("whole multiples of 256 B"));
    } else {
        text_add(out, ", count);");
    }
}

static void write_scalar_step(Writing *writing, const Instruction *instruction)
{
    static const char *const expressions[] = {
        [OP_LESS_EQUAL] = "<=",
        [OP_GREATER_EQUAL] = ">=",
        [OP_LESS] = "<",
        [OP_GREATER] = ">",
        [OP_EQUAL] = "==",
        [OP_NOT_EQUAL] = "!=",
        [OP_ADD] = "static_cast<uint64_t>(a_) + b_",
        [OP_SUB] = "static_cast<uint64_t>(a_) - b_",
        [OP_MUL] = "static_cast<uint64_t>(a_) * b_",
        [OP_MAXIMUM] = "a_ > b_ ? a_ : b_",
        [OP_MINIMUM] = "a_ < b_ ? a_ : b_",
    };
    static_assert(COUNT_OF(expressions) == OP_COUNT, "Each operator needs an expression.");
    const Buffer *buffers = writing->program.buffers;
    const char *a = buffers[instruction->a].name, *b = buffers[instruction->b].name;
    const char *dst = buffers[instruction->dst].name, *expression = expressions[instruction->op];
    if (operator_compares(instruction->op)) { /* In one statement, which a proof can follow. */
        text_printf(body_line(writing),
                    "    %s.SetValue(element, %s.GetValue(element) %s %s.GetValue(element));", dst,
                    a, expression, b);
        return;
    }
    text_printf(body_line(writing), "    %s a_ = %s.GetValue(element), b_ = %s.GetValue(element);",
                type_of(writing, instruction->a), a, b);
    text_printf(body_line(writing), "    %s.SetValue(element, static_cast<%s>(%s));", dst,
                type_of(writing, instruction->dst), expression);
}

static void write_scalar_loop(Writing *writing, const Instruction *instruction)
{
    text_add(body_line(writing), "PipeBarrier<PIPE_ALL>();");
    add_comment(writing, TRANSLATABLE("queues do not make the scalar unit wait"));
    text_add(body_line(writing), "for (uint32_t element = 0; element < count; element++) {");
    write_scalar_step(writing, instruction);
    text_add(body_line(writing), "}");
    text_add(body_line(writing), "PipeBarrier<PIPE_ALL>();");
}

/* Whether an instruction must wait for any of those from `first` up to it. */
static bool must_wait(const Program *program, int first, int index)
{
    const Instruction *later = &program->instructions[index];
    for (const Instruction *earlier = &program->instructions[first]; earlier < later; earlier++) {
        if (instruction_reads(later, earlier->dst) || instruction_reads(earlier, later->dst) ||
            earlier->dst == later->dst) {
            return true;
        }
    }
    return false;
}

static void write_recipe(Writing *writing)
{
    const Program *program = &writing->program;
    int first_after_barrier = 0;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        if (instruction->opcode == OPCODE_SCALAR_LOOP) {
            write_scalar_loop(writing, instruction);
            first_after_barrier = i + 1;
            continue;
        }
        if (must_wait(program, first_after_barrier, i)) {
            text_add(body_line(writing), "PipeBarrier<PIPE_V>();");
            first_after_barrier = i;
        }
        write_call(writing, instruction);
    }
    if (program->buffer_count > FIRST_TEMPORARY &&
        first_after_barrier < program->instruction_count) {
        text_add(body_line(writing), "PipeBarrier<PIPE_V>();");
        add_comment(writing, TRANSLATABLE("the next tile writes the same buffers"));
    }
}

/* The lines keep their text, and are moved right to where they belong. A line that goes on from the
 * one before it is not moved, since the spaces could end up inside a word or a string. */
static void write_given_code(Writing *writing, const char *code)
{
    bool is_continued = false;
    while (*code) {
        size_t length = strcspn(code, "\r\n");
        Text *body = binding_line(&writing->bindings, "body");
        text_add(body, length > 0 && !is_continued ? INDENT : "");
        text_append(body, code, length);
        is_continued = length > 0 && code[length - 1] == '\\';
        code += length;
        code += strncmp(code, "\r\n", 2) == 0 ? 2 : *code != '\0';
    }
}

static void write_zeros(Writing *writing)
{
    for (int slot = 0; slot < writing->program.buffer_count; slot++) {
        const Buffer *buffer = &writing->program.buffers[slot];
        if (buffer->role == ROLE_OUTPUT) {
            text_printf(body_line(writing),
                        "Duplicate<uint16_t>(%s.ReinterpretCast<uint16_t>(), 0, "
                        "(count * sizeof(%s) + 1) / 2);",
                        buffer->name, type_of(writing, slot));
        }
    }
}

void write_method(const Draft *draft, const Kernel *kernel, Text *out)
{
    const ExportRequest *request = draft->request;
    Writing writing = {draft, kernel, kernel->program, .bindings.language = request->language};
    Program *program = &writing.program;
    Bindings *bindings = &writing.bindings;
    bool is_general = request->kind == EXPORT_GENERAL;
    bool keeps_inputs =
        !is_general && !program_writes(program, SLOT_X1) && !program_writes(program, SLOT_X2);
    bind_flag(bindings, "broadcasts", export_broadcasts(draft->request, &draft->export->interface));
    bind_flag(bindings, "general", is_general);
    bind_flag(bindings, "unwritten", is_general && !request->kernel.source);
    bind_string(bindings, "keeps_inputs", keeps_inputs ? "true" : "false");
    binding(bindings, "members");
    binding(bindings, "locals");

    make_tensor_names_safe(program);
    for (int slot = 0; slot < program->buffer_count; slot++) {
        (program->buffers[slot].role == ROLE_TEMPORARY ? bind_temporary : bind_operand)(&writing,
                                                                                        slot);
    }
    if (!is_general) {
        write_recipe(&writing);
    } else if (request->kernel.source) {
        write_given_code(&writing, request->kernel.source);
    } else {
        write_zeros(&writing);
    }
    template_fill("elementwise/method.cpp.in", bindings, out);
    bindings_free(bindings);
}
