/* POST /operators/{id}/launches. */
#include <stdlib.h>

#include "app/api/footprint_json.h"
#include "app/api/handlers.h"
#include "app/api/launch_read.h"
#include "app/api/operator_json.h"
#include "app/api/report_json.h"
#include "app/api/timing_json.h"
#include "core/formats/npy.h"
#include "core/json/write.h"
#include "history/store/operators.h"
#include "simulator/estimate/timed_launch.h"

enum {
    MAX_INLINE_ELEMENTS = 4096
};

enum {
    REPLY_JSON,
    REPLY_NPY,
    REPLY_BIN,
    REPLY_TRACE,
    REPLY_TIMELINE,
    REPLY_FOOTPRINT,
};
static const Name reply_formats[] = {
    [REPLY_JSON] = {.name = "json"},          [REPLY_NPY] = {"npy", {"numpy"}},
    [REPLY_BIN] = {"bin", {"raw", "binary"}}, [REPLY_TRACE] = {.name = "trace"},
    [REPLY_TIMELINE] = {.name = "timeline"},  [REPLY_FOOTPRINT] = {.name = "footprint"},
};

/* What a launch yields besides its report. */
typedef struct {
    LaunchTiming timing;
    Stretches wrong[MAX_PARAMETERS];
} Extras;

/* `name` may be NULL if there is only one output. */
static bool find_output(const LaunchReport *report, const char *name, size_t *index, Error *error)
{
    char names[MESSAGE_SIZE / 2] = "";
    size_t matches = 0;
    for (size_t i = 0; i < report->signature.parameter_count; i++) {
        const Parameter *parameter = &report->signature.parameters[i];
        if (parameter->is_output && report->tensors[i].data) {
            list_add(names, sizeof names, parameter->name);
            bool match = !name || strcmp(name, parameter->name) == 0;
            *index = match ? i : *index;
            matches += match;
        }
    }
    return matches == 1 || FAIL(error, ERROR_INVALID, "output",
                                "{output} must name one of the operator's outputs: %s.", names);
}

static bool send_output(const LaunchReport *report, const char *name, bool is_npy, Lease *lease,
                        HttpReply *reply, Error *error)
{
    size_t index = 0;
    if (!find_output(report, name, &index, error) ||
        !lease_take(lease, tensor_bytes(&report->tensors[index]), error)) {
        return false;
    }
    const Tensor *tensor = &report->tensors[index];
    reply->content_type = "application/octet-stream";
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"%s.%s\"",
                    report->signature.parameters[index].name, is_npy ? "npy" : "bin");
    http_add_header(reply, "Tilescope-Shape", "%s",
                    shape_format(&tensor->shape, (char[SHAPE_TEXT_SIZE]){0}));
    http_add_header(reply, "Tilescope-Verdict", "%s", outcome_name(report->outcome));
    if (is_npy) {
        npy_write_header(&reply->body, tensor->dtype, &tensor->shape);
    }
    text_append(&reply->body, tensor->data, tensor_bytes(tensor));
    return true;
}

static bool send_trace(const LaunchReport *report, const LaunchTiming *timing, Lease *lease,
                       HttpReply *reply, Error *error)
{
    if (!lease_take(lease, chrome_trace_size(timing), error)) {
        return false;
    }
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"trace.json\"");
    http_add_header(reply, "Tilescope-Verdict", "%s", outcome_name(report->outcome));
    put_chrome_trace(&reply->body, timing);
    return true;
}

static bool send_report(const LaunchReport *report, const Extras *extras, int format, Lease *lease,
                        Text *out, Error *error)
{
    const LaunchTiming *timing = &extras->timing;
    if (format == REPLY_TIMELINE && !lease_take(lease, chrome_trace_size(timing), error)) {
        return false;
    }
    open_object(out, NULL);
    put_launch_report_members_with_data(out, report,
                                        format == REPLY_JSON ? MAX_INLINE_ELEMENTS : 0);
    put_launch_timing_members(out, timing);
    if (format == REPLY_TIMELINE) {
        put_timeline(out, timing);
    } else if (format == REPLY_FOOTPRINT) {
        put_footprint(out, report, extras->wrong);
    }
    close_object(out);
    return true;
}

static bool write_report(const LaunchReport *report, const Extras *extras, int format,
                         const char *output, Lease *lease, HttpReply *reply, Error *error)
{
    const LaunchTiming *timing = &extras->timing;
    if (format == REPLY_JSON || format == REPLY_TIMELINE || format == REPLY_FOOTPRINT) {
        return send_report(report, extras, format, lease, &reply->body, error);
    }
    if (format == REPLY_TRACE ? !timing->is_estimated : !report->finished) {
        return FAIL(error, ERROR_UNSUPPORTED, "format",
                    "The launch did not finish, so it has no output. Leave out {format} to see its "
                    "report.");
    }
    return format == REPLY_TRACE
               ? send_trace(report, timing, lease, reply, error)
               : send_output(report, output, format == REPLY_NPY, lease, reply, error);
}

/* A launch has one observer, so one that gives its footprint has no estimate. */
static LaunchReport *observe(const Service *service, LaunchInput *input, int format, Extras *extras,
                             Error *error)
{
    Simulator *simulator = service->simulation.simulator;
    if (format == REPLY_FOOTPRINT) {
        input->request.observation = (ObserverRequest){.kind = OBSERVER_FOOTPRINT};
        input->request.wrong = extras->wrong;
        return simulator_launch(simulator, &input->request, error);
    }
    const TimingOptions options = {&input->chip, calibrations_costs(service->model, &input->chip),
                                   input->warm_cache, .advises = format == REPLY_JSON,
                                   .traces = format == REPLY_TRACE || format == REPLY_TIMELINE};
    return timed_single_launch(simulator, &input->request, &options, &extras->timing, error);
}

static LaunchReport *launch(const Service *service, const HttpRequest *request,
                            const Project *project, int format, Extras *extras, Error *error)
{
    LaunchInput *input = calloc(1, sizeof *input);
    if (!input) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    LaunchReport *report = NULL;
    if (launch_read(service, request, project, input, error)) {
        TimeLimit limit = request_time_limit(request);
        input->request.time_limit = &limit;
        report = observe(service, input, format, extras, error);
    }
    launch_input_free(input);
    free(input);
    return report;
}

bool post_launch(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    int format = REPLY_JSON;
    const char *output = NULL;
    uint64_t id = 0;
    Json *query = json_from_query(request, error);
    bool read =
        query && JSON_ALLOW(query, error, "format", "output") &&
        json_get_name(query, "format", reply_formats, COUNT_OF(reply_formats), &format, error) &&
        json_get_string(query, "output", &output, error) && read_operator_id(request, &id, error) &&
        simulation_get(&service->simulation, error);
    Project *project = read ? store_load_project(service->store, id, request->lease, error) : NULL;
    Extras *extras = project ? calloc(1, sizeof *extras) : NULL;
    bool ready = project && (extras || FAIL_NO_MEMORY(error));
    LaunchReport *report = ready ? launch(service, request, project, format, extras, error) : NULL;
    bool done =
        report && write_report(report, extras, format, output, request->lease, reply, error);
    if (extras) {
        launch_timing_free(&extras->timing);
    }
    free(extras);
    launch_report_free(report);
    project_free(project);
    json_free(query);
    return done;
}
