#include "planner/prove/solver.h"

#include <errno.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/sandbox/process.h"
#include "planner/prove/smt.h"

enum {
    MAX_OUTPUT = 16 << 20,
    Z3_OUT_OF_MEMORY = 101,
    SHELL_COMMAND_NOT_FOUND = 127, /* from a wrapper script */
};

/* Z3 exits with 1 after any error in a script, so most exit statuses still count as an answer. */
static bool has_answered(const Solver *solver, ProcessResult result, const Text *output,
                         char reason[REASON_SIZE])
{
    int status = result.end == PROCESS_EXITED ? result.code : -1;
    if (result.end == PROCESS_NOT_CREATED) {
        message_format(reason, REASON_SIZE, "The solver could not be started: %s.",
                       strerror(result.code));
    } else if (result.end == PROCESS_OUT_OF_TIME || result.end == PROCESS_TOO_MUCH_OUTPUT) {
        message_format(reason, REASON_SIZE, "The solver did not answer within the time limit.");
    } else if (result.end == PROCESS_NOT_EXECUTED ||
               (status == SHELL_COMMAND_NOT_FOUND && output->length == 0)) {
        message_format(
            reason, REASON_SIZE,
            "The solver \"%.80s\" is missing or cannot be started. Install Z3 (apt install "
            "z3), or name it with {--z3}.",
            solver->program);
    } else if (status == Z3_OUT_OF_MEMORY || strstr(text_string(output), "out of memory")) {
        message_format(reason, REASON_SIZE, "The solver ran out of its %ju MiB of memory.",
                       solver->memory_mib);
    } else if (result.end == PROCESS_SIGNALLED) {
        message_format(reason, REASON_SIZE, "The solver was ended by signal %d.", result.code);
    } else {
        return result.end == PROCESS_EXITED;
    }
    return false;
}

bool solver_run(const Solver *solver, const Text *script, const TimeLimit *time_limit, Text *output,
                char reason[REASON_SIZE])
{
    Command command = {
        .arguments = (const char *const[]){solver->program, "-in", "-smt2", NULL},
        .input = script->data,
        .input_size = script->length,
        .time_limit = time_limit,
        .memory_limit = solver->memory_mib * MIB,
        .output_limit = MAX_OUTPUT,
    };
    ProcessResult result = script->failed ? (ProcessResult){PROCESS_NOT_CREATED, ENOMEM}
                                          : process_run(&command, output);
    return has_answered(solver, result, output, reason);
}

/* Reads an input's bits from a reply such as ((x1_bits #x3f800000) (x2_bits #x00000000)). */
static bool read_value(const char *reply, const char *label, Bits *bits)
{
    const char *found = strstr(reply, label);
    *bits = found ? strtoull(found + strlen(label), NULL, 16) : 0;
    return found != NULL;
}

/* The first line alone gives the answer: an error before it means that the script was not read
 * whole, and then even an unsat would prove nothing. */
static Verdict interpret(const Claim *claim, const char *reply, ClassResult *classes,
                         char reason[REASON_SIZE])
{
    Bits x1 = 0, x2 = 0, mask = value_mask(claim->dtype);
    if (strncmp(reply, "unsat\n", 6) == 0) {
        return VERDICT_EXACT;
    }
    if (strncmp(reply, "sat\n", 4) == 0 && read_value(reply, "(x1_bits #x", &x1) &&
        read_value(reply, "(x2_bits #x", &x2)) {
        claim_try(claim, x1 & mask, x2 & mask, classes);
        message_format(
            reason, REASON_SIZE,
            "The solver found a pair, with the bits 0x%jx and 0x%jx, that a replay does not "
            "confirm.",
            x1, x2);
    } else {
        message_format(reason, REASON_SIZE, "The solver answered \"%.*s\".",
                       (int)strcspn(reply, "\n"), reply);
    }
    return VERDICT_UNKNOWN;
}

void solver_decide(const Solver *solver, const Claim *claim, InputClass input_class,
                   const TimeLimit *time_limit, ClassResult classes[CLASS_COUNT])
{
    Text script = {0}, reply = {0};
    smt_write_question(claim, input_class, &script);
    text_add(&script, "(get-value (x1_bits x2_bits))\n");
    char reason[REASON_SIZE] = "";
    Verdict verdict = solver_run(solver, &script, time_limit, &reply, reason)
                          ? interpret(claim, text_string(&reply), classes, reason)
                          : VERDICT_UNKNOWN;
    text_free(&reply);
    text_free(&script);

    for (InputClass each = 0; each < claim_class_count(claim); each++) {
        ClassResult *result = &classes[each];
        if ((each == input_class || input_class == CLASS_COUNT) &&
            result->verdict == VERDICT_UNKNOWN) {
            result->verdict = verdict;
            memcpy(result->reason, reason, sizeof reason);
        }
    }
}
