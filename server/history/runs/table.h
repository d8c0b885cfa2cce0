/* Runs as CSV: a row for each point, and one for a run that has none.
 *
 * A figure's column starts with planned_, host_ or device_. If there is a sweep, further columns
 * at the end hold its simulated and estimated figures. Other estimates are left out. Integers of
 * 12 digits or more get an apostrophe, as risky text does. */
#pragma once

#include "core/formats/csv_write.h"
#include "history/store/runs.h"

typedef struct {
    Store *store;
    Sheet sheet;
    bool has_sweeps; /* only then does it have their columns, after all others */
} RunTable;

/* Writes the header for a table of these runs. */
bool run_table_begin(RunTable *table, Store *store, const uint64_t *ids, size_t count, Text *out,
                     Error *error);

/* ERROR_NOT_FOUND, with nothing added, if there is no such run. */
bool run_table_add_run(RunTable *table, uint64_t id, Error *error);
