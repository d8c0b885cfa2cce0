/* Turns msprof's files into device runs: one for each kernel, with a point for each BLOCK_DIM.
 *
 * Everything is stored or nothing is. What one file says of one kernel is imported once for a chip,
 * however the file is saved or bundled. The store is locked only for the final write.
 *
 * A file is known by its launches' names, durations, BLOCK_DIMs, and task and process ids. Its
 * rows are imported again for another chip, as another kernel, or once their run is deleted. */
#pragma once

#include "core/base/arithmetic.h"
#include "history/profile/import_kernel.h"
#include "history/store/import.h"
#include "planner/model/costs.h"
#include "planner/plan/kernel.h"

enum {
    MAX_IMPORT_RUNS = 10000,
    MAX_IMPORT_POINTS = 100000,
    MAX_SKIP_REASONS = 24,
};

/* The memory to allow for one import. Its rows are on disk, so its size makes little difference. */
#define IMPORT_FOOTPRINT (32 * MIB)

typedef struct {
    const char *name; /* for messages; may be "" */
    SpoolSpan span;
} ImportFile;

typedef struct {
    const ImportFile *files;
    size_t file_count;
    DecimalMark decimal;
    const char *encoding; /* of every file; NULL for the default of encoding_choose */
    const ImportRules *rules;
    const Chip *chip;
    const Costs *costs;
    const char *label, *chip_figures;
    const Library *recipes;
    bool warm_cache;
    const atomic_bool *cancel; /* may be NULL */
} ImportRequest;

typedef struct {
    const char *reason; /* static, and TRANSLATABLE */
    uint64_t count;
    char operators[256]; /* some that it applied to, as a list */
} SkippedRows;

/* Every row read is either imported or skipped. */
typedef struct {
    uint64_t rows_read, rows_imported;
    size_t reason_count;
    SkippedRows skipped[MAX_SKIP_REASONS];
    ChipSigns signs;
    uint64_t import_id; /* 0 if no run was added */
    size_t runs_added, run_count;
    uint64_t run_ids[MAX_IMPORT_RUNS]; /* the added runs, then those that had some rows already */
} ImportReport;

bool import_profile(Store *store, const ImportRequest *request, ImportReport *report, Error *error);
