#include "app/service/replacement_timing.h"

#include <math.h>
#include <stdio.h>

#include "simulator/estimate/timed_launch.h"

#define CLEARLY_FASTER 1.05

Project *export_as_project(const Export *export, Lease *lease, Error *error)
{
    ProjectFile files[MAX_EXPORT_FILES];
    for (size_t i = 0; i < export->file_count; i++) {
        const Text *text = &export->files[i].text;
        files[i] = (ProjectFile){export->files[i].path.data, text_string(text), text->length};
    }
    return project_from_files(files, export->file_count, lease, error);
}

static bool has_pair(const ReplacementTiming *timing, DType dtype)
{
    bool found = false;
    for (size_t i = 0; i < timing->pair_count; i++) {
        found |= timing->pairs[i].dtype == dtype;
    }
    return found;
}

static bool choose_types(const ExportRequest *wanted, const Interface *interface,
                         ReplacementTiming *timing, Error *error)
{
    char served[MESSAGE_SIZE / 2] = "";
    for (size_t variant = 0; variant < interface->variant_count; variant++) {
        DType dtype = interface->tensors[0].dtypes[variant];
        if (interface_serves(interface, &timing->chip, variant) && !has_pair(timing, dtype)) {
            timing->pairs[timing->pair_count++].dtype = dtype;
            list_add(served, sizeof served, dtype_name(dtype));
        }
    }
    if (wanted->dtype_count == 0 || wanted->every_dtype) {
        return true;
    }
    for (size_t i = 0; i < wanted->dtype_count; i++) {
        if (!has_pair(timing, wanted->dtypes[i])) {
            return FAIL(error, ERROR_INVALID, "dtype",
                        "On %s, the operator does not take %s. Name a {dtype} of: %s.",
                        timing->chip.name, dtype_name(wanted->dtypes[i]), served);
        }
    }
    for (size_t i = 0; i < wanted->dtype_count; i++) {
        timing->pairs[i].dtype = wanted->dtypes[i];
    }
    timing->pair_count = wanted->dtype_count;
    return true;
}

/* The first error, or else the first warning. */
static const OperatorFinding *main_finding(const OperatorFindings *findings)
{
    const OperatorFinding *warning = NULL;
    for (const OperatorFinding *at = findings->items; at < findings->items + findings->count;
         at++) {
        if (at->severity == SEVERITY_ERROR) {
            return at;
        }
        warning = !warning && at->severity == SEVERITY_WARNING ? at : warning;
    }
    return warning;
}

static void read_side(const LaunchReport *report, const LaunchTiming *timing, TimedSide *side)
{
    *side = (TimedSide){.outcome = report->outcome,
                        .compared_values = report->reference != REFERENCE_NONE,
                        .block_dim = report->tiled ? report->tiling.block_dim : 0,
                        .is_timed = timing->is_estimated,
                        .core_utilization = timing->core_utilization,
                        .estimate = timing->estimate};
    const OperatorFinding *finding = main_finding(&report->findings);
    if (finding && report->outcome != OUTCOME_PASS) {
        side->problem_code = fault_code_name(finding->code);
        snprintf(side->problem, sizeof side->problem, "%s", finding->message);
    }
}

/* One session serves all of an operator's types. */
static bool time_operator(const ReplacementRequest *request, const Interface *interface,
                          const Project *project, ReplacementTiming *timing, Error *error)
{
    const TensorRequest inputs[INPUT_COUNT] = {
        {.name = interface->tensors[0].name, .shape = &timing->shapes[0]},
        {.name = interface->tensors[1].name, .shape = &timing->shapes[1]}};
    const TimingOptions options = {.chip = &timing->chip,
                                   .costs = calibrations_costs(request->model, &timing->chip)};
    Session *session = session_open(request->simulator, error);
    bool ran = session != NULL;
    for (TimedPair *pair = timing->pairs; ran && pair < timing->pairs + timing->pair_count;
         pair++) {
        const LaunchRequest launch = {.project = project,
                                      .chip = &timing->chip,
                                      .dtype = &pair->dtype,
                                      .tensors = inputs,
                                      .tensor_count = INPUT_COUNT,
                                      .time_limit = request->time_limit,
                                      .lease = request->lease};
        LaunchTiming timed = {0};
        const LaunchReport *report = timed_launch(session, &launch, &options, &timed, error);
        ran = report != NULL;
        if (ran) {
            read_side(report, &timed,
                      project == request->project ? &pair->original : &pair->replacement);
        }
        launch_timing_free(&timed);
    }
    session_close(session);
    return ran;
}

static void conclude(TimedPair *pair)
{
    const TimedSide *original = &pair->original, *replacement = &pair->replacement;
    char *text = pair->conclusion;
    pair->speedup = NAN;
    if (replacement->outcome != OUTCOME_PASS || !replacement->is_timed) {
        message_format(text, MESSAGE_SIZE, "The replacement does not pass this case. %s",
                       replacement->problem);
    } else if (original->outcome == OUTCOME_FAIL) {
        message_format(text, MESSAGE_SIZE,
                       "The original fails this case, so the times are not compared. %s",
                       original->problem);
    } else if (original->outcome != OUTCOME_PASS || !original->is_timed) {
        message_format(text, MESSAGE_SIZE,
                       "The original could not be checked to its end, so the times are not "
                       "compared. %s",
                       original->problem);
    } else {
        pair->speedup = original->estimate.time_us / replacement->estimate.time_us;
        message_format(
            text, MESSAGE_SIZE,
            pair->speedup >= CLEARLY_FASTER
                ? TRANSLATABLE("The replacement is estimated to be %.2f times as fast.")
                : TRANSLATABLE("The replacement is not clearly faster. Its estimated speed is %.2f "
                               "times the original's."),
            pair->speedup);
    }
}

static void note_unvalidated(const TimedSide *side, char note[MESSAGE_SIZE])
{
    const char *reason = side->estimate.unvalidated;
    if (reason && !strstr(note, reason)) {
        message_add(note, MESSAGE_SIZE, "%s", reason);
    }
}

static void write_note(ReplacementTiming *timing)
{
    message_format(timing->note, sizeof timing->note,
                   "These times are estimates from the simulator, not NPU time. Each verdict is "
                   "for this one case, and `tilescope check` tries many more.");
    const TimedSide *first = &timing->pairs[0].replacement;
    if (first->outcome == OUTCOME_PASS && !first->compared_values) {
        message_add(timing->note, sizeof timing->note,
                    "No values were compared, since the operator's name does not say what it "
                    "computes.");
    }
    for (size_t i = 0; i < timing->pair_count; i++) {
        note_unvalidated(&timing->pairs[i].original, timing->note);
        note_unvalidated(&timing->pairs[i].replacement, timing->note);
    }
}

bool replacement_time(const ReplacementRequest *request, const Export *export,
                      ReplacementTiming *timing, Error *error)
{
    const ReplacementChoices *choices = &request->choices;
    const Interface *interface = &export->interface;
    *timing = (ReplacementTiming){.chip = *replacement_timed_chip(choices, interface),
                                  .shapes = {choices->export.shapes[0], choices->export.shapes[1]}};
    Project *project = choose_types(&choices->export, interface, timing, error)
                           ? export_as_project(export, request->lease, error)
                           : NULL;
    bool timed = project && time_operator(request, interface, request->project, timing, error) &&
                 time_operator(request, interface, project, timing, error);
    project_free(project);
    if (!timed) {
        return false;
    }
    for (size_t i = 0; i < timing->pair_count; i++) {
        conclude(&timing->pairs[i]);
    }
    write_note(timing);
    return true;
}
