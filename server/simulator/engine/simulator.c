/* A launch is a list of stages. Each adds to the report, and any of them may be the last. */
#include "simulator/engine/simulator.h"

#include <stdlib.h>

#include "simulator/engine/case_choice.h"
#include "simulator/engine/golden.h"
#include "simulator/engine/host_stage.h"
#include "simulator/engine/kernel_stage.h"
#include "simulator/engine/lone_stage.h"
#include "simulator/engine/tensors.h"

typedef StageResult LaunchStage(Launch *launch, Error *error);

Simulator *simulator_create(const SimulatorOptions *options, Error *error)
{
    Simulator *simulator = calloc(1, sizeof *simulator);
    if (!simulator) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    simulator->options = *options;
    simulator->builder = builder_create(&options->builder, error);
    if (!simulator->builder) {
        free(simulator);
        return NULL;
    }
    return simulator;
}

void simulator_destroy(Simulator *simulator)
{
    if (simulator) {
        builder_destroy(simulator->builder);
        free(simulator);
    }
}

/* No chip is chosen yet, so the kernel is built for the most common family. */
static BuildResult describe_without_host(Simulator *simulator, const BuildRequest *request,
                                         Signature *signature, Error *error)
{
    BuiltLibrary library;
    LoneKernel *kernel = malloc(sizeof *kernel);
    if (!kernel) {
        (void)FAIL_NO_MEMORY(error);
        return BUILD_ERROR;
    }
    BuildResult result = build_lone_kernel(simulator->builder, request, family_find("Ascend910B"),
                                           NULL, 0, &library, kernel, error);
    *signature = kernel->signature;
    free(kernel);
    return result;
}

BuildResult simulator_describe(Simulator *simulator, const BuildRequest *request,
                               Signature *signature, Error *error)
{
    if (request->project->style == PROJECT_LONE_KERNEL) {
        return describe_without_host(simulator, request, signature, error);
    }
    BuiltLibrary library;
    Text log = {0};
    BuildResult result = describe_host(simulator, request, &library, signature, &log, error);
    text_free(&log);
    return result;
}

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
    BuildResult result = describe_host(launch->simulator, &launch->build, &launch->host,
                                       &report->signature, &report->host_printed, error);
    report->build_ms += clock_wall_ms() - start_ms;
    report->described = result == BUILD_DONE;
    if (report->described) {
        text_free(&report->host_printed); /* The same lines come again with the tiling. */
    }
    return results[result];
}

static LaunchStage *const operator_stages[] = {
    describe_operator, choose_case, make_inputs,         run_tiling, make_outputs,
    prepare_kernel,    run_kernel,  compare_with_golden, NULL,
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
    describe_lone_kernel, choose_case, take_block_dim,      make_inputs, make_outputs,
    require_launchable,   run_kernel,  compare_with_golden, NULL,
};

static LaunchReport *create_report(const Simulator *simulator, const LaunchRequest *request,
                                   Error *error)
{
    LaunchReport *report = calloc(1, sizeof *report);
    if (!report || !(report->storage = calloc(1, sizeof *report->storage))) {
        free(report);
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    report->a_case.chip = *request->chip;
    report->auto_sync = request->project->auto_sync;
    report->confined = simulator->options.builder.confined;
    if (!tensor_memory_open(&report->storage->memory, error)) {
        launch_report_free(report);
        return NULL;
    }
    return report;
}

LaunchReport *simulator_launch(Simulator *simulator, const LaunchRequest *request, Error *error)
{
    double start_ms = clock_wall_ms();
    bool is_lone = request->project->style == PROJECT_LONE_KERNEL;
    if (is_lone && request->tiling_only) {
        error_set(error, ERROR_INVALID, NULL,
                  "This kernel has no host code, so it has no tiling function to run.");
        return NULL;
    }
    LaunchReport *report = create_report(simulator, request, error);
    if (!report) {
        return NULL;
    }
    Launch launch = {.simulator = simulator,
                     .request = request,
                     .report = report,
                     .build = {.project = request->project,
                               .time_limit = request->time_limit,
                               .findings = &report->findings}};
    StageResult result = STAGE_DONE;
    LaunchStage *const *stage = is_lone                ? lone_kernel_stages
                                : request->tiling_only ? tiling_stages
                                                       : operator_stages;
    for (; *stage && result == STAGE_DONE; stage++) {
        result = (*stage)(&launch, error);
    }
    free(launch.lone);
    if (result == STAGE_ERROR) {
        launch_report_free(report);
        return NULL;
    }
    report->outcome = operator_findings_outcome(&report->findings, report->finished);
    report->host_ms = clock_wall_ms() - start_ms - report->build_ms;
    return report;
}

void launch_report_free(LaunchReport *report)
{
    if (report) {
        tensor_memory_close(&report->storage->memory);
        text_free(&report->printed);
        text_free(&report->host_printed);
        free(report->tiling_values);
        free(report->cores);
        free(report->storage);
        free(report);
    }
}
