/* Makes a project from a path, an archive or a list of files. */
#include "simulator/project/project.h"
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
