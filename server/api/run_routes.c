/* /runs: starting, finding, cancelling and removing runs. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/handlers.h"
#include "api/json_read.h"
#include "api/json_write.h"
#include "api/kernel_json.h"
#include "api/run_json.h"
#include "api/tiling_json.h"

enum {
    MAX_LABEL_CHARACTERS = 200,
    DEFAULT_PAGE = 50,
    MAX_PAGE = 1000,
};

static bool read_label(const Json *body, const char **label, Error *error)
{
    if (!json_get_string(body, "label", label, error)) {
        return false;
    }
    size_t characters = 0;
    for (const char *byte = *label; *byte; byte++) {
        characters += (*byte & 0xC0) != 0x80;
    }
    return characters <= MAX_LABEL_CHARACTERS ||
           FAIL(error, ERROR_INVALID, "label",
                "The label has %zu characters. Shorten it to %d or fewer.", characters,
                MAX_LABEL_CHARACTERS);
}

/* Whoever names one block_dim and no list wants that one measured, not the default sweep. */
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
    Text request = {0}, chip = {0};
    put_run_request(&request, benchmark, label);
    put_chip(&chip, NULL, &benchmark->kernel.chip);
    RunNotes notes = {.label = label, .request = request.data, .chip_figures = chip.data};
    bool ok = request.failed || chip.failed
                  ? FAIL_NO_MEMORY(error)
                  : runner_submit(service->runner, benchmark, &notes, id, error);
    text_free(&request);
    text_free(&chip);
    return ok;
}

bool post_run(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Json *body = json_parse(request->body, request->body_size, error);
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
        reply->status = 202;
        snprintf(reply->location, sizeof reply->location, "/api/v1/runs/%ju", id);
        open_object(&reply->body, NULL);
        put_uint(&reply->body, "id", id);
        close_object(&reply->body);
    }
    return ok;
}

static void note_found(void *found, const Run *run)
{
    (void)run;
    *(bool *)found = true;
}

/* Runs outlive uploaded chips, so a name is unknown only if no run has it either. The query may
 * come to point into `chip`. */
static bool read_chip_filter(const Service *service, const Json *fields, Chip *chip,
                             RunQuery *query, Error *error)
{
    if (!json_get_string(fields, "chip", &query->chip, error)) {
        return false;
    }
    if (!query->chip) {
        return true;
    }
    if (catalogue_find(service->chips, query->chip, "chip", chip, error)) {
        query->chip = chip->name;
        return true;
    }
    RunQuery any = {.chip = query->chip, .limit = 1};
    bool found = false;
    uint64_t next = 0;
    error->kind = ERROR_INVALID;
    return store_list_runs(service->store, &any, note_found, &found, &next, error) && found;
}

static bool read_kernel_filters(const Json *fields, RunQuery *query, Error *error)
{
    Operator op = OP_COUNT;
    DType dtype = DTYPE_COUNT;
    bool ok = json_get_string(fields, "op", &query->op, error) &&
              (!query->op || operator_parse(query->op, "op", &op, error)) &&
              json_get_string(fields, "dtype", &query->dtype, error) &&
              (!query->dtype || dtype_parse(query->dtype, DTYPE_COUNT, "dtype", &dtype, error));
    query->op = op < OP_COUNT ? operator_name(op) : NULL;
    query->dtype = dtype < DTYPE_COUNT ? dtype_name(dtype) : NULL;
    return ok;
}

static bool read_name_filter(const Json *fields, const char *field, const Name *names, size_t count,
                             const char **canonical, Error *error)
{
    int index = -1;
    bool ok = json_get_name(fields, field, names, count, &index, error);
    *canonical = index >= 0 ? names[index].name : NULL;
    return ok;
}

static bool read_cursor(const Json *fields, RunQuery *query, Error *error)
{
    return json_get_uint(fields, "cursor", 1, MAX_RUN_ID, &query->before, error) ||
           FAIL(error, ERROR_INVALID, "cursor",
                "That is not a cursor. Pass the \"next\" of the page before, or leave it out.");
}

bool list_runs(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    Json *fields = json_from_query(request, error);
    RunQuery query = {.limit = DEFAULT_PAGE};
    Chip chip;
    bool ok =
        fields &&
        JSON_ALLOW(fields, error, "chip", "op", "dtype", "kind", "status", "label", "limit",
                   "cursor") &&
        read_chip_filter(service, fields, &chip, &query, error) &&
        read_kernel_filters(fields, &query, error) &&
        read_name_filter(fields, "kind", run_kinds, RUN_KIND_COUNT, &query.kind, error) &&
        read_name_filter(fields, "status", run_statuses, RUN_STATUS_COUNT, &query.status, error) &&
        json_get_string(fields, "label", &query.label, error) &&
        json_get_uint(fields, "limit", 1, MAX_PAGE, &query.limit, error) &&
        read_cursor(fields, &query, error) &&
        put_run_page(&reply->body, service->store, &query, error);
    json_free(fields);
    return ok;
}

static bool read_run_id(const HttpRequest *request, uint64_t *id, Error *error)
{
    const char *text = request->argument;
    *id = text[strspn(text, "0123456789")] == '\0' ? strtoull(text, NULL, 10) : 0;
    return (*id >= 1 && *id <= MAX_RUN_ID) ||
           FAIL(error, ERROR_NOT_FOUND, "id",
                "There is no run \"%.40s\". A run's id is a number, and GET /runs lists them.",
                text);
}

bool get_run(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    const Service *service = context;
    uint64_t id = 0;
    return read_run_id(request, &id, error) && put_run(&reply->body, NULL, service, id, error);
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
