#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>

#include "simulator/project/project.h"
#include "support/test.h"

/* An archive of an operator in `folder`, and of one more entry, `repeats` times. */
typedef struct {
    int format, filter;
    const char *folder, *password;
    const char *path;
    unsigned type;
    size_t repeats;
    const char *refusal; /* NULL if it is accepted */
} Packing;

static la_ssize_t collect(struct archive *archive, void *text, const void *bytes, size_t size)
{
    (void)archive;
    text_append(text, bytes, size);
    return (la_ssize_t)size;
}

static void add_entry(struct archive *archive, const char *folder, const char *name, unsigned type)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", folder ? folder : "", name);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, type | 0600);
    archive_entry_set_symlink(entry, type == AE_IFLNK ? "elsewhere" : NULL);
    archive_entry_set_size(entry, type == AE_IFREG ? 2 : 0);
    assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
    assert_true(type != AE_IFREG || archive_write_data(archive, "//", 2) == 2);
    archive_entry_free(entry);
}

static Text pack(const Packing *packing)
{
    Text bytes = {0};
    struct archive *archive = archive_write_new();
    archive_write_set_format(archive, packing->format);
    archive_write_add_filter(archive, packing->filter);
    archive_write_set_bytes_in_last_block(archive, 1);
    if (packing->password) {
        archive_write_set_options(archive, "zip:encryption=zipcrypt");
        archive_write_set_passphrase(archive, packing->password);
    }
    assert_int_equal(archive_write_open(archive, &bytes, NULL, collect, NULL), ARCHIVE_OK);
    add_entry(archive, packing->folder, "op_host/add.cpp", AE_IFREG);
    add_entry(archive, packing->folder, "op_kernel/add.cpp", AE_IFREG);
    for (size_t i = 0; packing->path && i <= packing->repeats; i++) {
        add_entry(archive, NULL, packing->path, packing->type);
    }
    archive_write_free(archive);
    return bytes;
}

static void expect_result(const char *bytes, size_t size, const char *refusal)
{
    Error error;
    assert_true(project_is_archive(bytes, size));
    Project *project = project_from_archive(bytes, size, NULL, &error);
    if (refusal) {
        require(!project, "It was not refused with \"%s\"", refusal);
        assert_contains(error.message, refusal);
        return;
    }
    assert_ok(project);
    assert_int_equal(project->file_count, 2);
    assert_string_equal(project_find(project, "op_kernel/add.cpp")->bytes, "//");
    project_free(project);
}

#define ZIP .format = ARCHIVE_FORMAT_ZIP
#define TAR .format = ARCHIVE_FORMAT_TAR_GNUTAR

static void archives_are_read_or_refused(void **state)
{
    (void)state;
    static const Packing packings[] = {
        {ZIP, .folder = "算子/"},
        {ZIP, .folder = "\xCB\xE3\xD7\xD3\\"},
        {TAR, .folder = "./算子/"},
        {TAR, .filter = ARCHIVE_FILTER_GZIP},
        {TAR, .filter = ARCHIVE_FILTER_BZIP2},
        {TAR, .filter = ARCHIVE_FILTER_XZ},
        {TAR, .filter = ARCHIVE_FILTER_ZSTD},
        {TAR, .path = "build_out/op_host/liboptiling.so", .type = AE_IFLNK},
        {TAR, .path = "op_host/a.h", .type = AE_IFLNK, .refusal = "is a link"},
        {ZIP, .path = "data", .type = AE_IFLNK, .refusal = "is a link"},
        {TAR, .path = "disk", .type = AE_IFBLK, .refusal = "a device"},
        {ZIP, .path = "build/../../a", .type = AE_IFREG, .refusal = "leads out"},
        {TAR, .path = "/a", .type = AE_IFREG, .refusal = "leads out"},
        {ZIP, .path = "op_host/add.cpp", .type = AE_IFREG, .refusal = "Two files"},
        {TAR, .path = "a/", .type = AE_IFDIR, .repeats = 50000, .refusal = "more than 50000"},
        {ZIP, .password = "password", .refusal = "encrypted"},
    };
    for (size_t i = 0; i < COUNT_OF(packings); i++) {
        Text bytes = pack(&packings[i]);
        expect_result(bytes.data, bytes.length, packings[i].refusal);
        text_free(&bytes);
    }
}

static void cut_archives_are_refused(void **state)
{
    (void)state;
    static const Packing packings[] = {{ZIP}, {TAR}, {TAR, .filter = ARCHIVE_FILTER_GZIP}};
    for (size_t i = 0; i < COUNT_OF(packings); i++) {
        Text bytes = pack(&packings[i]);
        expect_result(bytes.data, bytes.length / 2 + 1, "not a whole");
        text_free(&bytes);
    }
}

static void a_declared_size_is_refused_before_it_is_read(void **state)
{
    (void)state;
    enum {
        CENTRAL_SIZE_OFFSET = 24
    };
    Text bytes = pack(&(Packing){ZIP});
    char *header = memmem(bytes.data, bytes.length, "PK\1\2", 4);
    require(header, "The zip has no central directory");
    const uint8_t huge[] = {0, 0, 0, 0x70};
    memcpy(header + CENTRAL_SIZE_OFFSET, huge, sizeof huge);
    memcpy(bytes.data + CENTRAL_SIZE_OFFSET - 2, huge, sizeof huge);
    expect_result(bytes.data, bytes.length, "unpacks to more");
    text_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(archives_are_read_or_refused),
        cmocka_unit_test(cut_archives_are_refused),
        cmocka_unit_test(a_declared_size_is_refused_before_it_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
