#include "simulator/engine/user_code.h"

#include <stdlib.h>

#include "core/base/hash.h"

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
                                const BuiltLibrary *library, uint64_t seconds, Error *error)
{
    ChildRequest *request = calloc(1, sizeof *request);
    if (!request) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    request->step = step;
    request->audience = audience_get();
    request->confined = simulator->options.builder.confined;
    request->seconds = seconds ? seconds : larger(simulator->options.launch_seconds, 1);
    request->has_whole_limit = seconds == 0;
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

/* Finding a line starts a process, and one crash usually shows in many cases. */
static SourceLine locate(Session *session, const char *path, const Crash *crash)
{
    uint64_t key = hash_text(0, path);
    for (size_t i = 0; i < crash->frame_count; i++) {
        key = hash_number(key, crash->frames[i]);
    }
    for (size_t i = 0; i < smaller(session->crash_line_count, KEPT_CRASH_LINES); i++) {
        if (session->crash_lines[i].key == key) {
            return session->crash_lines[i].at;
        }
    }
    BuiltLibrary library = {0};
    memcpy(library.path, path, sizeof library.path);
    SourceLine at =
        builder_locate(session->simulator->builder, &library, crash->frames, crash->frame_count);
    session->crash_lines[session->crash_line_count++ % KEPT_CRASH_LINES] = (KeptCrashLine){key, at};
    return at;
}

static void add_slowness(OperatorFindings *findings, SourceLine at)
{
    OperatorFinding *finding =
        report_finding(findings, FAULT_NOT_MODELLED, SEVERITY_WARNING, at.file, at.line);
    if (finding) {
        message_format(finding->message, MESSAGE_SIZE,
                       "The simulation ran out of time while blocks were still finishing. The "
                       "kernel is slow to simulate, and may be right.");
        message_format(finding->fix, MESSAGE_SIZE, "Use a smaller case, or raise the time limit.");
    }
}

static void add_crash(Session *session, const ChildRequest *request, const Crash *crash,
                      OperatorFindings *findings)
{
    session->report.crashed = true;
    session->report.ran_out_of_time = crash->kind == CRASH_ENDLESS;
    SourceLine at =
        crash->frame_count > 0 ? locate(session, request->library, crash) : (SourceLine){0};
    at = *at.file ? at : crash->latest_call;
    if (crash->kind == CRASH_ENDLESS && crash->was_advancing && request->has_whole_limit) {
        add_slowness(findings, at);
        return;
    }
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
    finding->kind = crash->kind;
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

ChildAnswer *user_code_run(Session *session, const BuildRequest *build, const ChildRequest *request,
                           Text *log, Error *error)
{
    ChildAnswer *answer =
        children_ask(&session->children, request, &session->memory, build->time_limit, log, error);
    if (!answer) {
        return NULL;
    }
    add_findings(build->findings, &answer->findings);
    if (answer->crash.kind != CRASH_NONE) {
        answer->ending = ENDING_STOPPED;
        add_crash(session, request, &answer->crash, build->findings);
    }
    if (answer->ending == ENDING_REFUSED) {
        add_refusal(build->findings, FAULT_BUILD_FAILED, SEVERITY_ERROR, answer->message);
    } else if (answer->ending == ENDING_NOT_MODELLED) {
        add_refusal(build->findings, FAULT_NOT_MODELLED, SEVERITY_WARNING, answer->message);
    }
    return answer;
}
