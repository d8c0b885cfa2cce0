#include "core/base/spool.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool spool_refuse(int cause, Error *error)
{
    char reason[128];
    bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    return FAIL(error, full ? ERROR_FULL : ERROR_BUSY, NULL,
                "The server could not write a temporary file: %s. Free some disk space, or set "
                "TMPDIR to a folder that it may write to.",
                strerror_r(cause, reason, sizeof reason));
}

/* A spool that is larger than the whole budget is allowed, and takes all of the budget. */
static bool reserve(Spool *spool, uint64_t size, Error *error)
{
    Lease *lease = &spool->lease;
    return !lease->budget ||
           lease_take(lease, smaller(size, excess(lease->budget->limit, lease->bytes)), error) ||
           FAIL(error, ERROR_BUSY, NULL,
                "Other uploads and backups hold the server's %ju MiB of temporary files. Try again "
                "shortly.",
                divide_up(lease->budget->limit, MIB));
}

bool spool_create_named(Spool *spool, uint64_t expected_size, char path[PATH_MAX], Error *error)
{
    assert(!spool->open);
    if (!reserve(spool, expected_size, error)) {
        return false;
    }
    const char *folder = secure_getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/tilescope-XXXXXX", folder && *folder ? folder : "/tmp");
    spool->descriptor = mkostemp(path, O_CLOEXEC);
    spool->open = spool->descriptor >= 0;
    return spool->open || spool_refuse(errno, error);
}

static bool create(Spool *spool, Error *error)
{
    char path[PATH_MAX];
    return spool_create_named(spool, 0, path, error) &&
           (unlink(path) == 0 || spool_refuse(errno, error));
}

bool spool_append(Spool *spool, SpoolSpan *span, const void *bytes, size_t size, Error *error)
{
    if (!reserve(spool, size, error) || (!spool->open && !create(spool, error))) {
        return false;
    }
    if (span->size == 0) {
        *span = (SpoolSpan){.spool = spool, .offset = spool->size};
    }
    assert(span->offset + span->size == spool->size);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(spool->descriptor, (const char *)bytes + done, size - done);
        if (written < 0) {
            return spool_refuse(errno, error);
        }
        done += (size_t)written;
    }
    spool->size += size;
    span->size += size;
    return true;
}

void spool_free(Spool *spool)
{
    lease_set(&spool->lease, 0);
    if (spool->open) {
        close(spool->descriptor);
    }
    *spool = (Spool){0};
}

bool span_read(const SpoolSpan *span, uint64_t offset, void *bytes, size_t size, Error *error)
{
    assert(offset + size <= span->size);
    if (span->memory) {
        memcpy(bytes, span->memory + span->offset + offset, size);
        return true;
    }
    return size == 0 ||
           pread(span->spool->descriptor, bytes, size, (off_t)(span->offset + offset)) ==
               (ssize_t)size ||
           spool_refuse(errno, error);
}
