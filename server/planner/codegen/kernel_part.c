/* The kernel's buffers, and its Compute(): the recipe's calls with their counts and barriers. */
#include <math.h>
#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/chip/support.h"
#include "planner/codegen/parts.h"
#include "planner/plan/axes.h"
#include "planner/recipe/print.h"

#define INDENT "        "

void write_buffer_bytes(const Buffer *buffer, const char *round_up_function, Text *out)
{
    if (buffer->granule > 1) {
        text_printf(out, "%s(tileLength, %u)", round_up_function, buffer->granule);
    } else {
        text_add(out, "tileLength");
    }
    if (buffer->mask_only) {
        text_add(out, " / 8");
    } else if (dtype_size(buffer->dtype) > 1) {
        text_printf(out, " * %u", dtype_size(buffer->dtype));
    }
}

static bool is_queued(const ExportedKernel *exported, int slot)
{
    return slot < FIRST_TEMPORARY && slot != exported->scalar;
}

typedef struct {
    char text[BUFFER_NAME_SIZE + 16];
} Member;

static Member member_of(const ExportedKernel *exported, int slot)
{
    Member member = {"scalar_"};
    if (is_queued(exported, slot)) {
        snprintf(member.text, sizeof member.text, "%sQueue_",
                 slot == SLOT_Y    ? "y"
                 : slot == SLOT_X1 ? "x1"
                                   : "x2");
    } else if (slot != exported->scalar) {
        snprintf(member.text, sizeof member.text, "%sBuffer_",
                 exported->program.buffers[slot].name);
    }
    return member;
}

static void write_buffers(const ExportedKernel *exported, Text *members, Text *init, Text *compute)
{
    for (int slot = 0; slot < exported->program.buffer_count; slot++) {
        const Buffer *buffer = &exported->program.buffers[slot];
        const char *type = dtype_c_name(buffer->dtype), *line_end = slot > 0 ? "\n" : "";
        Member member = member_of(exported, slot);
        bool queued = is_queued(exported, slot);
        text_printf(members, "%s    %s %s;", line_end,
                    !queued          ? "TBuf<TPosition::VECCALC>"
                    : slot == SLOT_Y ? "TQue<TPosition::VECOUT, BUFFER_NUM>"
                                     : "TQue<TPosition::VECIN, BUFFER_NUM>",
                    member.text);
        text_printf(init, "%s" INDENT "pipe_.InitBuffer(%s, %s", line_end, member.text,
                    queued ? "BUFFER_NUM, " : "");
        write_buffer_bytes(buffer, "RoundUp", init);
        text_add(init, ");");
        text_printf(compute, INDENT "LocalTensor<%s> %s = %s.%s<%s>();\n", type, buffer->name,
                    member.text,
                    !queued          ? "Get"
                    : slot == SLOT_Y ? "AllocTensor"
                                     : "DeQue",
                    type);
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

static void write_call(const Program *program, const Instruction *instruction, Text *out)
{
    text_add(out, INDENT);
    print_open_call(program, instruction, write_constant, out);
    if (instruction->opcode == OPCODE_COMPARE) {
        text_printf(out, ", RoundUp(count, %ju)); // whole multiples of 256 B\n",
                    support_compare_granule(program_work_type(program, instruction)));
    } else {
        text_add(out, ", count);\n");
    }
}

static void write_scalar_loop(const Program *program, const Instruction *instruction, Text *out)
{
    static const char *const expressions[] = {
        [OP_LESS_EQUAL] = "a_ <= b_",
        [OP_GREATER_EQUAL] = "a_ >= b_",
        [OP_LESS] = "a_ < b_",
        [OP_GREATER] = "a_ > b_",
        [OP_EQUAL] = "a_ == b_",
        [OP_NOT_EQUAL] = "a_ != b_",
        [OP_ADD] = "static_cast<uint64_t>(a_) + b_",
        [OP_SUB] = "static_cast<uint64_t>(a_) - b_",
        [OP_MUL] = "static_cast<uint64_t>(a_) * b_",
        [OP_MAXIMUM] = "a_ > b_ ? a_ : b_",
        [OP_MINIMUM] = "a_ < b_ ? a_ : b_",
    };
    static_assert(COUNT_OF(expressions) == OP_COUNT, "Each operator needs an expression.");
    const Buffer *buffers = program->buffers, *dst = &buffers[instruction->dst];
    text_printf(out,
                INDENT
                "PipeBarrier<PIPE_ALL>(); // queues do not make the scalar unit wait\n" INDENT
                "for (uint32_t element = 0; element < count; element++) {\n" INDENT
                "    %s a_ = %s.GetValue(element), b_ = %s.GetValue(element);\n" INDENT
                "    %s.SetValue(element, static_cast<%s>(%s));\n" INDENT "}\n" INDENT
                "PipeBarrier<PIPE_ALL>();\n",
                dtype_c_name(buffers[instruction->a].dtype), buffers[instruction->a].name,
                buffers[instruction->b].name, dst->name, dtype_c_name(dst->dtype),
                expressions[instruction->op]);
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

static void write_instructions(const ExportedKernel *exported, Text *out)
{
    const Program *program = &exported->program;
    int first_after_barrier = 0;
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        if (instruction->opcode == OPCODE_SCALAR_LOOP) {
            write_scalar_loop(program, instruction, out);
            first_after_barrier = i + 1;
            continue;
        }
        if (must_wait(program, first_after_barrier, i)) {
            text_add(out, INDENT "PipeBarrier<PIPE_V>();\n");
            first_after_barrier = i;
        }
        write_call(program, instruction, out);
    }
    bool reuses = program->buffer_count > FIRST_TEMPORARY ||
                  (exported->scalar != NO_SLOT && program_writes(program, exported->scalar));
    if (reuses && first_after_barrier < program->instruction_count) {
        text_add(out, INDENT "PipeBarrier<PIPE_V>(); // the next tile writes the same buffers\n");
    }
}

static void bind_scalar(const ExportedKernel *exported, Bindings *bindings)
{
    bool has = exported->scalar != NO_SLOT;
    unsigned size = dtype_size(exported->kernel->dtype);
    bool kept = has && buffer_use(exported->kernel, exported->plan, exported->scalar) == USE_KEPT;
    bind_flag(bindings, "has_scalar", has);
    bind_flag(bindings, "scalar_kept", kept);
    bind_flag(bindings, "scalar_refilled", has && !kept);
    bind_flag(bindings, "scalar_by_pairs", has && size == 1);
    bind_flag(bindings, "scalar_by_elements", has && (size == 2 || size == 4));
    bind_flag(bindings, "scalar_by_loop", has && size == 8);
    bind_flag(bindings, "x1_streamed", exported->scalar != SLOT_X1);
    bind_flag(bindings, "x2_streamed", exported->scalar != SLOT_X2);
    bind_string(bindings, "scalar", exported->scalar == SLOT_X1 ? "x1" : "x2");
    text_printf(binding(bindings, "scalar_bits"), "uint%u_t", 8 * size);
}

void bind_kernel(const ExportedKernel *exported, Bindings *bindings)
{
    const Buffer *buffers = exported->program.buffers;
    bind_string(bindings, "x1_type", dtype_c_name(buffers[SLOT_X1].dtype));
    bind_string(bindings, "x2_type", dtype_c_name(buffers[SLOT_X2].dtype));
    bind_string(bindings, "y_type", dtype_c_name(buffers[SLOT_Y].dtype));
    bind_scalar(exported, bindings);

    const Kernel *kernel = exported->kernel;
    bind_flag(bindings, "as_bytes",
              exported->plan->copy == COPY_PAD &&
                  (support_copy_pad_missing_types(kernel->chip.family->generation) &
                   DTYPE_BIT(kernel->dtype)));

    Text *compute = binding(bindings, "compute");
    write_buffers(exported, binding(bindings, "members"), binding(bindings, "init_buffers"),
                  compute);
    text_add(compute, "\n");
    write_instructions(exported, compute);
    text_printf(compute, "\n" INDENT "yQueue_.EnQue(%s);", buffers[SLOT_Y].name);
    for (int slot = SLOT_X1; slot <= SLOT_X2; slot++) {
        if (is_queued(exported, slot)) {
            text_printf(compute, "\n" INDENT "%s.FreeTensor(%s);", member_of(exported, slot).text,
                        buffers[slot].name);
        }
    }
}
