#include "history/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "history/store/sql.h"

enum {
    PAGES_AT_ONCE = 1024,
    JOURNAL_MODE_OFFSET = 18, /* of two bytes in the file's header */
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

bool store_back_up(Store *store, const atomic_bool *cancel, Spool *copy, Error *error)
{
    /* The open transaction pins one snapshot. Without it, each commit would restart the copy. */
    Connection from = {0}, to = {.writes = true};
    bool copied = connection_open(&from, store_file_name(store), error) &&
                  sql_execute(&from, "BEGIN; PRAGMA schema_version", error) &&
                  open_copy(&to, copy, store_size(store), error) &&
                  copy_pages(&from, &to, cancel, error);
    sqlite3_close(to.database);
    sqlite3_close(from.database);
    return copied && finish_copy(copy, error);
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
