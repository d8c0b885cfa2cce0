#include "history/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "history/store/sql.h"

enum {
    PAGES_AT_ONCE = 1024,
    STEPS_BETWEEN_CANCEL_CHECKS = 10000,
};

static const uint8_t rollback_journal[] = {1, 1};

/* SQLite opens a file only by name, so the spool has a name until SQLite has opened it. */
static bool open_copy(Connection *connection, Spool *copy, uint64_t size, Error *error)
{
    char path[PATH_MAX];
    if (!spool_create_named(copy, size, path, error)) {
        return false;
    }
    bool opened =
        connection_open(connection, path, error) &&
        sql_execute(connection, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", error);
    unlink(path);
    return opened;
}

static bool copy_pages(Connection *from, Connection *to, const atomic_bool *cancel, Error *error)
{
    sqlite3_backup *backup = sqlite3_backup_init(to->database, "main", from->database, "main");
    if (!backup) {
        return sql_fail(to, error);
    }
    int status = SQLITE_OK;
    while (status == SQLITE_OK && !atomic_load(cancel)) {
        status = sqlite3_backup_step(backup, PAGES_AT_ONCE);
    }
    if (sqlite3_backup_finish(backup) != SQLITE_OK) {
        sql_fail(to, error);
        return error->kind == ERROR_FULL ? spool_refuse(ENOSPC, error) : false;
    }
    return status == SQLITE_DONE || FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.");
}

/* Marked as having a write-ahead log, the copy could not be read from a read-only folder. */
static bool finish_copy(Spool *copy, Error *error)
{
    off_t size = lseek(copy->descriptor, 0, SEEK_END);
    copy->size = (uint64_t)size;
    return (size > 0 && pwrite(copy->descriptor, rollback_journal, sizeof rollback_journal,
                               JOURNAL_MODE_OFFSET) == sizeof rollback_journal) ||
           spool_refuse(errno, error);
}

static int is_cancelled(void *cancel)
{
    return atomic_load((const atomic_bool *)cancel);
}

/* Pages are copied without being looked at, so a damaged one would pass unnoticed. */
static bool check_pages(Connection *from, const atomic_bool *cancel, Error *error)
{
    sqlite3_progress_handler(from->database, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled,
                             (void *)cancel);
    Statement check =
        statement_prepare(from, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)");
    bool sound = statement_next(&check) && take_uint(&check);
    bool checked = statement_finish(&check, error);
    sqlite3_progress_handler(from->database, 0, NULL, NULL);
    if (!checked) {
        return atomic_load(cancel) ? FAIL(error, ERROR_BUSY, NULL, "The work was cancelled.")
                                   : false;
    }
    if (!sound) {
        atomic_store(&from->watch->damaged, true);
    }
    return sound || fail_damaged(error);
}

/* `from` is in a transaction, which pins one snapshot. Without it, each commit would restart the
 * copy. */
static bool copy_snapshot(Connection *from, uint64_t size, const atomic_bool *cancel, Spool *copy,
                          Error *error)
{
    Connection to = {.writes = true};
    bool copied = open_copy(&to, copy, size, error) && check_pages(from, cancel, error) &&
                  copy_pages(from, &to, cancel, error);
    sqlite3_close(to.database);
    return copied && finish_copy(copy, error);
}

/* Only a connection that is already open can still read files that have been deleted. */
static bool back_up_detached(Store *store, const atomic_bool *cancel, Spool *copy, Error *error)
{
    Connection *reader = reading_begin(store, error);
    if (!reader) {
        return false;
    }
    Statement select = statement_prepare(
        reader, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    uint64_t size = statement_next(&select) ? take_uint(&select) : 0;
    bool copied =
        statement_finish(&select, error) && copy_snapshot(reader, size, cancel, copy, error);
    return transaction_end(reader, copied, error);
}

bool store_back_up(Store *store, const atomic_bool *cancel, Spool *copy, Error *error)
{
    if (!watch_check_attached(&store->watch, error)) {
        return !watch_is_overwritten(&store->watch) && back_up_detached(store, cancel, copy, error);
    }
    /* A new connection has no cached pages, so it sees what is on the disk. */
    Connection from = {.watch = &store->watch};
    bool copied = connection_open(&from, store_file_name(store), error) &&
                  sql_execute(&from, "BEGIN; PRAGMA schema_version", error) &&
                  copy_snapshot(&from, store_size(store), cancel, copy, error);
    sqlite3_close(from.database);
    return copied;
}

bool is_unused_backup(const char *path)
{
    uint8_t mode[sizeof rollback_journal] = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool read = pread(file, mode, sizeof mode, JOURNAL_MODE_OFFSET) == sizeof mode;
    close(file);
    return read && memcmp(mode, rollback_journal, sizeof mode) == 0;
}
