#include "app/cli/export.h"

#include <stdlib.h>

#include "app/api/export_json.h"
#include "app/api/export_read.h"
#include "app/api/replacement_json.h"
#include "app/api/sweep_json.h"
#include "app/cli/export_fields.h"
#include "app/cli/export_folder.h"
#include "app/cli/export_text.h"
#include "app/cli/finding_text.h"
#include "app/cli/sweep.h"
#include "app/cli/sweep_text.h"
#include "core/json/write.h"

/* An export from its flags to its report. */
typedef struct {
    Library *recipes;
    Calibrations *model;
    Json *fields;
    Export *export;
    const char *folder;

    /* With --like. */
    ReplacementRequest replacement;
    ReplacementTiming timing;

    /* Without it. An operator that has no plan gets a sweep, or else the reason why it has none. */
    ExportRequest request;
    Project *project;
    CoreSweep *sweep;
    Error no_sweep;
} ExportJob;

static bool choose_folder(const VerbOptions *options, ExportJob *job, Error *error)
{
    job->folder = options->out ? options->out : job->export->interface.name.camel;
    return export_folder_check(job->folder, options->project, error);
}

static bool make_replacement(const VerbCall *call, ExportJob *job, Error *error)
{
    ReplacementRequest *request = &job->replacement;
    *request = (ReplacementRequest){.project = call->project,
                                    .simulator = call->simulator,
                                    .chips = call->catalogue,
                                    .recipes = job->recipes,
                                    .model = job->model,
                                    .time_limit = &call->time_limit};
    if (!read_replacement_choices(call->catalogue, job->fields, &request->choices, error)) {
        return false;
    }
    job->export = replacement_make(request, error);
    return job->export && choose_folder(&call->options, job, error) &&
           replacement_time(request, job->export, &job->timing, error);
}

static bool make_new(const VerbCall *call, ExportJob *job, Error *error)
{
    if (!read_export_request(call->catalogue, job->fields, &job->request, error)) {
        return false;
    }
    job->export = export_make(&job->request, job->recipes, job->model, error);
    return job->export && choose_folder(&call->options, job, error);
}

static void name_flags(Export *export, ReplacementTiming *timing)
{
    for (size_t i = 0; i < export->warning_count; i++) {
        export_fields_as_flags(export->warnings[i].message);
    }
    for (TimedPair *pair = timing->pairs; pair < timing->pairs + timing->pair_count; pair++) {
        export_fields_as_flags(pair->original.problem);
        export_fields_as_flags(pair->replacement.problem);
        export_fields_as_flags(pair->conclusion);
    }
    export_fields_as_flags(timing->note);
}

/* The messages of this step name fields. They are marked, so that flags can take their place. */
static bool make_export(VerbCall *call, ExportJob *job, Error *error)
{
    Audience reader = audience_set((Audience){audience_get().language, .marks_names = true});
    job->fields = export_fields_from_flags(call, error);
    bool made = job->fields && (call->project ? make_replacement : make_new)(call, job, error);
    audience_set(reader);
    if (!made) {
        export_fields_as_flags(error->message);
        return false;
    }
    name_flags(job->export, &job->timing);
    return true;
}

static void sweep_export(VerbCall *call, ExportJob *job)
{
    const Interface *interface = &job->export->interface;
    Error reason;
    job->project = export_as_project(job->export, NULL, &reason);
    if (job->project && verb_open_simulator(call, &reason)) {
        const Chip *chip = &interface->chips[0];
        size_t variant = 0;
        while (!interface_serves(interface, chip, variant)) {
            variant++;
        }
        const LaunchRequest launch = {.project = job->project,
                                      .chip = chip,
                                      .dtype = &interface->tensors[0].dtypes[variant],
                                      .shape = &job->request.shapes[0],
                                      .time_limit = &call->time_limit};
        job->sweep = sweep_with_progress(call->simulator, &launch, job->model, &reason);
    }
    if (!job->sweep) {
        error_set(&job->no_sweep, reason.kind, NULL,
                  "The operator was not simulated, so there is no chart of its utilization. %s",
                  reason.message);
    }
}

static void put_report(Text *out, const VerbCall *call, const ExportJob *job)
{
    open_object(out, NULL);
    put_string(out, "folder", job->folder);
    put_export_members(out, job->export);
    if (call->project) {
        put_replacement_timing(out, &job->timing);
    } else if (job->sweep) {
        open_object(out, "sweep");
        put_core_sweep_members(out, job->sweep);
        close_object(out);
    } else if (*job->no_sweep.message) {
        put_null(out, "sweep");
        put_string(out, "sweep_note", job->no_sweep.message);
    }
}

static void add_report_text(Text *out, const VerbCall *call, const ExportJob *job)
{
    add_export_text(out, job->export, job->folder);
    if (call->project) {
        add_replacement_timing_text(out, &job->timing);
    } else if (job->sweep) {
        add_core_sweep_text(out, job->sweep, job->project);
        text_add(out, "\n");
    } else if (*job->no_sweep.message) {
        add_note(out, job->no_sweep.message);
        text_add(out, "\n");
    }
    add_export_ending(out, job->export, job->folder,
                      job->request.kind == EXPORT_GENERAL && !job->request.kernel.source);
}

static bool run_job(VerbCall *call, ExportJob *job, Error *error)
{
    job->recipes = library_create(error);
    job->model = job->recipes ? calibrations_create(error) : NULL;
    if (!job->model || !make_export(call, job, error) ||
        !export_folder_write(job->folder, job->export, error)) {
        return false;
    }
    if (!job->export->has_plan) {
        sweep_export(call, job);
    }
    Text out = {0};
    (call->options.json ? put_report : add_report_text)(&out, call, job);
    return verb_print(call, &out, error);
}

bool export_action(VerbCall *call, Outcome *outcome, Error *error)
{
    ExportJob *job = calloc(1, sizeof *job);
    if (!job) {
        return FAIL_NO_MEMORY(error);
    }
    bool done = run_job(call, job, error);
    *outcome = OUTCOME_PASS;
    core_sweep_free(job->sweep);
    project_free(job->project);
    export_free(job->export);
    json_free(job->fields);
    calibrations_destroy(job->model);
    library_destroy(job->recipes);
    free(job);
    return done;
}
