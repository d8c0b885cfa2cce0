/* The source files of one operator, in memory. A Project does not change once it is made. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/budget.h"
#include "core/base/text.h"

typedef struct {
    const char *path; /* relative, with slashes, in UTF-8 */
    const char *bytes;
    size_t size;
} ProjectFile;

typedef enum {
    PROJECT_OPERATOR,    /* it has host code and a kernel */
    PROJECT_LONE_KERNEL, /* a kernel that is launched directly, with <<<>>> */
} ProjectStyle;

typedef struct {
    ProjectStyle style;
    bool auto_sync; /* false if the project's build files turn --cce-auto-sync off */
    size_t file_count;
    ProjectFile *files; /* sorted by path, and each followed by a NUL */
} Project;

/* Each finds the one operator among what it is given, and keeps a copy of only the files that its
 * build or its checks may need. Paths become relative to the operator's own folder. Several
 * operators are an error that lists them. The lease may be NULL.
 *
 * A header that the operator includes from beyond its folder is kept under outside/, and the copy's
 * #include lines name it there. So no path has "..", and no line number changes. */
Project *project_from_path(const char *folder_or_file, Error *error);
Project *project_from_archive(const void *bytes, size_t size, Lease *lease, Error *error);
Project *project_from_files(const ProjectFile *files, size_t count, Lease *lease, Error *error);

/* Whether the bytes begin as a zip or tar archive does, compressed or not. */
bool project_is_archive(const void *bytes, size_t size);

/* Copies a project that was found earlier, such as a stored one. */
Project *project_copy(const Project *original, Lease *lease, Error *error);

/* Accepts NULL. */
void project_free(Project *project);

/* NULL if there is no such file. */
const ProjectFile *project_find(const Project *project, const char *path);
