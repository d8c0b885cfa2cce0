#include "history/store/schema.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/asset.h"
#include "core/base/version.h"

#define MIGRATIONS "db/"

enum {
    APPLICATION_ID = 0x54696C65 /* "Tile" */
};

/* SQLite takes a file of one byte for an empty one. */
static bool has_bytes(const Connection *connection)
{
    struct stat file;
    return stat(sqlite3_db_filename(connection->database, "main"), &file) == 0 && file.st_size > 0;
}

static bool read_version(Connection *connection, uint64_t *version, Error *error)
{
    uint64_t application = 0, pages = 0, objects = 0;
    Statement select = statement_prepare(
        connection, "SELECT user_version, application_id, page_count,"
                    "       (SELECT count(*) FROM sqlite_schema)"
                    " FROM pragma_user_version, pragma_application_id, pragma_page_count");
    if (statement_next(&select)) {
        *version = take_uint(&select);
        application = take_uint(&select);
        pages = take_uint(&select);
        objects = take_uint(&select);
    }
    if (!statement_finish(&select, error)) {
        return false;
    }
    bool empty = !*version && !application && !objects && (pages > 0 || !has_bytes(connection));
    if (!empty && application != APPLICATION_ID) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "It is not a Tilescope database. Name another file with {--db}.");
    }
    size_t newest = 0;
    assets_under(MIGRATIONS, &newest);
    if (*version > newest) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "It is from a newer version of Tilescope: its schema is number %ju, and "
                    "version %s knows up to %zu. Upgrade, or name another file with {--db}.",
                    *version, tilescope_version, newest);
    }
    return true;
}

bool schema_check(Connection *connection, Error *error)
{
    uint64_t version = 0;
    return read_version(connection, &version, error);
}

static bool apply(Connection *connection, const Asset *migration, uint64_t number, Error *error)
{
    assert(strtoull(migration->path + strlen(MIGRATIONS), NULL, 10) == number);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %ju",
             APPLICATION_ID, number);
    return sql_execute(connection, migration->data, error) && sql_execute(connection, stamp, error);
}

static bool apply_all(Connection *connection, const Asset *migrations, uint64_t version,
                      size_t count, Error *error)
{
    if (!transaction_begin(connection, error)) {
        return false;
    }
    bool ok = true;
    for (; ok && version < count; version++) {
        ok = apply(connection, &migrations[version], version + 1, error);
    }
    return transaction_end(connection, ok, error);
}

bool schema_migrate(Connection *connection, Error *error)
{
    size_t count = 0;
    const Asset *migrations = assets_under(MIGRATIONS, &count);
    uint64_t version = 0;
    /* With foreign keys on, dropping a table to rebuild it would delete the rows that refer to it.
     */
    return read_version(connection, &version, error) &&
           sql_execute(connection, "PRAGMA foreign_keys = OFF", error) &&
           (version == count || apply_all(connection, migrations, version, count, error)) &&
           sql_execute(connection, "PRAGMA foreign_keys = ON", error);
}
