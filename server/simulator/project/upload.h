/* The files that may matter among all that a user gave. Private to this layer.
 *
 * A reader adds the files and sorts them. Then the operator is located, and its files are selected.
 */
#pragma once

#include "simulator/project/path.h"
#include "simulator/project/project.h"

#define MAX_UPLOAD_ENTRIES UINT64_C(50000)
#define MAX_UNPACKED_BYTES GIB
#define MAX_SOURCE_FILE (4 * MIB)
#define MAX_SUPPORT_FILE (256 * KIB)
#define MAX_UPLOAD_SOURCES (64 * MIB)
#define MAX_PROJECT_BYTES (16 * MIB)
#define MAX_PROJECT_FILES UINT64_C(2000)

/* A file that is not present is an error only if the operator turns out to need it. */
typedef enum {
    FILE_PRESENT,
    FILE_TOO_LARGE,
    FILE_LINKS_OUT,
} FileState;

typedef struct {
    char *path; /* clean */
    FileRole role;
    FileState state;
    Text bytes;
} UploadFile;

/* Set the lease, which may be NULL, and zero the rest. */
typedef struct {
    Lease *lease;
    UploadFile *files;
    size_t count, capacity;
    uint64_t entries, bytes;
} Upload;

/* Counts an entry of any kind, and refuses one too many. */
bool upload_count_entry(Upload *upload, Error *error);

/* The most bytes that are kept of the file at this clean path. 0 if it is not wanted. */
size_t upload_size_limit(const char *path);

/* Copies a file if it is wanted. If `size` is over the limit, the bytes are not read. */
bool upload_add(Upload *upload, const char *path, const char *bytes, size_t size, Error *error);

/* Copies a file of any role, byte for byte. */
bool upload_add_any(Upload *upload, const char *path, const char *bytes, size_t size, Error *error);

bool upload_add_outward_link(Upload *upload, const char *path, Error *error);

/* Refuses a path that is there twice. */
bool upload_sort(Upload *upload, Error *error);

/* Both need sorted files. The first gives NULL if there is no such file. The second gives the index
 * of the first file whose path is not before `path`. */
const UploadFile *upload_find(const Upload *upload, const char *path);
size_t upload_position(const Upload *upload, const char *path);

/* Fails, and says why, unless the file is present. */
bool upload_require(const UploadFile *file, Error *error);

void upload_free(Upload *upload);

/* The readers. Of a single source file, the headers that it includes are read too. */
bool upload_read_archive(Upload *upload, const void *bytes, size_t size, Error *error);
bool upload_read_path(Upload *upload, const char *path, Error *error);
