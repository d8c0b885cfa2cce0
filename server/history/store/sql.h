/* The store's own way into SQLite: transactions, and statements that keep their first error.
 *
 *     if (!transaction_begin(connection, error)) ...
 *     Statement statement = statement_prepare(connection, "... ?");
 *     bind_text(&statement, ...);
 *     while (statement_next(&statement)) { ... take_text(&statement) ... }
 *     return transaction_end(connection, statement_finish(&statement, error), error);
 */
#pragma once

#include <pthread.h>
#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

#include "history/store/store.h"
#include "history/store/watch.h"

typedef struct {
    sqlite3 *database;
    pthread_mutex_t lock; /* held for the length of a transaction */
    bool writes;
    Watch *watch; /* NULL until the store is open, and for any other database */
} Connection;

enum {
    READER_COUNT = 8
};

/* Reading has connections of its own, so that it waits neither for a commit to reach the disk nor
 * for a long read. */
struct Store {
    Connection writer, readers[READER_COUNT];
    int claim; /* the descriptor of the lock file, or -1 */
    Watch watch;
};

/* Set `writes` first. Close the database whether or not this succeeds. */
bool connection_open(Connection *connection, const char *path, Error *error);

const char *store_file_name(const Store *store);

/* Explains the connection's last failure, and yields false. */
bool sql_fail(const Connection *connection, Error *error);

/* Runs statements that have no parameters. */
bool sql_execute(Connection *connection, const char *sql, Error *error);

bool transaction_begin(Connection *connection, Error *error);

/* Begins a transaction on the first reader that is free, and gives that. NULL on failure. */
Connection *reading_begin(Store *store, Error *error);

/* Commits if `ok`, else rolls back. Returns whether it committed. */
bool transaction_end(Connection *connection, bool ok, Error *error);

typedef struct {
    Connection *connection;
    sqlite3_stmt *handle;
    int status;
    int bound, taken; /* parameters so far, and columns of this row */
    bool nulls;
} Statement;

Statement statement_prepare(Connection *connection, const char *sql);

/* Each binds the next parameter, and borrows what it points to. NULL and NaN are SQL's NULL. */
void bind_text(Statement *statement, const char *text);
void bind_blob(Statement *statement, const void *bytes, size_t size);
void bind_uint(Statement *statement, uint64_t value);
void bind_real(Statement *statement, double value);

/* Binds 0 as NULL. It turns bind_nulls off. */
void bind_unless_zero(Statement *statement, uint64_t value);

/* While this is on, parameters are bound as NULL, whatever their values. */
void bind_nulls(Statement *statement, bool on);

/* Moves to the next row. False at the end, and after an error. */
bool statement_next(Statement *statement);

/* Each takes the row's next column, which lives until the next row. SQL's NULL is NULL, 0 or NaN.
 */
const char *take_text(Statement *statement);
const void *take_blob(Statement *statement, size_t *size);
uint64_t take_uint(Statement *statement);
double take_real(Statement *statement);

/* Makes the statement ready for new parameters, and reports any error in its last use. */
bool statement_rewind(Statement *statement, Error *error);

/* Frees the statement, and reports the first error that it met. */
bool statement_finish(Statement *statement, Error *error);

/* Runs a statement that yields no rows, and finishes it. `changed` may be NULL. */
bool statement_run(Statement *statement, bool *changed, Error *error);
