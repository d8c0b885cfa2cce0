/* Bytes kept on disk instead of in memory.
 *
 * The file lies in $TMPDIR, or else /tmp, and has no name, so that not even a crash leaves it
 * behind. It is made at the first append. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/budget.h"

/* Zeroed, it is empty and may be freed. */
typedef struct {
    bool open;
    int descriptor;
    uint64_t size;
    Lease lease; /* of disk space; give it a budget to bound all spools together */
} Spool;

/* A range of bytes in a spool or in memory. It borrows them. Zeroed, it is empty. */
typedef struct {
    const Spool *spool;
    const char *memory; /* used if there is no spool */
    uint64_t offset, size;
} SpoolSpan;

/* Adds the bytes to the spool and to `span`, which is empty or ends where the spool does. */
bool spool_append(Spool *spool, SpoolSpan *span, const void *bytes, size_t size, Error *error);
void spool_free(Spool *spool);

/* For a writer that needs a name. The caller unlinks it, and sets the spool's size. */
bool spool_create_named(Spool *spool, uint64_t expected_size, char path[PATH_MAX], Error *error);

/* Explains an errno that writing a spool gave, and yields false. */
bool spool_refuse(int cause, Error *error);

/* Reads `size` bytes, all of which lie within the span. */
bool span_read(const SpoolSpan *span, uint64_t offset, void *bytes, size_t size, Error *error);
