/* Runs as CSV: a row for each point, and one for a run that has none. */
#pragma once

#include "core/formats/csv_write.h"
#include "history/store/runs.h"

void run_table_add_header(Sheet *sheet);

/* ERROR_NOT_FOUND, with nothing added, if there is no such run. */
bool run_table_add_run(Sheet *sheet, Store *store, uint64_t id, Error *error);
