/* A launch is a list of stages. Each adds to the report, and any of them may be the last. */
#include "simulator/engine/session.h"

#include <stdlib.h>

#include "simulator/engine/case_choice.h"
#include "simulator/engine/host_stage.h"
#include "simulator/engine/kernel_stage.h"
#include "simulator/engine/lone_stage.h"
#include "simulator/engine/reference_stage.h"
#include "simulator/engine/tensors.h"

typedef StageResult LaunchStage(Launch *launch, Error *error);

static StageResult describe_operator(Launch *launch, Error *error)
{
    static const StageResult results[] = {
        [BUILD_DONE] = STAGE_DONE, [BUILD_REFUSED] = STAGE_LAST, [BUILD_ERROR] = STAGE_ERROR};
    LaunchReport *report = launch->report;
    if (launch->request->block_dim != 0) {
        error_set(error, ERROR_INVALID, "block_dim",
                  "Leave out {block_dim}. This operator's tiling function chooses it.");
        return STAGE_ERROR;
    }
    double start_ms = clock_wall_ms();
    BuildResult result = describe_host(launch->session, &launch->build, error);
    report->build_ms += clock_wall_ms() - start_ms;
    report->described = result == BUILD_DONE;
    return results[result];
}

static LaunchStage *const operator_stages[] = {
    describe_operator, choose_case,    make_inputs, ask_reference,          run_tiling,
    make_outputs,      prepare_kernel, run_kernel,  compare_with_reference, NULL,
};

static StageResult stop_before_kernel(Launch *launch, Error *error)
{
    (void)error;
    report_unchecked(&launch->report->findings,
                     "Only the tiling was asked for. The kernel was not run.");
    return STAGE_LAST;
}

/* The kernel is built, since only it may know the names of the tiling's fields. */
static LaunchStage *const tiling_stages[] = {
    describe_operator, choose_case, run_tiling, prepare_kernel, stop_before_kernel, NULL,
};

static LaunchStage *const lone_kernel_stages[] = {
    describe_lone_kernel,   choose_case,  take_block_dim,     make_inputs,
    ask_reference,          make_outputs, require_launchable, run_kernel,
    compare_with_reference, NULL,
};

Session *session_open(Simulator *simulator, Error *error)
{
    Session *session = calloc(1, sizeof *session);
    if (!session) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    session->simulator = simulator;
    session->report.session = session;
    if (!tensor_memory_open(&session->memory, error)) {
        session_close(session);
        return NULL;
    }
    return session;
}

/* The signature stays. */
static void clear_report(LaunchReport *report)
{
    text_free(&report->printed);
    text_free(&report->observed);
    text_free(&report->host_printed);
    free(report->tiling_values);
    free(report->cores);
    memset(report, 0, offsetof(LaunchReport, signature));
}

void session_restart_host(Session *session)
{
    children_stop_step(&session->children, STEP_TILE);
}

void session_end_processes(Session *session)
{
    children_stop(&session->children);
    for (size_t i = 0; i < KEPT_ORACLES; i++) {
        oracle_destroy(session->oracles[i].oracle);
        session->oracles[i].oracle = NULL;
    }
}

void session_close(Session *session)
{
    if (session) {
        session_end_processes(session);
        clear_report(&session->report);
        tensor_memory_close(&session->memory);
        free(session);
    }
}

static Launch start_launch(Session *session, const LaunchRequest *request)
{
    return (Launch){.simulator = session->simulator,
                    .session = session,
                    .request = request,
                    .report = &session->report,
                    .build = {.project = request->project,
                              .time_limit = request->time_limit,
                              .findings = &session->report.findings}};
}

static void end_launch(Launch *launch)
{
    for (size_t i = 0; i < MAX_PARAMETERS; i++) {
        tensor_free(&launch->expected[i]);
        tensor_free(&launch->overwritten[i]);
    }
    free(launch->answer);
    free(launch->lone);
}

static bool run_stages(Launch *launch, Error *error)
{
    const LaunchRequest *request = launch->request;
    LaunchReport *report = launch->report;
    double start_ms = clock_wall_ms();
    clear_report(report);
    report->a_case.chip = *request->chip;
    report->auto_sync = request->project->auto_sync;
    report->confined = launch->simulator->options.builder.confined;
    LaunchStage *const *stage = request->project->style == PROJECT_LONE_KERNEL ? lone_kernel_stages
                                : request->tiling_only                         ? tiling_stages
                                                                               : operator_stages;
    StageResult result =
        tensor_memory_clear(&launch->session->memory, error) ? STAGE_DONE : STAGE_ERROR;
    for (; *stage && result == STAGE_DONE; stage++) {
        result = (*stage)(launch, error);
    }
    report->outcome = operator_findings_outcome(
        &report->findings, report->finished && !*report->reference_refusal.message);
    report->host_ms = clock_wall_ms() - start_ms - report->build_ms;
    return result != STAGE_ERROR;
}

/* Takes the outputs of a launch with other cores as the right values, if that launch passes. Its
 * findings are dropped, since no such chip exists. */
static bool expect_other_cores(Launch *launch, Error *error)
{
    const Chip chip = chip_with_cores(launch->request->chip, launch->request->other_cores);
    LaunchRequest request = *launch->request;
    request.chip = &chip;
    request.wrong = NULL;
    Launch other = start_launch(launch->session, &request);
    const LaunchReport *report = other.report;
    bool done = run_stages(&other, error);
    if (done && report->outcome == OUTCOME_PASS && report->reference == REFERENCE_NONE) {
        launch->reference = REFERENCE_OTHER_CORES;
        const Signature *signature = &report->signature;
        for (size_t i = signature->input_count; done && i < signature->parameter_count; i++) {
            done = !report->tensors[i].data || signature->parameters[i].length_from_kernel ||
                   copy_tensor(&report->tensors[i], request.lease, &launch->expected[i], error);
        }
    }
    end_launch(&other);
    return done;
}

static bool check_request(const LaunchRequest *request, Error *error)
{
    bool is_lone = request->project->style == PROJECT_LONE_KERNEL, has_file = false;
    for (size_t i = 0; i < request->tensor_count; i++) {
        has_file |= request->tensors[i].file || request->tensors[i].golden_file;
    }
    if (is_lone && (request->tiling_only || request->other_cores)) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "This kernel has no host code, so it has no tiling function to run.");
    }
    return !has_file || !(request->other_cores || request->addresses_only) ||
           FAIL(error, ERROR_INVALID, NULL,
                "{--other-cores} and {--addresses-only} cannot be used with files of values.");
}

LaunchReport *session_launch(Session *session, const LaunchRequest *request, Error *error)
{
    Launch launch = start_launch(session, request);
    bool done = check_request(request, error) &&
                (!request->other_cores || expect_other_cores(&launch, error)) &&
                run_stages(&launch, error);
    end_launch(&launch);
    return done ? &session->report : NULL;
}
