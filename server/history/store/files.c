#include "history/store/files.h"

#include <sys/stat.h>

#include "history/store/sql.h"

uint64_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

uint64_t store_size(const Store *store)
{
    const char *name = store_file_name(store);
    return file_size(name) + file_size(sqlite3_filename_wal(name));
}
