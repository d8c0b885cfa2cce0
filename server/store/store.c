#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/schema.h"
#include "store/sql.h"

/* Closing would fold a write-ahead log into the file, which is not ours to do if it is refused. */
static bool check_untouched(Store *store, Error *error)
{
    if (schema_check(&store->writer, error)) {
        return true;
    }
    struct stat log;
    if (stat(sqlite3_filename_wal(store_file_name(store)), &log) == 0 && log.st_size > 0) {
        sqlite3_db_config(store->writer.database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    return false;
}

/* A second server would take the first one's live runs for those of a crash. The lock is on a file
 * of its own, where it cannot disturb SQLite's, and ends with the process however that ends. */
static bool claim(Store *store, Error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s-lock", store_file_name(store));
    store->claim = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (store->claim >= 0 && flock(store->claim, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        return FAIL(error, ERROR_CONFLICT, NULL,
                    "Another Tilescope server is using it. Stop that one, or name another file "
                    "with --db.");
    }
    return FAIL(error, ERROR_INTERNAL, NULL,
                "Its lock file could not be made: %s. Use a folder that you may write to.",
                strerror(errno));
}

static bool prepare_writer(Connection *writer, Error *error)
{
    return sql_execute(writer,
                       "PRAGMA journal_mode = WAL;"
                       "PRAGMA synchronous = FULL;"
                       "PRAGMA foreign_keys = ON",
                       error);
}

Store *store_open(const char *path, Error *error)
{
    Store *store = malloc(sizeof *store);
    if (!store) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    *store = (Store){.writer.writes = true, .claim = -1};
    pthread_mutex_init(&store->writer.lock, NULL);
    pthread_mutex_init(&store->reader.lock, NULL);

    if (connection_open(&store->writer, path, error) && check_untouched(store, error) &&
        claim(store, error) && prepare_writer(&store->writer, error) &&
        schema_migrate(&store->writer, error) && connection_open(&store->reader, path, error)) {
        return store;
    }
    error_set(error, error->kind, "db", "Cannot use the database %.256s. %s", path, error->message);
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    if (!store) {
        return;
    }
    /* The writer goes last, since only it can fold the log into the file. */
    sqlite3_close(store->reader.database);
    sqlite3_close(store->writer.database);
    if (store->claim >= 0) {
        close(store->claim);
    }
    pthread_mutex_destroy(&store->reader.lock);
    pthread_mutex_destroy(&store->writer.lock);
    free(store);
}
