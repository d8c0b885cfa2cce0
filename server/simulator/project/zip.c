#include "simulator/project/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <time.h>

#include "simulator/project/upload.h"

static bool gather(Upload *upload, const char *folder, const ProjectFile *file, Error *error)
{
    char path[PROJECT_PATH_SIZE], joined[2 * PROJECT_PATH_SIZE];
    if (!upload_count_entry(upload, error) || !path_clean(file->path, path, error)) {
        return false;
    }
    if (!*path) {
        return FAIL(error, ERROR_INVALID, "files", "Each of {files} needs a path.");
    }
    snprintf(joined, sizeof joined, "%s/%s", folder, path);
    return path_clean(joined, path, error) &&
           upload_add_any(upload, path, file->bytes, file->size, error);
}

static la_ssize_t take_bytes(struct archive *archive, void *context, const void *bytes, size_t size)
{
    (void)archive;
    Text *out = context;
    text_append(out, bytes, size);
    return out->failed ? -1 : (la_ssize_t)size;
}

static bool write_file(struct archive *archive, const UploadFile *file)
{
    const Text *bytes = &file->bytes;
    struct archive_entry *entry = archive_entry_new();
    if (!entry) {
        return false;
    }
    archive_entry_set_pathname(entry, file->path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, strncmp(text_string(bytes), "#!", 2) == 0 ? 0755 : 0644);
    archive_entry_set_mtime(entry, time(NULL), 0);
    archive_entry_set_size(entry, (la_int64_t)bytes->length);
    bool written = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                   archive_write_data(archive, text_string(bytes), bytes->length) >= 0;
    archive_entry_free(entry);
    return written;
}

static bool write_archive(const Upload *upload, Text *out)
{
    /* libarchive takes names in the encoding of the thread's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    struct archive *archive = archive_write_new();
    bool written = archive && archive_write_set_format_zip(archive) == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                   archive_write_open(archive, out, NULL, take_bytes, NULL) == ARCHIVE_OK;
    for (size_t i = 0; written && i < upload->count; i++) {
        written = write_file(archive, &upload->files[i]);
    }
    written = written && archive_write_close(archive) == ARCHIVE_OK;
    archive_write_free(archive);
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
    return written;
}

bool zip_files(const char *folder, const ProjectFile *files, size_t count, Lease *lease, Text *out,
               Error *error)
{
    Upload upload = {.lease = lease};
    bool done = count > 0 || FAIL(error, ERROR_INVALID, "files", "{files} is empty.");
    for (size_t i = 0; done && i < count; i++) {
        done = gather(&upload, folder, &files[i], error);
    }
    done = done && upload_sort(&upload, error) && lease_take(lease, upload.bytes, error) &&
           (write_archive(&upload, out) || FAIL_NO_MEMORY(error));
    upload_free(&upload);
    return done;
}
