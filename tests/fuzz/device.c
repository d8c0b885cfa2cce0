/* Sequences of device calls, right and wrong. support/scripted_launch.h describes the input. It
 * counts as accepted if the kernel runs to its end. */
#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"
#include "fuzz/support/scripted_launch.h"
#include "simulator/footprint/footprint.h"
#include "simulator/launch/answer.h"

static void expect_sentences(const char *text)
{
    size_t length = strlen(text);
    expect(length > 0 && text[length - 1] == '.' && utf8_is_valid(text, length), "%s", text);
}

static void expect_clear_findings(const ScriptedLaunch *launch, const Script *script)
{
    const OperatorFindings *findings = &launch->answer->findings;
    bool says_why = launch->is_endless || launch->answer->kernel.trace.is_steered;
    for (size_t i = 0; i < findings->count; i++) {
        const OperatorFinding *finding = &findings->items[i];
        expect_sentences(finding->message);
        expect((size_t)finding->at.line <= script->count, "%s", finding->message);
        says_why |= finding->severity == SEVERITY_ERROR || finding->code == FAULT_NOT_MODELLED;
    }
    expect(launch->finished || says_why, "the launch stopped for no reason");
    expect(launch->finished || operator_findings_outcome(findings, false) != OUTCOME_PASS,
           "a launch that stopped passes");
}

/* The parent takes an answer that it cannot read for the fault of the user's code. */
static void expect_readable_answers(ScriptedLaunch *launch)
{
    expect(answer_is_valid(launch->answer, STEP_LAUNCH), "the answer is refused");
    expect(footprint_read(&launch->observed[OBSERVER_FOOTPRINT]), "the footprint is refused");
    LaunchTiming timing;
    launch_timing_read(&launch->observed[OBSERVER_TIMING], &launch->timing, &timing);
    expect(timing.is_estimated || !launch->finished, "the timing is refused");
    expect(!timing.is_estimated || timing.estimate.time_us > 0, "%g", timing.estimate.time_us);
    launch_timing_free(&timing);
}

bool fuzz_target(char *input, size_t size)
{
    (void)size;
    Script script;
    ScriptedLaunch launch;
    script_read(input, &script);
    if (!scripted_launch(&script, &launch)) {
        return false;
    }
    expect_clear_findings(&launch, &script);
    expect_readable_answers(&launch);
    scripted_launch_free(&launch);
    return launch.finished;
}
