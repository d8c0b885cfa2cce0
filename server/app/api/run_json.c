#include "app/api/run_json.h"

#include <stdio.h>

#include "app/api/kernel_json.h"
#include "app/api/measured_json.h"
#include "app/api/tiling_json.h"
#include "core/json/write.h"
#include "history/profile/missing_estimate.h"

enum {
    MS_DECIMALS = 6, /* the clocks count nanoseconds */
    US_DECIMALS = 6,
    SHARE_DECIMALS = 4,
    PLANNED_DECIMALS = 12, /* as in a sweep */
    ESTIMATE_DECIMALS = 4, /* likewise */
};

static void put_stored_json(Text *out, const char *key, const char *json)
{
    put_json(out, key, json ? json : "null");
}

static void put_known_uint(Text *out, const char *key, bool known, uint64_t value)
{
    if (known) {
        put_uint(out, key, value);
    } else {
        put_null(out, key);
    }
}

/* A body for POST /runs that asks for the same run. */
static void put_benchmark_request(Text *out, const Run *run)
{
    const SweepRequest *sweep = run->sweep;
    put_full_description_members(out, run->kernel);
    put_plan_request_members(out, &sweep->plan);
    open_array(out, "block_dims");
    for (size_t i = 0; i < sweep->block_dim_count; i++) {
        put_uint(out, NULL, sweep->block_dims[i]);
    }
    close_array(out);
    put_uint(out, "repeats", run->repeats);
    put_uint(out, "seed", run->seed);
    put_string(out, "label", sweep->label);
}

/* A body for POST /plans, with only what the import knew. */
static void put_profiled_request(Text *out, const Run *run)
{
    Shape shapes[INPUT_COUNT] = {0};
    size_t shape_count = description_shapes(run->kernel, shapes);
    put_description_members(out, run->kernel, run->op);
    put_shape(out, "shape", &shapes[0]);
    if (shape_count == INPUT_COUNT) {
        put_shape(out, "shape2", &shapes[1]);
    }
    put_string(out, "cache", cache_states[run->kernel->warm_cache].name);
}

static void put_request(Text *out, const Run *run)
{
    if (!run->kernel) {
        put_stored_json(out, "request", run->of_operator ? run->of_operator->request : NULL);
        return;
    }
    open_object(out, "request");
    (run->sweep ? put_benchmark_request : put_profiled_request)(out, run);
    close_object(out);
}

static void put_output_check(Text *out, const Run *run)
{
    if (run->output == OUTPUT_UNCHECKED) {
        put_null(out, "wrong_output");
    } else {
        put_bool(out, "wrong_output", run->output == OUTPUT_WRONG);
    }
    if (run->kernel && run->kernel->source) {
        put_string(out, "caveat",
                   translate("Only the arithmetic of the pasted code was checked. Its counts, "
                             "buffer sizes, queue calls, events and barriers were not."));
    }
}

static void put_operator_members(Text *out, const Run *run)
{
    const OperatorRun *state = run->of_operator;
    put_uint(out, "operator_id", state->operator_id);
    put_uint(out, "seed", run->seed);
    put_string(out, "phase", run->status == RUN_RUNNING ? state->phase : NULL);
    put_uint(out, "cases", state->cases);
    put_uint(out, "failed_cases", state->failed_cases);
    put_string(out, "verdict", state->verdict);
    if (run->kind == RUN_SWEEP) {
        put_string(out, "input_types", run->input_types);
    }
    if (state->report) {
        put_json(out, "report", state->report);
    }
}

static void put_run_members(Text *out, const Run *run)
{
    put_uint(out, "id", run->id);
    put_string(out, "kind", run_kinds[run->kind].name);
    put_string(out, "status", run_statuses[run->status].name);
    put_rounded(out, "progress", run->progress, SHARE_DECIMALS);
    put_string(out, "label", run->label);
    put_string(out, "note", run->note);
    put_string(out, "created_at", run->created_at);
    put_string(out, "error", stored_error_text(run->error));
    put_string(out, "chip", run->chip);
    put_string(out, "op", run->op);
    put_string(out, "kernel_name", run->kernel_name);
    put_string(out, "dtype", run->dtype);
    put_string(out, "method", run->method);
    put_stored_json(out, "shape", run->shape);
    put_stored_json(out, "shape2", run->shape2);
    put_string(out, "scheme", run->scheme);
    put_uint(out, "cores", run->cores);
    put_request(out, run);
    put_stored_json(out, "chip_figures", run->chip_figures);
    put_string(out, "version", run->version);
    put_output_check(out, run);
    if (run->of_operator) {
        put_operator_members(out, run);
        return;
    }
    if (run->kind == RUN_DEVICE) {
        put_positive(out, "import_id", run->import_id);
        put_string(out, "origin", kernel_origins[run->origin].name);
        put_string(out, "kernel_symbol", run->kernel_symbol);
        put_string(out, "input_types", run->input_types);
        return;
    }
    put_uint(out, "repeats", run->repeats);
    put_uint(out, "seed", run->seed);
    open_object(out, "host");
    put_string(out, "cpu", run->host_cpu);
    put_uint(out, "threads", run->host_threads);
    put_string(out, "isa", run->host_isa);
    close_object(out);
}

static void put_host_members(Text *out, const Point *point)
{
    const HostMeasurement *host = &point->host;
    put_rounded(out, "host_ms", host->median_ms, MS_DECIMALS);
    put_rounded(out, "host_min_ms", host->min_ms, MS_DECIMALS);
    put_rounded(out, "host_max_ms", host->max_ms, MS_DECIMALS);
    put_rounded(out, "host_spread_ms", host->spread_ms, MS_DECIMALS);
    put_rounded(out, "host_core_utilization", host->core_utilization, SHARE_DECIMALS);
    open_array(out, "block_ms");
    for (size_t i = 0; i < host->block_count; i++) {
        put_rounded(out, NULL, host->block_ms[i], MS_DECIMALS);
    }
    close_array(out);
    put_known_uint(out, "mismatches", point->measured, host->mismatches);
}

static void put_device_members(Text *out, const DeviceMeasurement *device)
{
    put_rounded(out, "device_us", device->median_us, US_DECIMALS);
    put_rounded(out, "device_min_us", device->min_us, US_DECIMALS);
    put_rounded(out, "device_max_us", device->max_us, US_DECIMALS);
    put_rounded(out, "device_spread_us", device->spread_us, US_DECIMALS);
    put_uint(out, "samples", device->samples);
    put_rounded(out, "device_core_utilization", device->core_utilization, SHARE_DECIMALS);
    open_array(out, "core_us");
    for (size_t i = 0; i < device->core_count; i++) {
        put_rounded(out, NULL, device->core_us[i], US_DECIMALS);
    }
    close_array(out);
}

static void put_simulated_point(Text *out, const Point *point)
{
    const SimulatedPoint *simulated = &point->simulated;
    open_object(out, NULL);
    put_uint(out, "reported_cores", simulated->reported_cores);
    put_positive(out, "block_dim", point->block_dim);
    put_string(out, "verdict", simulated->verdict);
    put_rounded(out, "core_utilization", simulated->core_utilization, PLANNED_DECIMALS);
    if (simulated->bound) {
        open_object(out, "estimate");
        put_rounded(out, "time_us", simulated->time_us, ESTIMATE_DECIMALS);
        put_rounded(out, "low_us", simulated->low_us, ESTIMATE_DECIMALS);
        put_rounded(out, "high_us", simulated->high_us, ESTIMATE_DECIMALS);
        put_string(out, "bound", simulated->bound);
        put_bool(out, "validated", simulated->validated);
        put_bool(out, "calibrated", simulated->calibrated);
        close_object(out);
    } else {
        put_null(out, "estimate");
    }
    close_object(out);
}

typedef struct {
    Text *out;
    History history;
    MeasuredKernel measured;
    bool is_sweep;
    SweptCase swept;
} RunWriter;

static void put_point(void *context, const Point *point)
{
    const RunWriter *writer = context;
    Text *out = writer->out;
    if (writer->is_sweep) {
        put_simulated_point(out, point);
        return;
    }
    open_object(out, NULL);
    put_positive(out, "block_dim", point->block_dim);
    put_rounded(out, "core_utilization", point->core_utilization, PLANNED_DECIMALS);
    put_rounded(out, "balance", point->balance, PLANNED_DECIMALS);
    put_positive(out, "tile_length", point->tile_length);
    put_positive(out, "buffers", point->buffers);
    if (point->device.samples > 0) {
        put_device_members(out, &point->device);
        PointEstimate estimated = measured_estimate(&writer->measured, point);
        put_point_estimate(out, &estimated);
    } else {
        put_host_members(out, point);
    }
    put_string(out, "error", stored_error_text(point->error));
    close_object(out);
}

static void put_missing_estimate(Text *out, const History *history, const Run *run)
{
    char message[MESSAGE_SIZE];
    explain_missing_estimate(history, run, message);
    put_string(out, "no_estimate_because", message);
}

static void put_run_up_to_points(void *context, const Run *run)
{
    RunWriter *writer = context;
    measured_kernel_build(&writer->history, run, &writer->measured);
    writer->is_sweep = run->kind == RUN_SWEEP;
    swept_case_of(run, &writer->swept);
    put_run_members(writer->out, run);
    if (run->kind == RUN_DEVICE && !writer->measured.known) {
        put_missing_estimate(writer->out, &writer->history, run);
    }
    open_array(writer->out, "points");
}

bool put_run(Text *out, const char *key, const Service *service, uint64_t id, Error *error)
{
    RunWriter writer = {.out = out, .history = history_of(service)};
    open_object(out, key);
    if (!store_read_run(service->store, id, put_run_up_to_points, put_point, &writer, error)) {
        return false;
    }
    close_array(out);
    bool ok = !writer.is_sweep || put_profiles_of_sweep(out, service, &writer.swept, error);
    close_object(out);
    return ok;
}

static void put_listed_run(void *out, const Run *run)
{
    open_object(out, NULL);
    put_run_members(out, run);
    close_object(out);
}

static void put_unreadable(Text *out, const Text *ids)
{
    if (ids->length == 0) {
        return;
    }
    open_array(out, "unreadable");
    for (size_t i = 0; i < ids->length / sizeof(uint64_t); i++) {
        put_uint(out, NULL, ((const uint64_t *)ids->data)[i]);
    }
    close_array(out);
}

bool put_run_page(Text *out, Store *store, const RunQuery *query, Error *error)
{
    uint64_t next = 0;
    open_object(out, NULL);
    open_array(out, "runs");
    Text unreadable = {0};
    RunQuery tolerant = *query;
    tolerant.unreadable = &unreadable;
    bool listed = store_list_runs(store, &tolerant, put_listed_run, out, &next, error);
    close_array(out);
    put_unreadable(out, &unreadable);
    text_free(&unreadable);
    /* A string, so that clients do not come to rely on what is in it. */
    char cursor[VALUE_TEXT_SIZE];
    snprintf(cursor, sizeof cursor, "%ju", next);
    put_string(out, "next", next ? cursor : NULL);
    close_object(out);
    return listed;
}

void reply_with_queued_run(HttpReply *reply, uint64_t id)
{
    reply->status = 202;
    snprintf(reply->location, sizeof reply->location, "/api/v1/runs/%ju", id);
    open_object(&reply->body, NULL);
    put_uint(&reply->body, "id", id);
    close_object(&reply->body);
}
