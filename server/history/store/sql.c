#include "history/store/sql.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "core/base/arithmetic.h"

enum {
    BUSY_TIMEOUT_MS = 5000
};

static const struct {
    int code;
    ErrorKind kind;
    const char *message;
} failures[] = {
    {SQLITE_FULL, ERROR_FULL,
     TRANSLATABLE(
         "The disk that holds the database is full, so nothing was saved. Free some space, and try "
         "again.")},
    /* SQLite reports a quota, or a limit on file size, as it would a broken disk. */
    {SQLITE_IOERR_WRITE, ERROR_FULL,
     TRANSLATABLE("The disk refused a write, so nothing was saved. Free some space or raise the "
                  "quota, check "
                  "that the disk works, and try again.")},
    {SQLITE_IOERR_SHMSIZE, ERROR_FULL,
     TRANSLATABLE("The disk has no room for the index of the database's log. Free some space, and "
                  "try again.")},
    {SQLITE_IOERR, ERROR_BUSY,
     TRANSLATABLE(
         "The database could not be read or written. Check that its disk works and is not full or "
         "over quota, and try again.")},
    {SQLITE_BUSY, ERROR_BUSY,
     TRANSLATABLE("Another program has locked the database. Close it, and try again.")},
    {SQLITE_NOMEM, ERROR_BUSY, TRANSLATABLE("The server is out of memory. Try again.")},
    {SQLITE_NOTADB, ERROR_INVALID,
     TRANSLATABLE("It is not a database. Name another file with {--db}.")},
    {SQLITE_CORRUPT, ERROR_INTERNAL,
     TRANSLATABLE("The database is damaged. Restore it from a backup.")},
    {SQLITE_CANTOPEN, ERROR_INTERNAL,
     TRANSLATABLE("The database could not be opened. Check that it is a file, in a folder that "
                  "exists and that "
                  "you may write to.")},
    {SQLITE_READONLY, ERROR_INTERNAL,
     TRANSLATABLE("The database is read-only. Allow writing to the file and to its folder.")},
};

bool sql_fail(const Connection *connection, Error *error)
{
    int code = sqlite3_errcode(connection->database);
    int detailed = sqlite3_extended_errcode(connection->database);
    if (connection->watch && (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)) {
        atomic_store(&connection->watch->damaged, true);
        return fail_damaged(error);
    }
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        if (failures[i].code == detailed || failures[i].code == code) {
            return FAIL(error, failures[i].kind, NULL, "%s", translate(failures[i].message));
        }
    }
    return FAIL(error, ERROR_INTERNAL, NULL, "The database reported: %s.",
                sqlite3_errmsg(connection->database));
}

bool connection_open(Connection *connection, const char *path, Error *error)
{
    /* With a folder in front, ":memory:" and "file:..." are names like any other. */
    char file[PATH_MAX];
    if (snprintf(file, sizeof file, "%s%s", path[0] == '/' ? "" : "./", path) >= PATH_MAX) {
        return FAIL(error, ERROR_INVALID, NULL, "The path is too long. Use a shorter one.");
    }
    int flags =
        connection->writes ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (sqlite3_open_v2(file, &connection->database, flags, NULL) != SQLITE_OK) {
        return sql_fail(connection, error);
    }
    /* SQLite falls back to reading without complaint. */
    if (connection->writes && sqlite3_db_readonly(connection->database, "main")) {
        return FAIL(error, ERROR_INTERNAL, NULL,
                    "It is read-only. Allow writing to it, or name another file with {--db}.");
    }
    sqlite3_busy_timeout(connection->database, BUSY_TIMEOUT_MS);
    return true;
}

const char *store_file_name(const Store *store)
{
    return sqlite3_db_filename(store->writer.database, "main");
}

bool sql_execute(Connection *connection, const char *sql, Error *error)
{
    return sqlite3_exec(connection->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           sql_fail(connection, error);
}

static bool check_lasting(const Connection *connection, Error *error)
{
    return !connection->writes || !connection->watch ||
           watch_check_attached(connection->watch, error);
}

static bool begin_locked(Connection *connection, Error *error)
{
    if (!check_lasting(connection, error) ||
        !sql_execute(connection, connection->writes ? "BEGIN IMMEDIATE" : "BEGIN", error)) {
        pthread_mutex_unlock(&connection->lock);
        return false;
    }
    return true;
}

bool transaction_begin(Connection *connection, Error *error)
{
    pthread_mutex_lock(&connection->lock);
    return begin_locked(connection, error);
}

Connection *reading_begin(Store *store, Error *error)
{
    Connection *reader = store->readers, *last = &store->readers[READER_COUNT - 1];
    for (; reader < last; reader++) {
        if (pthread_mutex_trylock(&reader->lock) == 0) {
            return begin_locked(reader, error) ? reader : NULL;
        }
    }
    return transaction_begin(last, error) ? last : NULL;
}

/* A write that failed on a full disk leaves a large log with nothing in it. This frees that space.
 */
static void shrink_log(Connection *writer)
{
    sqlite3_busy_timeout(writer->database, 0); /* it is not worth waiting for readers */
    sqlite3_wal_checkpoint_v2(writer->database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(writer->database, BUSY_TIMEOUT_MS);
}

bool transaction_end(Connection *connection, bool ok, Error *error)
{
    ok = ok && check_lasting(connection, error) && sql_execute(connection, "COMMIT", error);
    /* Some failures have rolled back already. */
    if (!sqlite3_get_autocommit(connection->database)) {
        sqlite3_exec(connection->database, "ROLLBACK", NULL, NULL, NULL);
    }
    if (!ok && error->kind == ERROR_FULL && connection->writes) {
        shrink_log(connection);
    }
    pthread_mutex_unlock(&connection->lock);
    return ok;
}

Statement statement_prepare(Connection *connection, const char *sql)
{
    Statement statement = {.connection = connection};
    statement.status = sqlite3_prepare_v2(connection->database, sql, -1, &statement.handle, NULL);
    return statement;
}

/* Whether that parameter is to get a value. One that gets none is NULL. */
static bool next_parameter(Statement *statement)
{
    statement->bound++;
    return statement->status == SQLITE_OK && !statement->nulls;
}

void bind_text(Statement *statement, const char *text)
{
    if (next_parameter(statement)) {
        statement->status =
            sqlite3_bind_text(statement->handle, statement->bound, text, -1, SQLITE_STATIC);
    }
}

void bind_blob(Statement *statement, const void *bytes, size_t size)
{
    if (next_parameter(statement)) {
        statement->status =
            sqlite3_bind_blob64(statement->handle, statement->bound, bytes, size, SQLITE_STATIC);
    }
}

void bind_uint(Statement *statement, uint64_t value)
{
    if (next_parameter(statement)) {
        statement->status =
            sqlite3_bind_int64(statement->handle, statement->bound, (sqlite3_int64)value);
    }
}

void bind_unless_zero(Statement *statement, uint64_t value)
{
    bind_nulls(statement, value == 0);
    bind_uint(statement, value);
    bind_nulls(statement, false);
}

void bind_real(Statement *statement, double value)
{
    if (next_parameter(statement)) {
        statement->status = sqlite3_bind_double(statement->handle, statement->bound, value);
    }
}

void bind_nulls(Statement *statement, bool on)
{
    statement->nulls = on;
}

bool statement_next(Statement *statement)
{
    if (statement->status == SQLITE_OK || statement->status == SQLITE_ROW) {
        assert(statement->bound == sqlite3_bind_parameter_count(statement->handle));
        statement->status = sqlite3_step(statement->handle);
        statement->taken = 0;
    }
    return statement->status == SQLITE_ROW;
}

const char *take_text(Statement *statement)
{
    return (const char *)sqlite3_column_text(statement->handle, statement->taken++);
}

const void *take_blob(Statement *statement, size_t *size)
{
    const void *bytes = sqlite3_column_blob(statement->handle, statement->taken);
    *size = (size_t)sqlite3_column_bytes(statement->handle, statement->taken++);
    return bytes;
}

uint64_t take_uint(Statement *statement)
{
    return (uint64_t)sqlite3_column_int64(statement->handle, statement->taken++);
}

double take_real(Statement *statement)
{
    int column = statement->taken++;
    return sqlite3_column_type(statement->handle, column) == SQLITE_NULL
               ? NAN
               : sqlite3_column_double(statement->handle, column);
}

static bool check_status(const Statement *statement, Error *error)
{
    return statement->status == SQLITE_ROW || statement->status == SQLITE_DONE ||
           sql_fail(statement->connection, error);
}

bool statement_rewind(Statement *statement, Error *error)
{
    bool ok = check_status(statement, error);
    statement->status = sqlite3_reset(statement->handle);
    statement->bound = 0;
    return ok;
}

bool statement_finish(Statement *statement, Error *error)
{
    bool ok = check_status(statement, error);
    sqlite3_finalize(statement->handle);
    return ok;
}

bool statement_run(Statement *statement, bool *changed, Error *error)
{
    statement_next(statement);
    if (changed) {
        *changed = sqlite3_changes(statement->connection->database) > 0;
    }
    return statement_finish(statement, error);
}
