#include "app/api/trace_json.h"

#include <stdio.h>

#include "core/json/write.h"
#include "planner/emulate/trace.h"
#include "planner/recipe/print.h"

static void put_step(Text *out, const Program *program, const Instruction *instruction, Bits result)
{
    const Buffer *dst = &program->buffers[instruction->dst];
    char bits[VALUE_TEXT_SIZE];
    snprintf(bits, sizeof bits, "0x%0*jx", 2 * (int)dtype_size(dst->dtype), result);
    Text call = {0};
    print_instruction(program, instruction, &call);

    open_object(out, NULL);
    put_string(out, "instruction", instruction_name(instruction));
    put_string(out, "dst", dst->name);
    put_string(out, "dtype", dtype_name(dst->dtype));
    put_value(out, "value", result, dst->dtype);
    put_string(out, "bits", bits);
    put_string(out, "call", call.data);
    put_positive(out, "line", (uint64_t)instruction->line);
    close_object(out);
    out->failed |= call.failed;
    text_free(&call);
}

void put_trace(Text *out, const Kernel *kernel, Bits x1, Bits x2)
{
    const Program *program = &kernel->program;
    Bits results[MAX_INSTRUCTIONS];
    trace_pair(program, kernel->values, x1, x2, results);
    open_array(out, "trace");
    for (int i = 0; i < program->instruction_count; i++) {
        put_step(out, program, &program->instructions[i], results[i]);
    }
    close_array(out);
}
