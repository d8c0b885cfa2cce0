#include "simulator/project/upload.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/base/encoding.h"

bool upload_count_entry(Upload *upload, Error *error)
{
    return ++upload->entries <= MAX_UPLOAD_ENTRIES ||
           FAIL(error, ERROR_TOO_LARGE, NULL,
                "There are more than %ju files and folders. Give only the operator's own folder.",
                MAX_UPLOAD_ENTRIES);
}

size_t upload_size_limit(const char *path)
{
    FileRole role = path_is_skipped(path) ? ROLE_NONE : path_role(path);
    return role == ROLE_NONE ? 0 : role_is_code(role) ? MAX_SOURCE_FILE : MAX_SUPPORT_FILE;
}

static UploadFile *add_file(Upload *upload, const char *path, FileState state, size_t size,
                            Error *error)
{
    size_t cost = 2 * sizeof(UploadFile) + strlen(path) + size;
    if ((upload->bytes += cost) > MAX_UPLOAD_SOURCES) {
        error_set(error, ERROR_TOO_LARGE, NULL,
                  "There are more than %ju MiB of source files. Give only the operator's own "
                  "folder.",
                  MAX_UPLOAD_SOURCES / MIB);
        return NULL;
    }
    if (!lease_take(upload->lease, cost, error)) {
        return NULL;
    }
    if (upload->count == upload->capacity) {
        size_t capacity = larger(2 * upload->capacity, 16);
        UploadFile *files = realloc(upload->files, capacity * sizeof *files);
        upload->files = files ? files : upload->files;
        upload->capacity = files ? capacity : upload->capacity;
    }
    char *copy = upload->count < upload->capacity ? strdup(path) : NULL;
    if (!copy) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    upload->files[upload->count] =
        (UploadFile){.path = copy, .role = path_role(path), .state = state};
    return &upload->files[upload->count++];
}

bool upload_add_any(Upload *upload, const char *path, const char *bytes, size_t size, Error *error)
{
    UploadFile *file = add_file(upload, path, FILE_PRESENT, size, error);
    if (file) {
        text_append(&file->bytes, bytes, size);
    }
    return file && (!file->bytes.failed || FAIL_NO_MEMORY(error));
}

bool upload_add(Upload *upload, const char *path, const char *bytes, size_t size, Error *error)
{
    size_t limit = upload_size_limit(path);
    if (limit == 0 || (size > limit && !role_is_code(path_role(path)))) {
        return true;
    }
    if (size > limit) {
        return add_file(upload, path, FILE_TOO_LARGE, 0, error) != NULL;
    }
    /* No compiler reads UTF-16, nor does the search for the operator. Others keep their bytes. */
    Text text = {0};
    bool is_wide = size > 0 && memchr(bytes, '\0', size) &&
                   encoding_decode(bytes, size, NULL, NULL, &text, &(Error){0});
    bool added = is_wide ? upload_add_any(upload, path, text.data, text.length, error)
                         : upload_add_any(upload, path, bytes, size, error);
    text_free(&text);
    return added;
}

bool upload_add_outward_link(Upload *upload, const char *path, Error *error)
{
    return add_file(upload, path, FILE_LINKS_OUT, 0, error) != NULL;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const UploadFile *)a)->path, ((const UploadFile *)b)->path);
}

static bool check_not_folder(const Upload *upload, const char *path, Error *error)
{
    char start[PROJECT_PATH_SIZE + 1];
    snprintf(start, sizeof start, "%s/", path);
    size_t next = upload_position(upload, start);
    return next == upload->count || !path_below(path, upload->files[next].path) ||
           FAIL(error, ERROR_INVALID, NULL,
                "%.200s is both a file and a folder. Rename one of them.", path);
}

bool upload_sort(Upload *upload, Error *error)
{
    if (upload->count > 0) {
        qsort(upload->files, upload->count, sizeof *upload->files, compare_paths);
    }
    for (size_t i = 1; i < upload->count; i++) {
        if (compare_paths(&upload->files[i - 1], &upload->files[i]) == 0) {
            return FAIL(error, ERROR_INVALID, NULL,
                        "Two files have the path %.200s. Give each file once, with its folder, as "
                        "in op_host/add.cpp.",
                        upload->files[i].path);
        }
        if (!check_not_folder(upload, upload->files[i - 1].path, error)) {
            return false;
        }
    }
    return true;
}

size_t upload_position(const Upload *upload, const char *path)
{
    size_t low = 0, high = upload->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(upload->files[middle].path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const UploadFile *upload_find(const Upload *upload, const char *path)
{
    size_t index = upload_position(upload, path);
    bool found = index < upload->count && strcmp(upload->files[index].path, path) == 0;
    return found ? &upload->files[index] : NULL;
}

bool upload_require(const UploadFile *file, Error *error)
{
    switch (file->state) {
    case FILE_TOO_LARGE:
        return FAIL(error, ERROR_TOO_LARGE, NULL,
                    "%.200s is larger than %ju MiB, which is the limit for a source file.",
                    file->path, MAX_SOURCE_FILE / MIB);
    case FILE_LINKS_OUT:
        return FAIL(error, ERROR_INVALID, NULL,
                    "%.200s is a link that leads out of the folder. Put a copy in its place, or "
                    "give a folder that holds both.",
                    file->path);
    case FILE_PRESENT:
        break;
    }
    return true;
}

void upload_free(Upload *upload)
{
    for (size_t i = 0; i < upload->count; i++) {
        free(upload->files[i].path);
        text_free(&upload->files[i].bytes);
    }
    free(upload->files);
}
