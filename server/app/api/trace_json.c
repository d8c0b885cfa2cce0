#include "app/api/trace_json.h"

#include <stdio.h>

#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "planner/emulate/emulate.h"
#include "planner/emulate/trace.h"
#include "planner/plan/locate.h"
#include "planner/prove/blame.h"
#include "planner/recipe/print.h"

enum {
    NO_STEP = -1
};

/* `cells` holds each buffer's value before the instruction. */
static void put_reads(Text *out, const Program *program, const Instruction *instruction,
                      const Bits cells[MAX_BUFFERS])
{
    const Slot sources[] = {instruction->mask, instruction->a, instruction->b};
    open_array(out, "reads");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        bool is_repeated = i > 0 && sources[i] == sources[i - 1];
        if (sources[i] != NO_SLOT && !is_repeated) {
            const Buffer *buffer = &program->buffers[sources[i]];
            open_object(out, NULL);
            put_string(out, "name", buffer->name);
            put_value(out, "value", cells[sources[i]], buffer->dtype);
            close_object(out);
        }
    }
    close_array(out);
}

static void put_step(Text *out, const Program *program, const Instruction *instruction,
                     const Bits cells[MAX_BUFFERS], Bits result, const SourceLine *line)
{
    const Buffer *dst = &program->buffers[instruction->dst];
    char bits[VALUE_TEXT_SIZE];
    snprintf(bits, sizeof bits, "0x%0*jx", 2 * (int)dtype_size(dst->dtype), result);
    Text call = {0};
    print_instruction(program, instruction, &call);

    open_object(out, NULL);
    put_string(out, "instruction", instruction_name(instruction));
    put_reads(out, program, instruction, cells);
    put_string(out, "dst", dst->name);
    put_string(out, "dtype", dtype_name(dst->dtype));
    put_value(out, "value", result, dst->dtype);
    put_string(out, "bits", bits);
    put_string(out, "call", call.data);
    if (line) {
        put_string(out, "file", *line->file ? line->file : NULL);
    }
    put_positive(out, "line", (uint64_t)instruction->line);
    close_object(out);
    out->failed |= call.failed;
    text_free(&call);
}

void put_program_trace(Text *out, const Program *program, ValueRules rules, const SourceLine *lines,
                       Bits x1, Bits x2)
{
    Bits results[MAX_INSTRUCTIONS];
    trace_pair(program, rules, x1, x2, results);
    Bits cells[MAX_BUFFERS] = {[SLOT_X1] = x1, [SLOT_X2] = x2};
    open_array(out, "trace");
    for (int i = 0; i < program->instruction_count; i++) {
        const Instruction *instruction = &program->instructions[i];
        put_step(out, program, instruction, cells, results[i], lines ? &lines[i] : NULL);
        cells[instruction->dst] = results[i];
    }
    close_array(out);
}

void put_trace(Text *out, const Kernel *kernel, Bits x1, Bits x2)
{
    put_program_trace(out, &kernel->program, kernel->values, NULL, x1, x2);
}

static void put_astray(Text *out, const Program *program, const char *cause, int step,
                       const char *reason)
{
    open_object(out, "astray");
    put_string(out, "cause", cause);
    if (step == NO_STEP) {
        put_null(out, "step");
        put_null(out, "instruction");
        put_null(out, "line");
    } else {
        put_uint(out, "step", (uint64_t)step);
        put_string(out, "instruction", instruction_name(&program->instructions[step]));
        put_positive(out, "line", (uint64_t)program->instructions[step].line);
    }
    put_string(out, "reason", reason);
    close_object(out);
}

void put_astray_in_recipe(Text *out, const Claim *claim, const Example *example)
{
    Blame blame = blame_step(claim, example);
    put_astray(out, claim->program, "recipe", blame.step, blame.reason);
}

static int first_compare(const Program *program)
{
    for (int step = 0; step < program->instruction_count; step++) {
        if (program->instructions[step].opcode == OPCODE_COMPARE) {
            return step;
        }
    }
    return NO_STEP;
}

void put_astray_in_tiling(Text *out, const Kernel *kernel, const Plan *plan, uint64_t index,
                          Bits got)
{
    const Program *program = &kernel->program;
    Location location = plan_locate(plan, index);
    if (location.tile == NOWHERE) {
        put_astray(out, program, "unwritten", NO_STEP,
                   translate("No tile covers this element, so it is never computed or written."));
    } else if (got == POISON_BYTE) {
        put_astray(out, program, "unwritten", NO_STEP,
                   translate("DataCopy rounds its tile down to 32 B, so this element is never "
                             "written."));
    } else if (location.position >= plan_compared(kernel, plan)) {
        put_astray(out, program, "tiling", first_compare(program),
                   translate("Compare's count stops short of this element, so its mask is "
                             "whatever was in UB."));
    } else {
        put_astray(out, program, "tiling", NO_STEP,
                   translate("The output is not what these steps give, so the fault is in the "
                             "tiling. See the plan's findings."));
    }
}
