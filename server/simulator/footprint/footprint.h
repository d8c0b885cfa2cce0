/* Where a launch went in GM and in UB, for pictures. It judges nothing: checkers do. */
#pragma once

#include "simulator/contract/stretches.h"
#include "simulator/device/device.h"

enum {
    MAX_SHOWN_BUFFERS = 128
};

typedef enum {
    TRAIL_UNWRITTEN,
    TRAIL_WRITTEN_TWICE, /* by two cores with no SyncAll between them, and not both atomically */
    TRAIL_WRITTEN_OUTSIDE,
    TRAIL_READ_OUTSIDE,
    TRAIL_COUNT,
} Trail;

typedef struct {
    Stretch stretch;
    uint64_t block;
} BlockShare;

/* It counts in elements, or in bytes if the region has no type. */
typedef struct {
    char name[API_NAME_SIZE];
    uint64_t role; /* a RegionRole */
    uint64_t length, element_size;
    uint64_t is_written_raw; /* so its writes are not all known */
    Stretches trails[TRAIL_COUNT];

    /* The block that wrote each part last. If there are too many, each bucket has its first. */
    uint64_t share_count, shares_are_sampled;
    BlockShare shares[STRETCH_BUCKETS];
} RegionFootprint;

/* The accesses of one kind that leave a buffer, in bytes from the start of UB. */
typedef struct {
    Stretch reach; /* of all of them together; empty if there is none */
    SourceLine at; /* of the first */
} Overrun;

typedef struct {
    int64_t offset;
    uint64_t size, in_queue;
    SourceLine at;
    Overrun read, written;
} BufferFootprint;

/* The UB of one block: the one whose accesses go most astray, or else the one that uses most. */
typedef struct {
    uint64_t block, top;
    uint64_t buffer_count; /* which may be more than are shown */
    BufferFootprint buffers[MAX_SHOWN_BUFFERS];
} UbFootprint;

/* The observer's answer. */
typedef struct {
    UbFootprint ub;
    uint64_t region_count;
    RegionFootprint regions[];
} Footprint;

/* The answer is untrusted. Gives a view of it, or NULL if it is not well formed. */
const Footprint *footprint_read(const Text *answer);
