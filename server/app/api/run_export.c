/* GET /runs/export. Each run is read as of one moment, and other requests go on between them. */
#include "app/api/run_export.h"

#include <ctype.h>
#include <stdlib.h>

#include "app/api/handlers.h"
#include "app/api/run_fields.h"
#include "app/api/run_json.h"
#include "core/base/arithmetic.h"
#include "core/json/write.h"
#include "history/runs/table.h"

#define CSV_TYPE "text/csv; charset=utf-8"

enum {
    MAX_EXPORTED_RUNS = 10000,
    MAX_EXPORT_MIB = 64,
    IDS_PER_PAGE = 1000,
};

typedef struct {
    bool named; /* by their ids, so that each must exist */
    size_t count;
    uint64_t ids[MAX_EXPORTED_RUNS]; /* `count` may have gone past these */
} Selection;

bool read_run_format(const Json *fields, bool *csv, Error *error)
{
    static const Name formats[] = {{.name = "json"}, {.name = "csv"}};
    int format = 0;
    bool ok = json_get_name(fields, "format", formats, COUNT_OF(formats), &format, error);
    *csv = format == 1;
    return ok;
}

static void select_id(Selection *selection, uint64_t id)
{
    if (selection->count < MAX_EXPORTED_RUNS) {
        selection->ids[selection->count] = id;
    }
    selection->count++;
}

static void select_run(void *selection, const Run *run)
{
    select_id(selection, run->id);
}

static bool is_selected(const Selection *selection, uint64_t id)
{
    for (size_t i = 0; i < smaller(selection->count, MAX_EXPORTED_RUNS); i++) {
        if (selection->ids[i] == id) {
            return true;
        }
    }
    return false;
}

static bool select_named(const Json *fields, Selection *selection, Error *error)
{
    if (!JSON_ALLOW(fields, error, "format", "ids")) {
        return FAIL(error, ERROR_INVALID, "ids", "Give either ids or filters, not both.");
    }
    selection->named = true;
    for (const char *at = json_text(json_member(fields, "ids"));; at++) {
        at += strspn(at, " ");
        char *end = NULL;
        uint64_t id = isdigit((unsigned char)*at) ? strtoull(at, &end, 10) : 0;
        if (id == 0 || id > MAX_RUN_ID || (*end && *end != ',')) {
            return FAIL(error, ERROR_INVALID, "ids",
                        "ids must be run ids with commas between them, such as 3,7,12.");
        }
        if (!is_selected(selection, id)) {
            select_id(selection, id);
        }
        if (!*end) {
            return true;
        }
        at = end;
    }
}

static bool select_matching(const Service *service, const Json *fields, Selection *selection,
                            Error *error)
{
    RunFilter filter;
    RunQuery *query = &filter.query;
    bool ok = read_run_filter(service, fields, &filter, error);
    query->limit = IDS_PER_PAGE;
    for (bool more = true; ok && more && selection->count <= MAX_EXPORTED_RUNS;) {
        ok = store_list_runs(service->store, query, select_run, selection, &query->before, error);
        more = query->before != 0;
    }
    return ok;
}

static bool select_runs(const Service *service, const Json *fields, Selection *selection,
                        Error *error)
{
    bool ok = json_member(fields, "ids") ? select_named(fields, selection, error)
                                         : select_matching(service, fields, selection, error);
    return ok && (selection->count <= MAX_EXPORTED_RUNS ||
                  FAIL(error, ERROR_TOO_LARGE, NULL,
                       "An export holds at most %d runs. Choose fewer, such as with since and "
                       "until.",
                       MAX_EXPORTED_RUNS));
}

/* Writes JSON unless there is a sheet. A match that has been removed meanwhile is left out. */
static bool write_runs(const Service *service, const Selection *selection, Sheet *sheet, Text *out,
                       const HttpRequest *request, Error *error)
{
    for (size_t i = 0; i < selection->count; i++) {
        size_t start = out->length;
        uint64_t id = selection->ids[i];
        if (!(sheet ? run_table_add_run(sheet, service->store, id, error)
                    : put_run(out, NULL, service, id, error))) {
            if (error->kind != ERROR_NOT_FOUND) {
                return false;
            }
            if (selection->named) {
                return FAIL(error, ERROR_NOT_FOUND, "ids", "%s", error->message);
            }
            out->length = start;
        }
        if (out->length > (size_t)MAX_EXPORT_MIB << 20) {
            return FAIL(error, ERROR_TOO_LARGE, NULL,
                        "An export holds at most %d MiB, which %zu of these %zu runs fill. Choose "
                        "fewer, such as with since and until.",
                        MAX_EXPORT_MIB, i + 1, selection->count);
        }
        if (!http_still_wanted(request, error) ||
            !lease_take(request->lease, out->length - start, error)) {
            return false;
        }
    }
    return true;
}

static bool write_export(const Service *service, const Selection *selection, bool csv,
                         const HttpRequest *request, HttpReply *reply, Error *error)
{
    Text *out = &reply->body;
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"tilescope-runs.%s\"",
                    csv ? "csv" : "json");
    if (csv) {
        reply->content_type = CSV_TYPE;
        Sheet sheet = sheet_begin(out);
        run_table_add_header(&sheet);
        return write_runs(service, selection, &sheet, out, request, error);
    }
    open_object(out, NULL);
    open_array(out, "runs");
    bool ok = write_runs(service, selection, NULL, out, request, error);
    close_array(out);
    close_object(out);
    return ok;
}

bool export_runs(void *context, const HttpRequest *request, HttpReply *reply, Error *error)
{
    Selection *selection = calloc(1, sizeof *selection);
    if (!selection) {
        return FAIL_NO_MEMORY(error);
    }
    Json *fields = json_from_query(request, error);
    bool csv = false;
    bool ok = fields && JSON_ALLOW(fields, error, RUN_FILTER_FIELDS, "ids", "format") &&
              read_run_format(fields, &csv, error) &&
              select_runs(context, fields, selection, error) &&
              write_export(context, selection, csv, request, reply, error);
    json_free(fields);
    free(selection);
    return ok;
}

bool export_run_csv(const Service *service, uint64_t id, HttpReply *reply, Error *error)
{
    reply->content_type = CSV_TYPE;
    http_add_header(reply, "Content-Disposition", "attachment; filename=\"tilescope-run-%ju.csv\"",
                    id);
    Sheet sheet = sheet_begin(&reply->body);
    run_table_add_header(&sheet);
    return run_table_add_run(&sheet, service->store, id, error);
}
