#include "history/store/import_samples.h"

#include <stdlib.h>

#include "history/store/sql.h"

struct Samples {
    Connection connection;
    Statement add, drop, pair;
    const atomic_bool *cancel;
};

static int is_cancelled(void *context)
{
    const Samples *samples = context;
    return samples->cancel && atomic_load(samples->cancel);
}

Samples *samples_create(const atomic_bool *cancel, Error *error)
{
    static const char schema[] =
        "PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF; PRAGMA cache_size = -8192; BEGIN;"
        "CREATE TABLE samples (source INTEGER, kernel INTEGER, block_dim INTEGER, us REAL);"
        "CREATE TABLE dropped (source INTEGER PRIMARY KEY)";
    Samples *samples = calloc(1, sizeof *samples);
    if (!samples) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    Connection *connection = &samples->connection;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    bool opened = sqlite3_open_v2("", &connection->database, flags, NULL) == SQLITE_OK ||
                  sql_fail(connection, error);
    if (!opened || !sql_execute(connection, schema, error)) {
        samples_destroy(samples);
        return NULL;
    }
    samples->cancel = cancel;
    sqlite3_progress_handler(connection->database, 10000, is_cancelled, samples);
    samples->add = statement_prepare(connection, "INSERT INTO samples VALUES (?, ?, ?, ?)");
    samples->drop = statement_prepare(connection, "INSERT INTO dropped VALUES (?)");
    return samples;
}

void samples_destroy(Samples *samples)
{
    if (samples) {
        sqlite3_finalize(samples->add.handle);
        sqlite3_finalize(samples->drop.handle);
        sqlite3_finalize(samples->pair.handle);
        sqlite3_close(samples->connection.database);
        free(samples);
    }
}

bool samples_add(Samples *samples, uint64_t source, uint64_t kernel, uint64_t block_dim, double us,
                 Error *error)
{
    bind_uint(&samples->add, source);
    bind_uint(&samples->add, kernel);
    bind_uint(&samples->add, block_dim);
    bind_real(&samples->add, us);
    statement_next(&samples->add);
    return statement_rewind(&samples->add, error);
}

bool samples_drop(Samples *samples, uint64_t source, Error *error)
{
    bind_uint(&samples->drop, source);
    statement_next(&samples->drop);
    return statement_rewind(&samples->drop, error);
}

static bool find_quantile(Statement *pair, const SampleSummary *summary, double share, double *us,
                          Error *error)
{
    double position = share * (double)(summary->count - 1);
    uint64_t below = (uint64_t)position;
    bind_uint(pair, summary->kernel);
    bind_uint(pair, summary->block_dim);
    bind_uint(pair, below);
    double low = statement_next(pair) ? take_real(pair) : 0;
    double high = statement_next(pair) ? take_real(pair) : low;
    *us = low + (high - low) * (position - (double)below);
    return statement_rewind(pair, error);
}

bool samples_summarize(Samples *samples, SummaryVisitor *visit, void *context, Error *error)
{
    Connection *connection = &samples->connection;
    if (!sql_execute(connection,
                     "DELETE FROM samples WHERE source IN dropped;"
                     "CREATE INDEX in_order ON samples (kernel, block_dim, us)",
                     error)) {
        return false;
    }
    Statement *pair = &samples->pair;
    *pair = statement_prepare(connection, "SELECT us FROM samples WHERE kernel = ?"
                                          " AND block_dim = ? ORDER BY us LIMIT 2 OFFSET ?");
    Statement groups =
        statement_prepare(connection, "SELECT kernel, block_dim, count(*), min(us), max(us)"
                                      " FROM samples GROUP BY 1, 2 ORDER BY 1, 2");
    bool ok = true;
    while (ok && statement_next(&groups)) {
        SampleSummary summary = {.kernel = take_uint(&groups)};
        summary.block_dim = take_uint(&groups);
        summary.count = take_uint(&groups);
        summary.min = take_real(&groups);
        summary.max = take_real(&groups);
        ok = find_quantile(pair, &summary, 0.25, &summary.lower_quartile, error) &&
             find_quantile(pair, &summary, 0.5, &summary.median, error) &&
             find_quantile(pair, &summary, 0.75, &summary.upper_quartile, error) &&
             visit(context, &summary, error);
    }
    return statement_finish(&groups, error) && ok;
}
