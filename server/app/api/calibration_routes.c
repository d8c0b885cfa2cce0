/* /chips/{name}/calibration: adjusting a chip's estimates to its imported runs, and undoing that.
 */
#include "app/api/api.h"
#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/measured_json.h"
#include "app/api/request_json.h"
#include "core/json/write.h"
#include "history/runs/calibration.h"

enum {
    DECIMALS = 4
};

static void put_error_size(Text *out, const char *key, StoredErrorSize size)
{
    open_object(out, key);
    put_rounded(out, "median", size.median, DECIMALS);
    put_rounded(out, "ninetieth", size.ninetieth, DECIMALS);
    close_object(out);
}

static void put_left_out(Text *out, const StoredCalibration *calibration)
{
    static const char *const reasons[] = {
        [LEFT_OUT_CUSTOM] = "custom",
        [LEFT_OUT_UNKNOWN_ORIGIN] = "unknown_origin",
        [LEFT_OUT_NO_RECIPE] = "no_recipe",
        [LEFT_OUT_OTHER] = "other",
    };
    static_assert(sizeof reasons / sizeof *reasons == LEFT_OUT_COUNT, "Each reason has a name.");
    if (!calibration->counted_left_out) {
        put_null(out, "unused_runs");
        return;
    }
    open_object(out, "unused_runs");
    for (size_t i = 0; i < LEFT_OUT_COUNT; i++) {
        put_uint(out, reasons[i], calibration->left_out[i]);
    }
    close_object(out);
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
    open_object(out, "left_out_error");
    put_uint(out, "runs", calibration->runs);
    put_uint(out, "points", calibration->points);
    put_error_size(out, "before", calibration->before);
    put_error_size(out, "after", calibration->after);
    put_bool(out, "improves", calibration->improves);
    close_object(out);
    put_left_out(out, calibration);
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

static bool read_options(Json *json, CalibrationOptions *options, Error *error)
{
    bool read = json && JSON_ALLOW(json, error, "dry_run", "force", "include_custom") &&
                json_get_bool(json, "include_custom", &options->include_custom, error) &&
                json_get_bool(json, "dry_run", &options->dry_run, error) &&
                json_get_bool(json, "force", &options->force, error);
    json_free(json);
    return read;
}

/* The chip is not locked during the fit, so an upload may have replaced it. */
static bool check_unchanged(const Service *service, const Chip *fitted, Error *error)
{
    Chip current;
    if (!catalogue_find(service->chips, fitted->name, "name", &current, error)) {
        return false;
    }
    Text before = {0}, now = {0};
    put_chip(&before, NULL, fitted);
    put_chip(&now, NULL, &current);
    bool same = before.failed || now.failed
                    ? FAIL_NO_MEMORY(error)
                    : strcmp(before.data, now.data) == 0 ||
                          FAIL(error, ERROR_BUSY, "name",
                               "%s was replaced during the calibration. Try again.", fitted->name);
    text_free(&before);
    text_free(&now);
    return same;
}

bool post_calibration(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    CalibrationOptions options = {0};
    if (!read_options(json_from_query(request, error), &options, error) ||
        (request->body_size > 0 &&
         !read_options(json_from_body(request, error), &options, error))) {
        return false;
    }
    History history = history_of(service);
    Chip chip;
    StoredCalibration fitted;
    if (!catalogue_find(service->chips, request->argument, "name", &chip, error) ||
        !calibration_fit(&history, &chip, options, &fitted, error) ||
        !http_still_wanted(request, error)) {
        return false;
    }
    catalogue_begin_change(service->chips);
    bool done = check_unchanged(service, &chip, error) &&
                calibration_offer(&history, &fitted, options, put_calibration, &reply->body, error);
    catalogue_end_change(service->chips);
    return done;
}

bool delete_calibration(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Chip chip;
    History history = history_of(service);
    bool found = false;
    catalogue_begin_change(service->chips);
    bool done = catalogue_find(service->chips, request->argument, "name", &chip, error) &&
                calibration_remove(&history, chip.name, &found, error) &&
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
