/* An archive, or else a list of files: a path on a line, its text, and a form feed before the next.
 * Listed files are also read from a real tar and a real zip archive, and must give the same
 * project.
 */
#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>

#include "core/base/utf8.h"
#include "fuzz/support/fuzz.h"
#include "simulator/project/source_text.h"
#include "simulator/project/zip.h"

enum {
    MOST_FILES = 32,
    TAR_BLOCK = 512,
    TAR_SUM_OFFSET = 148,
    TAR_SUM_SIZE = 8,
    TAR_MAGIC_OFFSET = 257,
    TAR_ROOM = 8 * TAR_BLOCK * MOST_FILES,
};

static void expect_safe_path(const char *path)
{
    expect(*path && *path != '/' && *path != '.' && !strstr(path, "/.") && !strstr(path, "//") &&
               !strchr(path, '\\') && utf8_is_valid(path, strlen(path)),
           "%s", path);
}

typedef bool SameText(const ProjectFile *file, const ProjectFile *other);

static bool same_bytes(const ProjectFile *file, const ProjectFile *other)
{
    return file->size == other->size && memcmp(file->bytes, other->bytes, file->size) == 0;
}

/* Cuts off the text up to the next included name, or else all that is left. */
static ProjectFile take_up_to_include(SourceCursor *cursor, const char **rest)
{
    Include include;
    if (!source_next_include(cursor, &include)) {
        include.start = include.end = cursor->end;
    }
    ProjectFile piece = {.bytes = *rest, .size = (size_t)(include.start - *rest)};
    *rest = include.end;
    return piece;
}

/* A name that fitted several headers of an upload may fit only one of those that were kept. */
static bool same_but_for_includes(const ProjectFile *file, const ProjectFile *other)
{
    const char *rests[] = {file->bytes, other->bytes};
    SourceCursor cursors[] = {{rests[0], rests[0] + file->size},
                              {rests[1], rests[1] + other->size}};
    for (;;) {
        ProjectFile piece = take_up_to_include(&cursors[0], &rests[0]);
        ProjectFile twin = take_up_to_include(&cursors[1], &rests[1]);
        if (piece.size == 0 || !same_bytes(&piece, &twin)) {
            return piece.size == 0 && twin.size == 0;
        }
    }
}

/* It frees the archive. */
static void expect_same_project(const Project *project, Text *archive, SameText *same_text)
{
    Error error;
    Project *again = project_from_archive(archive->data, archive->length, NULL, &error);
    expect_ok(again);
    expect(again->style == project->style && again->auto_sync == project->auto_sync &&
               again->file_count == project->file_count,
           "%zu files for %zu", again->file_count, project->file_count);
    for (size_t i = 0; i < project->file_count; i++) {
        const ProjectFile *file = &project->files[i], *other = &again->files[i];
        expect(strcmp(file->path, other->path) == 0 && same_text(file, other), "%s for %s",
               other->path, file->path);
    }
    project_free(again);
    text_free(archive);
}

/* Empty if libarchive cannot store one of the names as that of a file. */
static Text pack_as_tar(const ProjectFile *files, size_t count, size_t input_size)
{
    Text tar = {0};
    size_t room = TAR_ROOM + 2 * input_size;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    expect(archive && entry && text_reserve(&tar, room), "out of memory");
    archive_write_set_format_gnutar(archive);
    bool packed = archive_write_open_memory(archive, tar.data, room, &tar.length) == ARCHIVE_OK;
    for (const ProjectFile *file = files; packed && file < files + count; file++) {
        archive_entry_set_pathname(entry, file->path);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)file->size);
        packed = *file->path && file->path[strlen(file->path) - 1] != '/' &&
                 archive_write_header(archive, entry) == ARCHIVE_OK &&
                 archive_write_data(archive, file->bytes, file->size) >= 0;
    }
    archive_entry_free(entry);
    if (archive_write_free(archive) != ARCHIVE_OK || !packed) {
        text_free(&tar);
    }
    return tar;
}

static Project *read_listed_files(char *input, size_t size, Error *error)
{
    ProjectFile files[MOST_FILES];
    size_t count = 0;
    for (char *text; count < MOST_FILES && (text = strsep(&input, "\f")); count++) {
        const char *path = take_line(&text);
        files[count] = (ProjectFile){path, text, strlen(text)};
    }
    Project *project = project_from_files(files, count, NULL, error);
    Text tar = project ? pack_as_tar(files, count, size) : (Text){0};
    if (tar.length > 0) {
        expect_same_project(project, &tar, same_bytes);
    }
    return project;
}

/* Otherwise a change to a tar header would never get past its checksum. */
static void mend_tar_sums(char *bytes, size_t size)
{
    for (char *header = bytes; header + TAR_BLOCK <= bytes + size; header += TAR_BLOCK) {
        if (strncmp(header + TAR_MAGIC_OFFSET, "ustar", strlen("ustar")) == 0) {
            memset(header + TAR_SUM_OFFSET, ' ', TAR_SUM_SIZE);
            unsigned sum = 0;
            for (size_t i = 0; i < TAR_BLOCK; i++) {
                sum += (unsigned char)header[i];
            }
            snprintf(header + TAR_SUM_OFFSET, TAR_SUM_SIZE, "%06o", sum);
        }
    }
}

/* What POST /archives gives for a stored project must upload as that project again. */
static void expect_round_trip(const Project *project)
{
    Error error;
    Text zip = {0};
    if (zip_files("operator", project->files, project->file_count, NULL, &zip, &error)) {
        expect_same_project(project, &zip, same_but_for_includes);
    } else {
        expect_refusal(&error); /* The folder's name may make a path too long. */
    }
}

bool fuzz_target(char *input, size_t size)
{
    Error error;
    mend_tar_sums(input, size);
    Project *project = project_is_archive(input, size)
                           ? project_from_archive(input, size, NULL, &error)
                           : read_listed_files(input, size, &error);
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
    expect_round_trip(project);
    project_free(project);
    return true;
}
