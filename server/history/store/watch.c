#include "history/store/watch.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

enum {
    WRITE_AHEAD_MODE = 2
};

bool watch_start(Watch *watch, sqlite3 *database, Error *error)
{
    watch->database.path = sqlite3_db_filename(database, "main");
    watch->log.path = sqlite3_filename_wal(watch->database.path);
    sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&watch->handle);
    return (stat(watch->database.path, &watch->database.opened) == 0 &&
            stat(watch->log.path, &watch->log.opened) == 0) ||
           FAIL(error, ERROR_INTERNAL, NULL, "Its files could not be examined: %s.",
                strerror(errno));
}

static bool is_in_place(const WatchedFile *file)
{
    struct stat now;
    return stat(file->path, &now) == 0 && now.st_dev == file->opened.st_dev &&
           now.st_ino == file->opened.st_ino;
}

bool watch_is_overwritten(const Watch *watch)
{
    uint8_t mode = WRITE_AHEAD_MODE;
    watch->handle->pMethods->xRead(watch->handle, &mode, sizeof mode, JOURNAL_MODE_OFFSET);
    return mode != WRITE_AHEAD_MODE;
}

bool watch_check_attached(const Watch *watch, Error *error)
{
    if (watch_is_overwritten(watch)) {
        return FAIL(error, ERROR_INTERNAL, NULL,
                    "The database file was overwritten while the server was running, so nothing "
                    "can be saved. Stop the server, and restore a backup.");
    }
    return (is_in_place(&watch->database) && is_in_place(&watch->log)) ||
           FAIL(error, ERROR_INTERNAL, NULL,
                "The database file or its log was deleted or replaced while the server was "
                "running, so nothing can be saved. Save the data with {GET /backup}, and then "
                "restart the server.");
}

bool fail_damaged(Error *error)
{
    return FAIL(error, ERROR_INTERNAL, NULL, "The database is damaged. Restore it from a backup.");
}
