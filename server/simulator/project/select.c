#include "simulator/project/select.h"

#include <stdlib.h>

#include "core/base/asset.h"
#include "simulator/project/source_text.h"

#define OUTSIDE "outside/"
#define OUR_HEADERS "server/simulator/include/"

enum {
    MAX_SEARCHES = 2000 /* for a header by its name, each of which reads every path */
};

typedef struct {
    const UploadFile *file;
    bool is_built;    /* the compiler may read it, so what it includes is needed too */
    Text path, bytes; /* as the project has them; the bytes are empty unless a line was changed */
} Selected;

typedef struct {
    const Upload *upload;
    const Location *location;
    Selected *items; /* they never move */
    size_t count, searches;
    uint64_t bytes;
    Error *error;
} Selection;

static const char *own_path(const Selection *selection, const UploadFile *file)
{
    return path_below(selection->location->folder, file->path);
}

static bool refuse_too_large(Error *error)
{
    return FAIL(error, ERROR_TOO_LARGE, NULL,
                "An operator may have %ju source files, with %ju MiB in all. Leave out those that "
                "it does not need.",
                MAX_PROJECT_FILES, MAX_PROJECT_BYTES / MIB);
}

/* Gives the file's entry, which may be there already. NULL on failure. */
static Selected *select_file(Selection *selection, const UploadFile *file, bool is_built)
{
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->items[i].file == file) {
            return &selection->items[i];
        }
    }
    selection->bytes += file->bytes.length;
    if (!upload_require(file, selection->error) ||
        ((selection->count == MAX_PROJECT_FILES || selection->bytes > MAX_PROJECT_BYTES) &&
         !refuse_too_large(selection->error))) {
        return NULL;
    }
    Selected *item = &selection->items[selection->count++];
    *item = (Selected){.file = file, .is_built = is_built};
    const char *own = own_path(selection, file);
    text_printf(&item->path, "%s%s", own ? "" : OUTSIDE, own ? own : file->path);
    return item;
}

static bool is_our_header(const char *name)
{
    char path[sizeof OUR_HEADERS + PROJECT_PATH_SIZE] = OUR_HEADERS;
    memcpy(path + strlen(OUR_HEADERS), name, strlen(name) + 1);
    return asset_find(path) != NULL;
}

/* The build files may name any folder of headers, so a name that only one file ends in means that
 * file. */
static const UploadFile *search_by_name(Selection *selection, const char *name)
{
    const Upload *upload = selection->upload;
    const UploadFile *found = NULL;
    if (is_our_header(name) || selection->searches++ >= MAX_SEARCHES) {
        return NULL;
    }
    for (const UploadFile *file = upload->files; file < upload->files + upload->count; file++) {
        const char *end = file->path + excess(strlen(file->path), strlen(name));
        if (strcmp(end, name) == 0 && (end == file->path || end[-1] == '/')) {
            if (found) {
                return NULL;
            }
            found = file;
        }
    }
    return found;
}

/* The file at this path, or else a link among the folders above it, which is not present. */
static const UploadFile *find_file_or_link(const Upload *upload, char *path)
{
    const UploadFile *found = upload_find(upload, path);
    for (char *slash; !found && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        found = upload_find(upload, path);
        found = found && found->state == FILE_LINKS_OUT ? found : NULL;
    }
    return found;
}

/* ops-math names an operator's own headers from the top of its repository, as in
 * "math/add/op_kernel/add.h". The upload may hold only the operator's folder. */
static const UploadFile *find_by_repository_path(const Selection *selection, const UploadFile *from,
                                                 const char *name)
{
    const char *part = strstr(name, "/op_kernel/");
    part = part ? part : strstr(name, "/op_host/");
    char path[PROJECT_PATH_SIZE];
    const UploadFile *found =
        part && name[0] != '.' && path_resolve(selection->location->folder, part + 1, path)
            ? upload_find(selection->upload, path)
            : NULL;
    return found == from ? NULL : found;
}

/* Looks beside the including file, then where CANN's build looks, then anywhere. */
static const UploadFile *find_included(Selection *selection, const UploadFile *from,
                                       const char *name)
{
    static const char *const parts[] = {"op_kernel", "op_host", ""};
    char folder[PROJECT_PATH_SIZE], path[PROJECT_PATH_SIZE];
    path_folder(from->path, folder);
    const UploadFile *found =
        path_resolve(folder, name, path) ? find_file_or_link(selection->upload, path) : NULL;
    for (size_t i = 0; !found && i < COUNT_OF(parts); i++) {
        if (path_resolve(selection->location->folder, parts[i], folder) &&
            path_resolve(folder, name, path)) {
            found = upload_find(selection->upload, path);
        }
    }
    found = found ? found : search_by_name(selection, name);
    return found ? found : find_by_repository_path(selection, from, name);
}

/* Writes the way from one file of the project to another. */
static void add_relative_path(Text *out, const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++) {
        text_add(out, "../");
    }
    text_add(out, to + shared);
}

/* Whether the compiler finds the target by this name, in the project as it will be. */
static bool name_still_works(const Selected *from, const char *name, const Selected *target)
{
    char folder[PROJECT_PATH_SIZE], path[PROJECT_PATH_SIZE];
    path_folder(text_string(&from->path), folder);
    return path_resolve(folder, name, path) && strcmp(path, text_string(&target->path)) == 0 &&
           strcmp(path_base(name), path_base(path)) == 0;
}

static bool follow_includes(Selection *selection, Selected *item)
{
    SourceCursor cursor = source_cursor(&item->file->bytes);
    const char *copied = cursor.at;
    for (Include include; source_next_include(&cursor, &include);) {
        const UploadFile *file = find_included(selection, item->file, include.name);
        const Selected *target = file ? select_file(selection, file, true) : NULL;
        if (file && !target) {
            return false;
        }
        if (target && !name_still_works(item, include.name, target)) {
            size_t before = item->bytes.length;
            text_append(&item->bytes, copied, (size_t)(include.start - copied));
            add_relative_path(&item->bytes, text_string(&item->path), text_string(&target->path));
            selection->bytes += excess(item->bytes.length - before, (size_t)(include.end - copied));
            copied = include.end;
        }
        if (selection->bytes > MAX_PROJECT_BYTES) {
            return refuse_too_large(selection->error);
        }
    }
    if (item->bytes.length > 0) {
        text_append(&item->bytes, copied, (size_t)(cursor.end - copied));
    }
    return true;
}

static bool is_in_built_folder(const Selection *selection, const char *own)
{
    if (!selection->location->has_parts) {
        return !strchr(own, '/');
    }
    return path_below("op_host", own) || path_below("op_kernel", own);
}

/* The cmake folder of an msopgen project holds only CANN's own scripts. */
static bool is_own_build_file(const Selection *selection, const UploadFile *file, const char *own)
{
    return file->role == ROLE_BUILD &&
           (!strchr(own, '/') || is_in_built_folder(selection, own) ||
            (selection->location->style == PROJECT_LONE_KERNEL && path_below("cmake", own)));
}

static bool select_files(Selection *selection, bool *auto_sync)
{
    const Upload *upload = selection->upload;
    for (const UploadFile *file = upload->files; file < upload->files + upload->count; file++) {
        const char *own = own_path(selection, file);
        if (!own) {
            continue;
        }
        bool is_linked_folder = file->role == ROLE_NONE && strchr(own, '/');
        bool is_built =
            is_in_built_folder(selection, own) && (role_is_code(file->role) || is_linked_folder);
        bool is_build_file = is_own_build_file(selection, file, own);
        bool is_support =
            file->role == ROLE_SUPPORT && file->state == FILE_PRESENT && !path_below("cmake", own);
        if ((is_built || is_build_file || is_support) && !select_file(selection, file, is_built)) {
            return false;
        }
        *auto_sync &= !(is_build_file && build_file_turns_auto_sync_off(&file->bytes));
    }
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->items[i].is_built && !follow_includes(selection, &selection->items[i])) {
            return false;
        }
    }
    return true;
}

static Project *publish(const Selection *selection, Project *draft)
{
    for (size_t i = 0; i < selection->count; i++) {
        const Selected *item = &selection->items[i];
        if (item->path.failed || item->bytes.failed) {
            (void)FAIL_NO_MEMORY(selection->error);
            return NULL;
        }
        const Text *bytes = item->bytes.length > 0 ? &item->bytes : &item->file->bytes;
        draft->files[draft->file_count++] =
            (ProjectFile){item->path.data, text_string(bytes), bytes->length};
    }
    return project_copy(draft, selection->upload->lease, selection->error);
}

Project *select_project(const Upload *upload, const Location *location, Error *error)
{
    size_t room = smaller(upload->count, MAX_PROJECT_FILES);
    Selection selection = {upload, location, calloc(room, sizeof(Selected)), .error = error};
    Project draft = {location->style, true, .files = calloc(room, sizeof(ProjectFile))};
    bool ready = (selection.items && draft.files) || FAIL_NO_MEMORY(error);
    Project *project =
        ready && select_files(&selection, &draft.auto_sync) ? publish(&selection, &draft) : NULL;
    for (size_t i = 0; i < selection.count; i++) {
        text_free(&selection.items[i].path);
        text_free(&selection.items[i].bytes);
    }
    free(selection.items);
    free(draft.files);
    return project;
}
