/* /chips/{name}/calibration: adjusting a chip's estimates to its imported runs, and undoing that.
 */
#include "app/api/api.h"
#include "app/api/handlers.h"
#include "app/api/measured_json.h"
#include "app/api/request_json.h"
#include "core/json/write.h"
#include "history/store/calibrations.h"
#include "history/store/measured.h"
#include "planner/model/calibrate.h"

enum {
    MAX_POINTS = 2000,
    DECIMALS = 4
};

typedef struct {
    const Service *service;
    MeasuredKernel measured;
    uint64_t run, runs;
    size_t count;
    Observation points[MAX_POINTS];
} Evidence;

static void start_run(void *context, const Run *run)
{
    Evidence *evidence = context;
    evidence->run = run->id;
    measured_kernel_read(evidence->service, run, &evidence->measured);
    evidence->measured.costs.calibration = (Calibration){0}; /* or calibrations would compound */
}

static void observe(void *context, const Point *point)
{
    Evidence *evidence = context;
    Estimate estimate;
    if (evidence->count < MAX_POINTS && measured_estimate(&evidence->measured, point, &estimate)) {
        evidence->runs +=
            evidence->count == 0 || evidence->points[evidence->count - 1].run != evidence->run;
        evidence->points[evidence->count++] =
            (Observation){estimate.launch_us, estimate.core_us, estimate.memory_us,
                          point->device.median_us, evidence->run};
    }
}

static void put_error_size(Text *out, const char *key, ErrorSize size)
{
    open_object(out, key);
    put_rounded(out, "median", size.median, DECIMALS);
    put_rounded(out, "ninetieth", size.ninetieth, DECIMALS);
    close_object(out);
}

static bool fit_chip(const Service *service, const Chip *chip, CalibrationResult *result,
                     Text *report, Error *error)
{
    Evidence evidence = {.service = service};
    MeasuredQuery query = {.kind = RUN_DEVICE, .chip = chip->name, .limit = MAX_POINTS};
    if (!store_each_measured(service->store, &query, start_run, observe, &evidence, error)) {
        return false;
    }
    if (evidence.count < MIN_CALIBRATION_POINTS) {
        return FAIL(error, ERROR_UNSUPPORTED, "name",
                    "%s has %zu device points with types and shapes, and a calibration needs %d. "
                    "Import more with POST /runs/import.",
                    chip->name, evidence.count, MIN_CALIBRATION_POINTS);
    }
    Costs costs = calibrations_costs(service->model, chip);
    if (!calibrate(&costs, evidence.points, evidence.count, result, error)) {
        return false;
    }
    open_object(report, NULL);
    put_uint(report, "runs", evidence.runs);
    put_uint(report, "points", evidence.count);
    put_error_size(report, "before", result->before);
    put_error_size(report, "after", result->after);
    put_bool(report, "improves", calibration_improves(result));
    close_object(report);
    return !report->failed || FAIL_NO_MEMORY(error);
}

static void put_calibration(void *out, const StoredCalibration *calibration)
{
    open_object(out, NULL);
    put_string(out, "chip", calibration->chip);
    put_bool(out, "applied", calibration->created_at != NULL);
    put_string(out, "created_at", calibration->created_at);
    open_object(out, "factors");
    put_rounded(out, "launch", calibration->launch, DECIMALS);
    put_rounded(out, "core", calibration->core, DECIMALS);
    put_rounded(out, "memory", calibration->memory, DECIMALS);
    close_object(out);
    put_json(out, "left_out_error", calibration->report);
    close_object(out);
}

static bool fail_uncalibrated(const Chip *chip, Error *error)
{
    return FAIL(error, ERROR_NOT_FOUND, "name", "%s is not calibrated. POST here to calibrate it.",
                chip->name);
}

bool get_calibration(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Chip chip;
    return catalogue_find(service->chips, request->argument, "name", &chip, error) &&
           store_each_calibration(service->store, chip.name, put_calibration, &reply->body,
                                  error) &&
           (reply->body.length > 0 || fail_uncalibrated(&chip, error));
}

typedef struct {
    bool dry_run, force;
} Options;

static bool read_options(Json *json, Options *options, Error *error)
{
    bool read = json && JSON_ALLOW(json, error, "dry_run", "force") &&
                json_get_bool(json, "dry_run", &options->dry_run, error) &&
                json_get_bool(json, "force", &options->force, error);
    json_free(json);
    return read;
}

static bool calibrate_chip(const Service *service, const HttpRequest *request, Options options,
                           Text *out, Error *error)
{
    Chip chip;
    CalibrationResult result;
    Text report = {0};
    bool done = catalogue_find(service->chips, request->argument, "name", &chip, error) &&
                fit_chip(service, &chip, &result, &report, error) &&
                http_still_wanted(request, error);
    if (done) {
        const Calibration *factors = &result.calibration;
        StoredCalibration stored = {chip.name, factors->launch, factors->core, factors->memory,
                                    .report = report.data};
        if (options.dry_run || !(options.force || calibration_improves(&result))) {
            put_calibration(out, &stored);
        } else {
            done = store_put_calibration(service->store, &stored, error) &&
                   calibrations_set(service->model, chip.name, *factors, error) &&
                   store_each_calibration(service->store, chip.name, put_calibration, out, error);
        }
    }
    text_free(&report);
    return done;
}

bool post_calibration(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Options options = {0};
    if (!read_options(json_from_query(request, error), &options, error) ||
        (request->body_size > 0 &&
         !read_options(json_from_body(request, error), &options, error))) {
        return false;
    }
    catalogue_begin_change(service->chips);
    bool done = calibrate_chip(service, request, options, &reply->body, error);
    catalogue_end_change(service->chips);
    return done;
}

static bool forget_calibration(const Service *service, const Chip *chip, bool *found, Error *error)
{
    return store_delete_calibration(service->store, chip->name, found, error) &&
           calibrations_set(service->model, chip->name, (Calibration){0}, error);
}

bool delete_calibration(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Chip chip;
    bool found = false;
    catalogue_begin_change(service->chips);
    bool done = catalogue_find(service->chips, request->argument, "name", &chip, error) &&
                forget_calibration(service, &chip, &found, error) &&
                (found || fail_uncalibrated(&chip, error));
    catalogue_end_change(service->chips);
    if (done) {
        open_object(&reply->body, NULL);
        put_string(&reply->body, "chip", chip.name);
        put_bool(&reply->body, "applied", false);
        close_object(&reply->body);
    }
    return done;
}

typedef struct {
    Calibrations *model;
    bool failed;
    Error *error;
} Restoring;

static void restore(void *context, const StoredCalibration *stored)
{
    Restoring *restoring = context;
    Calibration calibration = {true, stored->launch, stored->core, stored->memory};
    restoring->failed |=
        !calibrations_set(restoring->model, stored->chip, calibration, restoring->error);
}

bool api_restore_calibrations(Service *service, Error *error)
{
    Restoring restoring = {.model = service->model, .error = error};
    return store_each_calibration(service->store, NULL, restore, &restoring, error) &&
           !restoring.failed;
}
