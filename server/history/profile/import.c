#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/base/hash.h"
#include "history/profile/import_state.h"
#include "history/store/import.h"

enum {
    MAX_ATTEMPTS = 3
};

/* One file of launches, as it is read. */
typedef struct {
    Import *import;
    MsprofKind kind;
    size_t first_source;
    uint64_t digest;  /* a sum, so that sorting the rows does not change it */
    Capture *capture; /* NULL unless it is an OpBasicInfo.csv */
} Reading;

static bool refuse_too_many_kernels(Error *error)
{
    return FAIL(error, ERROR_TOO_LARGE, "ops",
                "An import makes at most %d runs, and takes %d kernels counted file by file. "
                "Select fewer operators with {ops}, or send fewer files.",
                MAX_IMPORT_RUNS, MAX_IMPORT_SOURCES);
}

/* Finds or adds the kernel, and its source in this file. */
static bool find_source(Reading *reading, const ProfiledKernel *profiled, size_t *source,
                        Error *error)
{
    Import *import = reading->import;
    size_t slot = profiled->key % KERNEL_SLOTS;
    while (import->slots[slot] &&
           import->kernels[import->slots[slot] - 1].profiled.key != profiled->key) {
        slot = (slot + 1) % KERNEL_SLOTS;
    }
    bool is_new = !import->slots[slot];
    if (is_new) {
        if (import->kernel_count == MAX_IMPORT_RUNS) {
            return refuse_too_many_kernels(error);
        }
        import->kernels[import->kernel_count++].profiled = *profiled;
        import->slots[slot] = (uint16_t)import->kernel_count;
    }
    size_t index = import->slots[slot] - 1U;
    ImportedKernel *kernel = &import->kernels[index];
    if (is_new || kernel->source < reading->first_source) {
        if (import->source_count == MAX_IMPORT_SOURCES) {
            return refuse_too_many_kernels(error);
        }
        kernel->source = import->source_count++;
        import->sources[kernel->source].kernel = index;
    }
    *source = kernel->source;
    return true;
}

static bool take_launch(void *context, const MsprofRow *row, Error *error)
{
    Reading *reading = context;
    Import *import = reading->import;
    ProfiledKernel kernel;
    size_t source = 0;
    import->report->rows_read++;
    reading->digest += row->fingerprint;
    const char *skipped = kernel_identify(import->request->rules, row, reading->kind, &kernel);
    if (skipped) {
        import_skip(import, skipped, 1, kernel.op);
    } else if (find_source(reading, &kernel, &source, error) &&
               samples_add(import->samples, source, import->sources[source].kernel, row->block_dim,
                           row->us, error)) {
        import->sources[source].rows++;
    } else {
        return false;
    }
    evidence_add(&import->evidence, row, skipped ? NULL : &kernel,
                 !skipped && import->sources[source].rows == 1);
    if (reading->capture) {
        *reading->capture = (Capture){.launches = reading->capture->launches + 1,
                                      .skipped = skipped,
                                      .source = source,
                                      .block_dim = row->block_dim};
    }
    return true;
}

/* Finds which of the file's kernels were imported before. That needs the whole file's digest. */
static bool find_repeats(const Reading *reading, bool sent_twice, Error *error)
{
    Import *import = reading->import;
    uint64_t digest = hash_text(reading->digest, import->request->chip->name);
    for (size_t i = reading->first_source; i < import->source_count; i++) {
        Source *source = &import->sources[i];
        const ProfiledKernel *kernel = &import->kernels[source->kernel].profiled;
        source->digest = hash_number(digest, kernel->key);
        if (!store_find_import(import->store, source->digest,
                               hash_number(digest, kernel->released_key), &source->run_id, error)) {
            return false;
        }
        source->repeated = source->run_id != 0;
        for (size_t j = 0; sent_twice && !source->repeated && j < reading->first_source; j++) {
            source->repeated = import->sources[j].digest == source->digest;
        }
        if (!source->repeated) {
            import->report->rows_imported += source->rows;
        } else if (samples_drop(import->samples, i, error)) {
            import_skip(import, ALREADY_IMPORTED, source->rows, "");
        } else {
            return false;
        }
    }
    return true;
}

typedef struct {
    MsprofFile file;
    uint64_t digest;
} OpenFile;

static bool read_launches(Import *import, OpenFile *files, size_t index, Error *error)
{
    Reading reading = {import, files[index].file.kind, .first_source = import->source_count};
    if (reading.kind == MSPROF_BASIC_INFO) {
        reading.capture = &import->captures[import->capture_count++];
    }
    if (!msprof_read(&files[index].file, take_launch, &reading, error)) {
        return false;
    }
    files[index].digest = reading.digest;
    bool sent_twice = false;
    for (size_t i = 0; i < index; i++) {
        sent_twice |= files[i].digest == reading.digest;
    }
    return find_repeats(&reading, sent_twice, error);
}

static bool name_file_in_error(const ImportRequest *request, size_t index, Error *error)
{
    const char *name = request->files[index].name;
    if (error->kind == ERROR_INVALID && (*name || request->file_count > 1)) {
        char message[MESSAGE_SIZE];
        if (*name) {
            message_format(message, sizeof message, "File %zu, %.80s: %s", index + 1, name,
                           error->message);
        } else {
            message_format(message, sizeof message, "File %zu: %s", index + 1, error->message);
        }
        memcpy(error->message, message, sizeof message);
    }
    return false;
}

static bool read_files(Import *import, OpenFile *files, Error *error)
{
    const ImportRequest *request = import->request;
    size_t block_files = 0;
    for (size_t i = 0; i < request->file_count; i++) {
        MsprofFile *file = &files[i].file;
        *file = (MsprofFile){request->files[i].span, request->cancel, .decimal = request->decimal,
                             .encoding = request->encoding};
        if (!msprof_open(file, error) ||
            (file->kind != MSPROF_BLOCKS && !read_launches(import, files, i, error))) {
            return name_file_in_error(request, i, error);
        }
        block_files += file->kind == MSPROF_BLOCKS;
    }
    if (block_files > 0 && block_files != import->capture_count) {
        return FAIL(error, ERROR_INVALID, NULL,
                    "There are %zu PipeUtilization.csv and %zu OpBasicInfo.csv. The first names no "
                    "kernel, so send each with its OpBasicInfo.csv in one form, in the same order.",
                    block_files, import->capture_count);
    }
    Capture *capture = import->captures;
    for (size_t i = 0; i < request->file_count; i++) {
        if (files[i].file.kind == MSPROF_BLOCKS &&
            !import_read_blocks(import, &files[i].file, capture++, error)) {
            return name_file_in_error(request, i, error);
        }
    }
    return import->report->rows_read > 0 ||
           FAIL(error, ERROR_INVALID, NULL,
                "There is a header but no rows. Check that the profile caught a kernel launch.");
}

static bool attempt(Store *store, const ImportRequest *request, ImportReport *report, Error *error)
{
    /* Mapped, since calloc would touch all of it when it reuses memory. */
    size_t size = sizeof(Import) + request->file_count * sizeof(Capture);
    Import *import = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (import == MAP_FAILED) {
        return FAIL_NO_MEMORY(error);
    }
    OpenFile *files = calloc(request->file_count, sizeof *files);
    bool ok = files || FAIL_NO_MEMORY(error);
    if (ok) {
        memset(report, 0, sizeof *report);
        import->store = store;
        import->request = request;
        import->report = report;
        import->samples = samples_create(request->cancel, error);
        ok = import->samples && read_files(import, files, error) && import_save(import, error);
        samples_destroy(import->samples);
    }
    free(files);
    munmap(import, size);
    return ok;
}

bool import_profile(Store *store, const ImportRequest *request, ImportReport *report, Error *error)
{
    /* If another request has just imported the same file, the next attempt finds its runs. */
    for (int attempts = 1; !attempt(store, request, report, error); attempts++) {
        if (error->kind != ERROR_CONFLICT || attempts == MAX_ATTEMPTS) {
            return false;
        }
    }
    return true;
}
