/* An import under way. import.c reads the files into it, and import_save.c stores it. */
#pragma once

#include "history/profile/chip_evidence.h"
#include "history/profile/import.h"
#include "history/store/import_samples.h"
#include "history/store/runs.h"

#define ALREADY_IMPORTED TRANSLATABLE("already imported")

enum {
    MAX_IMPORT_SOURCES = 100000,
    KERNEL_SLOTS = 1 << 15,
};

typedef struct {
    ProfiledKernel profiled;
    size_t source; /* the index of its latest source */
    bool plannable;
    DescribedBy described_by; /* if it is plannable */
    uint64_t run_id;          /* 0 until it is stored */
} ImportedKernel;

/* One file's rows of one kernel. Its digest shows whether it has been imported before. */
typedef struct {
    size_t kernel;
    uint64_t rows, digest;
    bool repeated;   /* from an earlier import, or an earlier file of this one */
    uint64_t run_id; /* of that earlier import */
} Source;

/* An OpBasicInfo.csv, with what its PipeUtilization.csv adds. */
typedef struct {
    uint64_t launches;
    const char *skipped; /* why its launch was skipped, or NULL */
    size_t source;
    uint64_t block_dim, block_rows;
    DeviceMeasurement times;
} Capture;

typedef struct {
    SampleSummary summary;
    bool planned;
    double core_utilization, balance;
} ImportedPoint;

/* The arrays are as long as the limits allow; the pages that stay unused cost nothing. */
typedef struct {
    Store *store;
    const ImportRequest *request;
    ImportReport *report;
    Samples *samples;
    ChipEvidence evidence;

    size_t kernel_count, source_count, capture_count, point_count;
    ImportedKernel kernels[MAX_IMPORT_RUNS];
    uint16_t slots[KERNEL_SLOTS]; /* a hash table of each kernel's index plus 1 */
    Source sources[MAX_IMPORT_SOURCES];
    ImportedPoint points[MAX_IMPORT_POINTS];
    Capture captures[]; /* room for one for each file */
} Import;

/* `reason` is TRANSLATABLE. `op` may be "". */
void import_skip(Import *import, const char *reason, uint64_t count, const char *op);

/* Reads a PipeUtilization.csv into its capture. */
bool import_read_blocks(Import *import, const MsprofFile *file, Capture *capture, Error *error);

bool import_save(Import *import, Error *error);
