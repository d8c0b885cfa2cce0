#include "history/runs/export.h"

#include "core/base/arithmetic.h"

enum {
    MAX_EXPORT_MIB = 64,
    IDS_PER_PAGE = 1000,
};

static void append_id(RunSelection *selection, uint64_t id)
{
    if (selection->count < MAX_EXPORTED_RUNS) {
        selection->ids[selection->count] = id;
    }
    selection->count++;
}

void export_select_id(RunSelection *selection, uint64_t id)
{
    selection->named = true;
    for (size_t i = 0; i < smaller(selection->count, MAX_EXPORTED_RUNS); i++) {
        if (selection->ids[i] == id) {
            return;
        }
    }
    append_id(selection, id);
}

static void append_run(void *selection, const Run *run)
{
    append_id(selection, run->id);
}

bool export_select_matching(RunSelection *selection, Store *store, RunQuery query, Error *error)
{
    query.limit = IDS_PER_PAGE;
    do {
        if (!store_list_runs(store, &query, append_run, selection, &query.before, error)) {
            return false;
        }
    } while (query.before != 0 && selection->count <= MAX_EXPORTED_RUNS);
    return true;
}

bool export_write(const RunSelection *selection, ExportWriter *write, void *context, Text *out,
                  Lease *lease, Error *error)
{
    if (selection->count > MAX_EXPORTED_RUNS) {
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "An export holds at most %d runs. Choose fewer, such as with {since} and "
                    "{until}.",
                    MAX_EXPORTED_RUNS);
    }
    for (size_t i = 0; i < selection->count; i++) {
        size_t start = out->length;
        if (!write(context, selection->ids[i], error)) {
            if (error->kind != ERROR_NOT_FOUND) {
                return false;
            }
            if (selection->named) {
                error_set_field(error, "ids");
                return false;
            }
            out->length = start;
        }
        if (out->length > (size_t)MAX_EXPORT_MIB << 20) {
            return FAIL(error, ERROR_TOO_LARGE, NULL,
                        "An export holds at most %d MiB, which %zu of these %zu runs fill. Choose "
                        "fewer, such as with {since} and {until}.",
                        MAX_EXPORT_MIB, i + 1, selection->count);
        }
        if (!lease_take(lease, out->length - start, error)) {
            return false;
        }
    }
    return true;
}
