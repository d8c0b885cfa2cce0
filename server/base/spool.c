#include "base/spool.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool refuse(Error *error)
{
    char reason[128];
    return FAIL(error, ERROR_BUSY, NULL,
                "The server could not keep the upload in a temporary file: %s. Free some disk "
                "space, or set TMPDIR to a folder that it may write to.",
                strerror_r(errno, reason, sizeof reason));
}

static bool create(Spool *spool)
{
    const char *folder = secure_getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/tilescope-XXXXXX", folder && *folder ? folder : "/tmp");
    spool->descriptor = mkostemp(path, O_CLOEXEC);
    spool->open = spool->descriptor >= 0;
    return spool->open && unlink(path) == 0;
}

bool spool_append(Spool *spool, Span *span, const void *bytes, size_t size, Error *error)
{
    if (!spool->open && !create(spool)) {
        return refuse(error);
    }
    if (span->size == 0) {
        *span = (Span){.spool = spool, .offset = spool->size};
    }
    assert(span->offset + span->size == spool->size);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(spool->descriptor, (const char *)bytes + done, size - done);
        if (written < 0) {
            return refuse(error);
        }
        done += (size_t)written;
    }
    spool->size += size;
    span->size += size;
    return true;
}

void spool_free(Spool *spool)
{
    if (spool->open) {
        close(spool->descriptor);
    }
    *spool = (Spool){0};
}

bool span_read(const Span *span, uint64_t offset, void *bytes, size_t size, Error *error)
{
    assert(offset + size <= span->size);
    return size == 0 ||
           pread(span->spool->descriptor, bytes, size, (off_t)(span->offset + offset)) ==
               (ssize_t)size ||
           refuse(error);
}
