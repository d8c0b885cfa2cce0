#include "simulator/project/locate.h"

#include <stdio.h>

#include "simulator/project/source_text.h"

enum {
    MAX_LISTED = 8,
    LIST_SIZE = 400,
};

/* The distinct operators that were seen. The search ends when it is full. */
typedef struct {
    size_t count;
    struct {
        char name[OPERATOR_NAME_SIZE]; /* or empty */
        char place[PROJECT_PATH_SIZE]; /* its folder, or a lone kernel's file */
    } items[MAX_LISTED + 1];
} Candidates;

static bool is_full(const Candidates *candidates)
{
    return candidates->count == COUNT_OF(candidates->items);
}

static void add_candidate(Candidates *candidates, const char *name, const char *place)
{
    for (size_t i = 0; i < candidates->count; i++) {
        if (strcmp(candidates->items[i].name, name) == 0 &&
            strcmp(candidates->items[i].place, place) == 0) {
            return;
        }
    }
    if (!is_full(candidates)) {
        snprintf(candidates->items[candidates->count].name, OPERATOR_NAME_SIZE, "%s", name);
        snprintf(candidates->items[candidates->count++].place, PROJECT_PATH_SIZE, "%s", place);
    }
}

/* Gives the index of the first file in folder/part, and that folder's path with a last slash. */
static size_t start_of_part(const Upload *upload, const char *folder, const char *part,
                            char prefix[2 * PROJECT_PATH_SIZE])
{
    snprintf(prefix, (size_t)2 * PROJECT_PATH_SIZE, "%s%s%s/", folder, *folder ? "/" : "", part);
    return upload_position(upload, prefix);
}

static bool is_within(const Upload *upload, size_t index, const char *prefix)
{
    return index < upload->count && strncmp(upload->files[index].path, prefix, strlen(prefix)) == 0;
}

static bool has_part(const Upload *upload, const char *folder, const char *part)
{
    char prefix[2 * PROJECT_PATH_SIZE];
    return is_within(upload, start_of_part(upload, folder, part, prefix), prefix);
}

/* The outermost folder above the file that has both parts. An operator's tests may have them too.
 */
static bool find_operator_folder(const Upload *upload, const char *path,
                                 char folder[PROJECT_PATH_SIZE])
{
    for (const char *end = path; end; end = strchr(end + 1, '/')) {
        snprintf(folder, PROJECT_PATH_SIZE, "%.*s", (int)(end - path), path);
        if (has_part(upload, folder, "op_host") && has_part(upload, folder, "op_kernel")) {
            return true;
        }
    }
    return false;
}

static void add_operators_of(const Upload *upload, const char *folder, Candidates *candidates)
{
    char prefix[2 * PROJECT_PATH_SIZE], name[OPERATOR_NAME_SIZE];
    size_t before = candidates->count;
    for (size_t i = start_of_part(upload, folder, "op_host", prefix); is_within(upload, i, prefix);
         i++) {
        SourceCursor cursor = source_cursor(&upload->files[i].bytes);
        while (upload->files[i].role == ROLE_SOURCE && source_next_operator(&cursor, name)) {
            add_candidate(candidates, name, folder);
        }
    }
    if (candidates->count == before) {
        add_candidate(candidates, "", folder);
    }
}

static void find_operators(const Upload *upload, Candidates *candidates)
{
    char folder[PROJECT_PATH_SIZE];
    for (size_t i = 0; i < upload->count && !is_full(candidates); i++) {
        const char *path = upload->files[i].path;
        bool seen = candidates->count > 0 &&
                    path_below(candidates->items[candidates->count - 1].place, path);
        if (!seen && strstr(path, "op_host/") && find_operator_folder(upload, path, folder)) {
            add_operators_of(upload, folder, candidates);
        }
    }
}

static bool has_kernel_in(const Upload *upload, const char *folder)
{
    for (const UploadFile *file = upload->files; file < upload->files + upload->count; file++) {
        const char *own = path_below(folder, file->path);
        if (own && !strchr(own, '/') && file->role == ROLE_SOURCE &&
            source_defines_kernel(&file->bytes)) {
            return true;
        }
    }
    return false;
}

/* An operator may keep its host code and its kernel in two files of one folder. */
static void find_flat_operator(const Upload *upload, Candidates *candidates)
{
    char folder[PROJECT_PATH_SIZE], name[OPERATOR_NAME_SIZE];
    size_t searches = 0;
    for (size_t i = 0; i < upload->count && searches <= MAX_LISTED; i++) {
        const UploadFile *file = &upload->files[i];
        SourceCursor cursor = source_cursor(&file->bytes);
        if (file->role == ROLE_SOURCE && source_next_operator(&cursor, name) &&
            !source_defines_kernel(&file->bytes)) {
            searches++;
            path_folder(file->path, folder);
            if (has_kernel_in(upload, folder)) {
                add_candidate(candidates, name, folder);
            }
        }
    }
}

/* Whether a program beside op_kernel launches a kernel itself, as a main.cpp does. */
static bool has_launching_program(const Upload *upload)
{
    for (const UploadFile *file = upload->files; file < upload->files + upload->count; file++) {
        if (file->role == ROLE_SOURCE && !strstr(file->path, "op_kernel/") &&
            source_launches_kernel(&file->bytes)) {
            return true;
        }
    }
    return false;
}

/* A kernel that comes with an OP_ADD, or that is in op_kernel and is never launched, is part of an
 * incomplete operator. */
static void find_lone_kernels(const Upload *upload, Candidates *candidates)
{
    bool is_launched = has_launching_program(upload);
    char name[OPERATOR_NAME_SIZE];
    for (const UploadFile *file = upload->files; file < upload->files + upload->count; file++) {
        SourceCursor cursor = source_cursor(&file->bytes);
        if (file->role != ROLE_SOURCE) {
            continue;
        }
        if (source_next_operator(&cursor, name)) {
            candidates->count = 0;
            return;
        }
        if (source_defines_kernel(&file->bytes) &&
            (is_launched || !strstr(file->path, "op_kernel/") ||
             source_launches_kernel(&file->bytes))) {
            add_candidate(candidates, "", file->path);
        }
    }
}

static bool refuse_several(const Candidates *candidates, Error *error)
{
    char list[LIST_SIZE] = "", item[LIST_SIZE];
    for (size_t i = 0; i < smaller(candidates->count, MAX_LISTED); i++) {
        const char *name = candidates->items[i].name, *place = candidates->items[i].place;
        snprintf(item, sizeof item, *name && *place ? "%s (%s)" : "%s%s", name, place);
        list_add(list, sizeof list, item);
    }
    if (is_full(candidates)) {
        list_add(list, sizeof list, "...");
    }
    return FAIL(error, ERROR_INVALID, NULL,
                "There are several operators here: %s. Give the files of only one.", list);
}

static bool refuse_none(const Upload *upload, Error *error)
{
    for (size_t i = 0; i < upload->count; i++) {
        if (!upload_require(&upload->files[i], error)) {
            return false;
        }
    }
    return FAIL(error, ERROR_INVALID, NULL,
                "There is no operator here. Tilescope looks for a folder that has both op_host and "
                "op_kernel, or for a .cpp or .asc file with a __global__ kernel that is launched "
                "directly. It skips build, build_out and hidden folders.");
}

bool locate_operator(const Upload *upload, Location *location, Error *error)
{
    Candidates candidates = {0};
    find_operators(upload, &candidates);
    /* Some direct launches keep their files in op_host and op_kernel, but have no OP_ADD. */
    if (candidates.count == 1 && !candidates.items[0].name[0] && has_launching_program(upload)) {
        candidates.count = 0;
    }
    location->has_parts = candidates.count > 0;
    if (!location->has_parts) {
        find_flat_operator(upload, &candidates);
    }
    location->style = candidates.count > 0 ? PROJECT_OPERATOR : PROJECT_LONE_KERNEL;
    if (location->style == PROJECT_LONE_KERNEL && upload->count > 0) {
        find_lone_kernels(upload, &candidates);
    }
    if (candidates.count != 1) {
        return candidates.count > 1 ? refuse_several(&candidates, error)
                                    : refuse_none(upload, error);
    }
    if (location->style == PROJECT_LONE_KERNEL) {
        path_folder(candidates.items[0].place, location->folder);
    } else {
        memcpy(location->folder, candidates.items[0].place, PROJECT_PATH_SIZE);
    }
    return true;
}
