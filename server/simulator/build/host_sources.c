/* Chooses and builds an operator's host sources. */
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "simulator/build/compiler.h"
#include "simulator/build/tokens.h"

#define HOST_FOLDER "op_host/"
#define ARCHITECTURE_FOLDER HOST_FOLDER "arch"

/* What launches or tests the operator is no part of its host library. */
static const char *const left_out[] = {
    "/op_api/", "/aclnn", "/test/", "/tests/", "/ut/", "/examples/", "/build/", "/CMakeFiles/",
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether a target_sources command holds this text, other than one for the aclnn library. */
static bool host_target_has(const char *build_file, const char *text)
{
    static const char command[] = "target_sources(";
    for (const char *at = build_file; (at = strstr(at, command));) {
        at += strlen(command);
        const char *found = strstr(at, text);
        if (found && found < at + strcspn(at, ")") && !starts_with(at, "opapi")) {
            return true;
        }
    }
    return false;
}

/* A CMakeLists.txt may name the host sources one by one. Other files in op_host are then unused. */
static bool is_unlisted(const Project *project, const char *path)
{
    const ProjectFile *list = project_find(project, "CMakeLists.txt");
    return list && strstr(list->bytes, "target_sources(optiling") &&
           host_target_has(list->bytes, HOST_FOLDER) && !host_target_has(list->bytes, "${") &&
           !host_target_has(list->bytes, path);
}

static bool has_host_folder(const Project *project)
{
    bool found = false;
    for (size_t i = 0; !found && i < project->file_count; i++) {
        found = starts_with(project->files[i].path, HOST_FOLDER);
    }
    return found;
}

static bool is_host_source(const Project *project, const ProjectFile *file)
{
    bool is_source =
        path_has_extension(file->path, (const char *const[]){"cpp", "cc", "cxx", NULL});
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        is_source &= !strstr(file->path, left_out[i]);
    }
    if (!is_source) {
        return false;
    }
    bool defines_operator = strstr(file->bytes, "OP_ADD(");
    if (!starts_with(file->path, HOST_FOLDER)) { /* All sources may be in one folder. */
        return !strchr(file->path, '/') && !has_host_folder(project) &&
               (defines_operator || strstr(file->bytes, "gert::"));
    }
    /* The namespace l0op holds the code with which aclnn launches an operator. */
    return defines_operator ||
           !(strstr(file->bytes, "namespace l0op") || is_unlisted(project, file->path));
}

/* The length of "op_host/arch35/" at the start of a path, or 0. */
static size_t architecture_length(const char *path)
{
    const char *slash =
        starts_with(path, ARCHITECTURE_FOLDER) ? strchr(path + strlen(HOST_FOLDER), '/') : NULL;
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Each architecture's folder registers a tiling function of its own, so at most one can be built.
 * That is the oldest, and only if the common sources register none. Gives a path inside it. */
static const char *choose_architecture(const Project *project)
{
    const char *oldest = NULL;
    for (const ProjectFile *file = project->files; file < project->files + project->file_count;
         file++) {
        if (!is_host_source(project, file)) {
            continue;
        }
        if (architecture_length(file->path)) {
            oldest = oldest ? oldest : file->path;
        } else if (strstr(file->bytes, "SetTiling(") || strstr(file->bytes, ".Tiling(")) {
            return NULL;
        }
    }
    return oldest;
}

static size_t list_sources(const Project *project, const char **sources)
{
    const char *architecture = choose_architecture(project);
    size_t count = 0;
    for (size_t i = 0; i < project->file_count; i++) {
        const char *path = project->files[i].path;
        size_t length = architecture_length(path);
        if (is_host_source(project, &project->files[i]) &&
            (length == 0 || (architecture && strncmp(path, architecture, length) == 0))) {
            sources[count++] = path;
        }
    }
    return count;
}

BuildResult build_host(Builder *builder, const BuildRequest *request, BuiltLibrary *library,
                       Error *error)
{
    const char **sources = calloc(request->project->file_count + 1, sizeof *sources);
    if (!sources) {
        (void)FAIL_NO_MEMORY(error);
        return BUILD_ERROR;
    }
    Compilation compilation = {.side = SIDE_HOST,
                               .files = request->project,
                               .sources = sources,
                               .source_count = list_sources(request->project, sources),
                               .input = ""};
    words_add_project_folders(&compilation.words, request->project, "op_host");
    BuildResult result = BUILD_ERROR;
    if (compilation.source_count > 0) {
        result = compile(builder, request, &compilation, library, error);
    } else {
        error_set(error, ERROR_INVALID, NULL, "The folder op_host holds no C++ source file.");
    }
    text_free(&compilation.words.text);
    free(sources);
    return result;
}
