/* Reads zip and tar archives in memory. Nothing is unpacked to disk, and no program is started. */
#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "simulator/project/upload.h"

enum {
    READ_SIZE = 16 * 1024,
    MAX_FILTERS = 2, /* one compression, and the bytes themselves */
};

bool project_is_archive(const void *bytes, size_t size)
{
    static const struct {
        size_t offset;
        const char *magic;
    } starts[] = {{0, "PK\3\4"},   {0, "PK\5\6"},           {0, "\x1F\x8B"}, {0, "BZh"},
                  {0, "\3757zXZ"}, {0, "\x28\xB5\x2F\xFD"}, {257, "ustar"}};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        size_t offset = starts[i].offset, length = strlen(starts[i].magic);
        if (size >= offset + length &&
            memcmp((const char *)bytes + offset, starts[i].magic, length) == 0) {
            return true;
        }
    }
    return false;
}

/* Where libarchive was built without a filter's library, it would run a program instead. */
static void enable_formats(struct archive *archive)
{
    static const struct {
        const char *(*library_version)(void);
        int (*enable)(struct archive *);
    } filters[] = {
        {archive_zlib_version, archive_read_support_filter_gzip},
        {archive_bzlib_version, archive_read_support_filter_bzip2},
        {archive_liblzma_version, archive_read_support_filter_xz},
        {archive_libzstd_version, archive_read_support_filter_zstd},
    };
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (filters[i].library_version()) {
            filters[i].enable(archive);
        }
    }
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip_seekable(archive); /* It needs the end, so it sees a cut. */
}

static bool refuse_damaged(Error *error)
{
    return FAIL(error, ERROR_INVALID, NULL,
                "This is not a whole zip or tar archive. It may be damaged, cut short or of "
                "another format. Pack the operator's folder again, as .zip or .tar.gz.");
}

static bool check_unpacked(uint64_t bytes, Error *error)
{
    return bytes <= MAX_UNPACKED_BYTES ||
           FAIL(error, ERROR_TOO_LARGE, NULL,
                "The archive unpacks to more than %ju MiB. Leave out test data and build output.",
                MAX_UNPACKED_BYTES / MIB);
}

/* The declared size may be false, so this stops by itself once the limit is passed. */
static bool read_contents(struct archive *archive, size_t limit, Text *contents, Error *error)
{
    char piece[READ_SIZE];
    la_ssize_t size = 0;
    while (contents->length <= limit && !contents->failed &&
           (size = archive_read_data(archive, piece, sizeof piece)) > 0) {
        text_append(contents, piece, (size_t)size);
    }
    return size < 0 ? refuse_damaged(error) : !contents->failed || FAIL_NO_MEMORY(error);
}

/* Adds the entry's size to `unpacked`. */
static bool read_entry(Upload *upload, struct archive *archive, struct archive_entry *entry,
                       uint64_t *unpacked, Error *error)
{
    char path[PROJECT_PATH_SIZE];
    const char *name = archive_entry_pathname(entry);
    if (!name || archive_entry_size(entry) < 0) {
        return refuse_damaged(error);
    }
    uint64_t declared = (uint64_t)archive_entry_size(entry);
    if (!upload_count_entry(upload, error) || !path_clean(name, path, error) ||
        !check_unpacked(*unpacked += declared, error)) {
        return false;
    }
    if (archive_entry_is_encrypted(entry)) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "The archive is encrypted. Pack it again without a password.");
    }
    /* CANN's own build leaves links in build_out, and nothing there is read. */
    if (archive_entry_filetype(entry) == AE_IFDIR || path_is_skipped(path)) {
        return true;
    }
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "%.200s is a link or a device. An archive may hold only files and folders.",
                    path);
    }
    size_t limit = upload_size_limit(path);
    if (limit == 0 || declared > limit) {
        return upload_add(upload, path, NULL, declared, error);
    }
    Text contents = {0};
    bool added = read_contents(archive, limit, &contents, error) &&
                 check_unpacked(*unpacked += excess(contents.length, declared), error) &&
                 upload_add(upload, path, contents.data, contents.length, error);
    text_free(&contents);
    return added;
}

static bool read_entries(Upload *upload, struct archive *archive, Error *error)
{
    uint64_t unpacked = 0;
    for (;;) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(archive, &entry);
        if (status == ARCHIVE_EOF) {
            return true;
        }
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            return refuse_damaged(error);
        }
        if (!check_unpacked((uint64_t)archive_filter_bytes(archive, 0), error) ||
            !read_entry(upload, archive, entry, &unpacked, error)) {
            return false;
        }
    }
}

bool upload_read_archive(Upload *upload, const void *bytes, size_t size, Error *error)
{
    struct archive *archive = archive_read_new();
    if (!archive) {
        return FAIL_NO_MEMORY(error);
    }
    /* libarchive gives names in the encoding of the thread's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    enable_formats(archive);
    bool opened = archive_read_open_memory(archive, bytes, size) == ARCHIVE_OK &&
                  archive_filter_count(archive) <= MAX_FILTERS;
    bool read = opened ? read_entries(upload, archive, error) : refuse_damaged(error);
    archive_read_free(archive);
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
    return read;
}
