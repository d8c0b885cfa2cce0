#include "simulator/engine/user_code.h"

#include <stdlib.h>

#include "simulator/launch/parent.h"

static const struct {
    const char *cause, *fix; /* `fix` may be NULL */
} crash_texts[] = {
    [CRASH_NONE] = {NULL, NULL},
    [CRASH_DIVISION] = {TRANSLATABLE("It divided an integer by zero."),
                        TRANSLATABLE("Handle the case in which the divisor is 0. Small tensors "
                                     "often make a count of tiles or cores 0.")},
    [CRASH_BAD_ADDRESS] = {TRANSLATABLE("It used memory that is not its own."),
                           TRANSLATABLE("Look for a null pointer, such as an absent optional "
                                        "input, or an index that is out of range.")},
    [CRASH_STACK_OVERFLOW] = {TRANSLATABLE("It ran out of stack."),
                              TRANSLATABLE("Look for endless recursion, or a large local array.")},
    [CRASH_TRAP] = {TRANSLATABLE("It reached a trap or an illegal instruction."), NULL},
    [CRASH_ABORT] = {TRANSLATABLE("It called abort, failed an assertion, or threw an exception "
                                  "that nothing caught."),
                     NULL},
    [CRASH_OUT_OF_MEMORY] = {TRANSLATABLE("It allocated more memory than is allowed."), NULL},
    [CRASH_EXIT] = {TRANSLATABLE("It called exit."), NULL},
    [CRASH_ENDLESS] = {TRANSLATABLE("It did not end in time, so it seems to loop for ever."),
                       TRANSLATABLE("Check the loop's counter, its type and its bound. If the "
                                    "code is only slow, raise the time limit.")},
    [CRASH_TOO_MUCH_OUTPUT] = {TRANSLATABLE("It printed more than is allowed."), NULL},
    [CRASH_KILLED] = {TRANSLATABLE("Its process was ended by a signal."), NULL},
};
static_assert(COUNT_OF(crash_texts) == CRASH_KIND_COUNT, "Each kind of crash has a row");

ChildRequest *user_code_request(const Simulator *simulator, ChildStep step,
                                const BuiltLibrary *library, Error *error)
{
    ChildRequest *request = calloc(1, sizeof *request);
    if (!request) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    request->step = step;
    request->audience = audience_get();
    request->confined = simulator->options.builder.confined;
    request->seconds = larger(simulator->options.launch_seconds, 1);
    memcpy(request->library, library->path, strlen(library->path) + 1);
    return request;
}

static void add_findings(OperatorFindings *findings, const OperatorFindings *more)
{
    for (size_t i = 0; i < more->count; i++) {
        const OperatorFinding *each = &more->items[i];
        OperatorFinding *finding =
            report_finding(findings, each->code, each->severity, each->at.file, each->at.line);
        if (finding) {
            *finding = *each;
        }
    }
    for (size_t i = 0; i < more->unchecked_count; i++) {
        report_unchecked(findings, "%s", more->unchecked[i]);
    }
}

static void add_crash(Builder *builder, const ChildRequest *request, const Crash *crash,
                      OperatorFindings *findings)
{
    BuiltLibrary library = {0};
    memcpy(library.path, request->library, sizeof library.path);
    SourceLine at = crash->frame_count > 0
                        ? builder_locate(builder, &library, crash->frames, crash->frame_count)
                        : (SourceLine){0};
    at = *at.file ? at : crash->latest_call;
    bool in_kernel = request->step == STEP_LAUNCH;
    OperatorFinding *finding =
        report_finding(findings, in_kernel ? FAULT_KERNEL_CRASH : FAULT_TILING_CRASH,
                       SEVERITY_ERROR, at.file, at.line);
    if (!finding) {
        return;
    }
    const char *cause = translate(crash_texts[crash->kind].cause);
    if (in_kernel) {
        message_format(finding->message, MESSAGE_SIZE, "The kernel crashed. %s", cause);
    } else {
        message_format(finding->message, MESSAGE_SIZE, "The host code crashed. %s", cause);
    }
    if (crash_texts[crash->kind].fix) {
        message_format(finding->fix, MESSAGE_SIZE, "%s", translate(crash_texts[crash->kind].fix));
    }
    finding->block = crash->in_block ? crash->block : NO_BLOCK;
}

static void add_refusal(OperatorFindings *findings, FaultCode code, Severity severity,
                        const char message[MESSAGE_SIZE])
{
    OperatorFinding *finding = report_finding(findings, code, severity, NULL, 0);
    if (finding) {
        memcpy(finding->message, message, MESSAGE_SIZE);
    }
}

ChildAnswer *user_code_run(Simulator *simulator, const BuildRequest *build,
                           const ChildRequest *request, const TensorMemory *memory, Text *log,
                           Error *error)
{
    ChildAnswer *answer = child_ask(request, memory, build->time_limit, log, error);
    if (!answer) {
        return NULL;
    }
    add_findings(build->findings, &answer->findings);
    if (answer->crash.kind != CRASH_NONE) {
        answer->ending = ENDING_STOPPED;
        add_crash(simulator->builder, request, &answer->crash, build->findings);
    }
    if (answer->ending == ENDING_REFUSED) {
        add_refusal(build->findings, FAULT_BUILD_FAILED, SEVERITY_ERROR, answer->message);
    } else if (answer->ending == ENDING_NOT_MODELLED) {
        add_refusal(build->findings, FAULT_NOT_MODELLED, SEVERITY_WARNING, answer->message);
    }
    return answer;
}
