/* /runs: starting, finding, editing, cancelling and removing runs. */
#include <assert.h>

#include "app/api/handlers.h"
#include "app/api/kernel_json.h"
#include "app/api/request_json.h"
#include "app/api/run_export.h"
#include "app/api/run_fields.h"
#include "app/api/run_json.h"
#include "app/api/tiling_json.h"
#include "core/json/write.h"
#include "history/runs/benchmark_task.h"

/* If the request has block_dim and no block_dims, only that BLOCK_DIM is measured. */
static bool read_sweep(const Json *body, Benchmark *benchmark, Error *error)
{
    if (benchmark->plan.block_dim && !json_member(body, "block_dims")) {
        assert(benchmark->plan.block_dim <= MAX_BLOCK_DIM);
        benchmark->block_dims = (BlockDims){1, {(uint16_t)benchmark->plan.block_dim}};
        return true;
    }
    return read_block_dims(body, &benchmark->kernel, &benchmark->plan, &benchmark->block_dims,
                           error);
}

static bool read_benchmark(const Service *service, const Json *body, Benchmark *benchmark,
                           Error *error)
{
    Kernel *kernel = &benchmark->kernel;
    *benchmark = (Benchmark){.repeats = DEFAULT_REPEATS};
    if (!read_kernel(service, body, kernel, error)) {
        return false;
    }
    benchmark->costs = calibrations_costs(service->model, &kernel->chip);
    return read_shapes(body, kernel, error) && check_computable(service, kernel, "shape", error) &&
           read_plan_request(body, &benchmark->plan, error) && read_sweep(body, benchmark, error) &&
           json_get_uint(body, "repeats", 1, MAX_REPEATS_PER_POINT, &benchmark->repeats, error) &&
           json_get_uint(body, "seed", 0, UINT64_MAX, &benchmark->seed, error);
}

static bool submit(const Service *service, const Benchmark *benchmark, const char *label,
                   uint64_t *id, Error *error)
{
    Text chip = {0};
    put_chip(&chip, NULL, &benchmark->kernel.chip);
    RunNotes notes = {.label = label, .chip_figures = chip.data};
    bool ok = chip.failed
                  ? FAIL_NO_MEMORY(error)
                  : benchmark_submit(service->runner, service->pool, benchmark, &notes, id, error);
    text_free(&chip);
    return ok;
}

bool post_run(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Json *body = json_from_body_alone(request, error);
    Benchmark benchmark;
    const char *label = "";
    uint64_t id = 0;
    bool ok = body &&
              JSON_ALLOW(body, error, KERNEL_FIELDS, SHAPE_FIELDS, TILING_FIELDS, "block_dims",
                         "label", "repeats", "seed") &&
              read_benchmark(service, body, &benchmark, error) && read_label(body, &label, error) &&
              submit(service, &benchmark, label, &id, error);
    json_free(body);
    if (ok) {
        reply_with_queued_run(reply, id);
    }
    return ok;
}

bool list_runs(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Json *fields = json_from_query(request, error);
    RunFilter filter;
    bool ok = fields && JSON_ALLOW(fields, error, RUN_FILTER_FIELDS, "limit", "cursor") &&
              read_run_filter(service, fields, &filter, error) &&
              read_run_page(fields, &filter.query, error) &&
              put_run_page(&reply->body, service->store, &filter.query, error);
    json_free(fields);
    return ok;
}

static bool read_run_id(const HttpRequest *request, uint64_t *id, Error *error)
{
    const char *text = request->argument;
    return parse_run_id(text, id) ||
           FAIL(error, ERROR_NOT_FOUND, "id",
                "There is no run \"%.40s\". A run's id is a number, and {GET /runs} lists them.",
                text);
}

bool get_run(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    bool csv = false;
    Json *fields = json_from_query(request, error);
    bool ok = fields && read_run_id(request, &id, error) && JSON_ALLOW(fields, error, "format") &&
              read_run_format(fields, &csv, error) &&
              (csv ? export_run_csv(service, id, reply, error)
                   : put_run(&reply->body, NULL, service, id, error));
    json_free(fields);
    return ok;
}

static bool read_edit(const Json *body, RunEdit *edit, Error *error)
{
    return JSON_ALLOW(body, error, "label", "note", "previous_label", "previous_note") &&
           read_label(body, &edit->label.wanted, error) &&
           read_note(body, &edit->note.wanted, error) &&
           json_get_string(body, "previous_label", &edit->label.previous, error) &&
           json_get_string(body, "previous_note", &edit->note.previous, error) &&
           (edit->label.wanted || edit->note.wanted ||
            FAIL(error, ERROR_INVALID, NULL,
                 "There is nothing to change. Give a {label}, a {note} or both; \"\" clears one."));
}

bool patch_run(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    if (!read_run_id(request, &id, error)) {
        return false;
    }
    Json *body = json_from_body_alone(request, error);
    RunEdit edit = {0};
    bool ok = body && read_edit(body, &edit, error) &&
              store_edit_run(service->store, id, &edit, error) &&
              put_run(&reply->body, NULL, service, id, error);
    json_free(body);
    return ok;
}

/* With `keep`, a cancellation that comes just too late does not remove the finished run. */
static bool read_keep(const HttpRequest *request, bool *keep, Error *error)
{
    Json *fields = json_from_query(request, error);
    bool ok =
        fields && JSON_ALLOW(fields, error, "keep") && json_get_bool(fields, "keep", keep, error);
    json_free(fields);
    return ok;
}

bool delete_run(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    bool keep = false, cancelled = false;
    if (!read_run_id(request, &id, error) || !read_keep(request, &keep, error) ||
        !runner_cancel(service->runner, id, &cancelled, error)) {
        return false;
    }
    if (cancelled || keep) {
        return put_run(&reply->body, NULL, service, id, error);
    }
    open_object(&reply->body, NULL);
    put_uint(&reply->body, "id", id);
    put_bool(&reply->body, "deleted", true);
    close_object(&reply->body);
    return store_delete_run(service->store, id, error);
}
