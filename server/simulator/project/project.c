#include "simulator/project/project.h"

#include <stdlib.h>
#include <string.h>

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const ProjectFile *)a)->path, ((const ProjectFile *)b)->path);
}

/* Copies the bytes and a NUL to `*room`, and moves that on. */
static const char *place(char **room, const char *bytes, size_t size)
{
    char *copy = *room;
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    *room += size + 1;
    return copy;
}

/* A project is one allocation: itself, its table of files, and then their paths and bytes. */
Project *project_copy(const Project *original, Lease *lease, Error *error)
{
    size_t count = original->file_count, size = sizeof(Project) + count * sizeof(ProjectFile);
    for (size_t i = 0; i < count; i++) {
        size += strlen(original->files[i].path) + original->files[i].size + 2;
    }
    if (!lease_take(lease, size, error)) {
        return NULL;
    }
    Project *project = malloc(size);
    if (!project) {
        (void)FAIL_NO_MEMORY(error);
        return NULL;
    }
    *project = *original;
    project->files = (ProjectFile *)(project + 1);
    char *room = (char *)(project->files + count);
    for (size_t i = 0; i < count; i++) {
        const ProjectFile *file = &original->files[i];
        project->files[i].path = place(&room, file->path, strlen(file->path));
        project->files[i].bytes = place(&room, file->bytes, file->size);
        project->files[i].size = file->size;
    }
    qsort(project->files, count, sizeof(ProjectFile), compare_paths);
    return project;
}

void project_free(Project *project)
{
    free(project);
}

const ProjectFile *project_find(const Project *project, const char *path)
{
    return bsearch(&(ProjectFile){.path = path}, project->files, project->file_count,
                   sizeof(ProjectFile), compare_paths);
}
