#include "app/api/operator_json.h"

#include <stdlib.h>

#include "core/formats/tensor_file.h"
#include "core/json/read.h"

bool read_operator_id(const HttpRequest *request, uint64_t *id, Error *error)
{
    const char *text = request->argument;
    *id = text[strspn(text, "0123456789")] == '\0' ? strtoull(text, NULL, 10) : 0;
    return (*id >= 1 && *id <= INT64_MAX) ||
           FAIL(error, ERROR_NOT_FOUND, "id",
                "There is no operator \"%.40s\". An operator's id is a number, and "
                "{GET /operators} lists them.",
                text);
}

/* Browsers send a path as the file's name. curl sends only the last part of it, so the part's own
 * name may give the path instead. */
static const char *part_path(const HttpPart *part)
{
    bool name_is_path = strpbrk(part->name, "/\\") && !strpbrk(part->filename, "/\\");
    return name_is_path || !*part->filename ? part->name : part->filename;
}

static bool names_archive(const char *filename)
{
    static const char *const endings[] = {".zip", ".tar", ".gz",  ".tgz", ".bz2",
                                          ".xz",  ".zst", ".rar", ".7z"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (filename_ends(filename, endings[i])) {
            return true;
        }
    }
    return false;
}

static Project *read_form(const HttpRequest *request, Error *error)
{
    const Text *first = &request->parts[0].content;
    if (request->part_count == 1 && (project_is_archive(first->data, first->length) ||
                                     names_archive(request->parts[0].filename))) {
        return project_from_archive(text_string(first), first->length, request->lease, error);
    }
    ProjectFile *files = calloc(request->part_count, sizeof *files);
    if (!files) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    for (size_t i = 0; i < request->part_count; i++) {
        const HttpPart *part = &request->parts[i];
        files[i] = (ProjectFile){part_path(part), part->content.data, part->content.length};
    }
    Project *project = project_from_files(files, request->part_count, request->lease, error);
    free(files);
    return project;
}

static bool list_files(const Json *list, ProjectFile *files, Error *error)
{
    JSON_EACH (item, list) {
        const char *path = json_is_object(item) ? json_text(json_member(item, "path")) : NULL;
        const char *text = path ? json_text(json_member(item, "text")) : NULL;
        if (!text) {
            return FAIL(
                error, ERROR_INVALID, "files",
                "Each of {files} must be an object with the strings \"path\" and \"text\".");
        }
        *files++ = (ProjectFile){path, text, strlen(text)};
    }
    return true;
}

ProjectFile *read_file_list(const Json *body, size_t *count, Error *error)
{
    const Json *list = json_member(body, "files");
    if (!JSON_ALLOW(body, error, "files", "name", "warnings", "plan", "methods", "comparison")) {
        return NULL;
    }
    if (!list || !json_is_array(list)) {
        error_set(error, ERROR_INVALID, "files",
                  "{files} must be a list of the operator's files, as {POST /exports} returns it.");
        return NULL;
    }
    *count = json_count(list);
    ProjectFile *files = calloc(*count + 1, sizeof *files);
    if (!(files ? list_files(list, files, error) : FAIL_NO_MEMORY(error))) {
        free(files);
        return NULL;
    }
    return files;
}

static Project *read_json(const Json *body, Lease *lease, Error *error)
{
    size_t count = 0;
    ProjectFile *files = read_file_list(body, &count, error);
    Project *project = files ? project_from_files(files, count, lease, error) : NULL;
    free(files);
    return project;
}

Project *read_project(const HttpRequest *request, Error *error)
{
    if (request->part_count > 0) {
        return read_form(request, error);
    }
    if (project_is_archive(request->body, request->body_size)) {
        return project_from_archive(request->body, request->body_size, request->lease, error);
    }
    if (request->body[strspn(request->body, "\xEF\xBB\xBF \t\r\n")] != '{') {
        error_set(error, ERROR_INVALID, NULL,
                  "Send the operator as a zip or tar archive, as a form of files, or as JSON with "
                  "{files}.");
        return NULL;
    }
    Json *body = json_parse(request->body, request->body_size, request->lease, error);
    Project *project = body ? read_json(body, request->lease, error) : NULL;
    json_free(body);
    return project;
}

OperatorDescription *describe_project(Simulator *simulator, const Project *project,
                                      const HttpRequest *request, Error *error)
{
    if (!lease_take(request->lease, sizeof(OperatorDescription), error)) {
        return NULL;
    }
    OperatorDescription *description = calloc(1, sizeof *description);
    if (!description) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    TimeLimit limit = request_time_limit(request);
    BuildRequest build = {
        .project = project, .time_limit = &limit, .findings = &description->findings};
    BuildResult result = simulator_describe(simulator, &build, &description->signature, error);
    if (result == BUILD_ERROR) {
        free(description);
        return NULL;
    }
    description->is_built = result == BUILD_DONE;
    return description;
}
