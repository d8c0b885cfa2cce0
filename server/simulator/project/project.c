#include "simulator/project/project.h"

#include <stdlib.h>

#include "simulator/project/select.h"

/* Frees the upload. */
static Project *finish(Upload *upload, bool was_read, Error *error)
{
    Location location;
    bool found =
        was_read && upload_sort(upload, error) && locate_operator(upload, &location, error);
    Project *project = found ? select_project(upload, &location, error) : NULL;
    upload_free(upload);
    return project;
}

Project *project_from_path(const char *folder_or_file, Error *error)
{
    Upload upload = {0};
    return finish(&upload, upload_read_path(&upload, folder_or_file, error), error);
}

Project *project_from_archive(const void *bytes, size_t size, Lease *lease, Error *error)
{
    Upload upload = {.lease = lease};
    return finish(&upload, upload_read_archive(&upload, bytes, size, error), error);
}

Project *project_from_files(const ProjectFile *files, size_t count, Lease *lease, Error *error)
{
    Upload upload = {.lease = lease};
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        char path[PROJECT_PATH_SIZE];
        read = upload_count_entry(&upload, error) && path_clean(files[i].path, path, error) &&
               upload_add(&upload, path, files[i].bytes, files[i].size, error);
    }
    return finish(&upload, read, error);
}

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
