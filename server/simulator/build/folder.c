#include "simulator/build/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_join(char path[PATH_MAX], const char *folder, const char *name)
{
    if (snprintf(path, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

static int create_file(const char *folder, const char *name)
{
    char path[PATH_MAX];
    if (!folder_join(path, folder, name)) {
        return -1;
    }
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0700) != 0 && errno != EEXIST) {
            return -1;
        }
        *slash = '/';
    }
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

bool folder_write(const char *folder, const char *name, const void *bytes, size_t size)
{
    int file = create_file(folder, name);
    if (file < 0) {
        return false;
    }
    size_t done = 0;
    for (ssize_t step = 0; done < size && step >= 0; done += step > 0 ? (size_t)step : 0) {
        step = write(file, (const char *)bytes + done, size - done);
    }
    return close(file) == 0 && done == size;
}

static bool copy_bytes(int source, off_t size, const char *folder, const char *name)
{
    int file = create_file(folder, name);
    if (file < 0) {
        return false;
    }
    off_t done = 0;
    while (done < size && sendfile(file, source, &done, (size_t)(size - done)) > 0) {
    }
    return close(file) == 0 && done == size;
}

bool folder_copy_in(const char *folder, const char *name, const char *from, uint64_t limit)
{
    int source = open(from, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (source < 0) {
        return false;
    }
    struct stat status;
    bool plain = fstat(source, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1;
    errno = plain ? EFBIG : EPERM;
    bool copied = plain && (uint64_t)status.st_size <= limit &&
                  copy_bytes(source, status.st_size, folder, name);
    close(source);
    return copied;
}

/* Gives the bytes of all the files. */
static uint64_t walk(const char *folder, bool removing)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    FTS *tree = fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree) {
        return 0;
    }
    uint64_t bytes = 0;
    for (const FTSENT *item; (item = fts_read(tree));) {
        bytes += item->fts_info == FTS_F ? (uint64_t)item->fts_statp->st_size : 0;
        if (removing && item->fts_info != FTS_D) {
            remove(item->fts_path);
        }
    }
    fts_close(tree);
    return bytes;
}

uint64_t folder_size(const char *folder)
{
    return walk(folder, false);
}

void folder_remove(const char *folder)
{
    walk(folder, true);
}
