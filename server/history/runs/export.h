/* Which runs an export holds, and how large it may be.
 *
 * Select the runs, and then call export_write. Each run is read as of one moment, and other
 * requests go on between them. */
#pragma once

#include "core/base/budget.h"
#include "core/base/text.h"
#include "history/store/history.h"

enum {
    MAX_EXPORTED_RUNS = 10000
};

/* Zeroed, it is empty. */
typedef struct {
    bool named;   /* the user gave their ids, so each must exist */
    size_t count; /* it may exceed the room in `ids`, and export_write then fails */
    uint64_t ids[MAX_EXPORTED_RUNS];
} RunSelection;

/* An id that is selected already is ignored. */
void export_select_id(RunSelection *selection, uint64_t id);
bool export_select_matching(RunSelection *selection, Store *store, RunQuery query, Error *error);

/* Adds one run to the export's text. ERROR_NOT_FOUND if there is no such run. */
typedef bool ExportWriter(void *context, uint64_t id, Error *error);

/* Has each run added to `out`, and grows the lease with it. A run that matched a filter and has
 * been removed since is left out. */
bool export_write(const RunSelection *selection, ExportWriter *write, void *context, Text *out,
                  Lease *lease, Error *error);
