/* An archive, or else a list of files: a path on a line, its text, and a form feed before the next.
 */
#include "simulator/project/project.h"
#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"

enum {
    MOST_FILES = 32
};

static Project *read_listed_files(char *input, Error *error)
{
    ProjectFile files[MOST_FILES];
    size_t count = 0;
    for (char *text; count < MOST_FILES && (text = strsep(&input, "\f")); count++) {
        const char *path = take_line(&text);
        files[count] = (ProjectFile){path, text, strlen(text)};
    }
    return project_from_files(files, count, NULL, error);
}

static void expect_safe_path(const char *path)
{
    expect(*path && *path != '/' && *path != '.' && !strstr(path, "/.") && !strstr(path, "//") &&
               !strchr(path, '\\') && utf8_is_valid(path, strlen(path)),
           "%s", path);
}

bool fuzz_target(char *input, size_t size)
{
    Error error;
    Project *project = project_is_archive(input, size)
                           ? project_from_archive(input, size, NULL, &error)
                           : read_listed_files(input, &error);
    if (!project) {
        return expect_refusal(&error);
    }
    expect(project->file_count > 0, "a project has no files");
    for (size_t i = 0; i < project->file_count; i++) {
        const ProjectFile *file = &project->files[i];
        expect_safe_path(file->path);
        expect(project_find(project, file->path) == file, "%s is out of order", file->path);
        expect(file->bytes[file->size] == '\0', "%s has no NUL", file->path);
    }
    project_free(project);
    return true;
}
