/* Notices when the files of an open database are damaged, deleted or replaced. SQLite would go on
 * writing to a deleted file, and those writes would be gone at the next start. */
#pragma once

#include <sqlite3.h>
#include <stdatomic.h>
#include <sys/stat.h>

#include "core/base/error.h"

enum {
    JOURNAL_MODE_OFFSET = 18, /* of two bytes in the file's header */
};

typedef struct {
    const char *path;
    struct stat opened;
} WatchedFile;

typedef struct {
    WatchedFile database, log;
    sqlite3_file
        *handle; /* SQLite's own, because closing another descriptor would drop its locks */
    atomic_bool damaged;
} Watch;

/* The database must have its write-ahead log open, and must outlive the watch. */
bool watch_start(Watch *watch, sqlite3 *database, Error *error);

/* Whether a backup has been copied over the file, or the file has been emptied. */
bool watch_is_overwritten(const Watch *watch);

/* Fails unless the next start would find the files that are open now. */
bool watch_check_attached(const Watch *watch, Error *error);

/* Yields false. */
bool fail_damaged(Error *error);
