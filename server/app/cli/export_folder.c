#include "app/cli/export_folder.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "simulator/build/folder.h"

/* An export's paths have at most one folder in them. */
enum {
    MAX_MADE = 2 * MAX_EXPORT_FILES + 1
};

/* The files and folders that were made, in order. */
typedef struct {
    size_t count;
    char paths[MAX_MADE][PATH_MAX];
} Made;

static bool refuse_path(const char *path, Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL, "Cannot write %s: %s.", path, strerror(errno));
}

static bool check_empty(const char *folder, Error *error)
{
    DIR *entries = opendir(folder);
    if (!entries) {
        return errno == ENOENT || refuse_path(folder, error);
    }
    const struct dirent *entry = readdir(entries);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)) {
        entry = readdir(entries);
    }
    bool is_empty = !entry || FAIL(error, ERROR_CONFLICT, NULL,
                                   "The folder %.200s is not empty: it holds %.100s. Name a new or "
                                   "empty folder with {--out}.",
                                   folder, entry->d_name);
    closedir(entries);
    return is_empty;
}

/* Both paths have no links in them. */
static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

bool export_folder_check(const char *folder, const char *original, Error *error)
{
    char parent[PATH_MAX], place[PATH_MAX], kept[PATH_MAX];
    snprintf(parent, sizeof parent, "%s", folder);
    if (!realpath(folder, place) && (errno != ENOENT || !realpath(dirname(parent), place))) {
        return refuse_path(folder, error);
    }
    if (original && realpath(original, kept) && is_within(place, kept)) {
        return FAIL(error, ERROR_CONFLICT, NULL,
                    "Writing to %.200s would change your own operator's folder. Name a folder "
                    "outside it with {--out}.",
                    folder);
    }
    return check_empty(folder, error);
}

static void remember(Made *made, const char *path)
{
    if (made->count < MAX_MADE) {
        snprintf(made->paths[made->count++], PATH_MAX, "%s", path);
    }
}

static bool make_folder(const char *path, Made *made, Error *error)
{
    if (mkdir(path, 0777) != 0) {
        return errno == EEXIST || refuse_path(path, error);
    }
    remember(made, path);
    return true;
}

static bool make_file(const char *folder, const char *name, const Text *text, Made *made,
                      Error *error)
{
    char path[PATH_MAX], parent[PATH_MAX];
    if (!folder_join(path, folder, name)) {
        return refuse_path(folder, error);
    }
    memcpy(parent, path, strlen(path) + 1);
    if (!make_folder(dirname(parent), made, error)) {
        return false;
    }
    FILE *file = fopen(path, "wxe");
    if (!file) {
        return refuse_path(path, error);
    }
    remember(made, path);
    bool whole = fwrite(text_string(text), 1, text->length, file) == text->length;
    return (fclose(file) == 0 && whole) || refuse_path(path, error);
}

bool export_folder_write(const char *folder, const Export *export, Error *error)
{
    /* Ctrl-C waits until the folder is whole, or is gone again. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    Made made = {0};
    bool written = make_folder(folder, &made, error);
    for (size_t i = 0; written && i < export->file_count; i++) {
        written =
            make_file(folder, export->files[i].path.data, &export->files[i].text, &made, error);
    }
    while (!written && made.count > 0) {
        remove(made.paths[--made.count]);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return written;
}
