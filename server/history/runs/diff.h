/* Two stored runs of one kernel, set side by side.
 *
 * Load both, check that they are alike, and then take their points pair by pair.
 *
 * Where a BLOCK_DIM repeats, first is paired with first. A point of unknown BLOCK_DIM is paired
 * with none. */
#pragma once

#include "core/base/text.h"
#include "history/store/runs.h"

typedef enum {
    /* Runs that differ in these have no diff. */
    TRAIT_KIND,
    TRAIT_OP,
    TRAIT_DTYPE,
    TRAIT_SHAPE,
    TRAIT_SHAPE2,
    /* These may explain a difference. */
    TRAIT_CHIP,
    TRAIT_CORES,
    TRAIT_OPERATOR_ID,
    TRAIT_ARGUMENTS,
    TRAIT_KERNEL_NAME,
    TRAIT_KERNEL_SYMBOL,
    TRAIT_ORIGIN,
    TRAIT_METHOD,
    TRAIT_SCHEME,
    TRAIT_HOST_CPU,
    TRAIT_HOST_ISA,
    TRAIT_HOST_THREADS,
    TRAIT_REPEATS,
    TRAIT_SEED,
    TRAIT_VERSION,
    TRAIT_SOURCE,
    TRAIT_SATURATE,
    TRAIT_COPY,
    TRAIT_KERNEL_TYPE,
    TRAIT_CACHE,
    TRAIT_TILE_LENGTH,
    TRAIT_BUFFERS,
    TRAIT_COMPARE_COUNT,
    TRAIT_TILING,
    TRAIT_COUNT,
    ESSENTIAL_TRAITS = TRAIT_CHIP,
} Trait;

enum {
    VERDICT_SIZE = 16
};

extern const char *const trait_names[TRAIT_COUNT];

/* A point's time: milliseconds in a host run, and microseconds in a device run or a sweep. */
typedef struct {
    uint64_t key; /* by which points pair: the reported cores in a sweep, and else the BLOCK_DIM */
    uint64_t block_dim; /* 0 if unknown */
    size_t position;    /* in its run */
    double median;      /* NaN if it was not measured */
    double spread;      /* NaN with fewer than two samples */
    uint64_t samples, mismatches;
    uint64_t tile_length, buffers; /* 0 if unknown */
    double core_utilization;       /* this and the next are only of a sweep */
    char verdict[VERDICT_SIZE];
} Timing;

typedef struct {
    uint64_t id, repeats;
    RunKind kind;
    Text label;
    Text traits[TRAIT_COUNT]; /* empty where unknown */
    Text timings;             /* an array of Timing, by key */
    size_t paired;            /* how many of them have been taken */
} DiffedRun;

/* Start from a zeroed one, and free it even on failure. */
bool diffed_run_load(Store *store, uint64_t id, DiffedRun *run, Error *error);
void diffed_run_free(DiffedRun *run);

/* ERROR_UNSUPPORTED, naming each essential trait that differs. */
bool diff_check_alike(const DiffedRun *a, const DiffedRun *b, Error *error);

/* What cannot be known is NaN. */
typedef struct {
    const Timing *a, *b; /* one is NULL if only the other run has this key */
    double difference;   /* b - a */
    double ratio;        /* b / a */
    double spread;       /* the larger of the two */
} PointPair;

/* False at the end. Where a key repeats, first pairs with first and so on. Points of unknown
 * BLOCK_DIM pair with none. */
bool diff_next_pair(DiffedRun *a, DiffedRun *b, PointPair *pair);

/* Whether the difference is larger than the spread when both are shown to that many decimal places.
 * The spread must be known. */
bool diff_exceeds_spread(const PointPair *pair, int decimals);
