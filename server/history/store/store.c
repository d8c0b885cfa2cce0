#include "history/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "history/store/backup.h"
#include "history/store/files.h"
#include "history/store/schema.h"
#include "history/store/sql.h"

/* If a backup has replaced the database of a crashed server, SQLite would apply the old
 * write-ahead log to it and damage it. */
static bool check_own_log(const Store *store, Error *error)
{
    const char *name = store_file_name(store), *log = sqlite3_filename_wal(name);
    return file_size(log) == 0 || !is_unused_backup(name) ||
           FAIL(error, ERROR_CONFLICT, NULL,
                "It is a backup, and %.200s was left by the database that it replaced. Move that "
                "file away.",
                log);
}

/* Closing a database copies its write-ahead log into it. A refused file must stay unchanged. */
static bool check_untouched(Store *store, Error *error)
{
    if (schema_check(&store->writer, error)) {
        return true;
    }
    if (file_size(sqlite3_filename_wal(store_file_name(store))) > 0) {
        sqlite3_db_config(store->writer.database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    return false;
}

/* A second server would mark the live runs of the first as interrupted. The lock is on a file of
 * its own, so that it cannot disturb SQLite's locks. It ends when the process does. */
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
                    "with {--db}.");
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
                       "PRAGMA journal_size_limit = 8388608",
                       error);
}

/* A reader opens the log at its first read. That is done now, because later the disk may be full
 * or there may be no free descriptor. */
static bool open_readers(Store *store, const char *path, Error *error)
{
    for (Connection *reader = store->readers; reader < store->readers + READER_COUNT; reader++) {
        if (!connection_open(reader, path, error) ||
            !sql_execute(reader, "PRAGMA schema_version", error)) {
            return false;
        }
    }
    return true;
}

static bool start_watching(Store *store, Error *error)
{
    if (!watch_start(&store->watch, store->writer.database, error)) {
        return false;
    }
    store->writer.watch = &store->watch;
    for (int i = 0; i < READER_COUNT; i++) {
        store->readers[i].watch = &store->watch;
    }
    return true;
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
    for (int i = 0; i < READER_COUNT; i++) {
        pthread_mutex_init(&store->readers[i].lock, NULL);
    }

    if (connection_open(&store->writer, path, error) && check_own_log(store, error) &&
        check_untouched(store, error) && claim(store, error) &&
        prepare_writer(&store->writer, error) && schema_migrate(&store->writer, error) &&
        open_readers(store, path, error) && start_watching(store, error)) {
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
    /* The log must not be folded into a file that it does not belong to. */
    if (store->writer.watch && watch_is_overwritten(&store->watch)) {
        sqlite3_db_config(store->writer.database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    /* The writer goes last, since only it can fold the log into the file. */
    for (int i = 0; i < READER_COUNT; i++) {
        sqlite3_close(store->readers[i].database);
        pthread_mutex_destroy(&store->readers[i].lock);
    }
    sqlite3_close(store->writer.database);
    if (store->claim >= 0) {
        close(store->claim);
    }
    pthread_mutex_destroy(&store->writer.lock);
    free(store);
}

StoreCondition store_condition(const Store *store, Error *problem)
{
    if (!watch_check_attached(&store->watch, problem)) {
        return STORE_DETACHED;
    }
    if (atomic_load(&store->watch.damaged)) {
        fail_damaged(problem);
        return STORE_DAMAGED;
    }
    return STORE_SOUND;
}
