#include "history/store/import.h"

#include <stdio.h>

#include "history/store/runs_sql.h"

#define SIGN_COLUMNS "chip, split, coupled, has_bfloat16, least_cores, exact_cores, clock_mhz"

bool store_find_import(Store *store, uint64_t digest, uint64_t released_digest, uint64_t *run_id,
                       Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select =
        statement_prepare(reader, "SELECT run_id FROM imports WHERE digest IN (?, ?)");
    bind_uint(&select, digest);
    bind_uint(&select, released_digest);
    *run_id = statement_next(&select) ? take_uint(&select) : 0;
    return transaction_end(reader, statement_finish(&select, error), error);
}

bool store_begin_import(Store *store, Error *error)
{
    return transaction_begin(&store->writer, error);
}

bool store_end_import(Store *store, bool ok, Error *error)
{
    return transaction_end(&store->writer, ok, error);
}

bool store_import_run(Store *store, const Run *run, uint64_t *id, Error *error)
{
    return store_insert_run(&store->writer, run, id, error);
}

bool store_import_point(Store *store, uint64_t run_id, const Point *point, Error *error)
{
    return store_insert_point(&store->writer, run_id, point, error);
}

static bool insert_signs(Connection *writer, uint64_t import_id, const ChipSigns *signs,
                         Error *error)
{
    Statement insert =
        statement_prepare(writer, "INSERT INTO import_signs (import_id, " SIGN_COLUMNS
                                  ") VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    bind_uint(&insert, import_id);
    bind_text(&insert, signs->chip);
    bind_uint(&insert, signs->split);
    bind_uint(&insert, signs->coupled);
    bind_uint(&insert, signs->has_bfloat16);
    bind_uint(&insert, signs->least_cores);
    bind_uint(&insert, signs->exact_cores);
    bind_uint(&insert, signs->clock_mhz);
    return statement_run(&insert, NULL, error);
}

bool store_import_mark(Store *store, uint64_t import_id, const ChipSigns *signs, Error *error)
{
    Statement update =
        statement_prepare(&store->writer, "UPDATE runs SET import_id = ?1 WHERE id >= ?1");
    bind_uint(&update, import_id);
    return statement_run(&update, NULL, error) &&
           insert_signs(&store->writer, import_id, signs, error);
}

bool store_import_digest(Store *store, uint64_t digest, uint64_t run_id, Error *error)
{
    Statement insert = statement_prepare(
        &store->writer,
        "INSERT INTO imports (digest, run_id) VALUES (?, ?) ON CONFLICT DO NOTHING");
    bind_uint(&insert, digest);
    bind_uint(&insert, run_id);
    bool added = false;
    return statement_run(&insert, &added, error) &&
           (added || FAIL(error, ERROR_CONFLICT, NULL,
                          "Another request is importing the same file. Send this one again."));
}

bool store_import_core_times(Store *store, uint64_t run_id, uint64_t block_dim,
                             const DeviceMeasurement *times, bool *added, Error *error)
{
    Statement update = statement_prepare(
        &store->writer, "UPDATE points SET device_core_utilization = ?, core_us = ?"
                        " WHERE run_id = ? AND block_dim IS nullif(?, 0)"
                        " AND device_core_utilization IS NULL");
    bind_real(&update, times->core_utilization);
    bind_blob(&update, times->core_us, times->core_count * sizeof *times->core_us);
    bind_uint(&update, run_id);
    bind_uint(&update, block_dim);
    return statement_run(&update, added, error);
}

/* Runs a statement that yields the ids of an import's runs, and ends the transaction. */
static bool collect_ids(Connection *connection, const char *sql, uint64_t import_id, Text *ids,
                        Error *error)
{
    Statement statement = statement_prepare(connection, sql);
    bind_uint(&statement, import_id);
    while (statement_next(&statement)) {
        uint64_t id = take_uint(&statement);
        text_append(ids, &id, sizeof id);
    }
    bool ok =
        statement_finish(&statement, error) && (!ids->failed || FAIL_NO_MEMORY(error)) &&
        (ids->length > 0 || FAIL(error, ERROR_NOT_FOUND, "id",
                                 "There is no import %ju. It may have been undone.", import_id));
    return transaction_end(connection, ok, error);
}

bool store_list_import(Store *store, uint64_t import_id, Text *ids, Error *error)
{
    Connection *reader = reading_begin(store, error);
    return reader && collect_ids(reader, "SELECT id FROM runs WHERE import_id = ? ORDER BY id",
                                 import_id, ids, error);
}

bool store_undo_import(Store *store, uint64_t import_id, Text *ids, Error *error)
{
    return transaction_begin(&store->writer, error) &&
           collect_ids(&store->writer, "DELETE FROM runs WHERE import_id = ? RETURNING id",
                       import_id, ids, error);
}

bool store_read_signs(Store *store, uint64_t import_id, ChipSigns *signs, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select =
        statement_prepare(reader, "SELECT " SIGN_COLUMNS " FROM import_signs WHERE import_id = ?");
    bind_uint(&select, import_id);
    if (statement_next(&select)) {
        snprintf(signs->chip, sizeof signs->chip, "%s", take_text(&select));
        signs->split = take_uint(&select);
        signs->coupled = take_uint(&select);
        signs->has_bfloat16 = take_uint(&select);
        signs->least_cores = take_uint(&select);
        signs->exact_cores = take_uint(&select);
        signs->clock_mhz = take_uint(&select);
    }
    return transaction_end(reader, statement_finish(&select, error), error);
}
