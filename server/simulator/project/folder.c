/* Reads a folder, an archive or a single source file from the disk. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "simulator/project/source_text.h"
#include "simulator/project/upload.h"

/* The folders that lead to an entry, by which a loop of links is seen. */
typedef struct Ancestor {
    const char *real_path;
    const struct Ancestor *parent;
} Ancestor;

typedef struct {
    Upload *upload;
    const char *top; /* a real path */
    Error *error;
} Walk;

static bool refuse_unreadable(const char *path, Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL, "Cannot read %s: %s.", path, strerror(errno));
}

static bool read_file(const Walk *walk, const char *real_path, const char *path, size_t size)
{
    size_t limit = upload_size_limit(path);
    if (limit == 0 || size > limit) {
        return upload_add(walk->upload, path, NULL, size, walk->error);
    }
    Text contents = {0};
    bool read = text_read_file(&contents, real_path, limit, walk->error) &&
                upload_add(walk->upload, path, contents.data, contents.length, walk->error);
    text_free(&contents);
    return read;
}

static bool read_folder(const Walk *walk, const Ancestor *folder, const char *folder_path);

/* A link is followed as long as it stays within the top folder. */
static bool read_entry(const Walk *walk, const Ancestor *folder, const char *name, const char *path)
{
    char named[PATH_MAX], real_path[PATH_MAX];
    struct stat status;
    if (snprintf(named, sizeof named, "%s/%s", folder->real_path, name) >= PATH_MAX ||
        !realpath(named, real_path) || stat(real_path, &status) != 0) {
        return true; /* a link to nothing */
    }
    if (strcmp(real_path, walk->top) != 0 && !path_below(walk->top, real_path) &&
        strcmp(walk->top, "/") != 0) {
        bool matters = S_ISDIR(status.st_mode) || upload_size_limit(path) > 0;
        return !matters || upload_add_outward_link(walk->upload, path, walk->error);
    }
    if (S_ISREG(status.st_mode)) {
        return read_file(walk, real_path, path, (size_t)status.st_size);
    }
    for (const Ancestor *above = folder; above; above = above->parent) {
        if (strcmp(above->real_path, real_path) == 0) {
            return true;
        }
    }
    return !S_ISDIR(status.st_mode) || read_folder(walk, &(Ancestor){real_path, folder}, path);
}

static bool read_folder(const Walk *walk, const Ancestor *folder, const char *folder_path)
{
    DIR *listing = opendir(folder->real_path);
    if (!listing) {
        return refuse_unreadable(folder->real_path, walk->error);
    }
    bool read = true;
    for (const struct dirent *entry; read && (entry = readdir(listing));) {
        char path[PROJECT_PATH_SIZE];
        if (!path_is_skipped(entry->d_name) && path_resolve(folder_path, entry->d_name, path)) {
            read = upload_count_entry(walk->upload, walk->error) &&
                   read_entry(walk, folder, entry->d_name, path);
        }
    }
    closedir(listing);
    return read;
}

static bool is_read(const Upload *upload, const char *path)
{
    for (size_t i = 0; i < upload->count; i++) {
        if (strcmp(upload->files[i].path, path) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_includes(const Walk *walk, size_t index)
{
    char folder[PROJECT_PATH_SIZE], path[PROJECT_PATH_SIZE];
    path_folder(walk->upload->files[index].path, folder);
    SourceCursor cursor = source_cursor(&walk->upload->files[index].bytes);
    for (Include include; source_next_include(&cursor, &include);) {
        if (path_resolve(folder, include.name, path) && role_is_code(path_role(path)) &&
            !is_read(walk->upload, path) &&
            !read_entry(walk, &(Ancestor){.real_path = walk->top}, path, path)) {
            return false;
        }
    }
    return true;
}

/* Its folder may be anything, such as a home folder, so only what the file names is read. */
static bool read_single_source(Upload *upload, const char *real_path, size_t size, Error *error)
{
    char top[PATH_MAX], path[PROJECT_PATH_SIZE];
    const char *name = path_base(real_path);
    snprintf(top, sizeof top, "%.*s", (int)(name - 1 - real_path), real_path);
    Walk walk = {upload, top, error};
    bool read = path_clean(name, path, error) && read_file(&walk, real_path, path, size);
    for (size_t i = 0; read && i < upload->count; i++) {
        read = read_includes(&walk, i);
    }
    return read &&
           read_entry(&walk, &(Ancestor){.real_path = top}, "CMakeLists.txt", "CMakeLists.txt");
}

bool upload_read_path(Upload *upload, const char *path, Error *error)
{
    char real_path[PATH_MAX];
    struct stat status;
    if (!realpath(path, real_path) || stat(real_path, &status) != 0) {
        return refuse_unreadable(path, error);
    }
    if (S_ISDIR(status.st_mode)) {
        return read_folder(&(Walk){upload, real_path, error}, &(Ancestor){.real_path = real_path},
                           "");
    }
    if (path_role(real_path) == ROLE_SOURCE) {
        return read_single_source(upload, real_path, (size_t)status.st_size, error);
    }
    Text archive = {0};
    bool read = text_read_file(&archive, path, MAX_UNPACKED_BYTES, error) &&
                upload_read_archive(upload, text_string(&archive), archive.length, error);
    text_free(&archive);
    return read;
}
